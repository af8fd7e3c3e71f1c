//! Ranking many rows where the five may not be any five of one pool.

use super::block::Block;
use crate::card::{MAX_CARDS, NO_CARD};
use crate::evaluator::Evaluator;
use crate::lanes::Mask;
use crate::pool::{Pool, Sets, dealt, rank_of_number};
use crate::search::{BestHands, Ranker, Subsets, Task};

/// Ranks the rows of a block, and gives how many it did before one that may be bad.
pub struct EachFive<'a> {
    pub evaluator: &'a Evaluator,
    pub block: &'a Block<'a>,
    pub out: &'a mut [u32],
}

impl Task for EachFive<'_> {
    type Output = usize;

    fn run<L: Ranker>(self) -> usize {
        rank_rows::<L>(self.evaluator, self.block, self.out)
    }
}

fn rank_rows<L: Ranker>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    compiled!(L, {
        let (held, width) = (block.hands.width, block.hands.width + block.boards.width);
        let (mut codes, mut pools) = ([L::zero(); MAX_CARDS], [Pool::<L>::empty(); MAX_CARDS]);
        let mut subsets = [Subsets::new(), Subsets::new()];
        for (index, out) in out.chunks_mut(L::WIDTH).enumerate() {
            let start = index * L::WIDTH;
            L::read_columns(&block.hands, start, &mut codes[..held]);
            L::read_columns(&block.boards, start, &mut codes[held..width]);
            let mut wild_rank = [L::splat(NO_CARD.into())];
            L::read_columns(&block.wild_ranks, start, &mut wild_rank[..block.wild_ranks.width]);
            let wild =
                Sets::splat(evaluator.wild).with(Sets::of_ranks(rank_of_number(wild_rank[0])));
            let (own, line) = codes[..width].split_at(held);
            let (own_cards, line_cards) = (Sets::of_codes(own), Sets::of_codes(line));
            let (own_count, line_count) = (dealt(own), dealt(line));
            let count = own_count.wrapping_add(line_count);
            let in_the_deck = own_cards.with(line_cards).without(Sets::splat(evaluator.outside));
            let mut is_bad = count.is_zero() | !in_the_deck.len().eq(count);
            if let Some(own) = evaluator.own {
                let shared = evaluator.rules.ranking.cards() - own;
                is_bad = is_bad | own_count.is_below(own as _) | line_count.is_below(shared as _);
            }
            // The counts of a bad row would not agree with its cards, so it gets none.
            let own = Pool::new(own_cards.unless(is_bad), own_count.unless(is_bad), wild);
            let line = Pool::new(line_cards.unless(is_bad), line_count.unless(is_bad), wild);
            let mut best_hand = BestHands::<L>::new(evaluator.rules);
            if !best_hand.offer_pools(&own, &line, evaluator.own) {
                for (pool, &code) in pools.iter_mut().zip(&codes[..width]) {
                    *pool = Pool::of_one(Sets::of(code).unless(is_bad), wild);
                }
                // Where any five may be played, two halves have the fewest subsets.
                let (own, line) =
                    pools[..width].split_at(evaluator.own.map_or(width / 2, |_| held));
                best_hand.offer_fives_of(own, line, evaluator.own, &mut subsets);
            }
            out.copy_from_slice(
                &best_hand.best.with_purity(evaluator.rules.purity).to_array()[..out.len()],
            );
            let good = is_bad.bits().trailing_zeros() as usize;
            if good < out.len() {
                return start + good;
            }
        }
        out.len()
    })
}
