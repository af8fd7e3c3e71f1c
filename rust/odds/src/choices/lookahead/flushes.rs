//! The chances of a flush and of a straight flush, which the tables of ranks leave out.

use wildpoker_eval::card::{ACE, ALL_RANKS, CardSet};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::lazy::Lazy;

const FLUSH: usize = 5;
const RANKS: usize = ALL_RANKS.count_ones() as usize;

/// The chance of a flush, indexed by how many suited or wild cards the board has, and then by how
/// many the seat has.
pub type Chances = [[f32; FLUSH + 1]; FLUSH + 1];

pub struct StraightFlushes {
    /// Indexed by how many cards of a straight flush are held, and then by how many ranks would add
    /// another.
    chances: [[f32; RANKS + 1]; FLUSH + 1],
    /// The mean share of the pot of a hand that makes one.
    value: f32,
}

/// Indexed by the ranks held in one suit. For the straights that use the most of those ranks: how
/// many held ranks go unused, and how many other ranks would help.
static NEAREST_STRAIGHTS: Lazy<Vec<(u8, u8)>> = Lazy::new(|| {
    let straights = || (0..=RANKS - FLUSH).map(|top| 0b11111 << top).chain([ACE | 0b1111 << 9]);
    let nearest = |ranks: u16| {
        let held = |straight: u16| (straight & ranks).count_ones();
        let most = straights().map(held).max().unwrap_or(0);
        let wanted = straights().filter(|&it| held(it) == most).fold(0, |all, it| all | it);
        ((ranks.count_ones() - most) as u8, (wanted & !ranks).count_ones() as u8)
    };
    (0..=ALL_RANKS).map(nearest).collect()
});

impl StraightFlushes {
    /// The value added by the chance of a straight flush. The seat and the board have `ranks` of
    /// one suit, and `length` cards of it if wild cards are included.
    #[inline(always)]
    pub fn gain(&self, [_, flush]: [f32; 2], ranks: u16, length: usize) -> f32 {
        let (left_out, outs) = NEAREST_STRAIGHTS[usize::from(ranks & ALL_RANKS)];
        let held = capped(length.saturating_sub(left_out.into()));
        self.chances[held][usize::from(outs)] * (self.value - flush).max(0.0)
    }
}

/// The cards that a hand has yet to get, and what it needs for a flush.
pub struct ToCome {
    pub own: usize,
    pub board: usize,
    /// Further board cards to come, which are sure to be wild.
    pub wild_on_board: usize,
    /// How many cards are in neither the hand nor the board, and how many in the whole deck count
    /// towards a suit.
    pub unseen: usize,
    pub suit: usize,
    /// How many own cards must play, if the game fixes that.
    pub plays_own: Option<usize>,
}

impl ToCome {
    pub fn chances(&self) -> Chances {
        std::array::from_fn(|board| std::array::from_fn(|own| self.chance(own, board) as f32))
    }

    /// `wild` is the number of wild cards among those unseen.
    pub fn straight_flushes(&self, wild: usize, value: f32) -> StraightFlushes {
        let dealt = (self.own + self.board).min(self.unseen);
        let chance = |held: usize, ranks: usize| -> f64 {
            let missing = FLUSH.saturating_sub(held + self.wild_on_board);
            // Two missing cards must fit the same straight, which rules out some of the ranks.
            let ranks = if missing > 1 { ranks.min(FLUSH + 1 - held) } else { ranks };
            let outs = (ranks + wild).min(self.unseen);
            (missing..=dealt).map(|count| hits(self.unseen, outs, dealt, count)).sum()
        };
        let chances =
            std::array::from_fn(|held| std::array::from_fn(|ranks| chance(held, ranks) as f32));
        StraightFlushes { chances, value }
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

/// The hypergeometric chance that exactly `count` of the cards `dealt` are `outs`.
fn hits(unseen: usize, outs: usize, dealt: usize, count: usize) -> f64 {
    let ways = combinations(outs, count) as f64 * combinations(unseen - outs, dealt - count) as f64;
    ways / combinations(unseen, dealt).max(1) as f64
}

/// For each suit, how many of `cards` are of that suit or `wild`.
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

/// The suit that the seat and the board have the most of, and how many.
#[inline(always)]
pub fn longest(own: [u16; 4], on_board: [u16; 4]) -> (usize, usize) {
    let key = |suit: usize| usize::from(own[suit] + on_board[suit]) << 2 | suit;
    let longest = (0..4).map(key).fold(0, usize::max);
    (longest % 4, longest / 4)
}

/// The best chance in any suit, from the lengths of the seat's suits and of the board's.
#[inline(always)]
pub fn best_chance(chances: &Chances, own: [u16; 4], on_board: [u16; 4]) -> f32 {
    let bits = |suit: usize| chances[capped(on_board[suit])][capped(own[suit])].to_bits();
    f32::from_bits((0..4).map(bits).fold(0, u32::max))
}

/// The mean of the values without and with a flush, weighted by its chance.
#[inline(always)]
pub fn with_flush([plain, flush]: [f32; 2], chance: f32) -> f32 {
    plain + chance * (flush - plain)
}
