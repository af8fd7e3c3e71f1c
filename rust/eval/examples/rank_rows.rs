//! Ranks the first so many of a fixed set of hands, so that an emulator can count instructions:
//! `rank_rows deuces|purity|ace-to-five|omaha ROWS`. Deuces are always wild.

use wildpoker_eval::bulk::{Block, evaluate_rows};
use wildpoker_eval::random::{Deck, deal_rows};
use wildpoker_eval::{CardSet, Evaluator, InstructionSet, Ranking, Rows, Rules, Workers};

const MOST_ROWS: usize = 2100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [work, rows] = &arguments[..] else { return Err("name the work and the rows".into()) };
    let (rules, held, line, own) = match work.as_str() {
        "deuces" => (Rules::USUAL, 7, 0, None),
        "purity" => (Rules::USUAL.counting_wilds(), 7, 0, None),
        "ace-to-five" => (Rules { ranking: Ranking::AceToFive, ..Rules::USUAL }, 7, 0, None),
        "omaha" => (Rules::USUAL, 4, 5, Some(2)),
        _ => return Err(format!("there is no such work as {work}").into()),
    };
    let workers = &mut Workers::on_this_thread(InstructionSet::chosen()?);
    let mut codes = vec![0; MOST_ROWS * (held + line)];
    // With only two deuces no hand is left to the lookup tables, whose making would be counted too.
    let deck = CardSet::STANDARD - CardSet::of_codes(&[0, 1]);
    deal_rows(&Deck::new(deck, 1), &mut codes, held + line, workers)?;
    let [hands, boards] = [0..held, held..held + line].map(|part| {
        Vec::from_iter(codes.chunks(held + line).flat_map(|row| &row[part.clone()]).copied())
    });
    let block = Block {
        hands: Rows::one_after_another(&hands, held),
        boards: Rows::one_after_another(&boards, line),
        ..Block::default()
    };
    let evaluator = Evaluator::new(rules, CardSet::of_codes(&[0, 1, 2, 3]))?.using(own)?;
    let mut scores = vec![0; rows.parse()?];
    Ok(evaluate_rows(&evaluator, &block, &mut scores, 0, workers)?)
}
