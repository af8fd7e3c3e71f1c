//! Which five cards of a hand and its board make a value that is known.

use super::best::BestHands;
use super::ranker::{Ranker, Task};
use crate::card::{CODES, CardSet, Holding, MAX_CARDS};
use crate::combinations::next_combination;
use crate::kernel::rank_one;
use crate::lanes::{InstructionSet, Lanes, Mask};
use crate::pool::{Pool, Scores, Sets};
use crate::rules::{Purity, Ranking, Rules};
use crate::score::{Decoded, Score, Value, rank_at};

/// A 1 for each rank, in a number with four bits for each.
const EACH_RANK: u64 = 0x1111_1111_1111_1111;

/// The cards of a hand or a board that are wild, or have a rank of the value.
struct Candidates {
    codes: [u8; MAX_CARDS + 1],
    count: usize,
    /// As a mask of codes.
    all: u64,
}

impl<L: Ranker> BestHands<L> {
    /// What `offer_fives` does in one lane, given two pools and their codes in order. The kernel
    /// finds the value, so only one five is offered. With `false`, each five must be tried.
    pub fn offer_first_five(
        &mut self,
        pools: [&Pool<L>; 2],
        held: impl Iterator<Item = u8>,
        line: impl Iterator<Item = u8>,
        own: usize,
    ) -> bool {
        let (holdings, rules) =
            (pools.map(Pool::holding), Rules { purity: Purity::Off, ..self.rules });
        let applies = rules.runs.is_none()
            && rules.have_a_short_cut()
            && holdings[0].cards.len() >= own
            && holdings[1].cards.len() + own >= 5;
        let Some(instructions) = InstructionSet::chosen().ok().filter(|_| applies) else {
            return false;
        };
        let Some(score) = (BestScore { holdings, own, rules }).run_on(instructions) else {
            return false;
        };
        if self.best.with_purity(Purity::Off).beats(Scores::splat(score)).any() {
            return true;
        }
        if let Some(value) = Decoded::new(score.0).ok().and_then(Decoded::value) {
            let (cards, wild) =
                (holdings[0].cards | holdings[1].cards, holdings[0].wild() | holdings[1].wild());
            // A card may have been thrown away.
            let is_there = |code: &u8| cards.has(*code);
            let (held, line) = (held.filter(is_there), line.filter(is_there));
            let five = first_five(held, line, own, wild.code_mask(), &value, &rules);
            let five = in_every_lane(Holding::new(CardSet::from_code_mask(five), wild));
            self.keep(L::rank(&five, &self.rules), &five);
        }
        true
    }
}

/// `Ranker::rank_exactly` for one hand and one board.
struct BestScore {
    holdings: [Holding; 2],
    own: usize,
    rules: Rules,
}

impl Task for BestScore {
    type Output = Option<Score>;

    fn run<L: Ranker>(self) -> Option<Score> {
        compiled!(L, {
            let (held, line) = (in_every_lane(self.holdings[0]), in_every_lane(self.holdings[1]));
            let scores = L::rank_exactly(&held, &line, self.own, &self.rules)?;
            Some(Score::of_halves(scores.head.to_array()[0], scores.tail.to_array()[0]))
        })
    }
}

#[inline(always)]
fn in_every_lane<L: Lanes>(Holding { cards, natural }: Holding) -> Pool<L> {
    Pool::with_natural(Sets::splat(cards), L::splat(cards.len() as u16), Sets::splat(natural))
}

/// The mask of the five that `evaluate` picks: the first of the best, with exactly `own` from the
/// hand. Only a five whose natural cards all fit the value is tried.
#[inline(always)]
pub fn first_five(
    held: impl Iterator<Item = u8>,
    line: impl Iterator<Item = u8>,
    own: usize,
    wild: u64,
    value: &Value,
    rules: &Rules,
) -> u64 {
    let (mut needed, mut may_play) = (0, wild);
    for &height in value.heights() {
        needed += 1 << (4 * rank_at(height));
        may_play |= 0xf << (4 * rank_at(height));
    }
    let held = Candidates::among(held, may_play);
    let line = Candidates::among(line, may_play);
    if held.count + line.count == 5 {
        return held.all | line.all;
    }
    let wild = (held.all | line.all) & wild;
    // Otherwise each five that fits makes the value, and the best changes the fewest cards.
    let is_flush = value.category.is_flush();
    let must_rank = (is_flush || rules.bug) && wild != 0
        || matches!(rules.ranking, Ranking::AceToSix | Ranking::DeuceToSeven);
    let mut best = (0, 0);
    for these in held.subsets(own) {
        for those in line.subsets(5 - own) {
            let (five, natural) = (these | those, (these | those) & !wild);
            let other_suits = !(EACH_RANK << (natural.trailing_zeros() % 4));
            if count_beyond(needed, natural) != 0 || is_flush && natural & other_suits != 0 {
                continue;
            }
            let worth = if must_rank {
                let [cards, wild] = [five, wild].map(CardSet::from_code_mask);
                rank_one(Holding::new(cards, wild), &rules.counting_wilds()).0
            } else if wild == 0 {
                return five;
            } else {
                u32::MAX - count_beyond(needed, five)
            };
            if worth > best.0 {
                best = (worth, five);
            }
        }
    }
    best.1
}

/// How many of at most five cards have no place among so many `needed` of each rank.
#[inline(always)]
fn count_beyond(needed: u64, cards: u64) -> u32 {
    let pairs = cards - (cards >> 1 & 0x5555_5555_5555_5555);
    let counts = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    // A rank with too few cards borrows its top bit.
    let differences = (counts | EACH_RANK << 3) - needed;
    let beyond = differences & ((differences >> 3 & EACH_RANK) * 7);
    (beyond.wrapping_mul(EACH_RANK) >> 60) as u32
}

impl Candidates {
    #[inline(always)]
    fn among(codes: impl Iterator<Item = u8>, may_play: u64) -> Self {
        let mut found = Self { codes: [0; MAX_CARDS + 1], count: 0, all: 0 };
        for code in codes {
            let card = (u64::from(code < CODES) << (code % CODES)) & may_play;
            // It is kept only if the count moves past it.
            found.codes[found.count.min(MAX_CARDS)] = code;
            (found.count, found.all) = (found.count + usize::from(card != 0), found.all | card);
        }
        found
    }

    /// The masks of each so many, in the order of `Subsets`.
    #[inline(always)]
    fn subsets(&self, size: usize) -> impl Iterator<Item = u64> {
        let (first, end) = ((1 << size) - 1, 1 << self.count.min(MAX_CARDS));
        let next = move |&chosen: &u64| (size > 0).then(|| next_combination(chosen));
        std::iter::successors(Some(first), next).take_while(move |&chosen| chosen < end).map(
            move |mut chosen| {
                (0..size).fold(0, |mask, _| {
                    let place = chosen.trailing_zeros() as usize;
                    chosen &= chosen - 1;
                    mask | 1 << (self.codes[place % MAX_CARDS] % CODES)
                })
            },
        )
    }
}
