//! A question's next draw: what is thrown, and what a hold is worth.

use super::chooser::Chooser;
use super::drawing::{Draws, Round};
use super::question::Question;
use crate::card::{self, CardSet, UNKNOWN};
use crate::deal::Owner;
use crate::error::{Kind, Result};
use crate::workers::{Workers, piece_rows};

impl Question {
    fn next_draw(&self, seat: usize) -> Result<(&Draws, &Round, &[usize])> {
        let found = self.draws.as_ref().and_then(|draws| {
            let round = draws.rounds.first()?;
            Some((draws, round, &round.seats.iter().find(|(other, _)| *other == seat)?.1[..]))
        });
        found.ok_or_else(|| Kind::Value.error("that seat has no draw to come"))
    }

    /// What a seat throws at the next draw, from the cards that the question gives.
    pub fn throw(&self, seat: usize) -> Result<CardSet> {
        let (draws, round, cells) = self.next_draw(seat)?;
        let mut chooser = Chooser::new(self, draws);
        if cells.iter().any(|&cell| self.row[cell] == UNKNOWN) {
            chooser.strategy = None;
        }
        Ok(chooser.throw(round, seat, cells, &self.row))
    }

    /// The solved strength of seat 0 if it keeps some cards, or `None` if the draw is not solved.
    pub fn strength(&self, kept: CardSet) -> Result<Option<f64>> {
        let strategy = Chooser::new(self, self.next_draw(0)?.0).strategy;
        strategy.map(|it| it.strength(kept, self.plan.deck - self.unseen)).transpose()
    }

    /// Marks what seat 0 throws at the next draw from each row of `hands`, which has the cards
    /// that the flow has dealt it by then.
    pub fn throw_rows(
        &self,
        hands: &[u8],
        thrown: &mut [bool],
        first_row: usize,
        workers: &mut Workers,
    ) -> Result<()> {
        let (draws, round, down) = self.next_draw(0)?;
        let width = self.plan.flow.count_own_before(round.draw.step);
        if hands.len() != thrown.len() || !hands.len().is_multiple_of(width.max(1)) {
            return Err(Kind::Value.error("the arrays do not have the shape of this game's hands"));
        }
        let (rows, board) = (piece_rows(draws.cost()), self.pattern.codes(Owner::Board, true));
        let board: Vec<u8> = board.into_iter().filter(|&code| code != UNKNOWN).collect();
        let pieces = hands.chunks(rows * width).zip(thrown.chunks_mut(rows * width));
        workers.run(pieces.enumerate(), |(piece, (hands, thrown))| {
            let (mut chooser, mut row) = (Chooser::new(self, draws), self.row.clone());
            for (at, (hand, thrown)) in
                hands.chunks(width).zip(thrown.chunks_mut(width)).enumerate()
            {
                if (CardSet::of_codes(hand) & self.unseen).len() < width {
                    let fault = self.fault_of(hand, &board);
                    return Err(fault.in_row(first_row + piece * rows + at));
                }
                row[..width].copy_from_slice(hand);
                let cards = chooser.throw(round, 0, down, &row);
                thrown.iter_mut().zip(hand).for_each(|(mark, &code)| *mark = cards.has(code));
            }
            Ok(())
        })
    }

    #[cold]
    fn fault_of(&self, hand: &[u8], board: &[u8]) -> crate::error::Error {
        let cards = card::distinct(&[hand, board], |group| ["the hand", "the board"][group]);
        let short = || Kind::Deal.error(format!("the hand needs all its {} cards", hand.len()));
        cards.and_then(|cards| card::check_deck(cards, self.plan.deck)).err().unwrap_or_else(short)
    }
}
