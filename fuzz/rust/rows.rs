//! Under any rules, every kernel gives any rows the hands, or the error, that one at a time does.

#![no_main]

use wildpoker_eval::bulk::{self, Block, Explained};
use wildpoker_eval::rules::{Purity, Ranking, Rules, Runs};
use wildpoker_eval::{
    CardSet, Category, Evaluator, InstructionSet, NO_CARD, Order, OrderSpec, Rows, Workers,
};

fn one_of<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// One of some thousands, since each order is kept for good.
fn order_of([cards, listed, shuffle, step]: [u8; 4]) -> Option<Ranking> {
    let cards = usize::from(1 + cards % 5);
    let mut order = Category::ALL[1..=Category::FiveOfAKind as usize].to_vec();
    order.retain(|it| it.fewest_cards() <= cards);
    order.retain(|&it| Category::GROUPS.contains(&it) || listed >> (it as u8 % 6) & 1 != 0);
    order.sort_by_key(|&it| (it as u8).wrapping_mul(shuffle & 0xf0));
    let tops = (0..13).map(|it| (it * usize::from(1 + step % 2)) % 13);
    let straights = tops.map(|top| "AKQJT98765432AKQJ"[top..top + cards].to_owned()).collect();
    Order::new(OrderSpec { cards, order, straights }).ok().map(Ranking::Custom)
}

fn rules_of([ranking, purity, flags, qualifier, runs]: [u8; 5], order: Option<[u8; 4]>) -> Rules {
    let named = [Ranking::USUAL.as_slice(), &[Ranking::Badugi, Ranking::BadugiAceHigh]].concat();
    let ranking = order.and_then(order_of).unwrap_or(one_of(&named, ranking));
    Rules {
        ranking,
        bug: flags & 1 != 0,
        purity: one_of(&[Purity::Off, Purity::Fewest, Purity::Natural], purity),
        double_ace_flush: flags & 2 != 0,
        five_of_a_kind: flags & 4 != 0,
        qualifier: (ranking.is_low() && flags & 8 != 0).then_some(5 + qualifier % 10),
        runs: one_of(&[None, None, Some(Runs::Leaners), Some(Runs::Jumpers)], runs),
    }
}

/// The rows are repeated up to this many, which fill the planes.
const ROWS: usize = 300;

type Input<'a> = ([u8; 5], Option<[u8; 4]>, u64, [u8; 4], &'a [u8]);

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let (rules, order, wild, [held, shared, own, wild_rank], bytes) = input;
    let evaluator = Evaluator::new(rules_of(rules, order), CardSet::from_code_mask(wild)).unwrap();
    let Ok(evaluator) = evaluator.using((own < 6).then_some(own.into())) else { return };
    let (held, shared) = (usize::from(1 + held % 12), usize::from(shared % 6));
    // Most bytes are no card's code, and the first bad row ends a call.
    let codes: Vec<u8> = bytes.iter().map(|&it| if it < 252 { it % 64 } else { it }).collect();
    let rows: Vec<_> = codes.chunks_exact(held + shared).map(|row| row.split_at(held)).collect();
    let count =
        if held + shared > 7 || rows.is_empty() { rows.len() } else { ROWS.max(rows.len()) };

    let alone = rows.iter().enumerate().map(|(row, (cards, board))| {
        let hand = evaluator.with_wild_rank(wild_rank).evaluate(cards, board);
        let hand = hand.map_err(|error| error.in_row(row).message)?;
        assert!(hand.is_none_or(|hand| hand.to_string().contains(':')));
        let mut plays_as = [NO_CARD; 5];
        let roles = hand.map(|hand| hand.roles()).unwrap_or_default();
        plays_as.iter_mut().zip(roles).for_each(|(code, role)| *code = role.plays_as);
        Ok((hand.map_or(0, |hand| hand.score().0), plays_as))
    });
    let expected: Result<Vec<_>, String> = alone.collect();
    let expected = expected.map(|hands| Vec::from_iter(hands.into_iter().cycle().take(count)));

    let (hands, boards): (Vec<_>, Vec<_>) = rows.iter().copied().cycle().take(count).unzip();
    let (hands, boards, wild_ranks) = (hands.concat(), boards.concat(), vec![wild_rank; count]);
    let block = Block {
        hands: Rows::one_after_another(&hands, held),
        boards: Rows::one_after_another(&boards, shared),
        wild_ranks: Rows::one_after_another(&wild_ranks, usize::from(wild_rank < 100)),
    };
    for instructions in InstructionSet::available() {
        let (mut scores, mut plays_as) = (vec![0; count], vec![[0; 5]; count]);
        let out = Explained {
            scores: &mut scores,
            categories: &mut vec![0; count],
            wilds_used: &mut vec![0; count],
            cards: &mut vec![[0; 5]; count],
            plays_as: &mut plays_as,
        };
        let mut workers = Workers::on_this_thread(instructions);
        let outcome = bulk::explain_rows(&evaluator, &block, out, 0, &mut workers);
        let found = outcome.map(|()| Vec::from_iter(scores.into_iter().zip(plays_as)));
        assert_eq!(found.map_err(|error| error.message), expected, "{instructions:?}");
    }
});
