//! Hold'em spots for the tests and the benchmark, which have no Python to describe the game.

use wildpoker_eval::{CardSet, Rules, UNKNOWN, Workers};
use wildpoker_game::{Deal, Face, Owner, Plan};
use wildpoker_solver::Spot;

pub fn spot(board: &[u8], ranges: [&[(CardSet, f64)]; 2], workers: &mut Workers) -> Spot {
    let down = serde_json::json!({"kind": "down", "may_buy_up": false, "or_common": false});
    let way = serde_json::json!({"own": null, "lines": [[0, 1, 2, 3, 4]], "wilds": []});
    let plan = serde_json::json!({
        "id": "holdem", "deck": Vec::from_iter(0..52), "triggers": [], "reads": [], "wilds": [],
        "steps": [down, down, {"kind": "board", "count": 5}],
        "contests": [{"rules": Rules::USUAL, "hand": "best-five", "natural_sevens": false, "ways": [way]}],
    });
    let (plan, mut deal) = (Plan::from_json(&plan.to_string()).unwrap(), Deal::new(2).unwrap());
    for seat in [0, 1, 0, 1] {
        deal.add(Owner::Seat(seat), UNKNOWN, Face::Down).unwrap();
    }
    plan.turn_board(&mut deal, board);
    let (steps, none) = (vec![1; 5 - board.len()], CardSet::EMPTY);
    Spot::new(&plan, &deal, none, ranges, &steps, none, workers).unwrap()
}
