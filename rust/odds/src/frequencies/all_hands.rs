//! The rank classes of all the hands of a size under some rules, and the work of ranking them.

use crate::rank_classes::{
    ClassChunk, ClassEnumerator, MOST_DISTINCT_WILDS, NEVER, Naturals, WildHolding,
};
use rustc_hash::FxHashMap;
use wildpoker_eval::card::{BLACK_JOKER, CardSet, FIRST_SUIT_JOKER, RED_JOKER, may_take_suit};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::search::selections;
use wildpoker_eval::{Evaluator, Purity, Ranking, Rules};

/// In plain hands: the cost of one set of five cards under `runs`. It is low because that set is
/// not counted separately.
const COST_OF_A_FIVE: f64 = 0.3;
/// In plain hands: the cost of a hand that the SIMD kernel leaves to the lookup tables.
const COST_OF_A_HARD_HAND: f64 = 3.0;

/// The classes of all the hands of a size, before any is ranked.
pub struct AllHands {
    rules: Rules,
    size: usize,
    deck_size: usize,
    pub enumerator: ClassEnumerator,
    /// How many wild cards are enumerated like natural ones, as they are when every hand is tried.
    wilds_as_naturals: usize,
    /// One holding of wild cards for each `Effect`, with the weight of all that have it.
    holdings: Vec<(WildHolding, Naturals)>,
}

/// All that some wild cards do to the ranking of a hand, up to the names of the suits.
#[derive(PartialEq, Eq, Hash)]
struct Effect {
    wilds: u8,
    bugs: u8,
    sorted_suits: [Suit; 4],
}

/// All that sets a suit apart, in the hands with certain wild cards. Equal suits can be swapped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Suit {
    /// Its ranks in the deck, and those of them that are wild.
    ranks: [u16; 2],
    /// Its wild cards that are held, if it matters whether they play as themselves.
    faces: u16,
    /// How many of the wild cards held count towards a flush in it.
    in_flush: u8,
    /// The jokers held that can take it but not every suit, if it matters which they are.
    jokers: [bool; 3],
}

impl AllHands {
    pub fn new(evaluator: &Evaluator, size: usize, jokers: CardSet) -> Self {
        let (rules, deck) = (evaluator.rules(), evaluator.deck());
        let wild = evaluator.wild() & deck;
        let faces_matter = rules.purity != Purity::Off;
        let every_hand = rules.runs.is_some() || (faces_matter && wild.len() > MOST_DISTINCT_WILDS);
        let set_apart = if every_hand { CardSet::EMPTY } else { wild };
        let (alike, faces) =
            if faces_matter { (CardSet::EMPTY, set_apart) } else { (set_apart, CardSet::EMPTY) };
        let for_a_flush = if every_hand { Some(1) } else { rules.ranking.fewest_suited() };
        let for_a_flush = [for_a_flush.unwrap_or(NEVER); 4];
        let enumerator = ClassEnumerator::new(deck - set_apart, size, for_a_flush);
        let told_apart =
            if Ranking::USUAL.contains(&rules.ranking) { CardSet::EMPTY } else { jokers };

        let distinct = (faces | (jokers & CardSet::LIMITED_JOKERS)).codes().map(CardSet::of);
        let kinds = [alike, jokers & CardSet::PLAIN_JOKERS].into_iter().chain(distinct);
        let mut by_effect = FxHashMap::<Effect, (WildHolding, Naturals)>::default();
        for holding in enumerator.wild_holdings(kinds) {
            let held = holding.cards;
            let in_flush = wilds_in_flush(held, faces, &rules);
            let suits = per_suit!(suit => Suit {
                ranks: [deck.suit(suit), wild.suit(suit)],
                faces: (held & faces).suit(suit),
                in_flush: in_flush[suit] as u8,
                jokers: [RED_JOKER, BLACK_JOKER, FIRST_SUIT_JOKER + suit as u8]
                    .map(|code| (held & told_apart).has(code) && may_take_suit(code, suit as u8)),
            });
            let mut sorted_suits = suits;
            sorted_suits.sort_unstable();
            let (wilds, bugs) = (held.len() as u8, bugs_among(held, &rules) as u8);
            let are_twins = |one: usize, other: usize| suits[one] == suits[other];
            by_effect
                .entry(Effect { wilds, bugs, sorted_suits })
                .and_modify(|(merged, _)| merged.weight += holding.weight)
                .or_insert_with(|| (holding, enumerator.naturals(held.len(), in_flush, are_twins)));
        }
        let wilds_as_naturals = (wild - set_apart).len();
        let holdings = by_effect.into_values().collect();
        Self { rules, size, deck_size: deck.len(), enumerator, wilds_as_naturals, holdings }
    }

    /// The estimated work of ranking all the classes, in plain hands.
    pub fn work(&self) -> u64 {
        let mut estimates = FxHashMap::default();
        let work_of = |&(wild, naturals): &(WildHolding, Naturals)| {
            let estimate = || self.enumerator.estimate_classes(naturals);
            let classes = *estimates.entry(naturals).or_insert_with(estimate);
            (classes as f64 * self.cost_of_a_class(wild.cards)) as u64
        };
        self.holdings.iter().map(work_of).sum()
    }

    /// The cost in plain hands of one class that holds the wild cards `held`.
    fn cost_of_a_class(&self, held: CardSet) -> f64 {
        let fives = combinations(self.size, self.rules.ranking.cards()).max(1);
        let pools = if self.rules.runs.is_some() { fives } else { 1 };
        let of_one = selections(&Rules { runs: None, ..self.rules }, None, self.size, 0);
        let in_lanes = (pools as f64 * COST_OF_A_FIVE * of_one as f64).max(1.0);
        in_lanes + pools as f64 * self.share_that_is_hard(held) * COST_OF_A_HARD_HAND
    }

    /// Roughly what share of the hands with these wild cards the kernel leaves to the tables.
    fn share_that_is_hard(&self, held: CardSet) -> f64 {
        let Self { rules, size, deck_size, wilds_as_naturals, .. } = *self;
        if rules.ranking != Ranking::High || (rules.five_of_a_kind && !rules.bug) {
            return 0.0;
        }
        if bugs_among(held, &rules) > usize::from(rules.purity == Purity::Off) {
            return 1.0;
        }
        // With three wild cards, five or more others usually include the pair for five of a kind.
        let hard_from: usize = if !rules.five_of_a_kind && size >= 8 { 3 } else { 4 };
        let rest = size - held.len();
        let with_more = |more| {
            combinations(wilds_as_naturals, more)
                * combinations(deck_size - wilds_as_naturals, rest - more)
        };
        let hard: u64 = (hard_from.saturating_sub(held.len())..=rest).map(with_more).sum();
        hard as f64 / combinations(deck_size, rest).max(1) as f64
    }

    pub fn chunks(&self) -> Vec<ClassChunk> {
        let cost = selections(&self.rules, None, self.size, 0);
        let cut =
            |&(wild, naturals): &(WildHolding, Naturals)| self.enumerator.cut(wild, naturals, cost);
        self.holdings.iter().flat_map(cut).collect()
    }
}

fn bugs_among(wild: CardSet, rules: &Rules) -> usize {
    if rules.bug && !rules.ranking.is_low() { (wild & CardSet::PLAIN_JOKERS).len() } else { 0 }
}

/// How many of the wild cards `held` count towards a flush in each suit, where that flush could
/// change the score. `faces` are the wild cards that gain by playing as themselves.
fn wilds_in_flush(held: CardSet, faces: CardSet, rules: &Rules) -> [usize; 4] {
    if rules.ranking.is_lowball() {
        // Any other wild card breaks a flush at no cost.
        let own_joker = |suit: usize| CardSet::of(FIRST_SUIT_JOKER + suit as u8);
        return per_suit!(suit => (held & (faces | own_joker(suit))).suit(suit).count_ones() as usize);
    }
    let makes_five_of_a_kind = rules.five_of_a_kind && held.len() - bugs_among(held, rules) >= 4;
    if makes_five_of_a_kind && rules.ranking == Ranking::High {
        return [0; 4];
    }
    per_suit!(suit => held.codes_by_suit().filter(|&code| may_take_suit(code, suit as u8)).count())
}
