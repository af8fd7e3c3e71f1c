//! Every kernel finds a known equilibrium, with the same bits.

mod holdem;

use std::sync::Arc;
use wildpoker_eval::{CardSet, InstructionSet, Workers, parse};
use wildpoker_solver::{Game, Node, Step, Tree, solve};

fn range(hands: &[&str]) -> Vec<(CardSet, f64)> {
    hands.iter().map(|hand| (CardSet::of_codes(&parse(hand).unwrap()), 1.0)).collect()
}

/// Seat 0 checks and shows, or bets the pot, which seat 1 may call.
fn one_bet() -> Vec<Node> {
    vec![
        Node::Leaf { gain: 0.0, showdown: 1.0 },
        Node::Leaf { gain: 0.5, showdown: 0.0 },
        Node::Leaf { gain: 0.0, showdown: 3.0 },
        Node::Decision { seat: 1, children: vec![1, 2] },
        Node::Decision { seat: 0, children: vec![0, 3] },
    ]
}

#[test]
fn the_nuts_or_nothing_wins_three_quarters_against_a_bluff_catcher() {
    let results = InstructionSet::available().into_iter().map(|instructions| {
        let workers = &mut Workers::on_this_thread(instructions);
        let ranges = [&range(&["As Ah", "3s 3h"])[..], &range(&["Qs Qh"])];
        let spot = holdem::spot(&parse("Ks Th 7s 4d 2s").unwrap(), ranges, workers);
        let game = Game::new(Arc::new(spot), &Tree::new(one_bet(), 0).unwrap(), &[], workers);
        let solved = solve(Arc::new(game.unwrap()), &[], 1e-4, &mut |_| Ok(()), workers).unwrap();
        (solved.value, solved.solution.strategy(&[Step::Action(1)]).unwrap())
    });
    let results: Vec<_> = results.collect();
    let (value, calls) = (results[0].0, results[0].1[1]);
    assert!((value - 0.25).abs() < 2e-4 && (calls - 0.5).abs() < 0.01, "{value}, {calls}");
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_showdown_before_the_last_street_is_refused() {
    assert!(Tree::new(one_bet(), 1).is_err());
}
