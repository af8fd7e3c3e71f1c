//! The classes of a game's starting hands.

use rustc_hash::FxHashMap;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::{CardSet, Ranking};
use wildpoker_game::symmetry::{SuitClass, Symmetry, canonical_by_ranks, symmetry};
use wildpoker_game::{Face, Plan};

pub const MOST_CLASSES: u64 = 3_000_000;

/// The codes of one hand of each class, in the order of the flow, and the size of each class.
pub struct StartingHands {
    pub codes: Vec<u8>,
    pub counts: Vec<u32>,
}

pub fn starting_hand_symmetry(plan: &Plan) -> Symmetry {
    symmetry(plan, plan.deck & CardSet::PLAIN_JOKERS)
}

/// Whether only ranks can matter, as in razz.
pub fn ignores_suits(plan: &Plan) -> bool {
    let mut rules = plan.spec.contests.iter().map(|contest| contest.rules);
    let mut named = plan.cards_named().chain([plan.deck]);
    rules.all(|it| it.ranking == Ranking::AceToFive && it.runs.is_none())
        && named.all(|cards| cards & CardSet::STANDARD == CardSet::of_ranks(cards.ranks()))
        && (plan.deck - CardSet::STANDARD - CardSet::PLAIN_JOKERS).is_empty()
}

pub fn starting_faces(plan: &Plan) -> impl Iterator<Item = Face> {
    plan.outline.start().iter().map(|card| card.face)
}

/// The classes of the starting hands, or of only their down cards. Among the down cards, and among
/// the up cards, the highest comes first.
pub fn list_starting_hands(plan: &Plan, only_down: bool) -> Result<StartingHands> {
    let faces = starting_faces(plan);
    let faces: Vec<Face> = faces.filter(|&face| face == Face::Down || !only_down).collect();
    let (symmetry, down) = (starting_hand_symmetry(plan), plan.outline.range_size());
    let (deck, up) = (plan.deck.len(), faces.len() - down);
    let hands = combinations(deck, down).saturating_mul(combinations(deck - down, up));
    let classes = hands / symmetry.orders.len() as u64;
    if classes > MOST_CLASSES {
        let [hands, classes, most] = [hands, classes, MOST_CLASSES].map(with_commas);
        return Err(Kind::Deal.error(format!(
            "{} has {hands} starting hands in about {classes} classes, and the limit is {most} \
             classes",
            plan.spec.id
        )));
    }
    let mut hands = StartingHands { codes: Vec::new(), counts: Vec::new() };
    let (ignores_suits, mut by_ranks) = (ignores_suits(plan), FxHashMap::default());
    for hidden in symmetry.classes(plan.deck, down) {
        let up_classes = match up {
            0 => &[SuitClass { hand: CardSet::EMPTY, size: 1 }][..],
            _ => &symmetry.clone().preserving(hidden.hand).classes(plan.deck - hidden.hand, up),
        };
        for shown in up_classes {
            if ignores_suits {
                let ranks = [hidden.hand, shown.hand].map(canonical_by_ranks);
                let index = *by_ranks.entry(ranks).or_insert(hands.counts.len());
                if let Some(count) = hands.counts.get_mut(index) {
                    *count += hidden.size * shown.size;
                    continue;
                }
            }
            let [mut down, mut up] = [hidden.hand, shown.hand].map(CardSet::codes_from_the_highest);
            let next = |&face: &Face| if face == Face::Down { down.next() } else { up.next() };
            hands.codes.extend(faces.iter().flat_map(next));
            hands.counts.push(hidden.size * shown.size);
        }
    }
    Ok(hands)
}
