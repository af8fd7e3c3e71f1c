//! Filling rows with a query's deals, for a count in which they are all equally likely.

use super::enumeration::Enumeration;
use super::play_order::PlayOrderDealer;
use super::washouts::washout_turned;
use crate::query::EquityQuery;
use wildpoker_eval::lanes::Lanes;
use wildpoker_eval::{CardSet, Deck, NO_CARD};

/// Where the cards of each deal come from.
pub enum Dealer<'a> {
    /// All the deals in turn.
    Every(Enumeration<'a>),
    /// One shuffle for each sample, where `row` is the number of the next.
    Random { deck: Deck, seed: u64, row: u64 },
    /// The same, where a deal is more than one shuffle.
    InPlayOrder { dealer: Box<PlayOrderDealer<'a>>, seed: u64, row: u64 },
}

impl<'a> Dealer<'a> {
    /// Starts at deal number `row` of a seed's samples, or with no seed, of all deals.
    pub fn new(query: &'a EquityQuery, row: u64, seed: Option<u64>) -> Self {
        let deck = query.unseen - query.spare_cards();
        match seed {
            Some(seed) if query.deals_in_play_order() => {
                Self::InPlayOrder { dealer: Box::new(PlayOrderDealer::new(query)), seed, row }
            }
            Some(seed) => Self::Random { deck: Deck::new(deck, seed), seed, row },
            None => Self::Every(Enumeration::new(query.unseen, &query.groups, row)),
        }
    }

    /// Has the samples to come start from another `row`, which has its known cards in the same
    /// cells. They will be dealt into `rows`.
    pub fn set_known_cards(&mut self, row: &[u8], unseen: CardSet, rows: &mut [u8]) {
        match self {
            Self::Every(_) => unreachable!("only samples have their cards replaced"),
            Self::Random { deck, seed, .. } => {
                *deck = Deck::new(unseen, *seed);
                rows.chunks_exact_mut(row.len()).for_each(|cells| cells.copy_from_slice(row));
            }
            Self::InPlayOrder { dealer, .. } => dealer.set_known_cards(row, unseen),
        }
    }

    /// Deals into the open cells of rows, whose other cells are those of `row`.
    ///
    /// It uses no lanes, but gains from the scalar instructions that come with `L`. It is large, so
    /// it is compiled once for each `L` and not once for each caller.
    #[inline(never)]
    pub fn deal<L: Lanes>(&mut self, query: &EquityQuery, rows: &mut [u8]) {
        compiled!(L, {
            let (open, width) = (&query.open[..], query.width());
            match self {
                Self::Every(deals) => {
                    for cells in rows.chunks_exact_mut(width) {
                        deals.next(|index, card| cells[open[index]] = card);
                    }
                }
                Self::Random { deck, row, .. } => {
                    for cells in rows.chunks_exact_mut(width) {
                        let mut shuffle = deck.shuffled(*row);
                        open.iter().for_each(|&cell| cells[cell] = shuffle.draw());
                        *row = row.wrapping_add(1);
                    }
                }
                Self::InPlayOrder { dealer, seed, row } => {
                    dealer.sample(*seed, *row, rows, width);
                    *row = row.wrapping_add((rows.len() / width) as u64);
                    return;
                }
            }
            if query.reserve > 0 {
                rows.chunks_exact_mut(width).for_each(|cells| hand_out_the_reserve(query, cells));
            }
            if let Some(cell) = query.washout_cell {
                for cells in rows.chunks_exact_mut(width) {
                    cells[cell] = washout_turned(query, &cells[..query.row.len()]);
                }
            }
        })
    }
}

fn hand_out_the_reserve(query: &EquityQuery, cells: &mut [u8]) {
    let (row, reserve) = cells.split_at_mut(query.row.len());
    for (cell, &known) in row.iter_mut().zip(&query.row) {
        *cell = if known == NO_CARD { NO_CARD } else { *cell };
    }
    let mut reserve = reserve.iter().copied();
    query.extra_cards.deal(row, || reserve.next());
}
