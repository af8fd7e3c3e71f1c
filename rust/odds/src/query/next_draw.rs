//! A query's next draw: what is thrown, and what a hold is worth.

use super::equity_query::EquityQuery;
use crate::choices::{ChoiceRule, Turn, cards_in};
use wildpoker_eval::card::{self, CardSet, UNKNOWN};
use wildpoker_eval::workers::{Workers, chunk_rows};
use wildpoker_eval::{Error, Kind, Result};
use wildpoker_game::Owner;

impl EquityQuery {
    /// The turn of seat 0 at its next draw.
    fn next_draw(&self) -> Result<&Turn> {
        let mut turns = self.moves().map(|it| &it.turn);
        let found = turns.find(|turn| turn.seat == 0 && turn.choice.is_draw());
        found.ok_or_else(|| Kind::Value.error("that seat has no draw to come"))
    }

    /// What seat 0 throws at its next draw, from the cards that the query gives.
    pub fn throw(&self) -> Result<CardSet> {
        let turn = self.next_draw()?;
        let mut rule = ChoiceRule::new(&self.plan, turn, &self.strategies);
        Ok(rule.choose(cards_in(&turn.down, &self.row), CardSet::EMPTY, &self.row))
    }

    /// The solved strength of seat 0 if it keeps some cards, or `None` if the draw is not solved.
    pub fn strength(&self, kept: CardSet) -> Result<Option<f64>> {
        let rule = ChoiceRule::new(&self.plan, self.next_draw()?, &self.strategies);
        let strategy = rule.solved_board(&self.row);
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
        let turn = self.next_draw()?;
        let width = self.plan.outline.count_own_before(turn.step);
        if hands.len() != thrown.len() || !hands.len().is_multiple_of(width.max(1)) {
            return Err(Kind::Value.error("the arrays do not have the shape of this game's hands"));
        }
        let (rows, board) = (chunk_rows(self.cost()), self.pattern.codes(Owner::Board, true));
        let board: Vec<u8> = board.into_iter().filter(|&code| code != UNKNOWN).collect();
        let mut cells = [&turn.down[..], &turn.up].concat();
        cells.retain(|&cell| self.row[cell] == UNKNOWN);
        cells.sort_unstable();
        let chunks = hands.chunks(rows * width).zip(thrown.chunks_mut(rows * width));
        workers.run(chunks.enumerate(), |(chunk, (hands, thrown))| {
            let mut rule = ChoiceRule::new(&self.plan, turn, &self.strategies);
            let mut row = self.row.clone();
            let hands = hands.chunks(width).zip(thrown.chunks_mut(width));
            for (number, (hand, thrown)) in (first_row + chunk * rows..).zip(hands) {
                if (CardSet::of_codes(hand) & self.unseen).len() < width {
                    return Err(self.fault_of(hand, &board).in_row(number));
                }
                cells.iter().zip(hand).for_each(|(&cell, &code)| row[cell] = code);
                let cards = rule.choose(cards_in(&turn.down, &row), CardSet::EMPTY, &row);
                thrown.iter_mut().zip(hand).for_each(|(mark, &code)| *mark = cards.has(code));
            }
            Ok(())
        })
    }

    #[cold]
    fn fault_of(&self, hand: &[u8], board: &[u8]) -> Error {
        let cards = card::distinct(&[hand, board], |group| ["the hand", "the board"][group]);
        let short = || Kind::Deal.error(format!("the hand needs all its {} cards", hand.len()));
        cards.and_then(|cards| card::check_deck(cards, self.plan.deck)).err().unwrap_or_else(short)
    }
}
