//! A spot and its betting, laid out in memory.
//!
//! The regrets and the average strategy are each one array. A board has a table for seat 0 and one
//! for seat 1, and then come the boards that follow it. A table has a row for each block of hands,
//! with a block for each of the seat's actions. A pass therefore reads memory in order.

use crate::cards::boards::{Board, swaps};
use crate::cards::spot::{HANDS_IN_A_CHUNK, Spot};
use crate::leaves::sweep::{Sweep, sweeps, terms};
use crate::leaves::totals::Subsets;
use crate::street::{Decision, Street};
use crate::tree::Tree;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;
use wildpoker_eval::{CardSet, Kind, Result, Workers};
use wildpoker_game::symmetry::{SuitOrder, Symmetry};

/// `Hands::first_in_class` for each seat.
type Classes = Arc<[Vec<u32>; 2]>;

pub struct Game {
    pub spot: Arc<Spot>,
    pub(crate) boards: Vec<Board>,
    pub(crate) layouts: Vec<Layout>,
    pub(crate) subsets: Subsets,
}

/// What a pass needs of one board.
pub(crate) struct Layout {
    pub street: Arc<Street>,
    pub sweeps: Vec<Sweep>,
    /// Only if some suits or jokers are still alike.
    pub classes: Option<Classes>,
    /// Where its tables are, with those of all that follow it.
    pub start: usize,
    pub len: usize,
}

/// A step along a line of play: the index of an action, or the cards of a street.
#[derive(Clone, Copy)]
pub enum Step {
    Action(usize),
    Cards(CardSet),
}

/// A node on a board.
#[derive(Clone, Default)]
pub(crate) struct Position {
    pub board: usize,
    pub node: usize,
    /// The cards that were really turned, and the swaps of suits that make them the board's.
    pub turned: CardSet,
    orders: Vec<SuitOrder>,
}

impl Position {
    fn relabel(&self, cards: CardSet) -> CardSet {
        self.orders.iter().fold(cards, |cards, order| order.apply(cards))
    }
}

impl Game {
    /// `branches` says which branch of a chance node each of `Spot::list_boards` takes. With none,
    /// they all take the first.
    pub fn new(
        spot: Arc<Spot>,
        tree: &Tree,
        branches: &[usize],
        workers: &mut Workers,
    ) -> Result<Self> {
        let boards = spot.boards();
        let streets = streets(&boards, tree, branches)?.into_iter();
        let layout =
            |(street, classes)| Layout { street, sweeps: Vec::new(), classes, start: 0, len: 0 };
        let mut layouts: Vec<_> = streets.zip(classes(&spot, &boards)).map(layout).collect();
        add_sweeps(&spot, &boards, &mut layouts, workers)?;
        let mut game = Self { subsets: Subsets::new(&spot, workers)?, spot, boards, layouts };
        game.place(0, 0);
        Ok(game)
    }

    /// Puts a board's tables at `start`, and gives the end of those that follow it.
    fn place(&mut self, board: usize, start: usize) -> usize {
        self.layouts[board].start = start;
        let own_end = self.table(board, 1).end;
        let end = self.boards[board].children.clone().fold(own_end, |at, it| self.place(it, at));
        self.layouts[board].len = end - start;
        end
    }

    /// Where a seat's table on a board is.
    pub(crate) fn table(&self, board: usize, seat: usize) -> Range<usize> {
        let Layout { street, start, .. } = &self.layouts[board];
        let len = |seat: usize| street.actions[seat] * self.spot.hands[seat].blocks();
        let start = start + seat * len(0);
        start..start + len(seat)
    }

    /// The index in the tree of the node to which a line leads.
    pub fn node_after(&self, line: &[Step]) -> Result<usize> {
        let at = self.follow(line)?;
        Ok(self.layouts[at.board].street.sources[at.node])
    }

    pub(crate) fn follow(&self, line: &[Step]) -> Result<Position> {
        line.iter().try_fold(Position::default(), |at, &step| self.after(at, step))
    }

    pub(crate) fn decision_at(&self, at: &Position) -> Result<Decision> {
        let decision = self.layouts[at.board].street.decision_at(at.node);
        decision.ok_or_else(|| Kind::Value.error("nobody acts there"))
    }

    pub(crate) fn after(&self, mut at: Position, step: Step) -> Result<Position> {
        let cards = match step {
            Step::Action(action) => {
                let node = self.decision_at(&at)?.children().nth(action);
                return Ok(Position {
                    node: node.ok_or_else(|| Kind::Value.error("no such action"))?,
                    ..at
                });
            }
            Step::Cards(cards) => cards,
        };
        let (board, relabelled) = (&self.boards[at.board], at.relabel(cards));
        let Symmetry { orders, alike } = &board.symmetry;
        let jokers = alike.lowest((relabelled & CardSet::PLAIN_JOKERS).len());
        let child = orders.iter().find_map(|&order| {
            let turned = board.cards | jokers | order.apply(relabelled - CardSet::PLAIN_JOKERS);
            let child = board.children.clone().find(|&child| self.boards[child].cards == turned);
            child.map(|child| (child, order))
        });
        let exit = self.layouts[at.board].street.exits.binary_search(&(at.node as u32));
        let (Some((board, order)), Ok(node)) = (child, exit) else {
            return Err(Kind::Deal.error("those cards cannot be turned there"));
        };
        at.orders.push(order);
        Ok(Position { board, node, turned: at.turned | cards, orders: at.orders })
    }

    /// For each of a seat's hands that is possible at a position, its index, and that of the hand
    /// that stands for it on the position's board.
    pub(crate) fn hands_at(&self, at: &Position, seat: usize) -> Vec<(usize, usize)> {
        let hands = &self.spot.hands[seat];
        // The plain jokers that are left stand for those that the board has left, in order.
        let jokers = self.spot.symmetry.alike - at.turned;
        let on_board = self.boards[at.board].symmetry.alike;
        let stand_in = |index, hand| match at.relabel(hand - jokers)
            | on_board.chosen_by(jokers.choice_of(hand))
        {
            same if same == hand => index,
            other => hands.index_of_swapped(other),
        };
        hands.apart_from(at.turned).map(|(index, hand)| (index, stand_in(index, hand))).collect()
    }
}

/// Each board's `Layout::classes`. Boards with the same symmetry share them.
fn classes(spot: &Spot, boards: &[Board]) -> Vec<Option<Classes>> {
    let (mut known, mut of_boards) = (Vec::<(&Symmetry, Classes)>::new(), Vec::new());
    for Board { symmetry, .. } in boards {
        if swaps(symmetry) > 1 && known.iter().all(|(other, _)| *other != symmetry) {
            let classes = spot.hands.each_ref().map(|hands| hands.first_in_class(symmetry));
            known.push((symmetry, Arc::new(classes)));
        }
        of_boards.push(known.iter().find(|(other, _)| *other == symmetry).map(|it| it.1.clone()));
    }
    of_boards
}

/// Ranks the hands on each board of the last street.
fn add_sweeps(
    spot: &Spot,
    boards: &[Board],
    layouts: &mut [Layout],
    workers: &mut Workers,
) -> Result<()> {
    let terms = terms(&spot.plan);
    let first = boards.partition_point(|board| !board.children.is_empty());
    let (boards, layouts) = (&boards[first..], &mut layouts[first..]);
    if let ([board], [layout]) = (boards, &mut *layouts) {
        layout.sweeps = sweeps(spot, &board.turned, &terms, workers)?;
        return Ok(());
    }
    let size = HANDS_IN_A_CHUNK.div_ceil(spot.hands[0].len() + spot.hands[1].len());
    let instructions = workers.instructions;
    workers.run(boards.chunks(size).zip(layouts.chunks_mut(size)), |(boards, layouts)| {
        let workers = &mut Workers::on_this_thread(instructions);
        for (board, layout) in boards.iter().zip(layouts) {
            layout.sweeps = sweeps(spot, &board.turned, &terms, workers)?;
        }
        Ok(())
    })
}

/// Each board's street. Boards that have taken the same branches share one.
fn streets(boards: &[Board], tree: &Tree, branches: &[usize]) -> Result<Vec<Arc<Street>>> {
    let mut streets = vec![Arc::new(Street::new(tree, vec![tree.root()]))];
    let mut known = FxHashMap::<(*const Street, usize), Arc<Street>>::default();
    for (index, board) in boards.iter().enumerate() {
        let parent = Arc::clone(&streets[index]);
        for child in board.children.clone() {
            let branch = branches.get(child).copied().unwrap_or(0);
            let street = match known.entry((Arc::as_ptr(&parent), branch)) {
                Entry::Occupied(street) => street.into_mut(),
                Entry::Vacant(street) => street.insert(Arc::new(parent.next(tree, branch)?)),
            };
            streets.push(Arc::clone(street));
        }
    }
    Ok(streets)
}
