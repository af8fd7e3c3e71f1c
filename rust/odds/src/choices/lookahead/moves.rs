//! What can happen to the piles of one seat's cards.

use std::ops::RangeInclusive;
use wildpoker_game::plan::swaps::Role;
use wildpoker_game::{Choice, Face, Plan};

pub const DOWN: usize = 0;
pub const UP: usize = 1;
/// The first pile of board cards.
pub const BOARD: usize = 2;

/// The size of each pile. In the index of a state, the first pile's multiset changes fastest.
pub type Sizes = Vec<usize>;

#[derive(Clone)]
pub enum Move {
    /// A pile gets the best of `best_of` random cards.
    Deal { pile: usize, best_of: usize },
    /// The seat throws some down cards, which may be replaced.
    Throw { count: RangeInclusive<usize>, refill: Refill },
    /// The seat turns a down card up.
    Roll,
}

/// Where the cards come from that replace those thrown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refill {
    None,
    Drawn,
    Passed,
}

impl Move {
    pub fn is_refilled(&self) -> bool {
        matches!(self, Self::Throw { refill, .. } if *refill != Refill::None)
    }

    pub fn is_a_choice(&self) -> bool {
        !matches!(self, Self::Deal { best_of: 1, .. })
    }

    pub fn after(&self, sizes: &Sizes) -> Sizes {
        let mut after = sizes.clone();
        match self {
            Self::Deal { pile, .. } => after[*pile] += 1,
            Self::Throw { refill: Refill::Drawn | Refill::Passed, .. } => {}
            Self::Throw { count, .. } => after[DOWN] -= count.start(),
            Self::Roll => (after[DOWN], after[UP]) = (after[DOWN] - 1, after[UP] + 1),
        }
        after
    }

    /// Each choice of down cards as a mask, with bit 0 for the lowest symbol. Smaller sets come
    /// first.
    pub fn masks(&self, down: usize) -> Vec<u8> {
        let count = match self {
            Self::Deal { .. } => return Vec::new(),
            Self::Throw { count, .. } => count.clone(),
            Self::Roll => 1..=1,
        };
        let every = (0..1usize << down).map(|mask| mask as u8);
        let mut masks: Vec<u8> =
            every.filter(|it| count.contains(&(it.count_ones() as _))).collect();
        masks.sort_by_key(|mask| mask.count_ones());
        masks
    }
}

/// The indexes of the set bits of a mask, from the lowest.
#[inline(always)]
pub fn places(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(place)
    })
}

/// The board places that can matter, grouped into piles of interchangeable cards.
pub fn piles_of_the_board(plan: &Plan) -> Vec<Vec<usize>> {
    let mut piles: Vec<(Role, Vec<usize>)> = Vec::new();
    for place in 0..plan.outline.board.len() {
        let role = plan.role_on_the_board(place, place);
        match piles.iter_mut().find(|(other, _)| *other == role) {
            Some((_, places)) => places.push(place),
            None if matches!(&role, Role::Board(lists) if !lists.contains(&true)) => {}
            None => piles.push((role, vec![place])),
        }
    }
    piles.into_iter().map(|(_, places)| places).collect()
}

/// What happens to one seat's piles, with the step of each move.
pub fn moves(plan: &Plan, board: &[Vec<usize>]) -> Vec<(u8, Move)> {
    let (outline, deal) = (&plan.outline, |pile| Move::Deal { pile, best_of: 1 });
    let mut moves = Vec::new();
    for (pile, places) in board.iter().enumerate() {
        moves.extend(places.iter().map(|&place| (outline.board[place], deal(BOARD + pile))));
    }
    for card in outline.dealt.iter().filter(|card| !card.is_chosen) {
        moves.push((card.step, deal(if card.face == Face::Up { UP } else { DOWN })));
    }
    for &(step, choice) in &outline.choices {
        let throw = |count, refill| (step, Move::Throw { count, refill });
        match choice {
            Choice::Draw { most } => moves.push(throw(0..=most, Refill::Drawn)),
            Choice::Pass { count } => moves.push(throw(count..=count, Refill::Passed)),
            Choice::Discard { count } => moves.push(throw(count..=count, Refill::None)),
            Choice::Roll => moves.extend([(step, deal(DOWN)), (step, Move::Roll)]),
            Choice::Take { offered } => {
                moves.push((step, Move::Deal { pile: UP, best_of: offered }))
            }
            Choice::Forfeit | Choice::Exchange | Choice::Expose | Choice::ThrowBanned => {}
        }
    }
    moves.sort_by_key(|&(step, _)| step);
    moves
}

/// The moves for just two of the down cards, either of which may be thrown and replaced.
pub fn moves_of_a_pair(moves: &[Move]) -> Vec<Move> {
    let mut down = 0;
    let for_a_pair = |step: &Move| match step {
        Move::Deal { pile: DOWN, .. } => {
            down += 1;
            (down <= 2).then(|| step.clone())
        }
        Move::Throw { .. } => Some(Move::Throw { count: 0..=2, refill: Refill::Drawn }),
        Move::Deal { .. } | Move::Roll => Some(step.clone()),
    };
    moves.iter().filter_map(for_a_pair).collect()
}

/// Roughly how many new own cards a move gives, for estimating the chance of a flush.
pub fn own_cards_of(step: &Move) -> usize {
    match step {
        Move::Deal { pile: DOWN | UP, .. } => 1,
        Move::Throw { count, .. } if step.is_refilled() => (*count.start()).max(1),
        Move::Deal { .. } | Move::Throw { .. } | Move::Roll => 0,
    }
}
