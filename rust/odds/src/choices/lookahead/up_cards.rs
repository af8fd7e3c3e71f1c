//! Which card to roll, or to take from the table.

use super::contest_group::ContestGroup;
use super::flushes::{best_chance, lengths, longest, with_flush};
use super::moves::{DOWN, UP};
use super::solve::Lookahead;
use super::tables::StepTables;
use crate::choices::turn::{Turn, cards_in};
use wildpoker_eval::card::{CardSet, MAX_CARDS};

/// The fraction of its value that a hand loses for each out that other seats show.
const LOST_TO_A_DEAD_CARD: f32 = 0.015;
/// What the other seats lose together when one of them gains, per unit of gain and of variance in a
/// hand's result. A hand that is sure to win or lose has nothing at risk.
const LOST_TO_A_GAIN: f32 = 3.5;

/// A seat's up cards, with the states that one more of each symbol would make of them.
struct Showing<'a> {
    cards: CardSet,
    with_one_more: &'a [u32],
}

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
        let mut values = [0.0; MAX_CARDS];
        for group in &self.groups {
            self.add_values(group, turn, down, cards, row, &mut values)?;
        }
        let mut best = (f32::MIN, CardSet::EMPTY);
        for (value, card) in values.into_iter().zip(cards.singles()) {
            best = std::hint::select_unpredictable(value > best.0, (value, card), best);
        }
        Some(best.1)
    }

    #[inline(always)]
    fn add_values(
        &self,
        group: &ContestGroup,
        turn: &Turn,
        down: CardSet,
        cards: CardSet,
        row: &[u8],
        values: &mut [f32; MAX_CARDS],
    ) -> Option<()> {
        let (alphabet, tables, rolls) = (&self.alphabet, group.tables(turn)?, cards == down);
        let (board, board_cards) = tables.board(alphabet, turn, row)?;
        let board = tables.multisets[tables.sizes[UP] + 1] * board;
        let (up, on_board) =
            (self.showing(tables, &turn.up, row)?, lengths(board_cards, self.wild));
        let next = turn.next_up.as_ref().and_then(|cells| self.showing(tables, cells, row));
        let dead =
            if tables.gets_more { cards_in(&turn.face_up, row) - up.cards } else { CardSet::EMPTY };
        // The next seat's value with each card, and the two highest of those values.
        let (mut gains, mut most) = ([0.0; MAX_CARDS], [0.0f32; 2]);
        if let Some(next) = next {
            for (gain, card) in gains.iter_mut().zip(cards.singles()) {
                let value =
                    tables.showing[board + next.with_one_more[alphabet.symbol_of(card)] as usize];
                let own = lengths(next.cards | card, self.wild)
                    .map(|it| it + u16::from(self.has_wild_hole_card));
                *gain = with_flush(value, best_chance(&tables.flushes[0], own, on_board));
                most = [most[0].max(*gain), most[1].max(most[0].min(*gain))];
            }
        }
        let downs = tables.sizes[DOWN] - usize::from(rolls);
        for ((sum, gain), card) in values.iter_mut().zip(gains).zip(cards.singles()) {
            let (down, all) = (down - card, down | up.cards | card);
            let rest = board + up.with_one_more[alphabet.symbol_of(card)] as usize;
            let value =
                tables.values[0][alphabet.number_of(down, downs)? + tables.multisets[downs] * rest];
            let hole_rank = if self.has_wild_hole_card && downs == 1 { down.ranks() } else { 0 };
            let wild = self.wild | CardSet::of_ranks(hole_rank);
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
        Some(())
    }

    #[inline(always)]
    fn showing<'a>(
        &self,
        tables: &'a StepTables,
        cells: &[usize],
        row: &[u8],
    ) -> Option<Showing<'a>> {
        let cards = cards_in(cells, row);
        let number = self.alphabet.number_of(cards, tables.sizes[UP])?;
        Some(Showing { cards, with_one_more: tables.up_with_one_more.get(number)? })
    }
}
