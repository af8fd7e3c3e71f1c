//! Dealing many rows into tables.

use super::deck::Deck;
use super::shuffles::{BLOCKS, Shuffles};
use crate::card::{CODES, NO_CARD};
use crate::error::{Kind, Result};
use crate::lanes::{InstructionSet, MAX_WIDTH, Vector, VectorTask};
use crate::rows::SLACK;
use crate::rows::transpose::transposed;
use crate::workers::{Workers, chunk_rows};

/// Fewer rows are quicker to deal one at a time.
const FEWEST_FOR_LANES: usize = 24;

/// A wider row is dealt by itself too.
const MOST_CELLS: usize = 256;

/// Rows to fill, and for each cell of a row which draw it gets. `NO_CARD` stands for itself.
pub struct Table<'a> {
    pub cells: &'a mut [u8],
    pub draws: &'a [u8],
}

/// Fills rows of `width` cards, each from a freshly shuffled deck.
pub fn deal_rows(deck: &Deck, out: &mut [u8], width: usize, workers: &mut Workers) -> Result<()> {
    if !(1..=deck.size).contains(&width) {
        return Err(Kind::Card.error(format!("a deck of {} cannot deal {width} cards", deck.size)));
    }
    let (rows, instructions) = (chunk_rows(width.div_ceil(4)), workers.instructions);
    let draws: [u8; CODES as usize] = std::array::from_fn(|draw| draw as u8);
    workers.run(out.chunks_mut(rows * width).enumerate(), |(chunk, cells)| {
        let tables = &mut [Table { cells, draws: &draws[..width] }];
        deal_tables(deck, (chunk * rows) as u64, tables, instructions);
        Ok(())
    })
}

/// Fills tables of one length from the shuffles of the rows from `first` on. The deck must last.
pub fn deal_tables(deck: &Deck, first: u64, tables: &mut [Table], instructions: InstructionSet) {
    let (mut rows, mut draws, mut widest) = (0, 0, 0);
    for table in tables.iter() {
        rows = rows.max(table.cells.len() / table.draws.len().max(1));
        widest = widest.max(table.draws.len());
        draws = table.draws.iter().fold(draws, |most, draw| most.max(draw.wrapping_add(1).into()));
    }
    let dealing = Dealing { deck, first, rows, draws, widest, tables };
    if rows < FEWEST_FOR_LANES || widest >= MOST_CELLS {
        dealing.run_scalar()
    } else {
        instructions.run(dealing)
    }
}

struct Dealing<'a, 'b> {
    deck: &'a Deck,
    first: u64,
    rows: usize,
    draws: usize,
    widest: usize,
    tables: &'a mut [Table<'b>],
}

impl VectorTask for Dealing<'_, '_> {
    type Output = ();

    fn run_scalar(self) {
        let mut cards = [NO_CARD; 256];
        for row in 0..self.rows {
            let mut shuffle = self.deck.shuffled(self.first + row as u64);
            cards[..self.draws].fill_with(|| shuffle.draw());
            for Table { cells, draws } in self.tables.iter_mut() {
                for (cell, &draw) in cells[row * draws.len()..].iter_mut().zip(*draws) {
                    *cell = cards[usize::from(draw)];
                }
            }
        }
    }

    fn run_vector<V: Vector>(self) {
        compiled!(V, {
            let (mut shuffles, step) =
                (Shuffles::<V>::new(*self.deck, self.draws), BLOCKS * V::WIDTH);
            let mut last_rows = vec![0; step * self.widest + V::WIDTH * MOST_CELLS];
            for start in (0..self.rows).step_by(step) {
                shuffles.shuffle(self.first + start as u64);
                for Table { cells, draws } in self.tables.iter_mut() {
                    let rest = &mut cells[start * draws.len()..];
                    if rest.len() >= last_rows.len() {
                        write_rows(&shuffles, draws, rest);
                    } else if !rest.is_empty() {
                        write_rows(&shuffles, draws, &mut last_rows);
                        let length = rest.len().min(step * draws.len());
                        rest[..length].copy_from_slice(&last_rows[..length]);
                    }
                }
            }
        })
    }
}

/// Writes the rows sixteen cells at a time. The last cells of each row go first, since what is
/// written past them is the start of the next row.
#[inline(always)]
fn write_rows<V: Vector>(shuffles: &Shuffles<V>, draws: &[u8], out: &mut [u8]) {
    let (padding, mut pairs) = ([V::splat(NO_CARD.into()); BLOCKS], [[V::zero(); 8]; BLOCKS]);
    // With a bound on the width, the compiler needs no check for each row.
    let width = draws.len() % MOST_CELLS;
    for (part, cells) in draws.chunks(SLACK).enumerate().rev() {
        for (index, two) in cells.chunks(2).enumerate() {
            let [first, second] = [two[0], two[two.len() - 1]];
            let first = shuffles.draw(first.into()).unwrap_or(&padding);
            let second = shuffles.draw(second.into()).unwrap_or(&padding);
            for (block, pairs) in pairs.iter_mut().enumerate() {
                pairs[index] = first[block] | second[block].shl(8);
            }
        }
        for (block, &pairs) in pairs.iter().enumerate() {
            let mut rows = [[0; MAX_WIDTH]; 8];
            for (row, lanes) in rows.iter_mut().zip(transposed(pairs)) {
                *row = lanes.to_array();
            }
            let out = &mut out[block * V::WIDTH * width + part * SLACK..][..V::WIDTH * MOST_CELLS];
            for row in 0..V::WIDTH {
                let cells = out[row * width..][..SLACK].as_chunks_mut().0;
                for (cells, pair) in cells.iter_mut().zip(&rows[row % 8][row / 8 * 8..]) {
                    *cells = pair.to_le_bytes();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::CardSet;

    #[test]
    fn every_cell_has_its_draw() {
        let deck = Deck::new(CardSet::STANDARD | CardSet::SUIT_JOKERS, 3);
        for (width, rows) in
            [(1, 300), (7, 2000), (7, 23), (7, 24), (16, 129), (17, 64), (56, 200), (90, 300)]
        {
            let draws = Vec::from_iter((0..width).map(|cell| match cell * 5 % 61 {
                56.. => NO_CARD,
                draw => draw as u8,
            }));
            let mut expected = Vec::new();
            for row in 0..rows as u64 {
                let mut shuffle = deck.shuffled(1000 + row);
                let cards = Vec::from_iter((0..56).map(|_| shuffle.draw()));
                expected.extend(
                    draws.iter().map(|&draw| *cards.get(usize::from(draw)).unwrap_or(&NO_CARD)),
                );
            }
            for instructions in InstructionSet::available() {
                let cells = &mut vec![0; rows * width];
                let tables =
                    &mut [Table { cells: &mut [], draws: &[] }, Table { cells, draws: &draws }];
                deal_tables(&deck, 1000, tables, instructions);
                assert_eq!(cells, &expected, "{width} cards, {instructions:?}");
            }
        }
    }
}
