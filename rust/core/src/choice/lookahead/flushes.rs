//! The chance of a flush, which the tables of ranks leave out.

use crate::card::CardSet;
use crate::combinations::combinations;

const FLUSH: usize = 5;

/// By how many cards of the suit, or wild ones, are on the board and then among the seat's own.
pub type Chances = [[f32; FLUSH + 1]; FLUSH + 1];

/// What a hand is still to get, and what it must be made of.
pub struct ToCome {
    pub own: usize,
    pub board: usize,
    /// The board cards besides those, which are sure to be wild.
    pub wild_on_board: usize,
    /// How many cards are not in the hand or on the board, and how many of a whole deck would do.
    pub unseen: usize,
    pub suit: usize,
    /// Exactly so many own cards play, if not any.
    pub plays_own: Option<usize>,
}

impl ToCome {
    pub fn chances(&self) -> Chances {
        std::array::from_fn(|board| std::array::from_fn(|own| self.chance(own, board) as f32))
    }

    fn chance(&self, own: usize, board: usize) -> f64 {
        let outs = self.suit.saturating_sub(own + board).min(self.unseen);
        let mut chance = 0.0;
        for more_own in 0..=self.own.min(outs) {
            let first = hits(self.unseen, outs, self.own, more_own);
            for more_board in 0..=self.board {
                let (own, board) = (own + more_own, board + more_board + self.wild_on_board);
                let is_flush = match self.plays_own {
                    Some(plays) => own >= plays && board + plays >= FLUSH,
                    None => own > 0 && own + board >= FLUSH,
                };
                if is_flush && first > 0.0 {
                    let unseen = self.unseen - self.own;
                    chance += first * hits(unseen, outs - more_own, self.board, more_board);
                }
            }
        }
        chance
    }
}

/// The chance that just `count` of the cards `dealt` from those `unseen` are `outs`.
fn hits(unseen: usize, outs: usize, dealt: usize, count: usize) -> f64 {
    let ways = combinations(outs, count) as f64 * combinations(unseen - outs, dealt - count) as f64;
    ways / combinations(unseen, dealt).max(1) as f64
}

/// For each suit, how many of some cards are of it or `wild`.
#[inline(always)]
pub fn lengths(cards: CardSet, wild: CardSet) -> [u16; 4] {
    const EACH_SUIT: u64 = 0x0001_0001_0001_0001;
    // The bits of all four suits are counted at once.
    let count = |cards: CardSet| {
        let twos = cards.0 - (cards.0 >> 1 & (0x5555 * EACH_SUIT));
        let fours = (twos & (0x3333 * EACH_SUIT)) + (twos >> 2 & (0x3333 * EACH_SUIT));
        let eights = (fours + (fours >> 4)) & (0x0f0f * EACH_SUIT);
        (eights + (eights >> 8)) & (0x00ff * EACH_SUIT)
    };
    let wilds = if wild.is_empty() { 0 } else { count(cards & wild).wrapping_mul(EACH_SUIT) >> 48 };
    CardSet(count(cards - wild) + wilds * EACH_SUIT).suits()
}

#[inline(always)]
pub fn capped(length: impl Into<usize>) -> usize {
    length.into().min(FLUSH)
}

/// The best chance in any suit, from the lengths of the seat's suits and of the board's.
#[inline(always)]
pub fn best_chance(chances: &Chances, own: [u16; 4], on_board: [u16; 4]) -> f32 {
    let bits = |suit: usize| chances[capped(on_board[suit])][capped(own[suit])].to_bits();
    f32::from_bits((0..4).map(bits).fold(0, u32::max))
}

/// A value without a flush and one with it, by the chance of one.
#[inline(always)]
pub fn with_flush([plain, flush]: [f32; 2], chance: f32) -> f32 {
    plain + chance * (flush - plain)
}
