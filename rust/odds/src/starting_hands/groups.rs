//! Grouping starting hands by the cards that they keep, in games with too many classes to list.

use super::classes::{MOST_CLASSES, StartingHands, starting_hand_symmetry};
use crate::choices::{ChoiceRule, Strategies, Turn};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::random::Stream;
use wildpoker_eval::{CardSet, Kind, NO_CARD, Result, Workers};
use wildpoker_game::symmetry::Symmetry;
use wildpoker_game::{Choice, Deal, Dealt, Face, Owner, Plan};

/// The most classes that are put into groups: those of seven cards with a few wild ones.
const MOST_GROUPED: u64 = 40_000_000;

/// Finds the group of a starting hand, by making the game's first choice with it.
pub struct HandGrouping {
    plan: Plan,
    turn: Turn,
    strategies: Arc<Strategies>,
    symmetry: Symmetry,
}

/// The first choice, if it removes cards from a starting hand that is all that the seat can see.
fn opening_choice(plan: &Plan) -> Option<(u8, Choice)> {
    let (outline, &(step, choice)) = (&plan.outline, plan.outline.choices.first()?);
    let dealt = outline.dealt.partition_point(|card| card.step < step);
    let sees_no_more = dealt == outline.start().len()
        && outline.start().iter().all(|card| card.face == Face::Down)
        && outline.board.iter().all(|&turned| turned > step);
    let takes_cards = matches!(choice, Choice::Pass { .. } | Choice::Discard { .. });
    (sees_no_more && takes_cards).then_some((step, choice))
}

impl HandGrouping {
    pub fn new(plan: &Plan, strategies: Arc<Strategies>) -> Result<Self> {
        let (step, choice) = opening_choice(plan)
            .ok_or_else(|| Kind::Value.error("its starting hands are not grouped"))?;
        let mut deal = Deal::new(1)?;
        let hand = plan.outline.start().iter();
        deal.cards.extend(hand.map(|it| Dealt::new(NO_CARD, Owner::seat(0), it.face, it.step)));
        let turn = Turn::new(plan, &deal, 0, step, choice, false);
        Ok(Self { plan: plan.clone(), turn, strategies, symmetry: starting_hand_symmetry(plan) })
    }

    /// The canonical form of the cards that a starting hand keeps.
    pub(crate) fn class_of(&self, hand: CardSet) -> CardSet {
        let mut rule = ChoiceRule::new(&self.plan, &self.turn, &self.strategies);
        self.symmetry.canonical(hand - rule.choose(hand, CardSet::EMPTY, &[]), self.plan.deck)
    }
}

/// Whether a game's starting hands have too many classes, and so are grouped by the cards kept.
pub fn groups_starting_hands(plan: &Plan) -> bool {
    let orders = || starting_hand_symmetry(plan).orders.len() as u64;
    let classes = || combinations(plan.deck.len(), plan.outline.range_size()) / orders();
    opening_choice(plan).is_some() && (MOST_CLASSES + 1..=MOST_GROUPED).contains(&classes())
}

/// One starting hand of each group, picked at random so that the cards it gives up are typical.
pub fn list_starting_groups(
    plan: &Plan,
    grouping: &HandGrouping,
    workers: &mut Workers,
) -> Result<StartingHands> {
    let classes = starting_hand_symmetry(plan).classes(plan.deck, plan.outline.range_size());
    let (mut groups, mut stream) = (FxHashMap::default(), Stream::new(0, 0));
    let mut polled = Instant::now();
    for some in classes.chunks(1 << 12) {
        workers.poll(&mut polled)?;
        for class in some {
            let (count, hand) =
                groups.entry(grouping.class_of(class.hand).0).or_insert((0, class.hand));
            *count += class.size;
            if stream.below(*count as usize) < class.size as usize {
                *hand = class.hand;
            }
        }
    }
    let mut groups: Vec<(u32, CardSet)> = groups.into_values().collect();
    groups.sort_unstable_by_key(|(_, hand)| hand.0);
    Ok(StartingHands {
        codes: groups.iter().flat_map(|(_, hand)| hand.codes_from_the_highest()).collect(),
        counts: groups.iter().map(|&(count, _)| count).collect(),
    })
}
