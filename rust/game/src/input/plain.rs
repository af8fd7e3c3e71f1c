//! The quick way for the commonest input, in which the flow leaves nothing to work out.

use super::{DealInput, HandInput};
use crate::deal::{Deal, Dealt, Face, Owner};
use crate::plan::Plan;
use wildpoker_eval::card::CODES;

impl Plan {
    /// What `deal_from` gives, if each seat is in and lists just the cards of the flow, none of
    /// which can have come in another way. It gives up at anything else, and at any fault.
    pub fn plain_deal_from(&self, input: &DealInput) -> Option<Deal> {
        let outline = &self.outline;
        let board_ends = outline.board.get(input.board.len()).copied().unwrap_or(u8::MAX);
        let is_fixed = outline.own.iter().all(|it| !it.may_buy_up && it.step < board_ends)
            && outline.shows.is_empty()
            && outline.forfeits.is_empty()
            && outline.ban.is_none()
            && outline.exit_step().is_none();
        (is_fixed && input.board.len() <= outline.board.len()).then_some(())?;
        let has_up_cards = outline.count_own(Face::Up) > 0;
        let doubtful = outline.may_be_exposed | outline.bring_cards();
        let mut deal = Deal::new(input.seats.len()).ok()?;
        for (seat, given) in input.seats.iter().enumerate() {
            let groups = given.hand.groups();
            let is_in_order = !has_up_cards || matches!(given.hand, HandInput::Sequence(_));
            let is_up = |index: usize| !is_in_order && index.is_multiple_of(2);
            let with_face = |up: bool| {
                groups.iter().enumerate().filter(move |it| is_up(it.0) == up).flat_map(|it| it.1)
            };
            let (mut up, mut rest) = (with_face(true), with_face(false));
            for own in &outline.own {
                let code =
                    *if own.face == Face::Up && !is_in_order { up.next() } else { rest.next() }?;
                (code < CODES && !(own.face == Face::Up && doubtful.has(code))).then_some(())?;
                deal.cards.push(Dealt::new(code, Owner::seat(seat), own.face, own.step));
            }
            let lacks_brackets = !is_in_order && groups.len() == 1;
            (!given.folded && !lacks_brackets && up.chain(rest).next().is_none()).then_some(())?;
        }
        self.check_cards(input).and_then(|_| self.check_board_is_complete(input)).ok()?;
        (deal.step, deal.wild_rank) = (self.end(), input.wild_rank);
        self.turn_board(&mut deal, input.board);
        Some(deal)
    }
}
