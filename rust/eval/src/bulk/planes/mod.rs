//! The usual high hand of up to seven cards, in bit planes.
//!
//! A *plane* is a vector with one bit for each hand, so AVX2 works on 256 hands at once. A number
//! is a plane for each of its bits, a set of ranks is a plane for each rank, and the ranking is a
//! circuit of ands and ors. No bit of a register is idle, so it takes far fewer instructions than
//! the 16-bit lanes. But each option would need a circuit of its own, so those stay there.
//!
//! Each row is sorted while it is still bytes. Cards of one rank are then side by side, so that
//! groups and repeats are found among seven cards, and not among thirteen ranks.
//!
//! Which steps are `#[inline(never)]` is measured: as one function they run out of registers.

/// Runs a block for each of some constants, so that what depends on them is worked out at compile
/// time.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),+] $body:block) => {
        $({
            let $name = $value;
            $body
        })+
    };
}

/// An array of an expression's value for each card.
macro_rules! per_card {
    ($index:ident => $value:expr) => {{
        let mut planes = [V::zero(); CARDS];
        for $index in 0..CARDS {
            planes[$index] = $value;
        }
        planes
    }};
}

mod cards;
mod circuits;
mod codes;
mod groups;
mod high;
mod suited;

use super::block::Block;
use super::columns::store_scores;
use crate::evaluator::Evaluator;
use crate::lanes::Vector;
use crate::pool::Scores;
use cards::{Cards, WildCards};
use circuits::{transposed_bits, transposed_few_bits};
use codes::{CARDS, Codes, GROUPS};
use high::Fields;

/// Gives how many rows it ranked. It stops at a row that may be bad, at a joker that cannot take
/// every suit, and where too few rows are left to fill the planes.
pub fn rank_rows<V: Vector>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    let width = block.hands.width + block.boards.width;
    let step = GROUPS * 2 * V::WIDTH;
    let is_usual = evaluator.rules.are_usual() && evaluator.outside.is_empty();
    if !is_usual || width > CARDS || out.len() < step {
        return 0;
    }
    compiled!(V, {
        let by_row = block.wild_ranks.width > 0;
        let (mut wild, mut cards) =
            (WildCards::<V>::new(evaluator.wild, by_row), Cards::new(width));
        let (mut codes, mut wild_ranks, mut done) = (Codes::padding(), Codes::padding(), 0);
        let mut is_read = read(block, 0, &mut codes, &mut wild_ranks);
        for out in out.chunks_exact_mut(step) {
            if !(is_read && cards.read(&codes)) {
                break;
            }
            if by_row {
                wild.set_rank_by_row(wild_ranks.planes(0));
            }
            cards.make_wild(&wild);
            let fields = high::rank(&cards);
            done += step;
            // The next rows are read meanwhile, so that neither step waits for the one before it.
            is_read = read(block, done, &mut codes, &mut wild_ranks);
            write(&fields, out);
        }
        done
    })
}

#[inline(always)]
fn read<V: Vector>(block: &Block, row: usize, codes: &mut Codes<V>, ranks: &mut Codes<V>) -> bool {
    ranks.read::<false>(&block.wild_ranks, row, 0)
        && codes.read::<false>(&block.boards, row, block.hands.width)
        && codes.read::<true>(&block.hands, row, 0)
}

#[inline(never)]
fn write<V: Vector>(fields: &Fields<V>, out: &mut [u32]) {
    compiled!(V, {
        let mut planes = [[V::zero(); 8]; 4];
        let bits = planes.as_flattened_mut();
        bits[3..16].copy_from_slice(&fields.singles);
        bits[16..20].copy_from_slice(&fields.heights[1]);
        bits[20..24].copy_from_slice(&fields.heights[0]);
        bits[24..28].copy_from_slice(&fields.strength);
        let bytes = [
            transposed_few_bits(planes[0]),
            transposed_bits(planes[1]),
            transposed_bits(planes[2]),
            transposed_few_bits(planes[3]),
        ];
        for (group, out) in out[..GROUPS * 2 * V::WIDTH].chunks_exact_mut(2 * V::WIDTH).enumerate()
        {
            let tails = bytes[0][group].zip(bytes[1][group], 1);
            let heads = bytes[2][group].zip(bytes[3][group].shl(1), 1);
            for half in 0..2 {
                store_scores(Scores { head: heads[half], tail: tails[half] }, half, out);
            }
        }
    })
}
