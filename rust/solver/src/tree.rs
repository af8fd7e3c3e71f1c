//! The betting of a spot, as the caller gives it.

use wildpoker_eval::{Kind, Result};

/// A point in the betting. Its children are indexes of earlier nodes, which may be shared.
#[derive(Clone, Debug)]
pub enum Node {
    /// A seat chooses among some actions.
    Decision { seat: usize, children: Vec<usize> },
    /// The next street's cards are turned. If what follows depends on them, there are several
    /// branches, and each board names its own.
    Chance { branches: Vec<usize> },
    /// The hand ends, and seat 0 wins `gain`. If there is a `showdown` for a pot of some size, it
    /// also wins as much of that as is over half.
    Leaf { gain: f32, showdown: f32 },
}

/// Nodes that have been checked. The last is the root.
pub struct Tree(pub(crate) Vec<Node>);

impl Tree {
    /// Each of the `later_streets` starts with cards. Only the last street can have a showdown.
    pub fn new(nodes: Vec<Node>, later_streets: usize) -> Result<Self> {
        let fault = || Kind::Value.error("the nodes do not make a tree of this spot");
        let mut depths = vec![None; nodes.len()];
        *depths.last_mut().ok_or_else(fault)? = Some(0);
        for (index, node) in nodes.iter().enumerate().rev() {
            let depth = depths[index].ok_or_else(fault)?;
            let (is_right, children, depth) = match node {
                Node::Decision { seat, children } => {
                    (*seat < 2 && !children.is_empty(), &children[..], depth)
                }
                Node::Chance { branches } => {
                    (depth < later_streets && !branches.is_empty(), &branches[..], depth + 1)
                }
                Node::Leaf { gain, showdown } => {
                    let is_finite = (gain + showdown).is_finite();
                    (is_finite && (*showdown == 0.0 || depth == later_streets), &[][..], depth)
                }
            };
            let fits =
                |&child: &usize| child < index && *depths[child].get_or_insert(depth) == depth;
            if !(is_right && children.iter().all(fits)) {
                return Err(fault());
            }
        }
        Ok(Self(nodes))
    }

    pub(crate) fn root(&self) -> usize {
        self.0.len() - 1
    }
}
