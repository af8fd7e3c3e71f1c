//! High hands made of groups, by shape: the size of the largest group, and whether a pair is
//! beside it. Both the tables and the kernel look them up, so that neither has to branch.

use crate::category::Category::*;
use crate::category::high_strength;

/// Added to the size of the largest group where there is a pair beside it.
pub const WITH_PAIR: u16 = 8;
pub const STRENGTHS: [u8; 16] = TABLES[0];
/// How many single ranks fill the hand.
pub const SINGLES: [u8; 16] = TABLES[1];

const TABLES: [[u8; 16]; 2] = {
    let kinds = [HighCard, OnePair, TwoPair, ThreeOfAKind, FullHouse, FourOfAKind, FiveOfAKind];
    let (mut tables, mut index) = ([[0; 16]; 2], 0);
    while index < kinds.len() {
        let [size, pair] = kinds[index].groups();
        let shape = if size == 0 { 1 } else { size + WITH_PAIR as usize * pair / 2 };
        tables[0][shape] = high_strength(kinds[index]) as u8;
        tables[1][shape] = kinds[index].singles() as u8;
        index += 1;
    }
    tables
};
