//! A plan that is accepted runs without a panic, and alike on every kernel.
//!
//! The input is a line of JSON and then any bytes, which give two seats' cards and a board.

#![no_main]

use wildpoker_eval::{InstructionSet, Result, Rows, UNKNOWN, Workers};
use wildpoker_game::input::{DealInput, HandInput, SeatInput};
use wildpoker_game::showdown::{Deals, POT_UNITS, Results};
use wildpoker_game::{Deal, Plan};
use wildpoker_odds::query::{DealOrigin, DrawOptions, DrawPolicy, EquityQuery, PlayOptions};

const PLAYERS: usize = 2;
const DEALS: usize = 3;

fn deal_and_settle(plan: &Plan, workers: &mut Workers) -> Result<(Vec<Vec<u32>>, Vec<f64>)> {
    let (seats, (seat_width, board_width)) = (DEALS * PLAYERS, plan.shape(PLAYERS));
    let (mut hands, mut boards) = (vec![0; seats * seat_width], vec![0; DEALS * board_width]);
    plan.deal(&mut hands, &mut boards, PLAYERS, 1, workers)?;
    let deals = Deals {
        hands: Rows::new(&hands, PLAYERS * seat_width, DEALS)?,
        boards: Rows::new(&boards, board_width, DEALS)?,
        players: PLAYERS,
    };
    let (mut scores, mut shares) =
        (vec![vec![0; seats]; plan.reported_contests()], vec![0.0; seats]);
    let results =
        Results { scores: scores.iter_mut().map(Vec::as_mut_slice).collect(), shares: &mut shares };
    plan.settle_rows(deals, results, Some(0), workers)?;
    assert!((shares.iter().sum::<f64>() - DEALS as f64).abs() < 1e-9);
    Ok((scores, shares))
}

/// One seat is listed with brackets, and the other in the order of the flow.
fn place(
    plan: &Plan,
    [down, up, other, dead, board]: [&[u8]; 5],
    is_complete: bool,
) -> Result<Deal> {
    let bracketed = HandInput::Text(vec![Vec::new(), down.to_vec(), up.to_vec()]);
    let hands = [bracketed, HandInput::Sequence(other.to_vec())];
    let seats = hands.into_iter().map(|hand| SeatInput { hand, folded: false }).collect();
    plan.deal_from(&DealInput { seats, board, dead, wild_rank: None, is_complete })
}

fn sample(plan: &Plan, lists: [&[u8]; 5], workers: &mut Workers) -> Result<Vec<u128>> {
    let policies = vec![DrawPolicy::AsEntered; PLAYERS];
    let drawing = DrawOptions { policies, draws_left: None, foreseen: false };
    let playing = PlayOptions { drawing, origin: DealOrigin::Entered { turned: lists[4].len() } };
    let deal = place(plan, lists, false)?;
    let query = EquityQuery::new(plan, &deal, lists[3], &[], Some(&playing), workers)?;
    let seats = query.sum_equities(0, DEALS as u64, Some(1), workers)?;
    Ok(seats.iter().map(|seat| seat.units).collect())
}

fn explain(plan: &Plan, lists: [&[u8]; 5], is_complete: bool) -> Result<()> {
    let deal = place(plan, lists, is_complete)?;
    plan.best_showing(&deal)?;
    let details = plan.showdown(&deal, &[])?;
    assert_eq!(details.award(&details.contenders, &[]).units.iter().sum::<u16>(), POT_UNITS);
    let played = details.seats.iter().flat_map(|seat| &seat.hands).flatten().map(|it| it.hand);
    for hand in played.chain(plan.best_so_far(&deal, 0)?.into_iter().flatten()) {
        assert!(hand.to_string().contains(':'));
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut lines = data.split(|&byte| byte == b'\n');
    let json = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let Ok(plan) = Plan::from_json(&json) else { return };
    let code = |&byte: &u8| if byte < UNKNOWN { byte % 64 } else { UNKNOWN };
    let lists = [(); 5].map(|()| lines.next().unwrap_or_default().iter().map(code).collect());
    let lists = lists.each_ref().map(Vec::as_slice);

    let _ = explain(&plan, lists, false);
    let _ = explain(&plan, lists, true);
    let outcomes = InstructionSet::available().into_iter().map(|instructions| {
        let mut workers = Workers::on_this_thread(instructions);
        (deal_and_settle(&plan, &mut workers).ok(), sample(&plan, lists, &mut workers).ok())
    });
    assert!(outcomes.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
});
