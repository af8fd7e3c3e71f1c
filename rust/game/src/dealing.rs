//! Dealing a game at random, with every automatic rule applied and every choice declined.

use crate::deal::{Deal, Dealt, Face, MAX_SEATS, Owner};
use crate::plan::Plan;
use crate::showdown::DealBatch;
use wildpoker_eval::random::{Deck, Shuffle};
use wildpoker_eval::workers::{Workers, chunk_rows};
use wildpoker_eval::{CardSet, Kind, NO_CARD, Result};

/// Where the extra cards that up cards bring unasked go, in rows with a cell for each card.
#[derive(Clone)]
pub struct ExtraCards {
    bringers: CardSet,
    watched: Vec<(usize, usize)>,
    /// Each seat's cells for extra cards.
    cells: Vec<Vec<usize>>,
}

impl ExtraCards {
    pub fn new(plan: &Plan, pattern: &Deal, may_bring: impl Fn(&Dealt) -> bool) -> Self {
        let bringers = plan.outline.bring_free_cards;
        let (mut watched, mut cells) = (Vec::new(), vec![Vec::new(); pattern.seats.len()]);
        for (cell, card) in pattern.cards.iter().enumerate().filter(|_| !bringers.is_empty()) {
            let Owner::Seat(seat) = card.owner else { continue };
            if card.face == Face::Extra {
                cells[usize::from(seat)].push(cell);
            }
            if may_bring(card) && pattern.is_in(seat.into()) {
                watched.push((cell, seat.into()));
            }
        }
        watched.sort_by_key(|&(cell, _)| pattern.cards[cell].step);
        Self { bringers, watched, cells }
    }

    /// The cells of the cards that may bring one, with their seats, in the order of the deal.
    pub fn watched(&self) -> &[(usize, usize)] {
        &self.watched
    }

    pub fn cells(&self, seat: usize) -> &[usize] {
        &self.cells[seat]
    }

    pub fn watches(&self, cell: usize) -> bool {
        self.watched.iter().any(|&(watched, _)| watched == cell)
    }

    /// Fills empty cells while the deck lasts. A card that is there already counts as one given.
    #[inline]
    pub fn deal(&self, row: &mut [u8], mut draw: impl FnMut() -> Option<u8>) {
        let mut given = [0; MAX_SEATS];
        for &(watched, seat) in &self.watched {
            if self.bringers.has(row[watched]) {
                if let Some(&cell) = self.cells[seat].get(given[seat])
                    && row[cell] == NO_CARD
                {
                    row[cell] = draw().unwrap_or(NO_CARD);
                }
                given[seat] += 1;
            }
        }
    }
}

impl Plan {
    /// Fills rows of the widths that `shape` gives.
    pub fn deal(
        &self,
        hands: &mut [u8],
        boards: &mut [u8],
        players: usize,
        seed: u64,
        workers: &mut Workers,
    ) -> Result<()> {
        let pattern = self.pattern(players, self.turns_common_card(players))?;
        // With no choices made, a card that would be rolled or picked is simply dealt up.
        let extra_cards =
            ExtraCards::new(self, &pattern, |card| self.outline.may_trigger(card.face));
        let (seat_width, board_width) = self.shape(players);
        let (deck, width) = (Deck::new(self.deck, seed), players * seat_width);
        if !hands.len().is_multiple_of(width) || hands.len() / width * board_width != boards.len() {
            return Err(Kind::Value.error("the arrays do not have the shape of this game's deals"));
        }
        let own = self.outline.own_cards(self.turns_common_card(players)).len();
        // The cards that are dealt only to be dropped cannot be extra cards.
        let dropped = players * self.outline.dropped.len();
        let rows = chunk_rows(width + board_width);
        let mut boards = boards.chunks_mut((rows * board_width).max(1));
        let chunks =
            hands.chunks_mut(rows * width).map(|hands| (hands, boards.next().unwrap_or_default()));
        workers.run(chunks.enumerate(), |(chunk, (hands, boards))| {
            let mut batch = DealBatch::new(self, &pattern);
            for (row, seats) in hands.chunks_mut(width).enumerate() {
                let board = &mut boards[row * board_width..][..board_width];
                let mut shuffle = deck.shuffled((chunk * rows + row) as u64);
                deal_round_by_round(&mut shuffle, seats, players, own);
                board.fill_with(|| shuffle.draw());
                extra_cards.deal(seats, || (shuffle.left() > dropped).then(|| shuffle.draw()));
                self.stop_where_put_out(&mut batch, seats, board);
            }
            Ok(())
        })
    }

    /// Takes back the cards that a seat would not have had, once it was put out.
    fn stop_where_put_out(&self, batch: &mut DealBatch<u16>, seats: &mut [u8], board: &[u8]) {
        let Some(exit) = self.outline.exit_step() else { return };
        batch.set(0.., seats.iter().chain(board).map(|&code| u16::from(code)));
        batch.resolve(self);
        let own = &self.outline.own;
        let later = self.outline.count_own_before(exit)..own.len();
        for (cards, held) in seats.chunks_mut(own.len() + self.outline.extra).zip(&batch.held) {
            if held.is_put_out {
                cards[later.clone()].fill(NO_CARD);
            }
        }
    }
}

#[inline]
fn deal_round_by_round(shuffle: &mut Shuffle, seats: &mut [u8], players: usize, rounds: usize) {
    let seat_width = seats.len() / players;
    seats.fill(NO_CARD);
    for column in 0..rounds {
        for seat in 0..players {
            seats[seat * seat_width + column] = shuffle.draw();
        }
    }
}
