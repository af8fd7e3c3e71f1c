//! The scores of an `Order`. They have the odd strengths of high, which the usual hands leave free.
//!
//! | bits | holds |
//! |---|---|
//! | 5 | the strength: twice the category's place in the order, less one |
//! | 8 | the category and the height of the larger group; or the kind of straight and its number |
//! | 13 | the single ranks, or all those of a straight; or the heights of a second group and a kicker |
//! | 3 | purity |

use crate::category::Category::{self, *};
use crate::order::MAX_STRAIGHTS;

/// Takes the place of a category's number and a height, and the straight flushes follow.
const FIRST_STRAIGHT: u16 = (FiveOfAKind as u16 + 1) << 4;
const _: () = assert!(FIRST_STRAIGHT as usize + 2 * MAX_STRAIGHTS == 256);

/// The upper half of a score that is no straight, without its group.
#[inline(always)]
pub const fn head(place: u8, category: Category) -> u16 {
    (2 * place as u16 - 1) << 8 | (category as u16) << 4
}

/// The upper half of the score of a straight, whose `number` is from 1 for the worst possible.
#[inline(always)]
pub const fn straight_head(place: u8, is_suited: bool, number: u16) -> u16 {
    head(place, HighCard) | (FIRST_STRAIGHT + is_suited as u16 * MAX_STRAIGHTS as u16 + number - 1)
}

/// The category, the groups and the singles, as a usual high score has them.
pub fn fields(head: u16, singles: u16) -> Option<(Category, [u8; 2], u16)> {
    let (place, byte) = (head / 512 + 1, head % 256);
    if place > FiveOfAKind as u16 + 1 || (place == 1) != (byte >> 4 == HighCard as u16) {
        return None;
    }
    if let Some(number) = byte.checked_sub(FIRST_STRAIGHT) {
        let is_suited = usize::from(number) >= MAX_STRAIGHTS;
        return Some((if is_suited { StraightFlush } else { Straight }, [0, 0], singles));
    }
    let (category, first) = (Category::ALL[usize::from(byte >> 4)], byte as u8 % 16);
    match (category.groups(), u8::try_from(singles >> 4).ok(), singles % 16) {
        _ if category.is_straight() => None,
        ([_, 0], ..) => Some((category, [first, 0], singles)),
        (_, second, 0) => Some((category, [first, second?], 0)),
        (_, second, kicker @ 2..=14) => Some((category, [first, second?], 1 << (kicker - 2))),
        _ => None,
    }
}
