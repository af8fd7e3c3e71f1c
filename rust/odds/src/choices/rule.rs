//! Making a choice by the best method that is available for it.

use super::greedy::GreedyRule;
use super::lookahead::Lookahead;
use super::turn::{Turn, cards_in};
use crate::draws::{BoardStrategy, SolvedDraws};
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, MAX_CARDS};
use wildpoker_eval::{Kind, Result};
use wildpoker_game::{Choice, Deal, Owner, Plan};

/// The solved strategies for a game and a number of opponents.
#[derive(Default)]
pub struct Strategies {
    pub draws: SolvedDraws,
    pub lookahead: Option<Arc<Lookahead>>,
}

/// Makes one turn's choice, in many deals. In its methods, `row` has the code of each card of the
/// deal, and `down` is the seat's down cards.
pub(crate) struct ChoiceRule<'a> {
    plan: &'a Plan,
    pub turn: &'a Turn,
    strategies: &'a Strategies,
    /// The solved draw, if there is no board on which it could depend.
    without_a_board: Option<BoardStrategy<'a>>,
    has_use_for_down_cards: bool,
    greedy: Option<Box<GreedyRule<'a>>>,
}

impl<'a> ChoiceRule<'a> {
    pub fn new(plan: &'a Plan, turn: &'a Turn, strategies: &'a Strategies) -> Self {
        let without_a_board = strategies.draws.for_board(&[], turn.draws_left);
        let has_use_for_down_cards = has_use_for_down_cards(plan);
        Self { plan, turn, strategies, without_a_board, has_use_for_down_cards, greedy: None }
    }

    /// The down cards that the seat gives up or turns up, or the card that it takes of `offered`.
    #[inline(always)]
    pub fn choose(&mut self, down: CardSet, offered: CardSet, row: &[u8]) -> CardSet {
        let (turn, lookahead) = (self.turn, self.strategies.lookahead.as_deref());
        let throw = || lookahead?.throw(turn, down, row);
        match turn.choice {
            Choice::Expose => self.expose(down, row),
            Choice::ThrowBanned => (down | cards_in(&turn.up, row)) & self.look(row).banned(),
            Choice::Draw { most } => match self.solved_board(row) {
                // A history may not know all of a seat's cards.
                Some(solved) if down.len() == self.plan.outline.own.len() => {
                    solved.thrown(down, *solved.hold(down, turn.draws_left))
                }
                _ => throw().unwrap_or_else(|| self.look(row).draw(down, most)),
            },
            Choice::Pass { count } | Choice::Discard { count } => {
                throw().unwrap_or_else(|| self.look(row).discard(down, count))
            }
            Choice::Forfeit | Choice::Exchange => self.look(row).discard(down, 1),
            Choice::Roll | Choice::Take { .. } => {
                let cards = if turn.choice == Choice::Roll { down } else { offered };
                let best = lookahead.and_then(|it| it.turn_up(turn, down, cards, row));
                best.unwrap_or_else(|| self.look(row).turn_up(down, cards))
            }
        }
    }

    /// Exposes every card that it may, unless the game has a use for it face down.
    #[inline(always)]
    fn expose(&mut self, down: CardSet, row: &[u8]) -> CardSet {
        let outline = &self.plan.outline;
        let cards = down & outline.may_be_exposed;
        let cards = if outline.throws_banned { cards - self.look(row).banned() } else { cards };
        let is_plain = cards.is_empty() || !self.has_use_for_down_cards;
        if is_plain { cards } else { self.look(row).expose(down, cards) }
    }

    #[inline(always)]
    pub fn solved_board(&self, row: &[u8]) -> Option<BoardStrategy<'a>> {
        if self.turn.board.is_empty() {
            return self.without_a_board;
        }
        let mut board = [0; MAX_CARDS];
        board.iter_mut().zip(&self.turn.board).for_each(|(code, &cell)| *code = row[cell]);
        self.strategies.draws.for_board(&board[..self.turn.board.len()], self.turn.draws_left)
    }

    /// Whether the seat has this choice at all, which may depend on its up cards and the board.
    #[inline(always)]
    pub fn is_asked(&mut self, row: &[u8]) -> bool {
        let may_be_out = self.plan.outline.exit_step().is_some_and(|exit| exit < self.turn.step);
        (!may_be_out || self.look(row).is_in())
            && (self.turn.choice != Choice::Forfeit || self.look(row).is_in_the_gap())
    }

    /// The greedy rule, once it has read the face-up cards of a deal.
    pub fn look(&mut self, row: &[u8]) -> &mut GreedyRule<'a> {
        let greedy =
            self.greedy.get_or_insert_with(|| Box::new(GreedyRule::new(self.plan, self.turn)));
        greedy.look(row);
        greedy
    }
}

/// Whether a card may do more for a hand down than up.
pub fn has_use_for_down_cards(plan: &Plan) -> bool {
    plan.has_contest_for_a_card() || plan.spec.wilds.iter().any(|rule| rule.reads.down)
}

/// The cards that a seat chooses now, in a hand that is being played.
///
/// If the seat `may_decline` and is not drawing, it is being asked at the end of a street to expose
/// cards or to throw banned ones.
pub fn choose(
    plan: &Plan,
    deal: &Deal,
    seat: usize,
    offered: CardSet,
    may_decline: bool,
    strategies: &Strategies,
) -> Result<CardSet> {
    let (step, owner) = (deal.step, Owner::seat(seat));
    let at_the_step = plan.spec.steps.get(usize::from(step)).and_then(|it| it.choice());
    let has_discarded = deal.seats.get(seat).is_some_and(|it| it.discarded_at == Some(step));
    let choices = match at_the_step {
        _ if !deal.is_in(seat) => Vec::new(),
        Some(draw @ Choice::Draw { .. }) if !has_discarded => vec![(step, draw)],
        _ if may_decline => vec![(step + 1, Choice::Expose), (step + 1, Choice::ThrowBanned)],
        // The seat has paid for a card from the deck instead.
        Some(Choice::Take { .. }) if deal.had(owner).any(|card| card.step == step) => {
            vec![(step, Choice::Roll)]
        }
        choice => Vec::from_iter(choice.map(|choice| (step, choice))),
    };
    if choices.is_empty() {
        return Err(Kind::Value.error("that seat has no cards to choose now"));
    }
    let row: Vec<u8> = deal.cards.iter().map(|card| card.code).collect();
    Ok(choices.into_iter().fold(CardSet::EMPTY, |chosen, (step, choice)| {
        let turn = Turn::new(plan, deal, seat, step, choice, false);
        let down = cards_in(&turn.down, &row);
        chosen | ChoiceRule::new(plan, &turn, strategies).choose(down, offered, &row)
    }))
}
