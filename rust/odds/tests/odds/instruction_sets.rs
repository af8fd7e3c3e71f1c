//! Every instruction set settles and samples deals as one lane does. Python's tests check this for
//! every game; these few also run where there is no Python, as under an emulator.

use serde_json::{Value, json};
use wildpoker_eval::rules::{Purity, Ranking, Rules, Runs};
use wildpoker_eval::{InstructionSet, Rows, Workers};
use wildpoker_game::Plan;
use wildpoker_game::input::{DealInput, HandInput, SeatInput};
use wildpoker_game::showdown::{Deals, Results};
use wildpoker_odds::equity::EquitySums;
use wildpoker_odds::query::EquityQuery;

const PLAYERS: usize = 3;

fn deal_count() -> usize {
    crate::effort(37, 1001)
}

/// Four down cards and a board of five, for high and for an eight low.
fn hi_lo(rules: Rules, own: Option<usize>, jokers: &[u8], wilds: &[Value]) -> Plan {
    let down = json!({"kind": "down", "may_buy_up": false, "or_common": false});
    let way =
        json!({"own": own, "lines": [[0, 1, 2, 3, 4]], "wilds": Vec::from_iter(0..wilds.len())});
    let contests = [rules, Rules { ranking: Ranking::AceToFive, qualifier: Some(8), ..rules }].map(
        |it| json!({"rules": it, "hand": "best-five", "natural_sevens": false, "ways": [way]}),
    );
    let plan = json!({
        "id": "hi-lo", "deck": Vec::from_iter((0..52).chain(jokers.iter().copied())), "triggers": [], "reads": [], "wilds": wilds,
        "steps": [down, down, down, down, {"kind": "board", "count": 5}], "contests": contests,
    });
    Plan::from_json(&plan.to_string()).unwrap()
}

fn wild_rule(source: Value, board: &[usize], down: bool) -> Value {
    let reads = json!({
        "board": board, "any_order": false, "down": down,
        "up": false, "order": false, "others": false, "players": false,
    });
    json!({"source": source, "reads": reads, "own_only": false})
}

fn settled(plan: &Plan, workers: &mut Workers) -> (Vec<Vec<u32>>, Vec<f64>) {
    let (seats, (seat_width, board_width)) = (deal_count() * PLAYERS, plan.shape(PLAYERS));
    let (mut hands, mut boards) =
        (vec![0; seats * seat_width], vec![0; deal_count() * board_width]);
    plan.deal(&mut hands, &mut boards, PLAYERS, 1, workers).unwrap();
    let deals = Deals {
        hands: Rows::one_after_another(&hands, PLAYERS * seat_width),
        boards: Rows::one_after_another(&boards, board_width),
        players: PLAYERS,
    };
    let (mut scores, mut shares) = (vec![vec![0; seats]; plan.contests()], vec![0.0; seats]);
    let results =
        Results { scores: scores.iter_mut().map(Vec::as_mut_slice).collect(), shares: &mut shares };
    plan.settle_rows(deals, results, Some(0), workers).unwrap();
    (scores, shares)
}

fn sampled(plan: &Plan, workers: &mut Workers) -> Vec<EquitySums> {
    let seats = [vec![51, 47, 0, 4], vec![20], vec![]]
        .map(|cards| SeatInput { hand: HandInput::Sequence(cards), folded: false });
    let input = DealInput {
        seats: seats.into(),
        board: &[],
        dead: &[],
        wild_rank: None,
        is_complete: false,
    };
    let query =
        EquityQuery::new(plan, &plan.deal_from(&input).unwrap(), &[], &[], None, workers).unwrap();
    query.sum_equities(5, deal_count() as u64, Some(1), workers).unwrap()
}

#[test]
fn every_instruction_set_agrees() {
    let lowest = json!({
        "kind": "own-rank", "among": "down", "highest": false, "ace": "high",
        "suits": Vec::from_iter(0..52), "shown_by_next": false,
    });
    let of_the_board = wild_rule(json!({"kind": "board-rank", "place": 4}), &[4], false);
    let wilds = [vec![], vec![of_the_board], vec![wild_rule(lowest, &[], true)]];
    let leaners = Rules { runs: Some(Runs::Leaners), ..Rules::USUAL };
    for rules in [Rules::USUAL, leaners, Rules { purity: Purity::Fewest, ..Rules::USUAL }] {
        for (own, jokers) in [(None, &[][..]), (None, &[52, 63]), (Some(2), &[]), (Some(2), &[52])]
        {
            for wilds in &wilds {
                let plan = hi_lo(rules, own, jokers, wilds);
                let outcomes =
                    Vec::from_iter(InstructionSet::available().into_iter().map(|instructions| {
                        let workers = &mut Workers::on_this_thread(instructions);
                        (settled(&plan, workers), sampled(&plan, workers))
                    }));
                let agree = outcomes.iter().all(|outcome| *outcome == outcomes[0]);
                assert!(agree, "{rules:?} with {own:?}, {jokers:?} and {wilds:?}");
            }
        }
    }
}
