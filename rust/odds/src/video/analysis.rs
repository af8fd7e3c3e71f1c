//! How often each line is paid, with the best play or with a user's own holds.

use super::best_holds::{BestPlay, CLOSE, Totals, chunk_size};
use super::machine::Machine;
use super::mistakes::{Mistake, WorstMistakes};
use super::pay_table::SIZE;
use crate::draws::outcomes::{DrawSums, HandInBatch};
use num_bigint::BigInt;
use std::sync::Mutex;
use wildpoker_eval::combinations::{combinations, next_combination, nth_combination};
use wildpoker_eval::search::Task;
use wildpoker_eval::workers::{Workers, locked};
use wildpoker_eval::{CardSet, Result};

/// Each thread of an analysis fills a table of megabytes.
const MOST_THREADS: usize = 8;

/// The chance of each outcome, as integer numerators whose sum is the denominator.
type Chances = Vec<i64>;

impl Machine {
    /// The chances with the best hold in every deal.
    pub fn analyze(&self, workers: &mut Workers) -> Result<Chances> {
        let (solver, instructions, idle) =
            (&*self.solver, workers.instructions, Mutex::new(Vec::new()));
        let size = chunk_size();
        workers.threads = workers.threads.min(MOST_THREADS);
        let chunks = solver.classes.chunks(size).zip(self.outcomes.of_classes.chunks(size));
        workers.run(chunks, |(classes, outcomes)| {
            let hands: Vec<CardSet> = classes.iter().map(|class| class.hand).collect();
            let mut draws = locked(&idle).pop().unwrap_or_else(|| DrawSums::new(solver));
            let visit = |row: usize, dealt: &HandInBatch, hold: usize, _: &Totals| {
                draws.add(solver, dealt, hold, self.weights[hold] * i64::from(classes[row].size));
            };
            BestPlay { machine: self, hands: &hands, outcomes, visit }.run_on(instructions);
            locked(&idle).push(draws);
            Ok(())
        })?;
        Ok(self.outcomes.of_draws(solver, &locked(&idle)))
    }

    pub fn deals(&self) -> u64 {
        combinations(self.solver.deck.len(), SIZE)
    }

    /// Up to `count` of all the deals, from the `first`, each with its codes in rising order.
    pub fn list_deals(&self, first: u64, count: usize) -> Vec<[u8; SIZE]> {
        let codes: Vec<u8> = self.solver.deck.codes().collect();
        let deals = first..self.deals().min(first.saturating_add(count as u64));
        let mut places = nth_combination(first.min(self.deals() - 1), codes.len(), SIZE);
        let next_deal = |_| {
            let mut left = places;
            places = next_combination(places);
            std::array::from_fn(|_| {
                let place = left.trailing_zeros() as usize;
                left &= left - 1;
                codes[place]
            })
        };
        deals.map(next_deal).collect()
    }

    /// What some deals add to the chance of each outcome if the cards `kept` are held, and the
    /// worst mistakes among these and the `earlier` ones.
    pub fn price(
        &self,
        hands: &[[u8; SIZE]],
        kept: &[[bool; SIZE]],
        earlier: Vec<Mistake>,
        workers: &mut Workers,
    ) -> Result<(Chances, Vec<Mistake>)> {
        let (solver, size, instructions) = (&*self.solver, chunk_size(), workers.instructions);
        let (idle, worst) = (Mutex::new(Vec::new()), Mutex::new(WorstMistakes::default()));
        workers.threads = workers.threads.min(MOST_THREADS);
        locked(&worst).extend(earlier);
        workers.run(hands.chunks(size).zip(kept.chunks(size)), |(codes, kept)| {
            let (hands, outcomes) = &self.read_rows(codes, 0)?;
            let mut draws = locked(&idle).pop().unwrap_or_else(|| DrawSums::new(solver));
            let mut mistakes = Vec::new();
            let least_loss = locked(&worst).least_loss();
            let visit = |row: usize, dealt: &HandInBatch, best_hold, totals: &Totals| {
                let cards = codes[row].iter().zip(kept[row]).filter(|&(_, is_kept)| is_kept);
                let kept = cards.fold(CardSet::EMPTY, |all, (&code, _)| all | CardSet::of(code));
                let hand = hands[row];
                let hold = hand.choice_of(kept) as usize;
                draws.add(solver, dealt, hold, self.weights[hold]);
                // Counting the draws is slow, and the floats show that most losses are too small.
                let mean = |hold: usize| totals[hold][dealt.place] / solver.draws_to(hold) as f64;
                if hold == best_hold || mean(best_hold) * (1.0 + CLOSE) - mean(hold) < least_loss {
                    return;
                }
                let (best, played) = (&self.play(dealt, best_hold), self.play(dealt, hold));
                let loss = (self.mean(best) - self.mean(&played)).max(0.0);
                if loss >= least_loss && self.compare_means(best, &played, BigInt::clone).is_gt() {
                    let class = self.solver.symmetry.canonical(hand, self.solver.deck);
                    mistakes.push(Mistake { loss, class, hand, kept, deals: 1 });
                }
            };
            BestPlay { machine: self, hands, outcomes, visit }.run_on(instructions);
            locked(&idle).push(draws);
            locked(&worst).extend(mistakes);
            Ok(())
        })?;
        let mistakes = locked(&worst).to_vec();
        Ok((self.outcomes.of_draws(solver, &locked(&idle)), mistakes))
    }
}
