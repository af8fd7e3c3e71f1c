//! How often each line is paid, over every deal.

use super::SIZE;
use super::machine::{COST, Machine, Played};
use super::mistakes::{Mistake, WorstMistakes};
use crate::card::CardSet;
use crate::combinations::{combinations, next_combination, nth_combination};
use crate::draw::outcomes::Dealt;
use crate::error::Result;
use crate::workers::{Workers, locked, piece_rows};
use num_bigint::BigInt;
use std::sync::Mutex;

/// The chance of each outcome, as whole numbers whose sum stands for certainty.
type Chances = Vec<i64>;

fn add(sums: &Mutex<Chances>, more: Chances) {
    locked(sums).iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Machine {
    /// The chances with the best hold in every deal.
    pub fn analyze(&self, workers: &mut Workers) -> Result<Chances> {
        let (sums, rows) = (Mutex::new(self.no_chances()), piece_rows(COST));
        let pieces = self.solver.classes.chunks(rows).zip(self.outcomes.of_classes.chunks(rows));
        workers.run(pieces, |(classes, outcomes)| {
            let mut chances = self.no_chances();
            for (class, &outcome) in classes.iter().zip(outcomes) {
                let subsets = self.solver.find_subsets(class.hand);
                let dealt = Dealt { subsets, outcome: outcome.into() };
                self.count(&mut chances, &self.play(&dealt, self.best_hold(&dealt)), class.size);
            }
            add(&sums, chances);
            Ok(())
        })?;
        Ok(locked(&sums).clone())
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

    /// The chances that some deals add if they are played so, and the worst of these mistakes and
    /// the `earlier` ones.
    pub fn price(
        &self,
        hands: &[[u8; SIZE]],
        kept: &[[bool; SIZE]],
        earlier: Vec<Mistake>,
        workers: &mut Workers,
    ) -> Result<(Chances, Vec<Mistake>)> {
        let (sums, rows) = (Mutex::new(self.no_chances()), piece_rows(COST));
        let worst = Mutex::new(WorstMistakes::of(earlier));
        workers.run(hands.chunks(rows).zip(kept.chunks(rows)), |(hands, kept)| {
            let (mut chances, mut mistakes) = (self.no_chances(), Vec::new());
            let least_loss = locked(&worst).least_loss();
            for (codes, kept) in hands.iter().zip(kept) {
                let hand = self.table.checked(codes)?;
                let cards = (0..SIZE).filter(|&at| kept[at]).map(|at| CardSet::of(codes[at]));
                let kept = cards.fold(CardSet::EMPTY, |all, card| all | card);
                let dealt = self.deal(hand);
                let played = self.play(&dealt, hand.choice_of(kept) as usize);
                self.count(&mut chances, &played, 1);
                if let Some(loss) = self.loss(&dealt, &played, least_loss) {
                    let class = self.solver.symmetry.first_like(hand, self.solver.deck);
                    mistakes.push(Mistake { loss, class, hand, kept, deals: 1 });
                }
            }
            add(&sums, chances);
            locked(&worst).extend(mistakes);
            Ok(())
        })?;
        let mistakes = locked(&worst).listed();
        Ok((locked(&sums).clone(), mistakes))
    }

    /// How much less a hold pays than the best, if it does pay less and by at least so much.
    fn loss(&self, dealt: &Dealt, played: &Played, least: f64) -> Option<f64> {
        let hold = self.best_hold(dealt);
        let best = (hold != played.hold).then(|| self.play(dealt, hold))?;
        let loss = (self.mean(&best) - self.mean(played)).max(0.0);
        (loss >= least && self.compare_means(&best, played, BigInt::clone).is_gt()).then_some(loss)
    }

    fn no_chances(&self) -> Chances {
        vec![0; self.table.pays.len()]
    }

    #[inline]
    fn count(&self, chances: &mut Chances, played: &Played, deals: u32) {
        for (outcome, chance) in chances.iter_mut().enumerate() {
            *chance += self.chance(played, outcome) * i64::from(deals);
        }
    }
}
