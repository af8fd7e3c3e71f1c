//! Dealing a game at random, with every automatic rule applied and every choice declined.

use crate::deal::{Deal, Dealt, Face, MAX_SEATS, Owner};
use crate::plan::Plan;
use crate::showdown::DealBatch;
use wildpoker_eval::random::{Deck, Table, deal_tables};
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

    /// The most that one deal can bring.
    fn most(&self) -> usize {
        self.watched.len().min(self.bringers.len())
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
        // The seats are dealt round by round, then the board, and then any extra cards.
        let cell_draw =
            |(seat, round)| if round < own { (round * players + seat) as u8 } else { NO_CARD };
        let to_seats =
            Vec::from_iter((0..width).map(|at| (at / seat_width, at % seat_width)).map(cell_draw));
        let first_extra = own * players + board_width;
        let to_board = Vec::from_iter((own * players..first_extra).map(|draw| draw as u8));
        // The cards that are dealt only to be dropped cannot be extra cards.
        let end = self.deck.len().saturating_sub(players * self.outline.dropped.len());
        let to_spare = (first_extra..end).take(extra_cards.most()).map(|draw| draw as u8);
        let (to_spare, instructions) = (Vec::from_iter(to_spare), workers.instructions);

        let rows = chunk_rows(width + board_width);
        let mut boards = boards.chunks_mut((rows * board_width).max(1));
        let chunks =
            hands.chunks_mut(rows * width).map(|hands| (hands, boards.next().unwrap_or_default()));
        workers.run(chunks.enumerate(), |(chunk, (hands, boards))| {
            let mut spare = vec![0; hands.len() / width * to_spare.len()];
            let tables = &mut [
                Table { cells: hands, draws: &to_seats },
                Table { cells: boards, draws: &to_board },
                Table { cells: &mut spare, draws: &to_spare },
            ];
            deal_tables(&deck, (chunk * rows) as u64, tables, instructions);
            for (seats, spare) in hands.chunks_mut(width).zip(spare.chunks(to_spare.len().max(1))) {
                let mut spare = spare.iter().copied();
                extra_cards.deal(seats, || spare.next());
            }
            if let Some(exit) = self.outline.exit_step() {
                let mut batch = DealBatch::new(self, &pattern);
                for (row, seats) in hands.chunks_mut(width).enumerate() {
                    let board = &boards[row * board_width..][..board_width];
                    self.stop_where_put_out(exit, &mut batch, seats, board);
                }
            }
            Ok(())
        })
    }

    /// Takes back the cards that a seat would not have had, once it was put out.
    fn stop_where_put_out(
        &self,
        exit: u8,
        batch: &mut DealBatch<u16>,
        seats: &mut [u8],
        board: &[u8],
    ) {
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
