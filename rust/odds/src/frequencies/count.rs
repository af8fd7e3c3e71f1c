//! Ranking one hand of each class, and adding up the hands that have each score.

use super::all_hands::AllHands;
use crate::rank_classes::{ClassBatch, MAX_SIZE};
use rustc_hash::FxHashMap;
use std::sync::Mutex;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::pool::{Pool, Sets};
use wildpoker_eval::search::{BestHands, Ranker, Subsets, Task, needs_fives};
use wildpoker_eval::workers::{Workers, locked};
use wildpoker_eval::{CardSet, Evaluator, Purity, Score};

const MAX_SIZE_WITH_RUNS: usize = 7;
/// A count that is more work than ranking this many plain hands is refused. Work is estimated and
/// not timed, so that every machine refuses the same counts.
const MOST_WORK: u64 = 1_500_000_000;
/// The limit where wild cards used are counted in a deck of more than `MANY_JOKERS`, in which one
/// more wild rank can turn a second into minutes.
const MOST_WORK_WITH_MANY_JOKERS: u64 = 100_000_000;
const MANY_JOKERS: usize = 9;

/// How many hands have a score, with given numbers of wild cards used and held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frequency {
    pub score: Score,
    pub wilds_used: u8,
    pub wilds_held: u8,
    pub hands: u64,
}

/// By exact score and wild cards held.
type HandsByScore = FxHashMap<(u32, u8), u64>;

/// The frequencies of all hands of `size` cards, from a deck with `jokers`. `wilds_used` is 0
/// unless it is asked for.
pub fn count_hands(
    evaluator: &Evaluator,
    size: usize,
    jokers: CardSet,
    with_wilds_used: bool,
    workers: &mut Workers,
) -> Result<Vec<Frequency>> {
    let (rules, jokers) = (evaluator.rules(), jokers & CardSet::JOKERS);
    let most = if rules.runs.is_some() { MAX_SIZE_WITH_RUNS } else { MAX_SIZE };
    let all_hands = || with_commas(combinations(evaluator.deck().len() + jokers.len(), size));
    if !(1..=most).contains(&size) {
        let hands = all_hands();
        return Err(Kind::Card.error(format!(
            "the {hands} hands of {size} cards are too many to count: these rules take at most {most}"
        )));
    }
    let evaluator = if with_wilds_used { evaluator.counting_wilds() } else { *evaluator };
    let every_hand = AllHands::new(&evaluator, size, jokers);
    let work = every_hand.work();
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
    let (idle, instructions) = (Mutex::new(Vec::<HandsByScore>::new()), workers.instructions);
    workers.run(every_hand.chunks().into_iter(), |chunk| {
        let mut counts = locked(&idle).pop().unwrap_or_default();
        every_hand.enumerator.walk(chunk, &mut |classes| {
            RankTask { evaluator, size, classes, counts: &mut counts }.run_on(instructions)
        });
        locked(&idle).push(counts);
        Ok(())
    })?;
    let mut counts = Vec::new();
    for ((exact, wilds_held), hands) in locked(&idle).drain(..).flatten() {
        let wilds_used = Score(exact).wilds_used().filter(|_| with_wilds_used).unwrap_or(0);
        let score = Score(exact).with_purity(rules.purity);
        counts.push(Frequency { score, wilds_used, wilds_held, hands });
    }
    counts.sort_unstable();
    let equal = counts.chunk_by(|one, next| Frequency { hands: next.hands, ..*one } == *next);
    Ok(equal.map(|it| Frequency { hands: it.iter().map(|it| it.hands).sum(), ..it[0] }).collect())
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

struct RankTask<'a> {
    evaluator: Evaluator,
    size: usize,
    classes: &'a ClassBatch,
    counts: &'a mut HandsByScore,
}

impl Task for RankTask<'_> {
    type Output = ();

    fn run<L: Ranker>(self) {
        compiled!(L, {
            let Self { evaluator, size, .. } = self;
            let wild = Sets::splat(evaluator.wild());
            let mut singles = [Pool::<L>::empty(); MAX_SIZE];
            let mut subsets = [Subsets::new(), Subsets::new()];
            for start in (0..self.classes.len).step_by(L::WIDTH) {
                let (mut cards, weights) = self.classes.lanes::<L>(start);
                let pool = Pool::new(cards, L::splat(size as u16), wild);
                let mut best_hand = BestHands::<L>::new(evaluator.rules());
                if needs_fives(&evaluator.rules(), None) {
                    for single in &mut singles[..size] {
                        let in_suit = cards.first_suit();
                        let card = Sets(per_suit!(suit => in_suit.0[suit].lowest_bit()));
                        *single = Pool::of_one(card, wild);
                        cards = cards.without(single.cards);
                    }
                    let (these, those) = singles[..size].split_at(size / 2);
                    best_hand.offer_fives_of(these, those, None, &mut subsets);
                } else {
                    best_hand.offer(&pool);
                }
                let (scores, held) = (best_hand.best.to_array(), pool.wilds.to_array());
                for (lane, &weight) in weights.to_array()[..L::WIDTH].iter().enumerate() {
                    *self.counts.entry((scores[lane], held[lane] as u8)).or_default() +=
                        u64::from(weight) * self.classes.factor;
                }
            }
        })
    }
}
