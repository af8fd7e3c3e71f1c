//! Which card to roll, or to take from the table.

use super::flushes::{best_chance, lengths, longest, with_flush};
use super::moves::{DOWN, UP};
use super::solve::Lookahead;
use crate::choices::turn::{Turn, cards_in};
use wildpoker_eval::card::{CardSet, MAX_CARDS};

/// The fraction of its value that a hand loses for each out that other seats show.
const LOST_TO_A_DEAD_CARD: f32 = 0.015;
/// What the other seats lose together when one of them gains, per unit of gain and of variance in a
/// hand's result. A hand that is sure to win or lose has nothing at risk.
const LOST_TO_A_GAIN: f32 = 3.5;

impl Lookahead {
    /// The best of `cards` to have face up. They are either the `down` cards or those on the table.
    /// `None` if the seat has other cards than the flow deals.
    pub(crate) fn turn_up(
        &self,
        turn: &Turn,
        down: CardSet,
        cards: CardSet,
        row: &[u8],
    ) -> Option<CardSet> {
        let (alphabet, wild, rolls) = (&self.alphabet, self.alphabet.wild, cards == down);
        let mut values = [0.0; MAX_CARDS];
        for group in &self.groups {
            let tables = group.tables(turn)?;
            let (board, board_cards) = tables.board(alphabet, turn, row)?;
            let board = tables.multisets[tables.sizes[UP] + 1] * board;
            // A seat's up cards, and the states that one more of each symbol would make of them.
            let showing = |cells: &[usize]| {
                let up = cards_in(cells, row);
                Some((up, tables.up_with_one_more.get(alphabet.number_of(up, tables.sizes[UP])?)?))
            };
            let ((up, with_one_more), on_board) = (showing(&turn.up)?, lengths(board_cards, wild));
            let dead =
                if tables.gets_more { cards_in(&turn.face_up, row) - up } else { CardSet::EMPTY };
            // The next seat's value with each card, and the two highest of those values.
            let (mut gains, mut most) = ([0.0; MAX_CARDS], [0.0f32; 2]);
            if let Some((next_up, next_states)) = turn.next_up.as_deref().and_then(showing) {
                for (gain, card) in gains.iter_mut().zip(cards.singles()) {
                    let state = board + next_states[alphabet.symbol_of(card)] as usize;
                    let (value, hole) = (tables.showing[state], u16::from(self.has_wild_hole_card));
                    let own = lengths(next_up | card, wild).map(|length| length + hole);
                    *gain = with_flush(value, best_chance(&tables.flushes[0], own, on_board));
                    most = [most[0].max(*gain), most[1].max(most[0].min(*gain))];
                }
            }
            let downs = tables.sizes[DOWN] - usize::from(rolls);
            for ((sum, gain), card) in values.iter_mut().zip(gains).zip(cards.singles()) {
                let (down, all) = (down - card, down | up | card);
                let rest = board + with_one_more[alphabet.symbol_of(card)] as usize;
                let state = alphabet.number_of(down, downs)? + tables.multisets[downs] * rest;
                let value = tables.values[0][state];
                let hole_rank =
                    if self.has_wild_hole_card && downs == 1 { down.ranks() } else { 0 };
                let wild = wild | CardSet::of_ranks(hole_rank);
                let own = lengths(all, wild);
                let of_a_straight_flush = tables.straight_flushes.first().map_or(0.0, |it| {
                    let (suit, length) = longest(own, on_board);
                    it.gain(value, ((all | board_cards) - wild).suit(suit), length)
                });
                let value = with_flush(value, best_chance(&tables.flushes[0], own, on_board))
                    + of_a_straight_flush;
                let wanted = CardSet::of_ranks(if rolls { down } else { all }.ranks());
                let lost = LOST_TO_A_DEAD_CARD * (dead & wanted).len() as f32;
                let left_to_gain = if gain == most[0] { 0.0 } else { most[0] - most[1] };
                let at_risk = self.per_opponent * LOST_TO_A_GAIN * value * (1.0 - value);
                *sum += group.weight * ((1.0 - lost) * value - at_risk * left_to_gain);
            }
        }
        let mut best = (f32::MIN, CardSet::EMPTY);
        for (value, card) in values.into_iter().zip(cards.singles()) {
            best = std::hint::select_unpredictable(value > best.0, (value, card), best);
        }
        Some(best.1)
    }
}
