//! Counting by classes gives what ranking every hand gives.

#[path = "../../eval/tests/common/mod.rs"]
mod common;

use common::{cards, every_rules, on, ranks, scores};
use std::collections::{BTreeMap, BTreeSet};
use wildpoker_eval::card::CardSet;
use wildpoker_eval::evaluator::Evaluator;
use wildpoker_eval::lanes::InstructionSet;
use wildpoker_eval::rules::{Purity, Ranking, Rules, Runs};
use wildpoker_eval::score::Score;
use wildpoker_odds::odds::count_hands;

fn every_hand(deck: &[u8], size: usize, held: &mut Vec<u8>, codes: &mut Vec<u8>) {
    if held.len() == size {
        return codes.extend_from_slice(held);
    }
    for (index, &card) in deck.iter().enumerate() {
        held.push(card);
        every_hand(&deck[index + 1..], size, held, codes);
        held.pop();
    }
}

fn assert_counts_agree(rules: Rules, wild: CardSet, jokers: CardSet, size: usize) {
    let (instructions, mut codes) = (InstructionSet::chosen().unwrap(), Vec::new());
    let deck: Vec<u8> = (CardSet::STANDARD | jokers).codes().collect();
    every_hand(&deck, size, &mut Vec::new(), &mut codes);
    let evaluator = Evaluator::new(rules, wild).unwrap();
    let mut expected = BTreeMap::new();
    for (score, hand) in
        scores(instructions, &evaluator, &codes, size).unwrap().into_iter().zip(codes.chunks(size))
    {
        let held = (CardSet::of_codes(hand) & (wild | jokers)).len() as u8;
        *expected.entry((Score(score), held)).or_insert(0) += 1;
    }
    let counts =
        on(instructions, |workers| count_hands(&evaluator, size, jokers, false, workers)).unwrap();
    let found: BTreeMap<_, _> =
        counts.iter().map(|it| ((it.score, it.wilds_held), it.hands)).collect();
    assert!(found == expected, "{size} cards under {evaluator:?} with {jokers:?}");
}

#[test]
fn five_cards_under_many_rules() {
    let decks = [
        (ranks("2"), CardSet::EMPTY),
        (cards("Js Jh Kd Ac"), cards("Xx Xx Xh Xb")),
        (ranks("A"), cards("Xx Xs")),
        (ranks("23456") | cards("Kh"), cards("Xx")),
        (CardSet::EMPTY, cards("Xx Xx Xx")),
    ];
    for (rules, (wild, jokers)) in
        every_rules().into_iter().step_by(3).zip(decks.into_iter().cycle())
    {
        assert_counts_agree(rules, wild, jokers, 5);
    }
}

/// Wild cards that differ only in the names of their suits are counted as one holding.
#[test]
fn jokers_of_every_kind() {
    let jokers = cards("Xx Xx Xr Xb Xc Xd Xh Xs");
    let wilds = [ranks("2"), cards("2c 2h Ad"), CardSet::EMPTY];
    for (rules, wild) in every_rules().into_iter().skip(1).step_by(3).zip(wilds.iter().cycle()) {
        assert_counts_agree(rules, *wild, jokers, 5);
    }
}

#[test]
fn chains_and_short_hands() {
    let leaners = Rules { runs: Some(Runs::Leaners), purity: Purity::Fewest, ..Rules::default() };
    assert_counts_agree(leaners, CardSet::EMPTY, CardSet::EMPTY, 5);
    for size in 1..=4 {
        assert_counts_agree(leaners, cards("7c"), cards("Xx Xr"), size);
        assert_counts_agree(Rules::default(), ranks("2"), cards("Xx Xr"), size);
    }
}

/// The 7,462 and 6,175 values of five plain cards are well known.
#[test]
fn plain_five_card_hands_have_the_known_numbers_of_values() {
    for (ranking, values) in Ranking::ALL.into_iter().zip([7462, 6175, 7462, 7462]) {
        let evaluator =
            Evaluator::new(Rules { ranking, ..Rules::default() }, CardSet::EMPTY).unwrap();
        let instructions = InstructionSet::chosen().unwrap();
        let counts =
            on(instructions, |workers| count_hands(&evaluator, 5, CardSet::EMPTY, false, workers));
        let words: BTreeSet<_> =
            counts.unwrap().iter().map(|it| it.score.describe().unwrap()).collect();
        assert_eq!(words.len(), values);
    }
}
