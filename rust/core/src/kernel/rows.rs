//! Checking and ranking any five of each row: the path of `evaluate_many`.
//!
//! Cards are read as bytes, so that one vector, a plane, holds a column of twice as many rows as
//! it has lanes. Rows are loaded in the order that leaves their scores in sequence.

use super::transpose::{Readable, transposed};
use super::{Vector, is_usual, rank, rank_low, rank_usual};
use crate::bulk::Block;
use crate::card::{CODES, MAX_CARDS, NO_CARD, rank_bit};
use crate::evaluator::Evaluator;
use crate::lanes::MAX_WIDTH;
use crate::pool::{Pool, Sets};
use crate::rows::{Rows, SLACK};

const MOST_ROWS: usize = 2 * MAX_WIDTH;
/// Times a byte, it is that byte in both halves of a lane.
const EACH_BYTE: u16 = 0x0101;
/// The bits of each byte that no card's code has.
const NOT_A_CODE: u16 = !(CODES - 1) as u16 * EACH_BYTE;
/// A byte with this bit is looked up as 0.
const VOID: u8 = 0x80;

/// A table for `look_up`, made at compile time.
macro_rules! byte_table {
    ($index:ident => $entry:expr) => {
        const {
            let (mut table, mut $index) = ([0u8; 16], 0u8);
            while $index < 16 {
                table[$index as usize] = $entry;
                $index += 1;
            }
            table
        }
    };
}

/// As `Lanes::rank_rows`, for rows of at most 16 codes.
#[inline(always)]
pub fn rank_rows<V: Vector>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    // With the width a constant, the loops over columns unroll and stay in registers.
    let done = match (block.hands.width, block.boards.width) {
        (5, 0) => in_place::<V, 5>(evaluator, block, out),
        (6, 0) => in_place::<V, 6>(evaluator, block, out),
        (7, 0) => in_place::<V, 7>(evaluator, block, out),
        _ => 0,
    };
    done + at_any_width::<V>(evaluator, &block.from(done), &mut out[done..])
}

/// Ranks whole blocks of rows, until one is too near the end to be read in place or may be bad.
fn in_place<V: Vector, const WIDTH: usize>(
    evaluator: &Evaluator,
    block: &Block,
    out: &mut [u32],
) -> usize {
    compiled!(V, {
        let (evaluator, step, mut done) = (*evaluator, 2 * V::WIDTH, 0);
        if block.hands.stride != WIDTH {
            return 0;
        }
        for out in out.chunks_exact_mut(step) {
            let Some(rows) = Readable::new(block.hands.from(done).bytes, WIDTH, step) else {
                break;
            };
            let mut columns = [V::zero(); WIDTH];
            read_planes(rows, WIDTH, &mut columns);
            if !rank_planes(&evaluator, &mut columns, out) {
                break;
            }
            done += step;
        }
        done
    })
}

fn at_any_width<V: Vector>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    compiled!(V, {
        let (step, total) = (2 * V::WIDTH, out.len());
        let (held, width) = (block.hands.width, block.hands.width + block.boards.width);
        let (mut columns, mut scores) = ([V::zero(); MAX_CARDS], [0; MOST_ROWS]);
        for (index, out) in out.chunks_mut(step).enumerate() {
            let rest = block.from(index * step);
            let (own, board) = columns[..width].split_at_mut(held);
            for (rows, columns) in [(rest.hands, own), (rest.boards, board)] {
                read_any_planes(&rows, out.len(), columns);
            }
            if width == 0 || !rank_planes(evaluator, &mut columns[..width], &mut scores[..step]) {
                return index * step;
            }
            out.copy_from_slice(&scores[..out.len()]);
        }
        total
    })
}

/// Where there are fewer than a block of rows, the last one is repeated.
#[inline(always)]
fn read_any_planes<V: Vector>(rows: &Rows, count: usize, columns: &mut [V]) {
    let (width, step) = (rows.width, 2 * V::WIDTH);
    if rows.stride == 0 {
        for (column, &code) in columns.iter_mut().zip(rows.row(0)) {
            *column = V::splat(u16::from(code) * EACH_BYTE);
        }
        return;
    }
    let mut copy;
    let readable = match Readable::new(rows.bytes, width, step).filter(|_| count == step) {
        Some(readable) => readable,
        None => {
            copy = [NO_CARD; MOST_ROWS * MAX_CARDS + SLACK];
            for (row, codes) in copy.chunks_exact_mut(width).take(step).enumerate() {
                codes.copy_from_slice(rows.row(row.min(count - 1)));
            }
            Readable::new(&copy, width, step).expect("the copy has room for a block")
        }
    };
    read_planes(readable, width, columns);
}

/// Fills a vector with the bytes of each column.
#[inline(always)]
fn read_planes<V: Vector>(rows: Readable, width: usize, columns: &mut [V]) {
    // Each block of these holds two rows, with the bytes of a column side by side.
    let (mut first_eight, mut last_eight) = ([V::zero(); 8], [V::zero(); 8]);
    let mut order = [0; 16];
    for (index, place) in order.iter_mut().enumerate() {
        *place = (index / 2 + index % 2 * width) as u8;
    }
    for pair in 0..8 {
        let row = pair / 2 * (V::WIDTH / 2) + pair % 2 * 2;
        let bytes = rows.load::<V>(row, 4);
        if width <= 8 {
            first_eight[pair] = bytes.shuffled(order);
        } else {
            [first_eight[pair], last_eight[pair]] = bytes.zip(rows.load(row + 1, 4), 1);
        }
    }
    let (first, rest) = columns.split_at_mut(width.min(8));
    first.copy_from_slice(&transposed(first_eight)[..first.len()]);
    if !rest.is_empty() {
        rest.copy_from_slice(&transposed(last_eight)[..rest.len()]);
    }
}

/// Ranks a block of rows, unless one of them may be bad.
#[inline(always)]
fn rank_planes<V: Vector>(evaluator: &Evaluator, columns: &mut [V], out: &mut [u32]) -> bool {
    let mut all_bits = V::zero();
    for &column in columns.iter() {
        all_bits = all_bits | column;
    }
    let (counts, sets);
    if all_bits.has_any(NOT_A_CODE) {
        let Some(dealt) = void_the_padding(columns) else { return false };
        (counts, sets) = (dealt.zip(V::zero(), 1), card_sets(columns, true));
    } else {
        (counts, sets) = ([V::splat(columns.len() as u16); 2], card_sets(columns, false));
    }
    if has_repeat(columns) {
        return false;
    }
    let (wild, rules) = (Sets::splat(evaluator.wild), &evaluator.rules);
    for (half, out) in out.chunks_exact_mut(V::WIDTH).take(2).enumerate() {
        let pool = Pool::new(sets[half], counts[half], wild);
        // This loop is worth its own copy of the commonest rules.
        let scores = if is_usual(&pool, rules) {
            rank_usual(&pool)
        } else if rules.ranking.is_low() {
            rank_low(&pool, rules).told_as(rules.purity)
        } else {
            // Only this branch needs the pool in memory, so it makes a copy.
            rank(&{ pool }, rules).told_as(rules.purity)
        };
        let [first, second] = scores.tail.zip(scores.head, 2);
        first.store_scores(&mut out[..V::WIDTH / 2]);
        second.store_scores(&mut out[V::WIDTH / 2..]);
    }
    true
}

/// Gives each column's padding a void byte of its own, so that it is no card and no repeat. The
/// result is each row's number of cards, or `None` if a row has none, or a bad code.
#[inline(always)]
fn void_the_padding<V: Vector>(columns: &mut [V]) -> Option<V> {
    let (mut dealt, mut faults) = (V::zero(), V::zero());
    for (index, column) in columns.iter_mut().enumerate() {
        // The first is zero for a card and the second for padding, so their minimum is for both.
        let (unless_card, unless_padding) = (column.masked(NOT_A_CODE), !*column);
        faults = faults | unless_card.min_bytes(unless_padding);
        // Padding has its top bit set, and so is looked up as 0.
        dealt = dealt.wrapping_add(column.look_up([1; 16]));
        *column = column.min_bytes(V::splat(u16::from(VOID + index as u8) * EACH_BYTE));
    }
    (!faults.has_any(u16::MAX) && !dealt.has_zero_byte()).then_some(dealt)
}

/// Compares every two columns: equal bytes xor to zero, and a running minimum keeps any zero.
#[inline(always)]
fn has_repeat<V: Vector>(columns: &[V]) -> bool {
    let mut least_difference = V::splat(u16::MAX);
    for later in 1..columns.len() {
        let mut least = columns[later] ^ columns[0];
        for &earlier in &columns[1..later] {
            least = least.min_bytes(columns[later] ^ earlier);
        }
        least_difference = least_difference.min_bytes(least);
    }
    least_difference.has_zero_byte()
}

/// The cards of the first half of the rows, and of the second.
#[inline(always)]
fn card_sets<V: Vector>(columns: &[V], has_void: bool) -> [Sets<V>; 2] {
    let halves_of_bit = [
        byte_table!(rank => rank_bit(rank) as u8),
        byte_table!(rank => (rank_bit(rank) >> 8) as u8),
    ];
    // For the low and the high byte: the ranks in any suit, in the odd suits, in the last two, and
    // in spades. Exclusive or can take these apart again, and they need one mask fewer than suits.
    let mut mixed = [[V::zero(); 4]; 2];
    for &column in columns {
        let mut rank = column.shr(2).masked(15 * EACH_BYTE);
        if has_void {
            rank = rank | column.masked(u16::from(VOID) * EACH_BYTE);
        }
        let is_odd_suit = column.look_up(byte_table!(code => (code & 1) * 255));
        let is_late_suit = column.look_up(byte_table!(code => (code >> 1 & 1) * 255));
        for (sums, table) in mixed.iter_mut().zip(halves_of_bit) {
            let bit = rank.look_up(table);
            *sums = [
                sums[0] ^ bit,
                sums[1] ^ (bit & is_odd_suit),
                sums[2] ^ (bit & is_late_suit),
                sums[3] ^ (bit & is_odd_suit & is_late_suit),
            ];
        }
    }
    let [low, high] = [unmixed(mixed[0]), unmixed(mixed[1])];
    let suits = per_suit!(suit => low[suit].zip(high[suit], 1));
    [Sets(per_suit!(suit => suits[suit][0])), Sets(per_suit!(suit => suits[suit][1]))]
}

/// The four suits, by inclusion and exclusion. Diamonds and spades are odd; hearts and spades late.
#[inline(always)]
fn unmixed<V: Vector>([all, odd, late, spades]: [V; 4]) -> [V; 4] {
    [all ^ odd ^ late ^ spades, odd ^ spades, late ^ spades, spades]
}
