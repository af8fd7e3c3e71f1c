//! Solving one seat's hand without its suits, by backward induction from the showdown.
//!
//! A state is a multiset for each pile of cards: the seat's down cards, its up cards, and each
//! group of interchangeable board cards. A card to come is averaged over, and a choice takes the
//! best state. At first, opponents are assumed to make no choices. Each iteration then plays the
//! best choices forward, and moves the opponents' final hands and passed cards towards the result.

use super::moves::{DOWN, Move, Refill, Sizes, UP, places};
use super::multisets::{Alphabet, MAX_SIZE, Multisets, SYMBOLS, number, symbols_of};
use super::showdown_values::ShowdownValues;
use super::states::{NextCard, States};
use std::ops::RangeInclusive;
use wildpoker_eval::Result;

/// The iterations together take about this many steps of work, within the bounds below.
const WORK: usize = 60_000_000;
const ITERATIONS: RangeInclusive<usize> = 2..=8;
/// A game that needs more work than this for one iteration gets no tables.
const MOST_WORK: usize = 80_000_000;

/// The fraction of a flush's gain that counts before the last choice, since later choices will also
/// be drawing to ranks.
const EARLY_FLUSH: f32 = 0.6;

/// The solution for one move.
#[derive(Clone, Default)]
pub struct SolvedMove {
    /// The mean share of the pot in each state after the move. If cards are thrown, there is a
    /// table for each number thrown, of the states before any are replaced.
    pub values: Vec<Vec<f32>>,
    /// The same for a hand that makes a flush.
    pub with_flush: Vec<Vec<f32>>,
    pub with_straight_flush: f32,
    /// For each state before the move, the index of the best choice in `masks`.
    pub best: Vec<u8>,
}

pub struct BackwardInduction<'a> {
    pub states: States<'a>,
    moves: &'a [Move],
    /// Before each move, and after the last.
    pub sizes: Vec<Sizes>,
    iterations: usize,
}

/// What is kept about one move between iterations.
struct MoveData {
    masks: Vec<u8>,
    /// For each multiset of down cards and each mask, the index of the multiset kept.
    kept: Vec<u32>,
    /// How likely each symbol is to be passed to the seat, relative to its chance in the deck.
    passed: [f32; SYMBOLS],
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
            let most_thrown = match step {
                Move::Throw { count, .. } => *count.end(),
                Move::Deal { .. } | Move::Roll => 0,
            };
            let after = (most_thrown <= before[DOWN]).then(|| step.after(before))?;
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
            states: States { alphabet, multisets: Multisets::new(alphabet.cards.len(), most) },
            moves,
            sizes,
            iterations: (WORK / work).clamp(*ITERATIONS.start(), *ITERATIONS.end()),
        })
    }

    /// The solution for each move.
    pub fn solve(
        &self,
        showdown: &ShowdownValues,
        mut poll: impl FnMut() -> Result<()>,
    ) -> Result<Vec<SolvedMove>> {
        let mut data: Vec<_> = (0..self.moves.len()).map(|at| self.data(at)).collect();
        let (mut finished, mut iteration) = (self.as_dealt(), 0);
        loop {
            poll()?;
            let mut solved = vec![SolvedMove::default(); self.moves.len()];
            let mut values = showdown.values(&finished, false);
            for at in (0..self.moves.len()).rev() {
                values = self.values_before(at, values, &data[at], &mut solved[at]);
            }
            iteration += 1;
            if iteration == self.iterations {
                self.add_flushes(showdown, &finished, &data, &mut solved);
                return Ok(solved);
            }
            // A shrinking step stops the choices from oscillating.
            let step = if iteration == 1 { 0.7 } else { 1.0 / iteration as f32 };
            let move_towards = |old: &mut [f32], new: &[f32]| {
                old.iter_mut().zip(new).for_each(|(old, new)| *old += step * (new - *old));
            };
            let mut played = vec![1.0];
            for (at, (data, solved)) in data.iter_mut().zip(&solved).enumerate() {
                if let Move::Throw { refill: Refill::Passed, .. } = self.moves[at] {
                    let passed = self.passed(at, &played, data, solved);
                    move_towards(&mut data.passed, &passed);
                }
                played = self.chances_after(at, &played, data, solved);
            }
            move_towards(&mut finished, &played);
        }
    }

    /// Adds the values of hands that make a flush. After the last choice these come from the
    /// showdown. Before it, suits and ranks compete for the cards kept, so every hand is given the
    /// mean gain.
    fn add_flushes(
        &self,
        showdown: &ShowdownValues,
        finished: &[f32],
        data: &[MoveData],
        solved: &mut [SolvedMove],
    ) {
        let [plain, mut values] =
            [false, true].map(|has_flush| showdown.values(finished, has_flush));
        let mean = |values: &[f32]| -> f64 {
            values.iter().zip(finished).map(|(&value, &chance)| f64::from(value * chance)).sum()
        };
        let gain = ((mean(&values) - mean(&plain)) / (1.0 - mean(&plain)).max(f64::EPSILON)) as f32;
        let (with_straight_flush, mut is_last) =
            (showdown.value_of_a_straight_flush(finished), true);
        for (at, solved) in solved.iter_mut().enumerate().rev() {
            let mut found = SolvedMove::default();
            if is_last {
                values = self.values_before(at, values, &data[at], &mut found);
                is_last = found.values.is_empty();
            } else {
                let gained = |it: &Vec<f32>| {
                    it.iter().map(|it| it + EARLY_FLUSH * gain * (1.0 - it)).collect()
                };
                found.values = solved.values.iter().map(gained).collect();
            }
            (solved.with_flush, solved.with_straight_flush) = (found.values, with_straight_flush);
        }
    }

    fn as_dealt(&self) -> Vec<f32> {
        let (last, mut chances) = (&self.sizes[self.moves.len()], vec![1.0]);
        let mut sizes = vec![0; last.len()];
        for (pile, &size) in last.iter().enumerate() {
            for _ in 0..size {
                chances =
                    self.states.chances_after_a_card(&sizes, pile, NextCard::Random, &chances);
                sizes[pile] += 1;
            }
        }
        chances
    }

    fn data(&self, at: usize) -> MoveData {
        let size = self.sizes[at][DOWN];
        let masks = self.moves[at].masks(size);
        let mut kept = Vec::with_capacity(masks.len() * self.states.counts(size).len());
        for &counts in self.states.counts(size).iter().filter(|_| !masks.is_empty()) {
            let mut symbols = [0; u8::BITS as usize];
            symbols.iter_mut().zip(symbols_of(counts)).for_each(|(it, symbol)| *it = symbol);
            kept.extend(masks.iter().map(|&mask| {
                let left = places(!mask & (u16::MAX >> (16 - size)) as u8);
                number(left.map(|place| symbols[place])) as u32
            }));
        }
        MoveData { masks, kept, passed: [1.0; SYMBOLS] }
    }

    /// Calls `visit` with each state, and with the table and the state that each choice leads to.
    #[inline(always)]
    fn for_each_choice(
        &self,
        at: usize,
        data: &MoveData,
        only: Option<&[u8]>,
        mut visit: impl FnMut(usize, usize, usize, usize),
    ) {
        let (sizes, MoveData { masks, kept, .. }) = (&self.sizes[at], data);
        let (downs, ups) = (self.states.counts(sizes[DOWN]), self.states.counts(sizes[UP]).len());
        let thrown: Vec<usize> = masks.iter().map(|mask| mask.count_ones() as usize).collect();
        let strides: Vec<usize> =
            thrown.iter().map(|n| self.states.counts(sizes[DOWN] - n).len()).collect();
        let rolls = matches!(self.moves[at], Move::Roll);
        for rest in 0..self.states.count(&sizes[UP..]) {
            for (down, kept) in kept.chunks_exact(masks.len()).enumerate() {
                let state = down + downs.len() * rest;
                let choices = only.map_or(0..masks.len(), |best| {
                    usize::from(best[state])..usize::from(best[state]) + 1
                });
                for choice in choices {
                    let (mut table, mut rest) = (thrown[choice], rest);
                    if rolls {
                        let symbol = symbols_of(downs[down]).nth(choice).unwrap_or(0);
                        let up = self.states.multisets.with_one_more[sizes[UP]][rest % ups][symbol];
                        (table, rest) = (
                            0,
                            up as usize + self.states.counts(sizes[UP] + 1).len() * (rest / ups),
                        );
                    }
                    visit(state, choice, table, kept[choice] as usize + strides[choice] * rest);
                }
            }
        }
    }

    /// A new estimate of `MoveData::passed`, from the chance of each state before a pass.
    fn passed(
        &self,
        at: usize,
        before: &[f32],
        data: &MoveData,
        solved: &SolvedMove,
    ) -> [f32; SYMBOLS] {
        let (downs, alphabet) = (self.states.counts(self.sizes[at][DOWN]), self.states.alphabet);
        let mut passed = [0.0; SYMBOLS];
        for ((&best, chance), &counts) in solved.best.iter().zip(before).zip(downs.iter().cycle()) {
            let mask = data.masks[usize::from(best)];
            for (_, symbol) in symbols_of(counts).enumerate().filter(|(it, _)| mask >> it & 1 == 1)
            {
                passed[symbol] += chance / mask.count_ones() as f32;
            }
        }
        for (passed, cards) in passed.iter_mut().zip(&alphabet.cards) {
            *passed *= alphabet.deck_size as f32 / cards.len().max(1) as f32;
        }
        passed
    }

    /// The distribution of the card that a move deals, or of each replacement card.
    fn card<'c>(&self, at: usize, data: &'c MoveData, values: &'c [f32]) -> NextCard<'c> {
        match self.moves[at] {
            Move::Deal { best_of: among @ 2.., .. } => NextCard::BestOf(among, values),
            Move::Throw { refill: Refill::Passed, .. } => NextCard::Weighted(&data.passed),
            Move::Deal { .. } | Move::Throw { .. } | Move::Roll => NextCard::Random,
        }
    }

    /// The values before a move, from those after it.
    fn values_before(
        &self,
        at: usize,
        after: Vec<f32>,
        data: &MoveData,
        solved: &mut SolvedMove,
    ) -> Vec<f32> {
        let sizes = &self.sizes[at];
        solved.values = match &self.moves[at] {
            &Move::Deal { pile, best_of } => {
                let before = self.states.values_before_a_card(
                    sizes,
                    pile,
                    self.card(at, data, &after),
                    &after,
                );
                solved.values.extend((best_of > 1).then_some(after));
                return before;
            }
            Move::Roll => vec![after],
            Move::Throw { count, refill: Refill::None } => {
                std::iter::repeat_n(Vec::new(), *count.start()).chain([after]).collect()
            }
            Move::Throw { count, .. } => {
                let (mut tables, mut left) = (vec![after], sizes.clone());
                for thrown in 0..*count.end() {
                    left[DOWN] -= 1;
                    tables.push(self.states.values_before_a_card(
                        &left,
                        DOWN,
                        self.card(at, data, &[]),
                        &tables[thrown],
                    ));
                }
                tables
            }
        };
        let mut before = vec![f32::MIN; self.states.count(sizes)];
        solved.best = vec![0; before.len()];
        self.for_each_choice(at, data, None, |state, choice, table, next| {
            let value = solved.values[table][next];
            let is_better = value > before[state];
            before[state] = if is_better { value } else { before[state] };
            solved.best[state] = if is_better { choice as u8 } else { solved.best[state] };
        });
        before
    }

    /// The chances after a move, from those before it.
    fn chances_after(
        &self,
        at: usize,
        before: &[f32],
        data: &MoveData,
        solved: &SolvedMove,
    ) -> Vec<f32> {
        let sizes = &self.sizes[at];
        let card = self.card(at, data, solved.values.first().map_or(&[], Vec::as_slice));
        if let Move::Deal { pile, .. } = self.moves[at] {
            return self.states.chances_after_a_card(sizes, pile, card, before);
        }
        let mut tables: Vec<_> = solved.values.iter().map(|it| vec![0.0; it.len()]).collect();
        self.for_each_choice(at, data, Some(&solved.best), |state, _, table, next| {
            tables[table][next] += before[state];
        });
        let (mut after, mut left) = (tables.pop().unwrap_or_default(), sizes.clone());
        while let Some(table) = tables.pop().filter(|_| self.moves[at].is_refilled()) {
            left[DOWN] = sizes[DOWN] - tables.len() - 1;
            after = self.states.chances_after_a_card(&left, DOWN, card, &after);
            after.iter_mut().zip(table).for_each(|(sum, more)| *sum += more);
        }
        after
    }
}
