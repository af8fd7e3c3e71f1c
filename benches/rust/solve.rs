//! Hold'em spots on one thread to 0.1% of the pot, beside native-solver and on its own trees.
//!
//! The peer is told how many iterations it needs, so only we pay for measuring the exploitability.

#[path = "../../rust/solver/tests/holdem/mod.rs"]
mod holdem;

use native_solver as peer;
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::{CardSet, InstructionSet, Workers, parse};
use wildpoker_solver::{Game, Node, Tree, solve};

const POT: f64 = 100.0;
const TARGET: f64 = 0.001;
const ROUNDS: usize = 3;

struct Case {
    name: &'static str,
    board: &'static str,
    /// `None` is any hand against any.
    ranges: Option<[&'static str; 2]>,
    stack: u32,
}

const CASES: [Case; 2] = [
    Case { name: "river", board: "Qh 9c 5d 3s 8h", ranges: None, stack: 500 },
    Case {
        name: "turn",
        board: "Kd 9s 4h 2c",
        ranges: Some([
            "AA,KK,QQ,JJ,TT,99,AKs,AQs,AJs,A5s,KQs,KJs,76s,AKo,AQo",
            "QQ,JJ,TT,99,88,77,66,AQs,AJs,ATs,KQs,KJs,KTs,QJs,JTs,T9s,AQo",
        ]),
        stack: 200,
    },
];

impl Case {
    fn cards(&self) -> Vec<peer::Card> {
        self.board.split(' ').map(|card| card.parse().unwrap()).collect()
    }

    fn combos(&self) -> [Vec<peer::Combo>; 2] {
        let dead = peer::CardSet::from_cards(&self.cards());
        let any = peer::all_canonical_hands().join(",");
        self.ranges
            .unwrap_or([&any; 2])
            .map(|range| range.parse::<peer::Range>().unwrap().combos(dead))
    }

    fn tree(&self) -> peer::Tree {
        let [pot, stack] = [POT, self.stack.into()].map(|it| peer::Chips::from_f64(it).unwrap());
        let config = peer::GameConfig::new(self.cards(), pot, stack);
        peer::build_tree(&config.with_bet_sizes([0.5, 1.0]).with_max_raises(2)).unwrap()
    }

    fn trainer(&self) -> peer::Trainer {
        let schedule = peer::UpdateSchedule::Alternating;
        let options = peer::TrainerOptions { schedule, ..Default::default() };
        peer::Trainer::new(self.tree(), self.combos(), options).unwrap()
    }

    /// Seat 0's value in chips, from an even split.
    fn solve(&self, nodes: &[Node]) -> f64 {
        let workers = &mut Workers::on_this_thread(InstructionSet::chosen().unwrap());
        let hand = |combo: &peer::Combo| {
            let [one, other] = combo.cards;
            (CardSet::of_codes(&parse(&format!("{one} {other}")).unwrap()), combo.weight)
        };
        let [first, second] = self.combos().map(|it| it.iter().map(hand).collect::<Vec<_>>());
        let spot = holdem::spot(&parse(self.board).unwrap(), [&first, &second], workers);
        let tree = Tree::new(nodes.to_vec(), spot.street_sizes.len()).unwrap();
        let game = Game::new(Arc::new(spot), &tree, &[], workers).unwrap();
        POT * solve(Arc::new(game), &[], TARGET, &mut |_| Ok(()), workers).unwrap().value
    }
}

/// Adds one of the peer's nodes, after all below it, and gives its index.
fn add(node: &peer::Node, nodes: &mut Vec<Node>) -> usize {
    let leaf = |gain: f64, pot: f64| Node::Leaf {
        gain: (gain / POT) as f32,
        showdown: (pot / POT) as f32,
    };
    let node = match node {
        peer::Node::Decision { player, children, .. } => Node::Decision {
            seat: player.index(),
            children: children.iter().map(|child| add(child, nodes)).collect(),
        },
        peer::Node::Chance { children } => {
            Node::Chance { branches: vec![add(&children[0].1, nodes)] }
        }
        peer::Node::Terminal(peer::Terminal::Fold { winner, invested }) => {
            leaf([invested[1], -invested[0]][winner.index()], 0.0)
        }
        peer::Node::Terminal(peer::Terminal::Showdown { invested }) => leaf(0.0, 2.0 * invested[0]),
    };
    nodes.push(node);
    nodes.len() - 1
}

fn milliseconds<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(job());
    start.elapsed().as_secs_f64() * 1e3
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    for case in CASES {
        let (mut trainer, mut nodes) = (case.trainer(), Vec::new());
        while trainer.exploitability().total > TARGET * POT {
            trainer.train(10);
        }
        let (best, iterations) = (trainer.exploitability(), trainer.iterations_completed() as u32);
        add(&case.tree().root, &mut nodes);
        let (value, margin) = (case.solve(&nodes), 2.0 * TARGET * POT);
        assert!((-best.ip - margin..best.oop + margin).contains(&value), "{value}, {best:?}");

        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            theirs = theirs.min(milliseconds(|| case.trainer().train(iterations)));
            ours = ours.min(milliseconds(|| case.solve(&nodes)));
        }
        for (title, time) in [("native-solver", theirs), ("wildpoker", ours)] {
            let title = format!("{title}, {}", case.name);
            println!("{title:28}{time:8.2} ms a spot{:8.2} x native-solver", theirs / time);
        }
    }
}
