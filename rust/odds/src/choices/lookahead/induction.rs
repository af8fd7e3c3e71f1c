//! Solving one seat's hand without its suits, by backward induction from the showdown.
//!
//! A state is a multiset for each pile of cards: the seat's down cards, its up cards, and each
//! group of interchangeable board cards. A card to come is averaged over, and a choice takes the
//! best state. At first, opponents are assumed to make no choices. Each iteration then plays the
//! best choices forward, and moves the opponents' final hands and passed cards towards the result.

use super::moves::{DOWN, Move, Refill, Sizes, UP, places};
use super::multisets::{Alphabet, MAX_SIZE, SYMBOLS, number, symbols_of};
use super::showdown_values::ShowdownValues;
use super::states::{NextCard, States};
use std::ops::RangeInclusive;
use std::time::Instant;
use wildpoker_eval::{Result, Workers};

/// The iterations together take about this many steps of work, within the bounds below.
const WORK: usize = 60_000_000;
const ITERATIONS: RangeInclusive<usize> = 2..=8;
/// A game that needs more work than this for one iteration gets no tables.
const MOST_WORK: usize = 80_000_000;

/// The fraction of a flush's gain that counts before the last choice, since later choices will also
/// be drawing to ranks.
const EARLY_FLUSH: f32 = 0.6;

pub struct BackwardInduction<'a> {
    pub states: States<'a>,
    moves: &'a [Move],
    /// Before each move, and after the last.
    pub sizes: Vec<Sizes>,
    iterations: usize,
}

/// One move, with its solution so far.
pub struct SolvedMove<'a> {
    pub states: &'a States<'a>,
    kind: &'a Move,
    pub sizes: &'a Sizes,
    masks: Vec<u8>,
    /// For each multiset of down cards and each mask, the index of the multiset kept.
    kept: Vec<u32>,
    /// How likely each symbol is to be passed to the seat, relative to its chance in the deck.
    passed: [f32; SYMBOLS],
    /// The mean share of the pot in each state after the move, if it is a choice. If cards are
    /// thrown, there is a table for each number thrown, of the states before any are replaced.
    pub values: Vec<Vec<f32>>,
    /// The same for a hand that makes a flush.
    pub with_flush: Vec<Vec<f32>>,
    /// For each state before the move, the index of the best choice in `masks`.
    pub best: Vec<u8>,
}

impl<'a> BackwardInduction<'a> {
    /// `None` if it has too many states.
    pub fn new(alphabet: &'a Alphabet, piles: usize, moves: &'a [Move]) -> Option<Self> {
        let (mut sizes, mut work) = (vec![vec![0; piles]], 0usize);
        let states = |sizes: &Sizes| {
            sizes.iter().fold(1, |states: usize, &it| states.saturating_mul(alphabet.multisets(it)))
        };
        for step in moves {
            let before = &sizes[sizes.len() - 1];
            let is_short = matches!(step, Move::Throw { count, .. } if *count.end() > before[DOWN]);
            let after = (!is_short).then(|| step.after(before))?;
            if after.iter().any(|&size| size > MAX_SIZE) {
                return None;
            }
            let options = step.masks(before[DOWN]).len().max(SYMBOLS);
            work = work.saturating_add(states(before).saturating_mul(options));
            sizes.push(after);
        }
        // Ranking and valuing a final hand takes about this many steps.
        work = work.saturating_add(states(sizes.last()?).saturating_mul(30));
        let most = sizes.iter().flatten().copied().max()?;
        (work <= MOST_WORK).then(|| Self {
            states: States::new(alphabet, most),
            moves,
            sizes,
            iterations: (WORK / work).clamp(*ITERATIONS.start(), *ITERATIONS.end()),
        })
    }

    /// The solution for each move, and the value of a straight flush.
    pub fn solve(
        &self,
        showdown: &ShowdownValues,
        workers: &mut Workers,
    ) -> Result<(Vec<SolvedMove<'_>>, f32)> {
        let moves = self.moves.iter().zip(&self.sizes);
        let mut moves: Vec<_> =
            moves.map(|(kind, sizes)| SolvedMove::new(&self.states, kind, sizes)).collect();
        let (mut finished, mut polled) = (self.as_dealt(), Instant::now());
        for iteration in 1..self.iterations {
            let values = showdown.values(&finished, false);
            moves.iter_mut().rfold(values, |after, solved| solved.values_before(after));
            // A shrinking step stops the choices from oscillating.
            let step = if iteration == 1 { 0.7 } else { 1.0 / iteration as f32 };
            let move_towards = |old: &mut [f32], new: &[f32]| {
                old.iter_mut().zip(new).for_each(|(old, new)| *old += step * (new - *old));
            };
            let mut played = vec![1.0];
            for solved in &mut moves {
                if let Move::Throw { refill: Refill::Passed, .. } = solved.kind {
                    let passed = solved.estimate_passed(&played);
                    move_towards(&mut solved.passed, &passed);
                }
                played = solved.chances_after(&played);
            }
            move_towards(&mut finished, &played);
            workers.poll(&mut polled)?;
        }
        solve_with_flushes(&mut moves, showdown, &finished);
        Ok((moves, showdown.value_of_a_straight_flush(&finished)))
    }

    fn as_dealt(&self) -> Vec<f32> {
        let (last, mut chances) = (&self.sizes[self.moves.len()], vec![1.0]);
        let mut sizes = vec![0; last.len()];
        for (pile, &size) in last.iter().enumerate() {
            let card = NextCard { pile, ..NextCard::default() };
            for _ in 0..size {
                chances = self.states.chances_after_a_card(&sizes, card, &chances);
                sizes[pile] += 1;
            }
        }
        chances
    }
}

/// The last iteration, which also values hands that make a flush. After the last choice these come
/// from the showdown. Before it, suits and ranks compete for the cards kept, so every hand is given
/// the mean gain.
fn solve_with_flushes(moves: &mut [SolvedMove], showdown: &ShowdownValues, finished: &[f32]) {
    let [mut plain, mut flush] = [false, true].map(|it| showdown.values(finished, it));
    let mean = |values: &[f32]| -> f64 {
        values.iter().zip(finished).map(|(&value, &chance)| f64::from(value * chance)).sum()
    };
    let gain = ((mean(&flush) - mean(&plain)) / (1.0 - mean(&plain)).max(f64::EPSILON)) as f32;
    let gained = |it: &Vec<f32>| it.iter().map(|it| it + EARLY_FLUSH * gain * (1.0 - it)).collect();
    let mut earlier = moves.iter_mut().rev();
    for solved in &mut earlier {
        flush = solved.values_before(flush);
        solved.with_flush = std::mem::take(&mut solved.values);
        plain = solved.values_before(plain);
        if solved.kind.is_a_choice() {
            break;
        }
    }
    for solved in earlier {
        plain = solved.values_before(plain);
        solved.with_flush = solved.values.iter().map(gained).collect();
    }
}

impl<'a> SolvedMove<'a> {
    fn new(states: &'a States, kind: &'a Move, sizes: &'a Sizes) -> Self {
        let (size, masks) = (sizes[DOWN], kind.masks(sizes[DOWN]));
        let mut kept = Vec::with_capacity(masks.len() * states.counts[size].len());
        for &counts in states.counts[size].iter().filter(|_| !masks.is_empty()) {
            let mut symbols = [0; u8::BITS as usize];
            symbols.iter_mut().zip(symbols_of(counts)).for_each(|(it, symbol)| *it = symbol);
            kept.extend(masks.iter().map(|&mask| {
                let left = places(!mask & (u16::MAX >> (16 - size)) as u8);
                number(left.map(|place| symbols[place])) as u32
            }));
        }
        let (values, with_flush, best) = Default::default();
        Self { states, kind, sizes, masks, kept, passed: [1.0; _], values, with_flush, best }
    }

    /// Calls `visit` with each state, and with the table and the state that each choice leads to.
    #[inline(always)]
    fn for_each_choice(
        &self,
        only: Option<&[u8]>,
        mut visit: impl FnMut(usize, usize, usize, usize),
    ) {
        let Self { states, sizes, masks, kept, .. } = self;
        let (downs, ups) = (&states.counts[sizes[DOWN]][..], states.counts[sizes[UP]].len());
        let thrown: Vec<usize> = masks.iter().map(|mask| mask.count_ones() as usize).collect();
        let strides: Vec<_> = thrown.iter().map(|n| states.counts[sizes[DOWN] - n].len()).collect();
        let rolls = matches!(self.kind, Move::Roll);
        for rest in 0..states.count(&sizes[UP..]) {
            for (down, kept) in kept.chunks_exact(masks.len()).enumerate() {
                let state = down + downs.len() * rest;
                let best = only.map(|best| usize::from(best[state]));
                for choice in best.map_or(0..masks.len(), |best| best..best + 1) {
                    let (mut table, mut rest) = (thrown[choice], rest);
                    if rolls {
                        let symbol = symbols_of(downs[down]).nth(choice).unwrap_or(0);
                        let up = states.with_one_more[sizes[UP]][rest % ups][symbol] as usize;
                        (table, rest) = (0, up + states.counts[sizes[UP] + 1].len() * (rest / ups));
                    }
                    visit(state, choice, table, kept[choice] as usize + strides[choice] * rest);
                }
            }
        }
    }

    /// A new estimate of `passed`, from the chance of each state before a pass.
    fn estimate_passed(&self, before: &[f32]) -> [f32; SYMBOLS] {
        let (downs, alphabet) = (&self.states.counts[self.sizes[DOWN]], self.states.alphabet);
        let mut passed = [0.0; SYMBOLS];
        for ((&best, chance), &counts) in self.best.iter().zip(before).zip(downs.iter().cycle()) {
            let mask = self.masks[usize::from(best)];
            for (symbol, _) in symbols_of(counts).zip(0..).filter(|(_, at)| mask >> at & 1 == 1) {
                passed[symbol] += chance / mask.count_ones() as f32;
            }
        }
        for (passed, cards) in passed.iter_mut().zip(&alphabet.cards) {
            *passed *= alphabet.deck_size as f32 / cards.len().max(1) as f32;
        }
        passed
    }

    /// The card that the move deals, or each replacement card.
    fn card(&self) -> NextCard<'_> {
        let (pile, best_of) = match *self.kind {
            Move::Deal { pile, best_of } => (pile, best_of),
            Move::Throw { .. } | Move::Roll => (DOWN, 1),
        };
        let is_pass = matches!(self.kind, Move::Throw { refill: Refill::Passed, .. });
        let best_of = (best_of > 1).then(|| (best_of, &self.values[0][..]));
        NextCard { pile, weights: is_pass.then_some(&self.passed), best_of }
    }

    /// Finds the best choices and the values before the move, from those after it.
    fn values_before(&mut self, after: Vec<f32>) -> Vec<f32> {
        let (states, mut sizes) = (self.states, self.sizes.clone());
        self.values = vec![after];
        match self.kind {
            &Move::Deal { best_of, .. } => {
                let before = states.values_before_a_card(&sizes, self.card(), &self.values[0]);
                self.values.retain(|_| best_of > 1);
                return before;
            }
            Move::Roll => {}
            Move::Throw { count, refill: Refill::None } => {
                self.values.splice(..0, vec![Vec::new(); *count.start()]);
            }
            Move::Throw { count, .. } => {
                for thrown in 0..*count.end() {
                    sizes[DOWN] -= 1;
                    let after = &self.values[thrown];
                    self.values.push(states.values_before_a_card(&sizes, self.card(), after));
                }
            }
        }
        let mut before = vec![f32::MIN; states.count(self.sizes)];
        let mut best = vec![0; before.len()];
        let tables = &self.values[..];
        self.for_each_choice(None, |state, choice, table, next| {
            let value = tables[table][next];
            let is_better = value > before[state];
            before[state] = if is_better { value } else { before[state] };
            best[state] = if is_better { choice as u8 } else { best[state] };
        });
        self.best = best;
        before
    }

    /// The chances after the move, from those before it.
    fn chances_after(&self, before: &[f32]) -> Vec<f32> {
        if let Move::Deal { .. } = self.kind {
            return self.states.chances_after_a_card(self.sizes, self.card(), before);
        }
        let mut tables: Vec<_> = self.values.iter().map(|it| vec![0.0; it.len()]).collect();
        self.for_each_choice(Some(&self.best), |state, _, table, next| {
            tables[table][next] += before[state];
        });
        let (mut after, mut left) = (tables.pop().unwrap_or_default(), self.sizes.clone());
        while let Some(table) = tables.pop().filter(|_| self.kind.is_refilled()) {
            left[DOWN] = self.sizes[DOWN] - tables.len() - 1;
            after = self.states.chances_after_a_card(&left, self.card(), &after);
            after.iter_mut().zip(table).for_each(|(sum, more)| *sum += more);
        }
        after
    }
}
