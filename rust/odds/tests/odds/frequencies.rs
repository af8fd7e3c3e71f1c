//! Counting by classes gives what ranking every hand gives.

use crate::effort;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use wildpoker_eval::bulk::{Block, evaluate_rows};
use wildpoker_eval::combinations::hands_of;
use wildpoker_eval::rules::{Purity, Ranking, Rules, Runs};
use wildpoker_eval::{CardSet, Evaluator, InstructionSet, Rows, Workers, parse};
use wildpoker_odds::frequencies::count_hands;

fn cards(text: &str) -> CardSet {
    CardSet::of_codes(&parse(text).unwrap())
}

fn ranks(text: &str) -> CardSet {
    CardSet::of_ranks(cards(text).ranks())
}

fn on_one_thread<T>(work: impl FnOnce(&mut Workers) -> T) -> T {
    let instructions = InstructionSet::chosen().unwrap();
    work(&mut Workers::on_this_thread(instructions))
}

/// Some mixes of the options of each ranking: every third, from `first`.
fn some_rules(first: usize) -> impl Iterator<Item = Rules> {
    let mut all = Vec::new();
    for purity in [Purity::Off, Purity::Fewest, Purity::Natural] {
        let plain = Rules { purity, ..Rules::default() };
        for flags in 0..8 {
            let [bug, double_ace_flush, no_five] = [1, 2, 4].map(|flag| flags & flag != 0);
            all.push(Rules { bug, double_ace_flush, five_of_a_kind: !no_five, ..plain });
        }
        for ranking in Ranking::USUAL.into_iter().filter(|ranking| ranking.is_low()) {
            all.extend([None, Some(8)].map(|qualifier| Rules { ranking, qualifier, ..plain }));
        }
    }
    all.into_iter().skip(first).step_by(3)
}

fn assert_counts_agree(rules: Rules, wild: CardSet, jokers: CardSet, size: usize) {
    let hands: Vec<CardSet> = hands_of(CardSet::STANDARD | jokers, size).collect();
    let codes: Vec<u8> = hands.iter().flat_map(|hand| hand.codes_by_suit()).collect();
    let block = Block { hands: Rows::one_after_another(&codes, size), ..Block::default() };
    let (evaluator, mut scores) = (Evaluator::new(rules, wild).unwrap(), vec![0; hands.len()]);
    on_one_thread(|workers| evaluate_rows(&evaluator, &block, &mut scores, 0, workers)).unwrap();
    let mut expected = FxHashMap::default();
    for (score, hand) in scores.into_iter().zip(hands) {
        *expected.entry((score, (hand & (wild | jokers)).len() as u8)).or_insert(0) += 1;
    }
    let counts = on_one_thread(|workers| count_hands(&evaluator, size, jokers, false, workers));
    let found: FxHashMap<_, _> =
        counts.unwrap().iter().map(|it| ((it.score.0, it.wilds_held), it.hands)).collect();
    assert!(found == expected, "{size} cards under {evaluator:?} with {jokers:?}");
}

#[test]
fn five_cards_under_many_rules() {
    let decks = [
        (ranks("2c"), CardSet::EMPTY),
        (cards("Js Jh Kd Ac"), cards("Xx Xx Xh Xb")),
        (ranks("Ac"), cards("Xx Xs")),
        (ranks("2c 3c 4c 5c 6c") | cards("Kh"), cards("Xx")),
        (CardSet::EMPTY, cards("Xx Xx Xx")),
    ];
    let cases = some_rules(0).zip(decks.into_iter().cycle());
    for (rules, (wild, jokers)) in cases.skip(effort(1, 0)).step_by(effort(10, 1)) {
        assert_counts_agree(rules, wild, jokers, 5);
    }
}

/// Wild cards that differ only in the names of their suits are counted as one holding.
#[test]
fn jokers_of_every_kind() {
    let jokers = cards("Xx Xx Xr Xb Xc Xd Xh Xs");
    let wilds = [ranks("2c"), cards("2c 2h Ad"), CardSet::EMPTY];
    for (rules, wild) in some_rules(1).zip(wilds.iter().cycle()) {
        assert_counts_agree(rules, *wild, jokers, effort(3, 5));
    }
}

#[test]
fn chains_and_short_hands() {
    let leaners = Rules { runs: Some(Runs::Leaners), purity: Purity::Fewest, ..Rules::default() };
    assert_counts_agree(leaners, CardSet::EMPTY, CardSet::EMPTY, effort(4, 5));
    for size in 1..=effort(3, 4) {
        assert_counts_agree(leaners, cards("7c"), cards("Xx Xr"), size);
        assert_counts_agree(Rules::default(), ranks("2c"), cards("Xx Xr"), size);
    }
}

/// The 7,462 and 6,175 values of five plain cards are well known.
#[test]
fn plain_five_card_hands_have_the_known_numbers_of_values() {
    for (ranking, values) in Ranking::USUAL.into_iter().zip([7462, 6175, 7462, 7462]) {
        let evaluator =
            Evaluator::new(Rules { ranking, ..Rules::default() }, CardSet::EMPTY).unwrap();
        let counts =
            on_one_thread(|workers| count_hands(&evaluator, 5, CardSet::EMPTY, false, workers));
        let words: BTreeSet<_> =
            counts.unwrap().iter().map(|it| it.score.describe().unwrap()).collect();
        assert_eq!(words.len(), values);
    }
}
