//! Which games can be solved without their suits, and solving them.

use super::contest_group::ContestGroup;
use super::multisets::Alphabet;
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, rank_bit};
use wildpoker_eval::{Result, Workers};
use wildpoker_game::plan::spec::{Contest, HandKind};
use wildpoker_game::plan::wilds::Source;
use wildpoker_game::{Face, MAX_SEATS, Plan};

/// The most down cards for which every hold can be valued, as several groups of contests or tables
/// by pairs require.
pub const MOST_VALUED: usize = 6;

/// The tables take a flush to be a chance apart from the ranks, which is no guide in a small deck.
const SMALLEST_DECK: usize = 32;

pub struct Lookahead {
    pub(super) alphabet: Alphabet,
    pub(super) groups: Vec<ContestGroup>,
    /// One over the number of opponents.
    pub(super) per_opponent: f32,
    /// Whether a seat's one down card is wild, with the others of its rank.
    pub(super) has_wild_hole_card: bool,
}

/// Whether a seat's score depends on little but the ranks of its cards and of the board's.
fn can_look_ahead(plan: &Plan) -> bool {
    let (outline, spec) = (&plan.outline, &plan.spec);
    let needs_more =
        plan.reads_other_seats() || outline.board_affects_seats() || plan.has_contest_for_a_card();
    !outline.choices.is_empty()
        && !needs_more
        && outline.forfeits.is_empty()
        && plan.deck.len() >= SMALLEST_DECK
        && spec.contests.iter().all(|it| it.rules.runs.is_none() && it.rules.ranking.cards() == 5)
        && spec.wilds.iter().all(|rule| !rule.source.varies_by_suit())
}

/// Fixes the wild rank that depends on the number of players, if every choice is made before they
/// are counted.
fn with_players(plan: &Plan, players: usize) -> Plan {
    let (mut plan, outline) = (plan.clone(), &plan.outline);
    if outline.choices.iter().all(|it| outline.rounds.last().is_some_and(|&last| it.0 <= last)) {
        let cards = CardSet::of_ranks(rank_bit(players as u8 - 2));
        for rule in Arc::make_mut(&mut plan.spec).wilds.iter_mut().filter(|rule| rule.reads.players)
        {
            (rule.source, rule.reads.players) = (Source::always(cards), false);
        }
    }
    plan
}

impl Lookahead {
    /// `None` if the game does not fit the tables.
    pub fn solve(plan: &Plan, opponents: usize, workers: &mut Workers) -> Result<Option<Self>> {
        let plan = &with_players(plan, opponents.clamp(1, MAX_SEATS) + 1);
        if !can_look_ahead(plan) {
            return Ok(None);
        }
        let fixed = plan.spec.wilds.iter().filter(|rule| rule.reads.is_nothing());
        let wild = fixed.fold(plan.deck & CardSet::JOKERS, |all, it| all | it.source.cards_named());
        let wild = wild & plan.deck;
        let alphabet = Alphabet::new(plan.deck, wild);
        let play_the_same_cards = |one: &Contest, other: &Contest| {
            let [one_ways, other_ways] =
                [one, other].map(|it| it.ways.iter().map(|it| (it.own, &it.lines)));
            other.hand == HandKind::SetTwo || one_ways.eq(other_ways)
        };
        let mut groups = Vec::new();
        for contests in plan.spec.contests.chunk_by(play_the_same_cards) {
            let Some(group) = ContestGroup::solve(plan, contests, &alphabet, opponents, workers)?
            else {
                return Ok(None);
            };
            groups.push(group);
        }
        let has_wild_hole_card = plan.spec.wilds.iter().any(|rule| rule.reads.down);
        let per_opponent = 1.0 / opponents as f32;
        let solved = Self { alphabet, groups, per_opponent, has_wild_hole_card };
        let has_few_holds =
            plan.outline.dealt.iter().filter(|it| it.face == Face::Down).count() <= MOST_VALUED;
        Ok((has_few_holds || !solved.values_every_hold()).then_some(solved))
    }

    /// Whether every hold must be valued. Otherwise one group's table gives the best hold by ranks.
    #[inline(always)]
    pub(super) fn values_every_hold(&self) -> bool {
        self.groups.len() > 1 || self.groups[0].is_by_pairs
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(ContestGroup::bytes).sum()
    }
}
