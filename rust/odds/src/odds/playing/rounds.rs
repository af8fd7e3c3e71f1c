//! What is still to happen to the cards of a question, other than that they are dealt.

use super::drawing::Keep;
use super::progress::{Playing, Progress};
use crate::choice::Turn;
use crate::odds::question::Question;
use wildpoker_eval::card::{NO_CARD, UNKNOWN};
use wildpoker_eval::error::{Kind, Result};
use wildpoker_game::deal::{Face, Owner};
use wildpoker_game::plan::flow::Choice;

/// It comes once every card up to its `step` has been dealt.
#[derive(Clone)]
pub struct Round {
    pub step: u8,
    pub kind: RoundKind,
}

#[derive(Clone)]
pub enum RoundKind {
    /// The cells of the cards just dealt up that may bring an extra card, with their seats.
    ExtraCards(Vec<(usize, usize)>),
    /// Each seat that has the choice makes it, in turn.
    Choice(Choice, Vec<Move>),
}

/// One seat's part in a round.
#[derive(Clone)]
pub struct Move {
    pub turn: Turn,
    /// What it draws to, if it has been told.
    pub keep: Option<Keep>,
    /// The cells that the choice fills or empties: that of the card rolled or taken, those that an
    /// exposed card may go to, or those that a discard leaves.
    pub cells: Vec<usize>,
}

impl Round {
    pub fn moves(&self) -> &[Move] {
        match &self.kind {
            RoundKind::Choice(_, moves) => moves,
            RoundKind::ExtraCards(_) => &[],
        }
    }

    pub fn choice(&self) -> Option<Choice> {
        match self.kind {
            RoundKind::Choice(choice, _) => Some(choice),
            RoundKind::ExtraCards(_) => None,
        }
    }

    #[inline(always)]
    pub fn is_draw(&self) -> bool {
        self.choice().is_some_and(Choice::is_draw)
    }
}

impl Question {
    pub(in crate::odds) fn rounds_of_choices(
        &self,
        playing: &Playing,
        seats: &[Progress],
    ) -> Result<Vec<Round>> {
        let (mut rounds, mut discarded) = (Vec::new(), Vec::new());
        for (step, choice) in self.plan.outline.free_choices() {
            let mut moves = Vec::new();
            for (seat, progress) in seats.iter().enumerate() {
                let mut keep = None;
                if choice.is_draw() {
                    let next = progress.ahead.iter().find(|(_, it)| it.is_draw());
                    let policy = playing.drawing.policies[seat];
                    let Some(told) = policy.at_a_draw(next == Some(&(step, choice))) else {
                        continue;
                    };
                    keep = told;
                }
                let has_thrown = progress.thrown.is_some_and(|(at, _)| at == step);
                if !progress.ahead.contains(&(step, choice)) || has_thrown {
                    continue;
                }
                let mut turn = Turn::new(
                    &self.plan,
                    &self.pattern,
                    seat,
                    step,
                    choice,
                    playing.drawing.foreseen,
                );
                turn.down.retain(|cell| !discarded.contains(cell));
                let cells = self.cells_changed(&turn);
                if let Choice::Discard { .. } = choice {
                    discarded.extend(&cells);
                }
                self.check_the_cards_kept(&turn, keep)?;
                moves.push(Move { turn, keep, cells });
            }
            rounds.extend(
                (!moves.is_empty())
                    .then_some(Round { step, kind: RoundKind::Choice(choice, moves) }),
            );
        }
        Ok(rounds)
    }

    pub(in crate::odds) fn rounds_of_extra_cards(&self) -> Vec<Round> {
        let mut watched = self.extra_cards.watched().to_vec();
        watched.retain(|&(cell, _)| self.row[cell] == UNKNOWN);
        let streets = watched.chunk_by(|one, next| self.step_of(one.0) == self.step_of(next.0));
        let round = |cells: &[(usize, usize)]| Round {
            step: self.step_of(cells[0].0),
            kind: RoundKind::ExtraCards(cells.to_vec()),
        };
        streets.map(round).collect()
    }

    fn cells_changed(&self, turn: &Turn) -> Vec<usize> {
        let cards = &self.pattern.cards;
        let own = (0..cards.len()).filter(|&cell| cards[cell].owner == Owner::seat(turn.seat));
        match turn.choice {
            Choice::Roll | Choice::Take { .. } => own
                .filter(|&cell| cards[cell].step == turn.step && cards[cell].face == Face::Up)
                .collect(),
            Choice::Expose => {
                let exit = self.plan.outline.exit_step().unwrap_or(u8::MAX);
                let is_room = |&cell: &usize| {
                    cards[cell].face == Face::Exposed && cards[cell].code == NO_CARD
                };
                let is_in_time = |&cell: &usize| (cards[cell].step < exit) == (turn.step <= exit);
                own.filter(is_room).filter(is_in_time).collect()
            }
            Choice::Discard { count } => {
                let dealt = turn.down.iter().rev().filter(|&&cell| cards[cell].face == Face::Down);
                dealt.take(count).copied().collect()
            }
            _ => Vec::new(),
        }
    }

    fn check_the_cards_kept(&self, turn: &Turn, keep: Option<Keep>) -> Result<()> {
        let (Some(Keep { cards, .. }), Choice::Draw { most }) = (keep, turn.choice) else {
            return Ok(());
        };
        let (row, seat) = (&self.row, turn.seat);
        let is_thrown = |&&cell: &&usize| row[cell] != NO_CARD && !cards.has(row[cell]);
        let in_its_range = cards.codes().filter(|code| !row.contains(code)).count();
        let thrown = turn.down.iter().filter(is_thrown).count().saturating_sub(in_its_range);
        if thrown <= most {
            return Ok(());
        }
        let fault = format!(
            "seat {seat} would draw {thrown} cards, but the game allows {most}: keep more, or \
             raise the option max_draw"
        );
        Err(Kind::Deal.error(fault).of_seat(seat))
    }
}
