//! How often each line is paid with a user's own holds, and where they lose most.

use super::analysis::Chances;
use super::best_holds::chunk_size;
use super::machine::Machine;
use super::mistakes::{Mistake, WorstMistakes};
use super::pay_table::SIZE;
use num_bigint::BigInt;
use std::sync::Mutex;
use wildpoker_eval::combinations::{combinations, next_combination, nth_combination};
use wildpoker_eval::workers::{Workers, locked};
use wildpoker_eval::{CardSet, Result};

impl Machine {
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
        let (width, size, instructions) =
            (self.table.pays.len(), chunk_size(), workers.instructions);
        let (sums, worst) = (Mutex::new(vec![0; width]), Mutex::new(WorstMistakes::of(earlier)));
        workers.run(hands.chunks(size).zip(kept.chunks(size)), |(codes, kept)| {
            let (hands, outcomes) = self.read_rows(codes, 0)?;
            let (mut chances, mut mistakes) = (vec![0; width], Vec::new());
            let least_loss = locked(&worst).least_loss();
            self.play_best(instructions, &hands, &outcomes, |row, dealt, best_hold| {
                let cards = codes[row].iter().zip(kept[row]).filter(|&(_, is_kept)| is_kept);
                let kept = cards.fold(CardSet::EMPTY, |all, (&code, _)| all | CardSet::of(code));
                let hand = hands[row];
                let played = self.play(dealt, hand.choice_of(kept) as usize);
                for (chance, count) in chances.iter_mut().zip(played.counts) {
                    *chance += i64::from(count) * self.weights[played.hold];
                }
                if played.hold == best_hold {
                    return;
                }
                let best = &self.play(dealt, best_hold);
                let loss = (self.mean(best) - self.mean(&played)).max(0.0);
                if loss >= least_loss && self.compare_means(best, &played, BigInt::clone).is_gt() {
                    let class = self.solver.symmetry.canonical(hand, self.solver.deck);
                    mistakes.push(Mistake { loss, class, hand, kept, deals: 1 });
                }
            });
            locked(&sums).iter_mut().zip(chances).for_each(|(sum, more)| *sum += more);
            locked(&worst).extend(mistakes);
            Ok(())
        })?;
        let mistakes = locked(&worst).to_vec();
        Ok((locked(&sums).clone(), mistakes))
    }
}
