//! The memory that a spot needs, worked out before anything is laid out.

use crate::average::Average;
use crate::cards::spot::Spot;
use crate::leaves::sweep::terms;
use crate::leaves::totals::Subsets;
use crate::simd::{Block, WIDTH};
use crate::tree::{Node, Tree};

/// What a `Board` and its `Layout` take, with their small allocations.
const BYTES_FOR_A_BOARD: f64 = 400.0;
const BYTES_FOR_A_NODE: f64 = 100.0;
const BYTES_FOR_A_HAND: f64 = 200.0;
const BYTES_FOR_A_HAND_IN_A_SWEEP: f64 = 6.0;

/// How much there is on one board of a street. The numbers may be too large for an integer.
#[derive(Clone, Copy, Default)]
struct Size {
    actions: [f64; 2],
    leaves: f64,
    exits: f64,
}

/// About how many bytes it takes to solve a spot to a target, on so many threads.
pub fn bytes_needed(spot: &Spot, tree: &Tree, target: f64, threads: usize) -> f64 {
    let (boards, block) = (spot.count_boards(), size_of::<Block>() as f64);
    let blocks = spot.hands.each_ref().map(|hands| hands.blocks() as f64);
    let hands = (blocks[0] + blocks[1]) * WIDTH as f64;
    let n_tables = (1 + Average::tables(target)) as f64;
    let (subsets, mut buffers) = Subsets::bytes(spot);
    let sweeps = boards[spot.street_sizes.len()] * terms(&spot.plan).len() as f64;
    let mut bytes = subsets + hands * (BYTES_FOR_A_HAND + sweeps * BYTES_FOR_A_HAND_IN_A_SWEEP);
    for (size, boards) in sizes(tree, spot.street_sizes.len()).into_iter().zip(boards) {
        let tables = n_tables * block * (size.actions[0] * blocks[0] + size.actions[1] * blocks[1]);
        let nodes = size.actions[0] + size.actions[1];
        bytes += boards * (tables + BYTES_FOR_A_BOARD) + nodes * BYTES_FOR_A_NODE;
        let vectors = size.leaves + 2.0 * WIDTH as f64 + 3.0 * size.exits;
        buffers += block * (vectors * blocks[0].max(blocks[1]) + nodes);
    }
    bytes + buffers * if spot.street_sizes.is_empty() { 1.0 } else { threads as f64 }
}

/// The size of each street. Where there are branches, it is that of the largest.
fn sizes(tree: &Tree, later_streets: usize) -> Vec<Size> {
    // For each node, the sizes of what follows it, from its own street on.
    let mut below: Vec<Vec<Size>> = Vec::with_capacity(tree.0.len());
    for node in &tree.0 {
        let mut sizes = vec![Size::default(); later_streets + 1];
        match node {
            Node::Decision { seat, children } => {
                sizes[0].actions[*seat] = children.len() as f64;
                children.iter().for_each(|&it| combine(&mut sizes, &below[it], |a, b| a + b));
            }
            Node::Chance { branches } => {
                sizes[0].exits = 1.0;
                branches.iter().for_each(|&it| combine(&mut sizes[1..], &below[it], f64::max));
            }
            Node::Leaf { .. } => sizes[0].leaves = 1.0,
        }
        below.push(sizes);
    }
    below.pop().unwrap_or_default()
}

fn combine(sizes: &mut [Size], others: &[Size], by: fn(f64, f64) -> f64) {
    for (size, other) in sizes.iter_mut().zip(others) {
        *size = Size {
            actions: [0, 1].map(|seat| by(size.actions[seat], other.actions[seat])),
            leaves: by(size.leaves, other.leaves),
            exits: by(size.exits, other.exits),
        };
    }
}
