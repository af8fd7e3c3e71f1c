//! Which card to roll, or to take from the table.

use super::Lookahead;
use super::flushes::{best_chance, lengths, with_flush};
use super::induction::{DOWN, UP};
use super::share::Share;
use crate::card::CardSet;
use crate::choice::{Turn, cards_in};

/// The part of its value that a hand loses for each card that it is drawing to and others show.
const LOST_TO_A_DEAD_CARD: f32 = 0.025;
/// What the other seats lose together for each part of the pot that one of them gains.
const LOST_TO_A_GAIN: f32 = 0.75;

impl Lookahead {
    /// The best of some `cards` to have up, which are the `down` ones or those on the table.
    pub(super) fn turn_up(
        &self,
        turn: &Turn,
        down: CardSet,
        cards: CardSet,
        row: &[u8],
    ) -> Option<CardSet> {
        let (up, rolls) = (cards_in(&turn.up, row), cards == down);
        let next_up = turn.next_up.as_ref().map(|cells| cards_in(cells, row));
        let may_improve = self.shares[0].tables(turn)?.gets_more;
        let dead = if may_improve { cards_in(&turn.face_up, row) - up } else { CardSet::EMPTY };
        let mut best = (f32::MIN, CardSet::EMPTY);
        for card in cards.singles() {
            let wanted = if rolls { down - card } else { down | up | card };
            let lost =
                LOST_TO_A_DEAD_CARD * (dead & CardSet::of_ranks(wanted.ranks())).len() as f32;
            let mut value = 0.0;
            for share in &self.shares {
                value += (1.0 - lost) * self.value(share, turn, down - card, up | card, row)?;
                if let Some(next_up) = next_up {
                    let gain = |left| self.value_showing(share, turn, next_up | left, row);
                    let gain = (cards - card).singles().filter_map(gain).fold(0.0, f32::max);
                    value -= LOST_TO_A_GAIN * gain / self.opponents as f32;
                }
            }
            best = std::hint::select_unpredictable(value > best.0, (value, card), best);
        }
        Some(best.1)
    }

    #[inline(always)]
    fn value(
        &self,
        share: &Share,
        turn: &Turn,
        down: CardSet,
        up: CardSet,
        row: &[u8],
    ) -> Option<f32> {
        let (alphabet, tables) = (&self.alphabet, share.tables(turn)?);
        // Only a roll has masks, and one of its down cards has left.
        let downs = tables.sizes[DOWN] - usize::from(!tables.masks.is_empty());
        let ((board, on_board), ups) = (tables.board(alphabet, turn, row)?, tables.sizes[UP] + 1);
        let rest = alphabet.number_of(up, ups)? + tables.multisets[ups] * board;
        let value =
            tables.values[0][alphabet.number_of(down, downs)? + tables.multisets[downs] * rest];
        let hole_rank = if self.has_wild_hole_card && downs == 1 { down.ranks() } else { 0 };
        let wild = self.wild | CardSet::of_ranks(hole_rank);
        let chance =
            best_chance(&tables.flushes[0], lengths(down | up, wild), lengths(on_board, wild));
        Some(share.weight * with_flush(value, chance))
    }

    /// What another seat's cards are worth with some `up`, whatever it has down.
    #[inline(always)]
    fn value_showing(&self, share: &Share, turn: &Turn, up: CardSet, row: &[u8]) -> Option<f32> {
        let (alphabet, tables) = (&self.alphabet, share.tables(turn)?);
        let ((board, on_board), ups) = (tables.board(alphabet, turn, row)?, tables.sizes[UP] + 1);
        let value =
            *tables.showing.get(alphabet.number_of(up, ups)? + tables.multisets[ups] * board)?;
        let own = lengths(up, self.wild).map(|length| length + u8::from(self.has_wild_hole_card));
        let chance = best_chance(&tables.flushes[0], own, lengths(on_board, self.wild));
        Some(share.weight * with_flush(value, chance))
    }
}
