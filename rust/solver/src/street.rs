//! All the betting on one board, laid out for a pass.
//!
//! Every line of the earlier streets that gets here has a subtree of its own. They are worked on
//! together, so that their showdowns fill the lanes. Nodes are numbered breadth first: the roots
//! of the subtrees come first, and the children of a decision are next to each other.

use crate::simd::{Block, WIDTH};
use crate::tree::{Node, Tree};
use std::ops::Range;
use wildpoker_eval::{Kind, Result};

#[derive(Clone, Copy)]
pub struct Decision {
    pub seat: usize,
    pub node: u32,
    /// The node whose reach its seat has here.
    pub reach: u32,
    first_child: u32,
    /// Where its actions start among all those of its seat.
    first_action: u32,
    count: u32,
}

/// Up to 16 leaves, one in each lane. A lane that is left over has the spare node.
pub struct Leaves {
    pub nodes: [u32; WIDTH],
    /// For each seat, the nodes whose reach it has at them.
    pub reach: [[u32; WIDTH]; 2],
    /// As in `Node::Leaf`.
    pub gain: Block,
    pub showdown: Block,
    pub has_showdown: bool,
}

pub struct Street {
    pub roots: usize,
    /// For each node, its index in the tree, and the node whose reach each seat has there: that
    /// which follows the seat's last action.
    pub sources: Vec<usize>,
    pub reach: Vec<[u32; 2]>,
    pub decisions: Vec<Decision>,
    /// The same, by seat.
    pub decisions_of: [Vec<Decision>; 2],
    /// How many actions each seat has in all.
    pub actions: [usize; 2],
    pub leaves: Vec<Leaves>,
    /// The nodes at which cards are turned. They lead to the roots of the next street, in order.
    pub exits: Vec<u32>,
}

impl Decision {
    #[inline(always)]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + self.count as usize
    }

    #[inline(always)]
    pub fn actions(&self) -> Range<usize> {
        self.first_action as usize..self.first_action as usize + self.count as usize
    }
}

impl Leaves {
    /// Folds that gain a seat 1, so that a hand's value is the reach that it can face.
    pub fn worth_one_to(seat: usize) -> Self {
        Self { gain: Block([1.0 - 2.0 * seat as f32; WIDTH]), ..Self::unused(0) }
    }

    fn unused(spare_node: u32) -> Self {
        let (nodes, reach) = ([spare_node; WIDTH], [[0; WIDTH]; 2]);
        Self { nodes, reach, gain: Block::ZERO, showdown: Block::ZERO, has_showdown: false }
    }
}

impl Street {
    pub fn new(tree: &Tree, roots: Vec<usize>) -> Self {
        let mut street = Self {
            roots: roots.len(),
            reach: (0..roots.len() as u32).map(|root| [root; 2]).collect(),
            sources: roots,
            decisions: Vec::new(),
            decisions_of: Default::default(),
            actions: [0; 2],
            leaves: Vec::new(),
            exits: Vec::new(),
        };
        let (mut leaves, mut node) = (Vec::new(), 0);
        while let Some(&source) = street.sources.get(node as usize) {
            match &tree.0[source] {
                Node::Decision { seat, children } => street.add_decision(node, *seat, children),
                Node::Chance { .. } => street.exits.push(node),
                &Node::Leaf { gain, showdown } => leaves.push((node, gain, showdown)),
            }
            node += 1;
        }
        // Lanes with only folds need no sweep.
        leaves.sort_by_key(|&(.., showdown)| showdown == 0.0);
        street.leaves = leaves.chunks(WIDTH).map(|leaves| street.in_lanes(leaves)).collect();
        street
    }

    /// The street after it, on a board that takes some branch.
    pub fn next(&self, tree: &Tree, branch: usize) -> Result<Self> {
        let root = |&exit: &u32| match &tree.0[self.sources[exit as usize]] {
            Node::Chance { branches } => branches.get(branch).copied(),
            Node::Decision { .. } | Node::Leaf { .. } => None,
        };
        let roots = self.exits.iter().map(root).collect::<Option<_>>();
        Ok(Self::new(tree, roots.ok_or_else(|| Kind::Value.error("a board names no branch"))?))
    }

    /// How many nodes there are, with a spare one at the end.
    pub fn nodes(&self) -> usize {
        self.sources.len() + 1
    }

    pub fn decision_at(&self, node: usize) -> Option<Decision> {
        let index = self.decisions.binary_search_by_key(&node, |it| it.node as usize);
        index.ok().map(|index| self.decisions[index])
    }

    fn add_decision(&mut self, node: u32, seat: usize, children: &[usize]) {
        let mut reach = self.reach[node as usize];
        let decision = Decision {
            seat,
            node,
            reach: reach[seat],
            first_child: self.sources.len() as u32,
            first_action: self.actions[seat] as u32,
            count: children.len() as u32,
        };
        self.decisions.push(decision);
        self.decisions_of[seat].push(decision);
        self.actions[seat] += children.len();
        for &child in children {
            reach[seat] = self.sources.len() as u32;
            self.sources.push(child);
            self.reach.push(reach);
        }
    }

    fn in_lanes(&self, leaves: &[(u32, f32, f32)]) -> Leaves {
        let mut lanes = Leaves::unused(self.sources.len() as u32);
        lanes.has_showdown = leaves[0].2 != 0.0;
        for (lane, &(node, gain, showdown)) in leaves.iter().enumerate() {
            (lanes.nodes[lane], lanes.gain.0[lane], lanes.showdown.0[lane]) =
                (node, gain, showdown);
            [lanes.reach[0][lane], lanes.reach[1][lane]] = self.reach[node as usize];
        }
        lanes
    }
}
