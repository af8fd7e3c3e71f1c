//! Checking and ranking any five of each row: the usual case of `evaluate_many`.
//!
//! Cards are read as bytes, so that one vector holds a column of twice as many rows as it has
//! lanes.

use super::block::Block;
use super::columns::{EACH_BYTE, MOST_ROWS, read_bytes, read_last_bytes, store_scores};
use super::planes;
use crate::card::{CODES, MAX_CARDS, rank_bit};
use crate::evaluator::Evaluator;
use crate::kernel::{is_usual, rank_low, rank_usual};
use crate::lanes::{Vector, VectorTask};
use crate::pool::{Pool, Scores, Sets, rank_of_number, unmixed};
use crate::search::Ranker;

/// The bits of each byte that no card's code has.
const NOT_A_CODE: u16 = !(CODES - 1) as u16 * EACH_BYTE;
/// A byte with this bit is looked up as 0.
const VOID: u8 = 0x80;
const VOID_OR_NIBBLE: u16 = (VOID as u16 | 15) * EACH_BYTE;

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

/// Ranks the rows of a block, and gives how many it did before one that may be bad. If the
/// evaluator coerces, it need not stop there, and may give the row the score 0.
pub struct AnyFive<'a> {
    pub evaluator: &'a Evaluator,
    pub block: &'a Block<'a>,
    pub out: &'a mut [u32],
}

impl VectorTask for AnyFive<'_> {
    type Output = usize;

    fn run_scalar(self) -> usize {
        for (row, slot) in self.out.iter_mut().enumerate() {
            let Some(score) = self.block.rank_row(self.evaluator, row) else { return row };
            *slot = score.0;
        }
        self.out.len()
    }

    /// Each method takes the rows that it can, and leaves the rest to the next.
    fn run_vector<V: Vector>(self) -> usize {
        let Self { evaluator, block, out } = self;
        let mut done = planes::rank_rows::<V>(evaluator, block, out);
        done += rank_plain_rows::<V>(evaluator, &block.from(done), &mut out[done..]);
        done + at_any_width::<V>(evaluator, &block.from(done), &mut out[done..])
    }
}

/// Takes only five to seven cards with no board or wild rank, and stops short of their end.
#[inline(always)]
fn rank_plain_rows<V: Vector>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    // With the width a constant, the loops over columns unroll and stay in registers.
    match (block.hands.width, block.boards.width + block.wild_ranks.width) {
        (5, 0) => in_place::<V, 5>(evaluator, block, out),
        (6, 0) => in_place::<V, 6>(evaluator, block, out),
        (7, 0) => in_place::<V, 7>(evaluator, block, out),
        _ => 0,
    }
}

/// Ranks whole blocks of rows, until one is too near the end to be read in place or may be bad.
fn in_place<V: Vector, const WIDTH: usize>(
    evaluator: &Evaluator,
    block: &Block,
    out: &mut [u32],
) -> usize {
    compiled!(V, {
        let (evaluator, step, mut done) = (*evaluator, 2 * V::WIDTH, 0);
        let rows = block.hands;
        for out in out.chunks_exact_mut(step) {
            let mut columns = [V::zero(); WIDTH];
            if !(read_bytes(&rows.from(done), &mut columns)
                && rank_columns(&evaluator, &mut columns, None, false, out))
            {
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
        let wild_ranks = &mut [V::zero()][..block.wild_ranks.width];
        for (index, out) in out.chunks_mut(step).enumerate() {
            let rest = block.from(index * step);
            let (own, board) = columns[..width].split_at_mut(held);
            for (rows, columns) in
                [(rest.hands, own), (rest.boards, board), (rest.wild_ranks, &mut *wild_ranks)]
            {
                if !(columns.is_empty() || out.len() == step && read_bytes(&rows, columns)) {
                    read_last_bytes(&rows, out.len(), columns);
                }
            }
            let (columns, wild_rank) = (&mut columns[..width], wild_ranks.first().copied());
            if width == 0
                || !rank_columns(evaluator, columns, wild_rank, evaluator.coerces, &mut scores)
            {
                return index * step;
            }
            out.copy_from_slice(&scores[..out.len()]);
        }
        total
    })
}

/// Ranks a block of rows, unless one of them may be bad. If it `coerces`, only a card that the deck
/// lacks stops it, and any other bad row scores 0.
#[inline(always)]
fn rank_columns<V: Vector>(
    evaluator: &Evaluator,
    columns: &mut [V],
    wild_rank: Option<V>,
    coerces: bool,
    out: &mut [u32],
) -> bool {
    let mut all_bits = V::zero();
    for &column in columns.iter() {
        all_bits = all_bits | column;
    }
    let (counts, sets);
    let mut are_bad = V::zero();
    if coerces || all_bits.has_any(NOT_A_CODE) {
        let (mut dealt, faults) = void_the_padding(columns);
        are_bad = are_zero(dealt.min_bytes(least_difference(columns))) | !are_zero(faults);
        if are_bad.has_any(u16::MAX) {
            if !coerces {
                return false;
            }
            // An ordinary hand takes a bad row's place, since an empty one is slow to rank.
            for (index, column) in columns.iter_mut().enumerate() {
                *column = replaced(*column, are_bad, 51 - 5 * index % 36);
            }
            dealt = replaced(dealt, are_bad, columns.len());
        }
        (counts, sets) = (dealt.zip(V::zero(), 1), card_sets(columns, true));
    } else {
        (counts, sets) = ([V::splat(columns.len() as u16); 2], card_sets(columns, false));
        if least_difference(columns).has_zero_byte() {
            return false;
        }
    }
    if !evaluator.outside.is_empty() {
        let outside = sets[0].with(sets[1]).within(Sets::splat(evaluator.outside));
        if outside.any_suit().has_any(u16::MAX) {
            return false;
        }
    }
    let rules = &evaluator.rules;
    let out = &mut out[..2 * V::WIDTH];
    for half in 0..2 {
        let mut wild = Sets::splat(evaluator.wild);
        if let Some(rank) = wild_rank {
            wild = wild.with(Sets::of_ranks(rank_of_number(rank.zip(V::zero(), 1)[half])));
        }
        let pool = Pool::new(sets[half], counts[half], wild);
        // This loop is worth its own copy of the commonest rules.
        let scores = if is_usual(&pool, rules) {
            rank_usual(&pool)
        } else if rules.ranking.is_lowball() {
            rank_low(&pool, rules).with_purity(rules.purity)
        } else {
            // Only this branch needs the pool in memory, so it makes its own.
            V::rank(&Pool::new(sets[half], counts[half], wild), rules).with_purity(rules.purity)
        };
        let is_good = !are_bad.zip(are_bad, 1)[half];
        store_scores(
            Scores { head: scores.head & is_good, tail: scores.tail & is_good },
            half,
            out,
        );
    }
    true
}

/// Gives each column's padding a void byte of its own, so that it is no card and no repeat. The
/// result is each row's number of cards, and a byte that is zero unless the row has a bad code.
#[inline(always)]
fn void_the_padding<V: Vector>(columns: &mut [V]) -> (V, V) {
    let (mut dealt, mut faults) = (V::zero(), V::zero());
    for (index, column) in columns.iter_mut().enumerate() {
        // The first is zero for a card and the second for padding, so their minimum is for both.
        let (unless_card, unless_padding) = (column.masked(NOT_A_CODE), !*column);
        faults = faults | unless_card.min_bytes(unless_padding);
        // Padding has its top bit set, and so is looked up as 0.
        dealt = dealt.wrapping_add(column.masked(VOID_OR_NIBBLE).look_up([1; 16]));
        *column = column.min_bytes(V::splat(u16::from(VOID + index as u8) * EACH_BYTE));
    }
    (dealt, faults)
}

/// Puts `byte` wherever the mask has 255.
#[inline(always)]
fn replaced<V: Vector>(bytes: V, mask: V, byte: usize) -> V {
    (bytes & !mask) | (V::splat(byte as u16 * EACH_BYTE) & mask)
}

/// 255 for each byte that is zero, and zero for the others.
#[inline(always)]
fn are_zero<V: Vector>(bytes: V) -> V {
    bytes.min_bytes(V::splat(EACH_BYTE)).look_up(byte_table!(byte => (byte == 0) as u8 * 255))
}

/// Zero for a row with a repeat: equal bytes xor to zero, and a running minimum keeps any zero.
#[inline(always)]
fn least_difference<V: Vector>(columns: &[V]) -> V {
    let mut least_difference = V::splat(u16::MAX);
    for later in 1..columns.len() {
        let mut least = columns[later] ^ columns[0];
        for &earlier in &columns[1..later] {
            least = least.min_bytes(columns[later] ^ earlier);
        }
        least_difference = least_difference.min_bytes(least);
    }
    least_difference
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
        let suit = column.masked(3 * EACH_BYTE);
        let is_odd_suit = suit.look_up(byte_table!(code => (code & 1) * 255));
        let is_late_suit = suit.look_up(byte_table!(code => (code >> 1 & 1) * 255));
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
