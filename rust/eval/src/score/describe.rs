//! A score in words.

use super::layout::{PURITY_BITS, SOME_WILDS, Score, Value, rank_at};
use crate::card::RANK_LETTERS;
use crate::category::Category::*;
use crate::error::Result;

const NAMES: [&str; 13] = [
    "deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];

/// Ranks count from 0 for the deuce.
pub fn rank_name(rank: u8) -> &'static str {
    NAMES[usize::from(rank)]
}

pub fn rank_plural(rank: u8) -> String {
    format!("{}{}", rank_name(rank), if rank == rank_at(6) { "es" } else { "s" })
}

fn name(height: u8) -> &'static str {
    rank_name(rank_at(height))
}

fn plural(height: u8) -> String {
    rank_plural(rank_at(height))
}

fn letter(height: u8) -> char {
    char::from(RANK_LETTERS[usize::from(rank_at(height))])
}

fn dashed(heights: &[u8]) -> String {
    heights.iter().map(|&height| letter(height).to_string()).collect::<Vec<_>>().join("-")
}

impl Value {
    /// The ranks in the order in which they are compared, such as `KKK66`.
    pub fn ranks(&self) -> String {
        self.heights().iter().copied().map(letter).collect()
    }

    fn words(&self) -> String {
        let heights = self.heights();
        let (top, all) = (heights[0], dashed(heights));
        let is_a_run = heights.windows(2).all(|pair| pair[0] == pair[1] + 1);
        let detail = match self.category {
            HighCard if self.ranking.is_low() => return format!("Low, {all}"),
            RoyalFlush | NaturalSevens => String::new(),
            TwoPair => format!(", {} and {}", plural(top), plural(heights[2])),
            FullHouse => format!(", {} over {}", plural(top), plural(heights[3])),
            OnePair | ThreeOfAKind | FourOfAKind | FiveOfAKind => format!(", {}", plural(top)),
            Straight | StraightFlush if is_a_run => format!(", {} high", name(top)),
            _ => format!(", {all}"),
        };
        let (first, rest) = self.category.name().split_at(1);
        let half = if self.ranking.is_lowball() { ", for low" } else { "" };
        format!("{}{rest}{detail}{}{half}", first.to_uppercase(), self.kickers())
    }

    fn kickers(&self) -> String {
        let grouped: usize = self.category.groups().iter().sum();
        match &self.heights()[grouped..] {
            kickers if grouped == 0 || kickers.is_empty() => String::new(),
            [kicker @ (1 | 8 | 14)] => format!(", with an {}", name(*kicker)),
            [kicker] => format!(", with a {}", name(*kicker)),
            kickers => format!(", with {}", dashed(kickers)),
        }
    }
}

impl Score {
    /// The hand in words, such as `Two pair, kings and sixes, with an ace`.
    pub fn describe(self) -> Result<String> {
        let Some(value) = self.checked_value()? else { return Ok("No hand".to_owned()) };
        let purity = match self.wilds_used() {
            Some(0) => " (no wild cards)".to_owned(),
            Some(1) => " (1 wild card)".to_owned(),
            Some(used) => format!(" ({used} wild cards)"),
            None if self.halves().1 & PURITY_BITS == SOME_WILDS => " (not natural)".to_owned(),
            None => String::new(),
        };
        Ok(value.words() + &purity)
    }
}
