//! How the seats of a question draw, and the draws that are still to come.

use super::question::Question;
use crate::card::{CardSet, NO_CARD, UNKNOWN};
use crate::deal::{Face, Owner};
use crate::draw::Strategies;
use crate::error::{Kind, Result};
use crate::plan::flow::Draw;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Policy {
    Pat,
    /// Throws all but `cards`, at each draw until it has the score `until`, or else at the first.
    Keep {
        cards: CardSet,
        until: Option<u32>,
    },
    Best,
    /// Throws all but these at the first draw, and then draws as `Best`.
    KeepThenBest(CardSet),
}

#[derive(Clone)]
pub struct Drawing {
    /// One for each seat.
    pub policies: Vec<Policy>,
    pub draws_left: usize,
    /// Where it has none for the board, `Best` draws by the rule of thumb.
    pub strategies: Arc<Strategies>,
    /// Whether seats see the board cards that are given before their turn.
    pub foreseen: bool,
}

/// A draw that is still to come.
pub struct Round {
    pub draw: Draw,
    /// How many are left, with itself.
    pub left: usize,
    /// The seats that may draw, in turn, each with the cells of its down cards.
    pub seats: Vec<(usize, Vec<usize>)>,
    pub all_cells: Vec<usize>,
    pub all_draw_best: bool,
    /// The cells of the cards that cannot be seen yet.
    pub later: Vec<usize>,
}

pub struct Draws {
    pub drawing: Drawing,
    pub rounds: Vec<Round>,
    pub board: Vec<usize>,
}

impl Draws {
    pub fn new(question: &Question, drawing: Drawing) -> Result<Self> {
        let (flow, pattern) = (&question.plan.flow, &question.pattern);
        if drawing.policies.len() != question.players() || drawing.draws_left > flow.draws.len() {
            return Err(Kind::Value.error("the ways to draw do not fit the seats or the game"));
        }
        let cells = |wanted: &dyn Fn(usize) -> bool| {
            (0..pattern.cards.len()).filter(|&cell| wanted(cell)).collect::<Vec<_>>()
        };
        let round = |(done, &draw): (usize, &Draw)| {
            let is_later = |cell| question.step_of(cell) > draw.step;
            let down = |seat| {
                cells(&|cell| {
                    let card = &pattern.cards[cell];
                    let is_own = card.owner == Owner::seat(seat) && card.is_held();
                    is_own && matches!(card.face, Face::Down | Face::Extra) && !is_later(cell)
                })
            };
            let is_foreseen = |cell: usize| {
                let card = &pattern.cards[cell];
                drawing.foreseen && card.owner == Owner::Board && card.code != UNKNOWN
            };
            let live = (0..question.players()).filter(|&seat| pattern.is_in(seat));
            let draws = |&seat: &usize| !matches!(drawing.policies[seat], Policy::Pat);
            let seats: Vec<_> = live.filter(draws).map(|seat| (seat, down(seat))).collect();
            let is_best = |(seat, _): &(usize, _)| matches!(drawing.policies[*seat], Policy::Best);
            Round {
                draw,
                left: drawing.draws_left - done,
                all_cells: seats.iter().flat_map(|(_, cells)| cells).copied().collect(),
                all_draw_best: seats.iter().all(is_best),
                seats,
                later: cells(&|cell| is_later(cell) && !is_foreseen(cell)),
            }
        };
        let rounds = flow.last_draws(drawing.draws_left).iter().enumerate().map(round).collect();
        let board = cells(&|cell| pattern.cards[cell].owner == Owner::Board);
        let draws = Self { drawing, rounds, board };
        draws.check_the_cards_kept(&question.row).map(|()| draws)
    }

    fn check_the_cards_kept(&self, row: &[u8]) -> Result<()> {
        for (done, round) in self.rounds.iter().enumerate() {
            for (seat, cells) in &round.seats {
                let cards = match self.drawing.policies[*seat] {
                    Policy::Keep { cards, until } if done == 0 || until.is_some() => cards,
                    Policy::KeepThenBest(cards) if done == 0 => cards,
                    Policy::Keep { .. } | Policy::KeepThenBest(_) | Policy::Pat | Policy::Best => {
                        continue;
                    }
                };
                let is_thrown = |&&cell: &&usize| row[cell] != NO_CARD && !cards.has(row[cell]);
                let in_its_range = cards.codes().filter(|code| !row.contains(code)).count();
                let thrown = cells.iter().filter(is_thrown).count().saturating_sub(in_its_range);
                let most = round.draw.most;
                if thrown > most {
                    let fault = format!(
                        "seat {seat} would draw {thrown} cards, but the game allows {most}: keep \
                         more, or raise the option max_draw"
                    );
                    return Err(Kind::Deal.error(fault).of_seat(*seat));
                }
            }
        }
        Ok(())
    }

    /// About how many plain hands' work the choices of one deal are.
    pub fn cost(&self) -> usize {
        self.rounds.iter().map(|round| 24 * round.seats.len()).sum()
    }
}
