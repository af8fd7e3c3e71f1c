//! Which cards make a Badugi hand, and what each becomes.

use crate::card::{NO_CARD, RED_JOKER};
use crate::kernel::badugi::SUIT_ORDERS;
use crate::score::{Value, rank_at};

/// The cards played and what they play as, with the fewest changed. `cards` and `wild` have bit
/// `code` set for each. It leaves a joker that cannot take every suit to the search.
pub fn roles(cards: u64, wild: u64, value: &Value) -> Option<[[u8; 5]; 2]> {
    let heights = value.heights();
    let lacking = |cards: u64, hand: u64| (hand & !cards).count_ones();
    let codes = |suits: [usize; 4]| {
        heights.iter().zip(suits).map(|(&height, suit)| 4 * rank_at(height) + suit as u8)
    };
    let hands = SUIT_ORDERS.iter().map(|&suits| (suits, codes(suits).map(|it| 1 << it).sum()));
    let possible = hands.filter(|&(_, hand)| lacking(cards & !wild, hand) <= wild.count_ones());
    let (suits, hand) = possible.min_by_key(|&(_, hand)| lacking(cards, hand))?;
    let ([mut played, mut plays_as], mut spare) = ([[NO_CARD; 5]; 2], wild & !hand);
    for (place, code) in codes(suits).enumerate() {
        (played[place], plays_as[place]) = (code, code);
        if cards >> code & 1 == 0 {
            played[place] = spare.trailing_zeros() as u8;
            spare &= spare - 1;
        }
    }
    (wild >> RED_JOKER == 0).then_some([played, plays_as])
}
