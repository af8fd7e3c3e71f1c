//! The usual high hand of up to seven cards, in bit planes.
//!
//! A *plane* is a vector with one bit for each hand, so AVX2 works on 256 hands at once. A number
//! is a plane for each of its bits, a set of ranks is a plane for each rank, and the ranking is a
//! circuit of ands and ors. It takes half the instructions of the 16-bit lanes, since no bit of a
//! register is idle, but each option would need a circuit of its own. Those stay in the lanes,
//! and a hand that could make a flush in two suits goes to the lookup tables.
//!
//! The gain depends on the CPU: with AVX2, the planes take a third less time than the lanes on
//! Zen 5, and 4% to 25% more on Zen 3.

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

mod cards;
mod circuits;
mod high;

use super::block::Block;
use super::columns::{read_bytes, store_scores};
use crate::card::NO_CARD;
use crate::evaluator::Evaluator;
use crate::lanes::{Vector, prefetch};
use crate::pool::Scores;
use crate::rows::{Rows, SLACK};
use cards::{CARDS, Cards, GROUPS, WildCards, planes_of};
use circuits::transposed_bits;
use high::Held;

/// Gives how many rows it ranked. It stops at a row that may be bad, at a joker that cannot take
/// every suit, and where too few rows are left to fill the planes.
pub fn rank_rows<V: Vector>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    let (held, width) = (block.hands.width, block.hands.width + block.boards.width);
    let step = GROUPS * 2 * V::WIDTH;
    let is_usual = evaluator.rules.are_usual() && evaluator.outside.is_empty();
    if !is_usual || width > CARDS || out.len() < step {
        return 0;
    }
    let wild = WildCards::new(evaluator.wild);
    compiled!(V, {
        let mut codes = [[V::splat(u16::from_le_bytes([NO_CARD; 2])); CARDS]; GROUPS];
        let mut wild_ranks = [[V::zero(); CARDS]; GROUPS];
        let (mut cards, mut held_ranks, mut done) = (Cards::new(), Held::new(), 0);
        for out in out.chunks_exact_mut(step) {
            let (rest, next) = (block.from(done), block.from(done + step));
            if !(read(&rest.hands, 0, &mut codes)
                && read(&rest.boards, held, &mut codes)
                && read(&rest.wild_ranks, 0, &mut wild_ranks)
                && cards.read(&codes, |column| prefetch_part(&next, out, column, step)))
            {
                break;
            }
            cards.make_wild(&wild);
            if rest.wild_ranks.width > 0 {
                cards.make_rank_wild(planes_of(&wild_ranks, 0));
            }
            let attempt = high::attempt(&cards, &mut held_ranks);
            write(&attempt.scores, out);
            if attempt.is_hard.has_any(u16::MAX) {
                let is_hard = &attempt.is_hard.to_array()[..V::WIDTH];
                if rank_by_lookup(evaluator, &rest, is_hard, out).is_none() {
                    break;
                }
            }
            done += step;
        }
        done
    })
}

/// Fills the columns from `first` on, in each group of rows.
#[inline(always)]
fn read<V: Vector>(rows: &Rows, first: usize, codes: &mut [[V; CARDS]; GROUPS]) -> bool {
    // With the width a constant, the loads need no checks of their own.
    match rows.width {
        0 => true,
        1 => read_at_width::<V, 1>(rows, first, codes),
        2 => read_at_width::<V, 2>(rows, first, codes),
        3 => read_at_width::<V, 3>(rows, first, codes),
        4 => read_at_width::<V, 4>(rows, first, codes),
        5 => read_at_width::<V, 5>(rows, first, codes),
        6 => read_at_width::<V, 6>(rows, first, codes),
        _ => read_at_width::<V, CARDS>(rows, first, codes),
    }
}

fn read_at_width<V: Vector, const WIDTH: usize>(
    rows: &Rows,
    first: usize,
    codes: &mut [[V; CARDS]; GROUPS],
) -> bool {
    compiled!(V, {
        let (group_rows, mut are_read) = (2 * V::WIDTH, true);
        let in_one_run = rows.bytes.get(..GROUPS * group_rows * WIDTH + SLACK);
        if let Some(bytes) = in_one_run.filter(|_| rows.is_one_after_another()) {
            assert!(first + WIDTH <= CARDS);
            let rows = Rows::one_after_another(bytes, WIDTH);
            unrolled!(group in [0, 1, 2, 3, 4, 5, 6, 7] {
                let columns = &mut codes[group][first..][..WIDTH];
                are_read &= read_bytes(&rows.from(group * group_rows), columns);
            });
            return are_read;
        }
        for (group, columns) in codes.iter_mut().enumerate() {
            are_read &= read_bytes(&rows.from(group * group_rows), &mut columns[first..][..WIDTH]);
        }
        are_read
    })
}

/// Prefetches one card's share of the `next` rows and of `out`. They are used in bursts that the
/// CPU does not foresee, and to prefetch them all at once would be another such burst.
#[inline(always)]
fn prefetch_part(next: &Block, out: &[u32], card: usize, rows: usize) {
    let (codes, column) = match card.checked_sub(next.hands.width) {
        None => (next.hands, card),
        Some(column) => (next.boards, column),
    };
    if column < codes.width && codes.is_by_columns() {
        prefetch(codes.column(column).as_ptr(), rows);
    } else if column < codes.width {
        prefetch(codes.bytes.as_ptr().wrapping_add(column * rows), rows);
    }
    let scores = rows.div_ceil(CARDS);
    prefetch(out.as_ptr().wrapping_add(card * scores), scores * size_of::<u32>());
}

/// `scores` has the planes of each byte of the scores, from the lowest.
#[inline(always)]
fn write<V: Vector>(scores: &[[V; 8]; 4], out: &mut [u32]) {
    let bytes = [
        transposed_bits(scores[0]),
        transposed_bits(scores[1]),
        transposed_bits(scores[2]),
        transposed_bits(scores[3]),
    ];
    let out = &mut out[..GROUPS * 2 * V::WIDTH];
    for group in 0..GROUPS {
        let out = &mut out[group * 2 * V::WIDTH..];
        let tails = bytes[0][group].zip(bytes[1][group], 1);
        let heads = bytes[2][group].zip(bytes[3][group], 1);
        for half in 0..2 {
            store_scores(Scores { head: heads[half], tail: tails[half] }, half, out);
        }
    }
}

/// Replaces the scores of the rows in a plane, or gives `None` if one of them may be bad.
#[inline(always)]
fn rank_by_lookup(
    evaluator: &Evaluator,
    block: &Block,
    plane: &[u16],
    out: &mut [u32],
) -> Option<()> {
    for (index, lanes) in plane.as_chunks::<4>().0.iter().enumerate() {
        let mut bits = lanes.iter().rfold(0, |bits, &lane| bits << 16 | u64::from(lane));
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            let (group, byte) = (bit % 8, index * 8 + bit / 8);
            let row = group * 2 * plane.len() + byte;
            out[row] = block.rank_row(evaluator, row)?.0;
            bits &= bits - 1;
        }
    }
    Some(())
}
