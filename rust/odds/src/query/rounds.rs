//! The rounds of a query: what has yet to happen to its cards, other than being dealt.

use super::options::{FixedHold, PlayOptions};
use super::pattern::step_of;
use super::pending::PendingChoices;
use crate::choices::{Turn, cells_held, cells_where};
use wildpoker_eval::{Kind, NO_CARD, Result, UNKNOWN};
use wildpoker_game::dealing::ExtraCards;
use wildpoker_game::{Choice, Deal, Dealt, Face, Owner, Plan};

/// A round is played once every card up to its `step` has been dealt.
#[derive(Clone)]
pub struct Round {
    pub step: u8,
    /// Each seat that has the choice makes it, in turn.
    pub choice: Option<Choice>,
    pub moves: Vec<SeatMove>,
    /// With no choice: the cells just dealt up that may earn an extra card, with their seats.
    pub watched: Vec<(usize, usize)>,
}

/// One seat's action in a round.
#[derive(Clone)]
pub struct SeatMove {
    pub turn: Turn,
    /// The cards that it keeps at a draw, if they were given.
    pub keep: Option<FixedHold>,
    /// The cells that the choice fills or empties: that of the card rolled or taken, those that an
    /// exposed card may go to, or those that a discard leaves.
    pub cells: Vec<usize>,
}

impl Round {
    #[inline(always)]
    pub fn is_draw(&self) -> bool {
        self.choice.is_some_and(Choice::is_draw)
    }
}

pub fn rounds_of_choices(
    plan: &Plan,
    pattern: &Deal,
    row: &[u8],
    options: &PlayOptions,
    seats: &[PendingChoices],
) -> Result<Vec<Round>> {
    let (mut rounds, mut discarded) = (Vec::new(), Vec::new());
    for (step, choice) in plan.outline.free_choices() {
        let mut moves = Vec::new();
        for (seat, pending) in seats.iter().enumerate() {
            let mut keep = None;
            if let Choice::Draw { most } = choice {
                let next = pending.ahead.iter().find(|(_, it)| it.is_draw());
                let (policy, is_first) =
                    (options.drawing.policies[seat], next == Some(&(step, choice)));
                if policy.stands_pat(is_first) {
                    continue;
                }
                keep = policy.fixed_hold(is_first, most);
            }
            let has_thrown = pending.thrown.is_some_and(|(at, _)| at == step);
            if !pending.ahead.contains(&(step, choice)) || has_thrown {
                continue;
            }
            let mut turn = Turn::new(plan, pattern, seat, step, choice, options.drawing.foreseen);
            turn.down.retain(|cell| !discarded.contains(cell));
            let cells = cells_changed(plan, pattern, &turn);
            if let Choice::Discard { .. } = choice {
                discarded.extend(&cells);
            }
            check_the_cards_kept(row, &turn, keep)?;
            moves.push(SeatMove { turn, keep, cells });
        }
        if !moves.is_empty() {
            rounds.push(Round { step, choice: Some(choice), moves, watched: Vec::new() });
        }
    }
    Ok(rounds)
}

pub fn rounds_of_extra_cards(extra_cards: &ExtraCards, pattern: &Deal, row: &[u8]) -> Vec<Round> {
    let mut watched = extra_cards.watched().to_vec();
    watched.retain(|&(cell, _)| row[cell] == UNKNOWN);
    let streets = watched.chunk_by(|one, next| step_of(pattern, one.0) == step_of(pattern, next.0));
    let round = |cells: &[(usize, usize)]| Round {
        step: step_of(pattern, cells[0].0),
        choice: None,
        moves: Vec::new(),
        watched: cells.to_vec(),
    };
    streets.map(round).collect()
}

fn cells_changed(plan: &Plan, pattern: &Deal, turn: &Turn) -> Vec<usize> {
    let (cards, owner) = (&pattern.cards, Owner::seat(turn.seat));
    match turn.choice {
        Choice::Roll | Choice::Take { .. } => {
            cells_where(pattern, |it| (it.owner, it.step, it.face) == (owner, turn.step, Face::Up))
        }
        Choice::Expose => {
            let exit = plan.outline.exit_step().unwrap_or(u8::MAX);
            let is_room = |it: &Dealt| it.face == Face::Exposed && it.code == NO_CARD;
            cells_held(pattern, owner, |it| is_room(it) && (it.step < exit) == (turn.step <= exit))
        }
        Choice::Discard { count } => {
            let dealt = turn.down.iter().rev().filter(|&&cell| cards[cell].face == Face::Down);
            dealt.take(count).copied().collect()
        }
        _ => Vec::new(),
    }
}

fn check_the_cards_kept(row: &[u8], turn: &Turn, keep: Option<FixedHold>) -> Result<()> {
    let Some(FixedHold { cards, most, .. }) = keep else { return Ok(()) };
    let seat = turn.seat;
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
