//! Exact counts of all the hands of a size, by ranking one hand of each class.

use super::census::{Census, Chunk, MAX_SIZE, MOST_TOLD_APART, NEVER, Naturals};
use super::classes::Class;
use rustc_hash::FxHashMap;
use std::sync::Mutex;
use wildpoker_eval::card::{CardSet, FIRST_SUIT_JOKER, may_take_suit};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::evaluator::Evaluator;
use wildpoker_eval::lanes::MAX_WIDTH;
use wildpoker_eval::pool::{Pool, Sets};
use wildpoker_eval::rules::{Purity, Rules};
use wildpoker_eval::score::Score;
use wildpoker_eval::search::{BestHand, Ranker, Subsets, Task, needs_fives, selections};
use wildpoker_eval::workers::{Workers, locked};

const MAX_SIZE_WITH_RUNS: usize = 7;
/// A count that is more work than ranking this many plain hands is refused. Work is estimated and
/// not timed, so that every machine refuses the same counts.
const MOST_WORK: u64 = 1_500_000_000;
/// The limit where wild cards used are counted in a deck of more than `MANY_JOKERS`, in which one
/// more wild rank can turn a second into minutes.
const MOST_WORK_WITH_MANY_JOKERS: u64 = 100_000_000;
const MANY_JOKERS: usize = 9;
/// In plain hands: one five with its chains, which is cheap as it needs no tally of its own.
const COST_OF_A_FIVE: f64 = 0.3;
/// In plain hands: one that the kernel leaves to the lookup tables.
const COST_OF_A_HARD_HAND: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    pub score: Score,
    pub wilds_used: u8,
    pub wilds_held: u8,
    pub hands: u64,
}

/// By exact score and wild cards held.
type Counts = FxHashMap<(u32, u8), u64>;

/// All hands of `size` from a deck with `jokers`. Wild cards used are 0 unless they are asked for.
pub fn count_hands(
    evaluator: &Evaluator,
    size: usize,
    jokers: CardSet,
    with_wilds_used: bool,
    workers: &mut Workers,
) -> Result<Vec<Count>> {
    let (rules, jokers) = (evaluator.rules(), jokers & CardSet::JOKERS);
    let most = if rules.runs.is_some() { MAX_SIZE_WITH_RUNS } else { MAX_SIZE };
    let all_hands = || with_commas(combinations(52 + jokers.len(), size));
    if !(1..=most).contains(&size) {
        let hands = all_hands();
        return Err(Kind::Card.error(format!(
            "the {hands} hands of {size} cards are too many to count: these rules take at most {most}"
        )));
    }
    let evaluator = if with_wilds_used { evaluator.counting_wilds() } else { *evaluator };
    let survey = Survey::new(&evaluator, size, jokers);
    let work = survey.work();
    let has_many_jokers = jokers.len() > MANY_JOKERS && evaluator.rules().purity != Purity::Off;
    let limit = if has_many_jokers { MOST_WORK_WITH_MANY_JOKERS } else { MOST_WORK };
    if work > limit {
        let (hands, limit) = (all_hands(), with_commas(limit));
        let work = with_commas(work.next_multiple_of(10_000_000));
        let remedies = remedies(&evaluator, jokers).join(", or ");
        return Err(Kind::Card.error(format!(
            "the {hands} hands of {size} cards are too many to count: under these rules that is \
             the work of ranking about {work} plain hands, and the limit is {limit}; try {remedies}"
        )));
    }
    let (idle, instructions) = (Mutex::new(Vec::<Counts>::new()), workers.instructions);
    workers.run(survey.chunks().into_iter(), |chunk| {
        let mut counts = locked(&idle).pop().unwrap_or_default();
        survey.census.walk(chunk, &mut |classes| {
            Ranking { evaluator, size, classes, counts: &mut counts }.run_on(instructions)
        });
        locked(&idle).push(counts);
        Ok(())
    })?;
    let counted = locked(&idle)
        .drain(..)
        .flatten()
        .map(|((exact, wilds_held), hands)| {
            let wilds_used = Score(exact).wilds_used().filter(|_| with_wilds_used).unwrap_or(0);
            Count { score: Score(exact).with_purity(rules.purity), wilds_used, wilds_held, hands }
        })
        .collect();
    Ok(merged(counted))
}

/// The changes that would make a count less work.
fn remedies(evaluator: &Evaluator, jokers: CardSet) -> Vec<&'static str> {
    let has_wild = !(evaluator.wild() & CardSet::STANDARD).is_empty();
    let remedies = [
        (true, "fewer cards in a hand"),
        (has_wild, "fewer wild cards"),
        (!jokers.is_empty(), "fewer jokers"),
        (evaluator.rules().runs.is_some(), "no runs"),
        (evaluator.rules().purity != Purity::Off, "neither purity nor wilds_used"),
    ];
    remedies.into_iter().filter_map(|(applies, remedy)| applies.then_some(remedy)).collect()
}

fn merged(mut counts: Vec<Count>) -> Vec<Count> {
    counts.sort_unstable();
    counts.dedup_by(|later, kept| {
        let is_same = Count { hands: kept.hands, ..*later } == *kept;
        kept.hands += if is_same { later.hands } else { 0 };
        is_same
    });
    counts
}

/// The classes of all the hands of a size, before any is ranked.
struct Survey {
    rules: Rules,
    size: usize,
    census: Census,
    /// How many wild cards the census deals like natural ones, which it does to try every hand.
    wilds_in_census: usize,
    /// One holding of wild cards for each `Effect`, with the weight of all that have it.
    holdings: Vec<(Class, Naturals)>,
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
    /// Its ranks that are wild in the deck.
    wild_ranks: u16,
    /// Its wild cards that are held, if it matters that they can play as themselves.
    faces: u16,
    /// How many of the wild cards held count towards a flush in it.
    in_flush: u8,
}

impl Survey {
    fn new(evaluator: &Evaluator, size: usize, jokers: CardSet) -> Self {
        let (rules, wild) = (evaluator.rules(), evaluator.wild() & CardSet::STANDARD);
        let faces_matter = rules.purity != Purity::Off;
        let every_hand = rules.runs.is_some() || (faces_matter && wild.len() > MOST_TOLD_APART);
        let set_apart = if every_hand { CardSet::EMPTY } else { wild };
        let (alike, faces) =
            if faces_matter { (CardSet::EMPTY, set_apart) } else { (set_apart, CardSet::EMPTY) };
        let for_a_flush = if rules.ranking.has_straights_and_flushes() { 5 } else { NEVER };
        let for_a_flush = if every_hand { 1 } else { for_a_flush };
        let census = Census::new(CardSet::STANDARD - set_apart, size, [for_a_flush; 4]);

        let told_apart = (faces | (jokers & CardSet::LIMITED_JOKERS)).codes().map(CardSet::of);
        let kinds = [alike, jokers & CardSet::PLAIN_JOKERS].into_iter().chain(told_apart);
        let mut by_effect = FxHashMap::<Effect, (Class, Naturals)>::default();
        for holding in census.wild_holdings(kinds) {
            let held = holding.cards;
            let in_flush = wilds_in_flush(held, faces, &rules);
            let suits = per_suit!(suit => Suit {
                wild_ranks: wild.suit(suit),
                faces: (held & faces).suit(suit),
                in_flush: in_flush[suit] as u8,
            });
            let mut sorted_suits = suits;
            sorted_suits.sort_unstable();
            let (wilds, bugs) = (held.len() as u8, bugs_among(held, &rules) as u8);
            let (merged, _) =
                by_effect.entry(Effect { wilds, bugs, sorted_suits }).or_insert_with(|| {
                    let are_twins = |one: usize, other: usize| suits[one] == suits[other];
                    (
                        Class { cards: held, weight: 0 },
                        census.naturals(held.len(), in_flush, are_twins),
                    )
                });
            merged.weight += holding.weight;
        }
        let wilds_in_census = (wild - set_apart).len();
        Self { rules, size, census, wilds_in_census, holdings: by_effect.into_values().collect() }
    }

    /// About how many plain hands take as long to rank as all the classes.
    fn work(&self) -> u64 {
        let mut estimates = FxHashMap::default();
        let work_of = |&(wild, naturals): &(Class, Naturals)| {
            let estimate = || self.census.estimate_classes(naturals);
            let classes = *estimates.entry(naturals).or_insert_with(estimate);
            (classes as f64 * self.cost_of_a_class(wild.cards)) as u64
        };
        self.holdings.iter().map(work_of).sum()
    }

    /// In plain hands, for the classes that hold some wild cards.
    fn cost_of_a_class(&self, held: CardSet) -> f64 {
        let pools = if self.rules.runs.is_some() { combinations(self.size, 5).max(1) } else { 1 };
        let in_lanes = (pools as f64 * COST_OF_A_FIVE).max(1.0);
        in_lanes + pools as f64 * self.share_that_is_hard(held) * COST_OF_A_HARD_HAND
    }

    /// About what share of the hands with some wild cards the kernel leaves to the lookup tables.
    fn share_that_is_hard(&self, held: CardSet) -> f64 {
        let Self { rules, size, wilds_in_census, .. } = *self;
        if rules.ranking.is_low() || (rules.five_of_a_kind && !rules.bug) {
            return 0.0;
        }
        if bugs_among(held, &rules) > usize::from(rules.purity == Purity::Off) {
            return 1.0;
        }
        // Beside three wild cards, five others or more mostly have the pair for five of a kind.
        let hard_from: usize = if !rules.five_of_a_kind && size >= 8 { 3 } else { 4 };
        let rest = size - held.len();
        let with_more = |more| {
            combinations(wilds_in_census, more) * combinations(52 - wilds_in_census, rest - more)
        };
        let hard: u64 = (hard_from.saturating_sub(held.len())..=rest).map(with_more).sum();
        hard as f64 / combinations(52, rest) as f64
    }

    fn chunks(&self) -> Vec<Chunk> {
        let cost = selections(&self.rules, None, self.size, 0);
        let cut = |&(wild, naturals): &(Class, Naturals)| self.census.cut(wild, naturals, cost);
        self.holdings.iter().flat_map(cut).collect()
    }
}

fn bugs_among(wild: CardSet, rules: &Rules) -> usize {
    if rules.bug && !rules.ranking.is_low() { (wild & CardSet::PLAIN_JOKERS).len() } else { 0 }
}

/// How many of the wild cards `held` count towards a flush in each suit, where that flush could
/// change the score. `faces` are the wild cards that gain by playing as themselves.
fn wilds_in_flush(held: CardSet, faces: CardSet, rules: &Rules) -> [usize; 4] {
    if rules.ranking.is_low() {
        // Any other wild card breaks a flush at no cost.
        let own_joker = |suit: usize| CardSet::of(FIRST_SUIT_JOKER + suit as u8);
        return per_suit!(suit => (held & (faces | own_joker(suit))).suit(suit).count_ones() as usize);
    }
    let makes_five_of_a_kind = rules.five_of_a_kind && held.len() - bugs_among(held, rules) >= 4;
    if makes_five_of_a_kind {
        return [0; 4];
    }
    per_suit!(suit => held.codes_by_suit().filter(|&code| may_take_suit(code, suit as u8)).count())
}

struct Ranking<'a> {
    evaluator: Evaluator,
    size: usize,
    classes: &'a [Class],
    counts: &'a mut Counts,
}

impl Task for Ranking<'_> {
    type Output = ();

    fn run<L: Ranker>(self) {
        compiled!(L, {
            let Self { evaluator, size, .. } = self;
            let wild = Sets::splat(evaluator.wild());
            let mut singles = [Pool::<L>::empty(); MAX_SIZE];
            let mut subsets = [Subsets::new(), Subsets::new()];
            for classes in self.classes.chunks(L::WIDTH) {
                let mut suits = [[0; MAX_WIDTH]; 4];
                let padded = classes.iter().chain(std::iter::repeat(&classes[0])).take(L::WIDTH);
                for (lane, class) in padded.enumerate() {
                    (0..4).for_each(|suit| suits[suit][lane] = class.cards.suit(suit));
                }
                let mut cards = Sets(per_suit!(suit => L::load(&suits[suit])));
                let pool = Pool::new(cards, L::splat(size as u16), wild);
                let mut best_hand = BestHand::<L>::new(evaluator.rules());
                if needs_fives(&evaluator.rules(), None) {
                    for single in &mut singles[..size] {
                        let in_suit = cards.first_suit();
                        *single = Pool::of_one(
                            Sets(per_suit!(suit => in_suit.0[suit].lowest_bit())),
                            wild,
                        );
                        cards = cards.without(single.cards);
                    }
                    let (these, those) = singles[..size].split_at(size / 2);
                    best_hand.offer_fives_of(these, those, None, &mut subsets);
                } else {
                    best_hand.offer(&pool);
                }
                let (scores, held) = (best_hand.best.to_array(), pool.wilds.to_array());
                for (lane, class) in classes.iter().enumerate() {
                    *self.counts.entry((scores[lane], held[lane] as u8)).or_default() +=
                        class.weight;
                }
            }
        })
    }
}
