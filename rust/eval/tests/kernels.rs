//! Every kernel that this CPU has gives what the lookup tables give, one hand at a time.

mod common;

use common::{cards, every_rules, on, ranks, scores, scores_of};
use wildpoker_eval::bulk::Block;
use wildpoker_eval::card::{CardSet, NO_CARD, name};
use wildpoker_eval::random::{Deck, deal_rows};
use wildpoker_eval::rules::{Ranking, Rules, Runs};
use wildpoker_eval::{Evaluator, InstructionSet, Rows};

fn dealt(deck: CardSet, rows: usize, width: usize) -> Vec<u8> {
    let mut codes = vec![0; rows * width];
    let deck = Deck::new(deck, width as u64);
    on(InstructionSet::available()[0], |workers| deal_rows(&deck, &mut codes, width, workers))
        .unwrap();
    codes
}

fn assert_kernels_agree(evaluator: &Evaluator, codes: &[u8], width: usize) {
    let block = Block { hands: Rows::one_after_another(codes, width), ..Block::default() };
    assert_kernels_agree_on(evaluator, block, codes.len() / width);
}

fn assert_kernels_agree_on(evaluator: &Evaluator, block: Block, rows: usize) {
    let cards = |row| [block.hands, block.boards].map(|rows| Vec::from_iter(rows.row(row)));
    let single = |row| {
        let ([hand, board], wild_rank) = (cards(row), block.wild_ranks.code(row, 0));
        let best = evaluator.with_wild_rank(wild_rank).evaluate(&hand, &board).unwrap();
        best.map_or(0, |hand| hand.score().0)
    };
    let expected: Vec<u32> = (0..rows).map(single).collect();
    for instructions in InstructionSet::available() {
        let found = scores_of(instructions, evaluator, block, rows).unwrap();
        if let Some(row) = (0..rows).find(|&row| found[row] != expected[row]) {
            let hand = cards(row).map(|codes| Vec::from_iter(codes.into_iter().map(name)));
            panic!(
                "{instructions:?} gives {:#x}, not {:#x}, for {hand:?} under {evaluator:?}",
                found[row], expected[row]
            );
        }
    }
}

/// The first `held` codes of each row, and the others.
fn cut(codes: &[u8], width: usize, held: usize) -> [Vec<u8>; 2] {
    [0..held, held..width]
        .map(|part| codes.chunks(width).flat_map(|row| &row[part.clone()]).copied().collect())
}

fn by_columns(codes: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|column| codes.iter().skip(column).step_by(width)).copied().collect()
}

/// The planes, and the short cut for exactly so many own cards, leave other jokers to slower code.
fn decks_with_plain_jokers() -> impl Iterator<Item = CardSet> {
    decks().into_iter().map(|deck| deck - CardSet::LIMITED_JOKERS)
}

/// Small decks make flushes, straights, groups and jokers common.
fn decks() -> [CardSet; 5] {
    let two_suits = CardSet::of_suits([0, 0x1fff, 0x1fff, 0]);
    [
        CardSet::STANDARD,
        CardSet::STANDARD | CardSet::JOKERS,
        two_suits | cards("2c Ac Xx Xh Xs Xr"),
        ranks("A234567") | cards("Xx Xc"),
        ranks("AK2") | cards("Qs Js Ts Xx Xx"),
    ]
}

#[test]
fn under_every_mix_of_rules() {
    let wilds = [CardSet::EMPTY, ranks("2"), ranks("2J") | cards("Kd"), ranks("A3579")];
    for deck in decks() {
        for width in [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16] {
            let codes = dealt(deck, if (5..=7).contains(&width) { 3000 } else { 300 }, width);
            for rules in every_rules() {
                for wild in wilds {
                    assert_kernels_agree(&Evaluator::new(rules, wild).unwrap(), &codes, width);
                }
            }
        }
    }
}

#[test]
fn in_planes_with_any_wild_cards_padding_and_layout() {
    const ROWS: usize = 1100;
    let wild_ranks = Vec::from_iter((0..ROWS).map(|row| (row % 14) as u8).map(|rank| match rank {
        13 => NO_CARD,
        _ => rank,
    }));
    let wilds = [CardSet::EMPTY, ranks("2"), cards("Jh Js Kd"), ranks("A357") | cards("Qs")];
    for deck in decks_with_plain_jokers() {
        for (width, held) in (1..=8).flat_map(|width| (1..=width).map(move |held| (width, held))) {
            let mut codes = dealt(deck, ROWS, width);
            if width > 1 && held % 2 == 0 {
                codes.iter_mut().step_by(5).for_each(|code| *code = NO_CARD);
            }
            let [hands, boards] = cut(&codes, width, held);
            let columns = by_columns(&hands, held);
            let apart = Vec::from_iter(columns.chunks(ROWS));
            let boards = Rows::one_after_another(&boards, width - held);
            let wild_ranks = Rows::one_after_another(&wild_ranks, 1);
            for block in [
                Block { hands: Rows::one_after_another(&hands, held), boards, ..Block::default() },
                Block { hands: Rows::of_columns(&columns, held), boards, wild_ranks },
                Block { hands: Rows::of_separate_columns(&apart), boards, ..Block::default() },
            ] {
                for wild in wilds {
                    let evaluator = Evaluator::new(Rules::default(), wild).unwrap();
                    assert_kernels_agree_on(&evaluator, block, ROWS);
                }
            }
        }
    }
}

#[test]
fn with_exactly_so_many_own_cards() {
    const ROWS: usize = 300;
    let low = Rules { ranking: Ranking::AceToFive, ..Rules::default() };
    let wilds = [CardSet::EMPTY, ranks("2"), ranks("A5") | cards("Kh")];
    for deck in decks_with_plain_jokers().chain([decks()[1]]) {
        for (held, line) in [(4, 5), (5, 6), (3, 3)] {
            let [hands, boards] = cut(&dealt(deck, ROWS, held + line), held + line, held);
            let [hands, boards] = [(&hands, held), (&boards, line)]
                .map(|(codes, width)| Rows::one_after_another(codes, width));
            let block = Block { hands, boards, ..Block::default() };
            let usual = [Rules::default(), low, Rules { qualifier: Some(8), ..low }];
            let with_chains = [Runs::Leaners, Runs::Jumpers]
                .map(|runs| usual.map(|rules| Rules { runs: Some(runs), ..rules }));
            for rules in usual.iter().chain(with_chains.as_flattened()) {
                for (own, wild) in (5 - line.min(5)..=held).flat_map(|it| wilds.map(|w| (it, w))) {
                    let evaluator = Evaluator::new(*rules, wild).unwrap();
                    assert_kernels_agree_on(&evaluator.using(Some(own)).unwrap(), block, ROWS);
                }
            }
        }
    }
}

#[test]
fn with_chains() {
    for deck in decks() {
        let codes = dealt(deck, 100, 7);
        for rules in every_rules() {
            for runs in [Runs::Leaners, Runs::Jumpers].map(Some) {
                let evaluator = Evaluator::new(Rules { runs, ..rules }, cards("2c")).unwrap();
                assert_kernels_agree(&evaluator, &codes, 7);
            }
        }
    }
}

#[test]
fn with_padding_and_any_number_of_rows() {
    let evaluator = Evaluator::new(Rules::default(), ranks("2")).unwrap();
    for width in [5, 7, 8, 11, 17] {
        let mut codes = dealt(CardSet::STANDARD | CardSet::JOKERS, 200, width);
        codes.iter_mut().step_by(3).for_each(|code| *code = NO_CARD);
        (0..200).for_each(|rows| assert_kernels_agree(&evaluator, &codes[..rows * width], width));
    }
}

#[test]
fn a_bad_row_is_named_wherever_it_is() {
    let with_runs = Rules { runs: Some(Runs::Leaners), ..Rules::default() };
    for (rules, width) in [(Rules::default(), 7), (Rules::default(), 10), (with_runs, 5)] {
        let evaluator = Evaluator::new(rules, ranks("2")).unwrap();
        // Enough rows to fill the widest planes.
        let good = dealt(CardSet::STANDARD, 600, width);
        for row in 0..600 {
            let (start, cell) = (row * width, row * width + row % width);
            let repeat = good[start + (row + 1 + row / width % (width - 1)) % width];
            for (cells, code) in [
                (cell..cell + 1, 64),
                (cell..cell + 1, 254),
                (cell..cell + 1, repeat),
                (start..start + width, NO_CARD),
            ] {
                let mut codes = good.clone();
                codes[cells].fill(code);
                for instructions in InstructionSet::available() {
                    let error = scores(instructions, &evaluator, &codes, width).unwrap_err();
                    assert!(
                        error.message.starts_with(&format!("row {row}:")),
                        "{instructions:?}: {error}"
                    );
                }
            }
        }
    }
}

#[test]
fn any_card_repeated_any_number_of_times_is_refused() {
    let evaluator = Evaluator::new(Rules::default(), ranks("2")).unwrap();
    for code in 0..64 {
        let mut codes = dealt((CardSet::STANDARD - CardSet::of(code)) - ranks("2"), 300, 7);
        for times in 2..=7 {
            codes[..times].fill(code);
            for instructions in InstructionSet::available() {
                let error = scores(instructions, &evaluator, &codes, 7).unwrap_err();
                assert!(error.message.starts_with(&format!("row 0: {} appears twice", name(code))));
            }
        }
    }
}

#[test]
fn every_hand_can_be_explained() {
    for deck in decks() {
        for width in [2, 5, 7, 11] {
            let codes = dealt(deck, 40, width);
            for rules in every_rules() {
                let evaluator = Evaluator::new(rules, ranks("A2")).unwrap();
                for hand in
                    codes.chunks(width).filter_map(|row| evaluator.evaluate(row, &[]).unwrap())
                {
                    let changed =
                        hand.roles().iter().filter(|role| role.card != role.plays_as).count();
                    assert_eq!(changed, usize::from(hand.wilds_used()), "{hand}");
                }
            }
        }
    }
}
