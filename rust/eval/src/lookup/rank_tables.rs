//! The lookup tables, indexed by a number of wild cards and a 13-bit set of ranks.
//!
//! In every set the best rank is bit 0: the ace for a high hand, the lowest rank for a low.

use crate::card::{ACE, ALL_RANKS};
use crate::lanes::Lanes;
use crate::lazy::Lazy;

const SETS: usize = 1 << 13;
/// More wild cards than five make no better hand.
const WILD_COUNTS: usize = 6;

type Table = Box<[[u16; SETS]; WILD_COUNTS]>;

pub struct Tables {
    counts: Box<[u8; SETS]>,
    singles: Table,
    straights: Table,
    best_fives: Table,
    broken_fives: Table,
}

pub static TABLES: Lazy<Tables> = Lazy::new(|| Tables {
    counts: Box::new(std::array::from_fn(|ranks| ranks.count_ones() as u8)),
    singles: table(|count, ranks| lowest_bits(ranks, count).reverse_bits()),
    straights: table(highest_straight),
    best_fives: table(|wilds, ranks| lowest_bits(filled(ranks, wilds), 5)),
    broken_fives: broken_fives(),
});

impl Tables {
    #[inline]
    pub fn count(&self, ranks: u16) -> usize {
        usize::from(self.counts[usize::from(ranks & ALL_RANKS)])
    }

    /// The purity tie-break: how many of the ranks `needed` no card of `faces` can play as itself.
    #[inline]
    pub fn missing(&self, needed: u16, faces: u16) -> usize {
        self.count(needed & !faces)
    }

    /// The best `count` ranks, as the lower half of a high score.
    #[inline]
    pub fn singles(&self, ranks: u16, count: usize) -> u16 {
        look_up(&self.singles, ranks, count)
    }

    /// The top card of the highest straight, or 0.
    #[inline]
    pub fn straight(&self, ranks: u16, wilds: usize) -> u16 {
        look_up(&self.straights, ranks, wilds)
    }

    /// The best five different ranks, or as many as there are: a flush, or an ace-to-five low.
    #[inline]
    pub fn best_five(&self, ranks: u16, wilds: usize) -> u16 {
        look_up(&self.best_fives, ranks, wilds)
    }

    /// The lowest five different ranks that are no straight.
    #[inline]
    pub fn broken_five(&self, ranks: u16, wilds: usize) -> Option<u16> {
        Some(look_up(&self.broken_fives, ranks, wilds)).filter(|&five| five != NO_FIVE)
    }
}

#[inline]
fn look_up(table: &Table, ranks: u16, wilds: usize) -> u16 {
    table[wilds.min(WILD_COUNTS - 1)][usize::from(ranks & ALL_RANKS)]
}

fn table(entry: impl Fn(usize, u16) -> u16) -> Table {
    let row = |wilds| std::array::from_fn(|ranks| entry(wilds, ranks as u16));
    let rows: Vec<[u16; SETS]> = (0..WILD_COUNTS).map(row).collect();
    rows.try_into().expect("there is a row for each count")
}

/// Each wild card becomes the best rank that is missing.
fn filled(ranks: u16, wilds: usize) -> u16 {
    (0..wilds).fold(ranks, |ranks, _| (ranks | (ranks + 1)) & ALL_RANKS)
}

/// The five ranks of the high straight that has this top card. The last one ends with the ace.
fn straight_from(top: u16) -> u16 {
    let run = top * 0b11111;
    run & ALL_RANKS | if run > ALL_RANKS { ACE } else { 0 }
}

fn highest_straight(wilds: usize, ranks: u16) -> u16 {
    let can_fill = |&top: &u16| (straight_from(top) & !ranks).count_ones() as usize <= wilds;
    (0..10).map(|place| 1 << place).find(can_fill).unwrap_or(0)
}

/// Whether five ranks of a low are in sequence.
pub fn is_run(five: u16) -> bool {
    u32::from(five) == u32::from(five.lowest_bit()) * 0b11111
}

const NO_FIVE: u16 = u16::MAX;

/// Lows compare from the top card down, so the smallest mask is the best.
fn broken_fives() -> Table {
    let mut best = table(|_, _| NO_FIVE);
    let each_rank = || (0..13).map(|place| 1 << place);
    for ranks in 0..SETS {
        best[0][ranks] = match ranks.count_ones() {
            5 if !is_run(ranks as u16) => ranks as u16,
            _ => each_rank().map(|rank| best[0][ranks & !rank]).fold(NO_FIVE, Ord::min),
        };
    }
    for wilds in 1..WILD_COUNTS {
        for ranks in 0..SETS {
            let with_one_more = each_rank().map(|rank| best[wilds - 1][ranks | rank]);
            best[wilds][ranks] = with_one_more.fold(NO_FIVE, Ord::min);
        }
    }
    best
}

#[inline]
pub fn lowest_bits(bits: u16, count: usize) -> u16 {
    bits ^ (0..count).fold(bits, |rest, _| rest & rest.wrapping_sub(1))
}
