//! What the crate's tests share.

use wildpoker_eval::Category::*;
use wildpoker_eval::bulk::{Block, evaluate_rows};
use wildpoker_eval::{
    CardSet, Evaluator, InstructionSet, Order, OrderSpec, Purity, Ranking, Result, Rows, Rules,
    Workers, parse,
};

pub fn cards(text: &str) -> CardSet {
    CardSet::of_codes(&parse(text).unwrap())
}

/// The cards of some ranks, given as their letters.
pub fn ranks(letters: &str) -> CardSet {
    cards(
        &letters
            .chars()
            .map(|rank| format!("{rank}c {rank}d {rank}h {rank}s "))
            .collect::<String>(),
    )
}

pub fn on<T>(instructions: InstructionSet, work: impl FnOnce(&mut Workers) -> T) -> T {
    work(&mut Workers::on_this_thread(instructions))
}

pub fn scores(
    instructions: InstructionSet,
    evaluator: &Evaluator,
    codes: &[u8],
    width: usize,
) -> Result<Vec<u32>> {
    let block = Block { hands: Rows::one_after_another(codes, width), ..Block::default() };
    scores_of(instructions, evaluator, block, codes.len() / width)
}

pub fn scores_of(
    instructions: InstructionSet,
    evaluator: &Evaluator,
    block: Block,
    rows: usize,
) -> Result<Vec<u32>> {
    let mut out = vec![0; rows];
    on(instructions, |workers| evaluate_rows(evaluator, &block, &mut out, 0, workers))?;
    Ok(out)
}

/// Every mix of the options that bear on each ranking, without `runs`.
pub fn every_rules() -> Vec<Rules> {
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
        for ranking in [Ranking::Badugi, Ranking::BadugiAceHigh, odd_order()] {
            all.push(Rules { ranking, ..plain });
        }
    }
    all
}

/// Four cards, in which a wild card often does best not to make the largest group.
fn odd_order() -> Ranking {
    let order = vec![Flush, TwoPair, StraightFlush, OnePair, Straight, FourOfAKind, ThreeOfAKind];
    let straights = ["2AKQ", "AKQJ", "5432", "7654", "8642"].map(String::from).into();
    Ranking::Custom(Order::new(OrderSpec { cards: 4, order, straights }).unwrap())
}
