//! Solving one seat's hand without its suits, from the showdown back.
//!
//! A state is a multiset for each pile of cards: the seat's down cards, its up cards, and each
//! group of board cards that the game cannot tell apart. Every card to come is dealt by its chance,
//! and every choice takes the best state. Opponents are first taken to choose nothing. Each round
//! then plays the best choices forward, and takes them to finish more like that.

use super::finish::Finish;
use super::multisets::{Alphabet, Counts, Multisets, SYMBOLS, count_of, number, symbols_of};
use crate::error::Result;
use std::ops::RangeInclusive;

pub const DOWN: usize = 0;
pub const UP: usize = 1;

/// The rounds together have about so many steps of work, within these bounds.
const WORK: usize = 60_000_000;
const ROUNDS: RangeInclusive<usize> = 2..=8;
/// A game with more in one round has no tables.
const MOST_WORK: usize = 80_000_000;

/// The size of each pile. The first pile's multiset changes the fastest in the number of a state.
pub type Sizes = Vec<usize>;

#[derive(Clone)]
pub enum Move {
    /// A pile gets the best of so many random cards.
    Deal { pile: usize, best_of: usize },
    /// The seat throws some down cards, and may get as many.
    Throw { count: RangeInclusive<usize>, is_refilled: bool },
    /// It turns a down card up.
    Roll,
}

impl Move {
    pub fn is_a_choice(&self) -> bool {
        !matches!(self, Self::Deal { best_of: 1, .. })
    }

    pub fn after(&self, sizes: &Sizes) -> Sizes {
        let mut after = sizes.clone();
        match self {
            Self::Deal { pile, .. } => after[*pile] += 1,
            Self::Throw { is_refilled: true, .. } => {}
            Self::Throw { count, .. } => after[DOWN] -= count.start(),
            Self::Roll => (after[DOWN], after[UP]) = (after[DOWN] - 1, after[UP] + 1),
        }
        after
    }

    /// Each choice of down cards, as a bit for each from the lowest symbol, the fewest first.
    pub fn masks(&self, down: usize) -> Vec<u8> {
        let count = match self {
            Self::Deal { .. } => return Vec::new(),
            Self::Throw { count, .. } => count.clone(),
            Self::Roll => 1..=1,
        };
        let every = (0..1usize << down).map(|mask| mask as u8);
        let mut masks: Vec<u8> =
            every.filter(|it| count.contains(&(it.count_ones() as _))).collect();
        masks.sort_by_key(|mask| mask.count_ones());
        masks
    }
}

/// What is found for one move.
#[derive(Clone, Default)]
pub struct Solved {
    /// The mean share of the pot in each state that it leads to. Where cards are thrown, there is
    /// a table for each number of them, of the states before any are replaced.
    pub values: Vec<Vec<f32>>,
    /// The same for a hand that makes a flush.
    pub with_flush: Vec<Vec<f32>>,
    /// For each state before it, the place of the best choice among its `masks`.
    pub best: Vec<u8>,
}

pub struct Induction<'a> {
    alphabet: &'a Alphabet,
    multisets: Multisets,
    moves: &'a [Move],
    /// Before each move, and after the last.
    pub sizes: Vec<Sizes>,
    rounds: usize,
}

impl<'a> Induction<'a> {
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
            if after.iter().any(|&size| size > super::multisets::MAX_SIZE) {
                return None;
            }
            let options = step.masks(before[DOWN]).len().max(SYMBOLS);
            work = work.saturating_add(states(before).saturating_mul(options));
            sizes.push(after);
        }
        // Ranking a finished hand and weighing it is about this many steps.
        work = work.saturating_add(states(sizes.last()?).saturating_mul(30));
        let most = sizes.iter().flatten().copied().max()?;
        (work <= MOST_WORK).then(|| Self {
            alphabet,
            multisets: Multisets::new(alphabet.cards.len(), most),
            moves,
            sizes,
            rounds: (WORK / work).clamp(*ROUNDS.start(), *ROUNDS.end()),
        })
    }

    pub fn counts(&self, size: usize) -> &[Counts] {
        &self.multisets.counts[size]
    }

    pub fn states(&self, sizes: &[usize]) -> usize {
        sizes.iter().map(|&size| self.counts(size).len()).product()
    }

    /// What is found for each move.
    pub fn solve(
        &self,
        finish: &Finish,
        mut poll: impl FnMut() -> Result<()>,
    ) -> Result<Vec<Solved>> {
        let outcomes: Vec<_> = (0..self.moves.len()).map(|at| self.outcomes(at)).collect();
        let (mut finished, mut round) = (self.as_dealt(), 0);
        loop {
            poll()?;
            let mut solved = vec![Solved::default(); self.moves.len()];
            let mut values = finish.values(&finished, false);
            for at in (0..self.moves.len()).rev() {
                values = self.back(at, values, &outcomes[at], &mut solved[at]);
            }
            round += 1;
            if round == self.rounds {
                self.add_flushes(finish, &finished, &outcomes, &mut solved);
                return Ok(solved);
            }
            let moves = 0..self.moves.len();
            let played =
                moves.fold(vec![1.0], |it, at| self.forth(at, &it, &outcomes[at], &solved[at]));
            // Going less of the way each time stops the choices from swinging to and fro.
            let step = if round == 1 { 0.9 } else { 1.0 / round as f32 };
            finished.iter_mut().zip(played).for_each(|(old, new)| *old += step * (new - *old));
        }
    }

    /// After the last choice a flush is worth what the showdown says. Before it, a flush and the
    /// ranks compete for the cards kept, so every hand is taken to gain as much as most do.
    fn add_flushes(
        &self,
        finish: &Finish,
        finished: &[f32],
        outcomes: &[Outcomes],
        solved: &mut [Solved],
    ) {
        let [plain, mut values] = [false, true].map(|has_flush| finish.values(finished, has_flush));
        let mean = |values: &[f32]| -> f64 {
            values.iter().zip(finished).map(|(&value, &chance)| f64::from(value * chance)).sum()
        };
        let gain = ((mean(&values) - mean(&plain)) / (1.0 - mean(&plain)).max(f64::EPSILON)) as f32;
        let mut is_last = true;
        for (at, solved) in solved.iter_mut().enumerate().rev() {
            let mut found = Solved::default();
            if is_last {
                values = self.back(at, values, &outcomes[at], &mut found);
                is_last = found.values.is_empty();
            } else {
                let gained = |it: &Vec<f32>| it.iter().map(|it| it + gain * (1.0 - it)).collect();
                found.values = solved.values.iter().map(gained).collect();
            }
            solved.with_flush = found.values;
        }
    }

    fn as_dealt(&self) -> Vec<f32> {
        let (last, mut chances) = (&self.sizes[self.moves.len()], vec![1.0]);
        let mut sizes = vec![0; last.len()];
        for (pile, &size) in last.iter().enumerate() {
            for _ in 0..size {
                chances = self.deal_forth(&sizes, pile, &chances, 1, &[]);
                sizes[pile] += 1;
            }
        }
        chances
    }

    /// For each multiset of down cards and each choice, the number of what is kept, or of the
    /// card rolled with it.
    fn outcomes(&self, at: usize) -> Outcomes {
        let size = self.sizes[at][DOWN];
        let masks = self.moves[at].masks(size);
        let mut kept = Vec::with_capacity(masks.len() * self.counts(size).len());
        for &counts in self.counts(size).iter().filter(|_| !masks.is_empty()) {
            let mut symbols = [0; u8::BITS as usize];
            symbols.iter_mut().zip(symbols_of(counts)).for_each(|(it, symbol)| *it = symbol);
            kept.extend(masks.iter().map(|&mask| {
                let left = places(!mask & (u16::MAX >> (16 - size)) as u8);
                number(left.map(|place| symbols[place])) as u32
            }));
        }
        Outcomes { masks, kept }
    }

    /// Calls `visit` with each state, and with the table and the state that each choice leads to.
    #[inline(always)]
    fn for_each_choice(
        &self,
        at: usize,
        outcomes: &Outcomes,
        only: Option<&[u8]>,
        mut visit: impl FnMut(usize, usize, usize, usize),
    ) {
        let (sizes, Outcomes { masks, kept }) = (&self.sizes[at], outcomes);
        let (downs, ups) = (self.counts(sizes[DOWN]), self.counts(sizes[UP]).len());
        let thrown: Vec<usize> = masks.iter().map(|mask| mask.count_ones() as usize).collect();
        let strides: Vec<usize> =
            thrown.iter().map(|n| self.counts(sizes[DOWN] - n).len()).collect();
        let rolls = matches!(self.moves[at], Move::Roll);
        for rest in 0..self.states(&sizes[UP..]) {
            for (down, kept) in kept.chunks_exact(masks.len()).enumerate() {
                let state = down + downs.len() * rest;
                let choices = only.map_or(0..masks.len(), |best| {
                    usize::from(best[state])..usize::from(best[state]) + 1
                });
                for choice in choices {
                    let (mut table, mut rest) = (thrown[choice], rest);
                    if rolls {
                        let symbol = symbols_of(downs[down]).nth(choice).unwrap_or(0);
                        let up = self.multisets.with_one_more[sizes[UP]][rest % ups][symbol];
                        (table, rest) =
                            (0, up as usize + self.counts(sizes[UP] + 1).len() * (rest / ups));
                    }
                    visit(state, choice, table, kept[choice] as usize + strides[choice] * rest);
                }
            }
        }
    }

    /// The values before a move, from those after it.
    fn back(
        &self,
        at: usize,
        after: Vec<f32>,
        outcomes: &Outcomes,
        solved: &mut Solved,
    ) -> Vec<f32> {
        let sizes = &self.sizes[at];
        solved.values = match &self.moves[at] {
            &Move::Deal { pile, best_of } => {
                let before = self.deal_back(sizes, pile, &after, best_of);
                solved.values.extend((best_of > 1).then_some(after));
                return before;
            }
            Move::Roll => vec![after],
            Move::Throw { count, is_refilled: false } => {
                std::iter::repeat_n(Vec::new(), *count.start()).chain([after]).collect()
            }
            Move::Throw { count, is_refilled: true } => {
                let (mut tables, mut left) = (vec![after], sizes.clone());
                for thrown in 0..*count.end() {
                    left[DOWN] -= 1;
                    tables.push(self.deal_back(&left, DOWN, &tables[thrown], 1));
                }
                tables
            }
        };
        let mut before = vec![f32::MIN; self.states(sizes)];
        solved.best = vec![0; before.len()];
        self.for_each_choice(at, outcomes, None, |state, choice, table, next| {
            let value = solved.values[table][next];
            let is_better = value > before[state];
            before[state] = if is_better { value } else { before[state] };
            solved.best[state] = if is_better { choice as u8 } else { solved.best[state] };
        });
        before
    }

    /// The chances after a move, from those before it.
    fn forth(&self, at: usize, before: &[f32], outcomes: &Outcomes, solved: &Solved) -> Vec<f32> {
        let sizes = &self.sizes[at];
        if let Move::Deal { pile, best_of } = self.moves[at] {
            let values = solved.values.first().map_or(&[][..], Vec::as_slice);
            return self.deal_forth(sizes, pile, before, best_of, values);
        }
        let mut tables: Vec<_> = solved.values.iter().map(|it| vec![0.0; it.len()]).collect();
        self.for_each_choice(at, outcomes, Some(&solved.best), |state, _, table, next| {
            tables[table][next] += before[state];
        });
        let mut after = tables.pop().unwrap_or_default();
        if matches!(self.moves[at], Move::Throw { is_refilled: true, .. }) {
            let mut left = sizes.clone();
            while let Some(table) = tables.pop() {
                left[DOWN] = sizes[DOWN] - tables.len() - 1;
                after = self.deal_forth(&left, DOWN, &after, 1, &[]);
                after.iter_mut().zip(table).for_each(|(sum, more)| *sum += more);
            }
        }
        after
    }

    fn deal_back(&self, sizes: &Sizes, pile: usize, after: &[f32], best_of: usize) -> Vec<f32> {
        let mut before = Vec::with_capacity(self.states(sizes));
        self.for_each_deal(sizes, pile, best_of, after, |_, cards| {
            before.push(cards.iter().map(|&(next, chance)| chance * after[next]).sum());
        });
        before
    }

    fn deal_forth(
        &self,
        sizes: &Sizes,
        pile: usize,
        before: &[f32],
        best_of: usize,
        values: &[f32],
    ) -> Vec<f32> {
        let mut after = vec![0.0; self.states(&Move::Deal { pile, best_of }.after(sizes))];
        self.for_each_deal(sizes, pile, best_of, values, |state, cards| {
            cards.iter().for_each(|&(next, chance)| after[next] += chance * before[state]);
        });
        after
    }

    /// Calls `visit` with each state, and with the state and the chance of each card for a pile.
    #[inline(always)]
    fn for_each_deal(
        &self,
        sizes: &Sizes,
        pile: usize,
        best_of: usize,
        values: &[f32],
        mut visit: impl FnMut(usize, &[(usize, f32)]),
    ) {
        let joined = |sizes: &[usize]| {
            sizes.iter().fold(vec![0], |inner: Vec<Counts>, &size| {
                let outer = self.counts(size).iter();
                outer.flat_map(|outer| inner.iter().map(move |inner| outer + inner)).collect()
            })
        };
        let (inner, outer, size) =
            (joined(&sizes[..pile]), joined(&sizes[pile + 1..]), sizes[pile]);
        let supply: Vec<u32> = self.alphabet.cards.iter().map(|it| it.len() as u32).collect();
        let each = 1.0 / (self.alphabet.deck_size - sizes.iter().sum::<usize>()) as f32;
        let (mut cards, mut state) = (vec![(0, 0.0); supply.len()], 0);
        for (outer_number, outer) in outer.iter().enumerate() {
            let first = outer_number * self.counts(size + 1).len();
            for (counts, grown) in self.counts(size).iter().zip(&self.multisets.with_one_more[size])
            {
                for (inner_number, inner_counts) in inner.iter().enumerate() {
                    let held = outer + counts + inner_counts;
                    for (symbol, (card, supply)) in cards.iter_mut().zip(&supply).enumerate() {
                        let next = inner_number + inner.len() * (first + grown[symbol] as usize);
                        *card = (next, each * supply.saturating_sub(count_of(held, symbol)) as f32);
                    }
                    if best_of > 1 {
                        favour_the_best(&mut cards, values, best_of);
                    }
                    visit(state, &cards);
                    state += 1;
                }
            }
        }
    }
}

struct Outcomes {
    masks: Vec<u8>,
    kept: Vec<u32>,
}

/// The places of the bits of a mask, from the lowest.
#[inline(always)]
pub fn places(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(place)
    })
}

/// Turns the chance that a card comes into the chance that it is the best of several.
fn favour_the_best(cards: &mut [(usize, f32)], values: &[f32], among: usize) {
    cards.sort_by(|one, other| values[one.0].total_cmp(&values[other.0]));
    let (mut no_better, mut all_worse) = (0.0, 0.0);
    for (_, chance) in cards {
        no_better += *chance;
        let none_better: f32 = std::iter::repeat_n(no_better, among).product();
        (*chance, all_worse) = (none_better - all_worse, none_better);
    }
}
