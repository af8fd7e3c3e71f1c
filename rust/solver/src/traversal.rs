//! One pass: the opponent's reach goes down every board, and the seat's values come back.
//!
//! At the decisions a lane is a hand, and at the leaves it is a leaf, so the numbers are transposed
//! in between. The values of the boards that follow one are added in their order on any threads.

use crate::cfr::{self, Discount};
use crate::game::Game;
use crate::leaves::settlement::{LeafBuffers, Settlement};
use crate::simd::{Block, WIDTH, at_least, column, column_mut, transpose};
use crate::street::{Decision, Leaves};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, mask32x16};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use wildpoker_eval::workers::locked;
use wildpoker_eval::{Result, Workers};

/// With fewer blocks in its tables than this, a pass is over before a thread has started.
const FEWEST_FOR_THREADS: usize = 1 << 14;
/// Inclusion and exclusion may leave this much of a total where nothing should be left.
const ROUNDING: f64 = 1e-12;

/// What a pass does, with the tables of one board and those that follow it.
pub enum Tables<'a> {
    /// An iteration of CFR.
    Update { regrets: &'a mut [Block], average: &'a mut [Block], discount: Discount },
    /// The opponent plays its average strategy. The seat plays its own too, or if it is given the
    /// sorted boards and nodes that are `locked`, a best response at all the others.
    Evaluate { average: &'a [Block], locked: Option<&'a [(usize, u32)]> },
}

impl Tables<'_> {
    /// Removes the first blocks, and gives them.
    fn split_off(&mut self, len: usize) -> Self {
        const FITS: &str = "the tables are as long as the game's layout";
        match self {
            Self::Update { regrets, average, discount } => Self::Update {
                regrets: regrets.split_off_mut(..len).expect(FITS),
                average: average.split_off_mut(..len).expect(FITS),
                discount: *discount,
            },
            Self::Evaluate { average, locked } => {
                Self::Evaluate { average: average.split_off(..len).expect(FITS), locked: *locked }
            }
        }
    }
}

/// What one thread needs. It is kept from pass to pass.
#[derive(Default)]
pub struct Buffers {
    nodes: Vec<Block>,
    leaves: LeafBuffers,
    by_depth: Vec<BoardBuffers>,
}

/// What a board keeps while those that follow it are visited.
#[derive(Default)]
struct BoardBuffers {
    /// For each `Leaves`, a block for each hand. The values of one take the place of the reach of
    /// the one before, which keeps them in the cache.
    lanes: Vec<Block>,
    /// For each block of hands, a block for each exit.
    exit_reach: Vec<Block>,
    exit_values: Vec<Block>,
}

/// The buffers that are not in use.
#[derive(Default)]
pub struct Pool {
    buffers: Mutex<Vec<Buffers>>,
    values: Mutex<Vec<Vec<Block>>>,
}

/// The part of a board that a pass covers.
pub struct Span {
    pub board: usize,
    /// The nodes whose reach is given, and those whose values are wanted.
    given: Range<usize>,
    wanted: Range<usize>,
    /// Decisions before this node are left out. Other lines get stale numbers, which nobody reads.
    first: u32,
    /// What the values are multiplied by.
    scale: f32,
}

impl Span {
    pub fn whole(game: &Game, board: usize) -> Self {
        let roots = 0..game.layouts[board].street.roots;
        Self {
            board,
            given: roots.clone(),
            wanted: roots,
            first: 0,
            scale: game.boards[board].chance,
        }
    }

    /// What follows one decision, to find the value of each of its actions.
    pub fn below(game: &Game, board: usize, decision: &Decision) -> Self {
        let reach = game.layouts[board].street.reach[decision.node as usize][1 - decision.seat];
        let given = reach as usize..reach as usize + 1;
        Self { board, given, wanted: decision.children(), first: decision.node, scale: 1.0 }
    }
}

pub struct Pass<'a> {
    game: &'a Game,
    pool: &'a Pool,
    level: Level,
    seat: usize,
    is_precise: bool,
}

impl<'a> Pass<'a> {
    /// `is_precise` is as in `Settlement::run`.
    pub fn new(
        game: &'a Game,
        pool: &'a Pool,
        seat: usize,
        is_precise: bool,
        workers: &Workers,
    ) -> Self {
        Self { game, pool, level: workers.instructions.for_floats(), seat, is_precise }
    }

    /// For each block of the seat's hands, their values at each node that is wanted.
    pub fn run(
        &self,
        span: &Span,
        tables: Tables,
        reach: &[Block],
        workers: &mut Workers,
    ) -> Result<Vec<Block>> {
        let mut values = vec![Block::ZERO; self.blocks(self.seat) * span.wanted.len()];
        self.with_buffers(|buffers| {
            self.visit(span, tables, reach, &mut values, buffers, Some(workers))
        })?;
        Ok(values)
    }

    /// For each of the seat's hands, the `reach` of the opponent's that share no card with it.
    /// It is exactly 0 for a hand that blocks them all.
    pub fn reach_apart(&self, reach: &[f32]) -> Vec<f64> {
        let least = ROUNDING * reach.iter().map(|&it| f64::from(it)).sum::<f64>();
        let leaves = &Leaves::worth_one_to(self.seat);
        let reach: Vec<_> = reach.iter().map(|&reach| Block([reach; WIDTH])).collect();
        let mut values = vec![Block::ZERO; self.game.spot.hands[self.seat].len()];
        let (seat, subsets) = (self.seat, &self.game.subsets);
        let settlement =
            Settlement { seat, subsets, leaves, sweeps: &[], reach: &reach, values: &mut values };
        self.with_buffers(|buffers| settlement.run(self.level, true, &mut buffers.leaves));
        let apart = values.iter().map(|value| f64::from(value.0[0]));
        apart.map(|apart| if apart > least { apart } else { 0.0 }).collect()
    }

    fn with_buffers<T>(&self, work: impl FnOnce(&mut Buffers) -> T) -> T {
        let mut buffers = locked(&self.pool.buffers).pop().unwrap_or_default();
        buffers.by_depth.resize_with(self.game.spot.street_sizes.len() + 1, Default::default);
        let result = work(&mut buffers);
        locked(&self.pool.buffers).push(buffers);
        result
    }

    fn blocks(&self, seat: usize) -> usize {
        self.game.spot.hands[seat].blocks()
    }

    /// How many blocks one `Leaves` takes in `BoardBuffers::lanes`.
    fn stride(&self) -> usize {
        self.blocks(0).max(self.blocks(1)) * WIDTH
    }

    /// Adds to the `values` of a span.
    fn visit(
        &self,
        span: &Span,
        mut tables: Tables,
        reach: &[Block],
        values: &mut [Block],
        buffers: &mut Buffers,
        workers: Option<&mut Workers>,
    ) -> Result<()> {
        let (game, board) = (self.game, &self.game.boards[span.board]);
        let street = &game.layouts[span.board].street;
        let [first, second] =
            [0, 1].map(|seat| tables.split_off(game.table(span.board, seat).len()));
        let (own, opponents) = if self.seat == 0 { (first, second) } else { (second, first) };
        let mut kept = std::mem::take(&mut buffers.by_depth[board.depth]);
        let lanes = at_least(&mut kept.lanes, (street.leaves.len() + 1) * self.stride());
        let exit_reach =
            at_least(&mut kept.exit_reach, self.blocks(1 - self.seat) * street.exits.len());
        let exit_values =
            at_least(&mut kept.exit_values, self.blocks(self.seat) * street.exits.len());

        let nodes = at_least(&mut buffers.nodes, street.nodes());
        dispatch!(self.level, simd => self.down(simd, span, opponents, reach, nodes, lanes, exit_reach));
        self.settle(span.board, lanes, &mut buffers.leaves);
        if !street.exits.is_empty() {
            exit_values.fill(Block::ZERO);
            self.visit_children(span.board, tables, exit_reach, exit_values, buffers, workers)?;
            if let Some(classes) = &game.layouts[span.board].classes {
                average_over_classes(exit_values, street.exits.len(), &classes[self.seat]);
            }
        }
        let nodes = &mut buffers.nodes[..street.nodes()];
        dispatch!(self.level, simd => self.up(simd, span, own, lanes, exit_values, nodes, values));
        buffers.by_depth[board.depth] = kept;
        Ok(())
    }

    fn visit_children(
        &self,
        board: usize,
        mut tables: Tables,
        reach: &[Block],
        values: &mut [Block],
        buffers: &mut Buffers,
        workers: Option<&mut Workers>,
    ) -> Result<()> {
        let (game, children) = (self.game, self.game.boards[board].children.clone());
        let mut spans = children
            .clone()
            .map(|it| (Span::whole(game, it), tables.split_off(game.layouts[it].len)));
        let Some(workers) = workers.filter(|_| game.layouts[board].len >= FEWEST_FOR_THREADS)
        else {
            return spans.try_for_each(|(span, tables)| {
                self.visit(&span, tables, reach, values, buffers, None)
            });
        };
        let len = values.len();
        let total = Mutex::new((values, children.start, BTreeMap::new()));
        workers.run(spans, |(span, tables)| {
            let mut values = locked(&self.pool.values).pop().unwrap_or_default();
            values.clear();
            values.resize(len, Block::ZERO);
            self.with_buffers(|it| self.visit(&span, tables, reach, &mut values, it, None))?;
            let (total, next, waiting) = &mut *locked(&total);
            waiting.insert(span.board, values);
            while let Some(values) = waiting.remove(next) {
                dispatch!(self.level, simd => add(simd, total, &values));
                locked(&self.pool.values).push(values);
                *next += 1;
            }
            Ok(())
        })
    }

    /// Takes the opponent's reach to the leaves and the exits.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn down<S: Simd>(
        &self,
        simd: S,
        span: &Span,
        mut tables: Tables,
        reach: &[Block],
        nodes: &mut [Block],
        lanes: &mut [Block],
        exit_reach: &mut [Block],
    ) {
        let (street, opponent) = (&*self.game.layouts[span.board].street, 1 - self.seat);
        let (decisions, stride) =
            (starting_at(&street.decisions_of[opponent], span.first), self.stride());
        let zero = f32x16::splat(simd, 0.0);
        for (block, reach) in reach.chunks_exact(span.given.len()).enumerate() {
            let is_possible = self.possible(simd, span.board, opponent, block);
            for (node, reach) in nodes[span.given.clone()].iter_mut().zip(reach) {
                node.store(is_possible.select(reach.load(simd), zero));
            }
            match tables.split_off(street.actions[opponent]) {
                Tables::Update { regrets, average, discount } => {
                    cfr::play_current(simd, decisions, regrets, average, discount, nodes);
                }
                Tables::Evaluate { average, .. } => {
                    cfr::play_average(simd, decisions, average, nodes)
                }
            }
            for (&exit, out) in
                street.exits.iter().zip(&mut exit_reach[block * street.exits.len()..])
            {
                *out = nodes[street.reach[exit as usize][opponent] as usize];
            }
            for (index, leaves) in street.leaves.iter().enumerate() {
                let mut rows = [zero; WIDTH];
                for (row, &node) in rows.iter_mut().zip(&leaves.reach[opponent]) {
                    *row = nodes[node as usize].load(simd);
                }
                let (out, rows) =
                    (&mut lanes[(index + 1) * stride + block * WIDTH..][..WIDTH], transpose(rows));
                for lane in 0..WIDTH {
                    out[lane].store(rows[lane]);
                }
            }
        }
    }

    fn settle(&self, board: usize, lanes: &mut [Block], buffers: &mut LeafBuffers) {
        let (seat, stride, layout) = (self.seat, self.stride(), &self.game.layouts[board]);
        let (hands, subsets, sweeps) = (&self.game.spot.hands, &self.game.subsets, &layout.sweeps);
        for (index, leaves) in layout.street.leaves.iter().enumerate() {
            let (values, reach) = lanes[index * stride..].split_at_mut(stride);
            let (values, reach) =
                (&mut values[..hands[seat].len()], &reach[..hands[1 - seat].len()]);
            let settlement = Settlement { seat, subsets, leaves, sweeps, reach, values };
            settlement.run(self.level, self.is_precise, buffers);
            // Rounding must not set apart hands that are alike, or their strategies would drift.
            for (hand, &first) in layout.classes.iter().flat_map(|it| &it[seat]).enumerate() {
                lanes[index * stride + hand] = lanes[index * stride + first as usize];
            }
        }
    }

    /// Takes the seat's values from the leaves and the exits, and adds those that are wanted.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn up<S: Simd>(
        &self,
        simd: S,
        span: &Span,
        mut tables: Tables,
        lanes: &[Block],
        exit_values: &[Block],
        nodes: &mut [Block],
        values: &mut [Block],
    ) {
        let (street, seat) = (&*self.game.layouts[span.board].street, self.seat);
        let (decisions, stride) = (starting_at(&street.decisions, span.first), self.stride());
        let zero = f32x16::splat(simd, 0.0);
        for (block, values) in values.chunks_exact_mut(span.wanted.len()).enumerate() {
            let is_possible = self.possible(simd, span.board, seat, block);
            for (index, leaves) in street.leaves.iter().enumerate() {
                let mut rows = [zero; WIDTH];
                for (row, hand) in
                    rows.iter_mut().zip(&lanes[index * stride + block * WIDTH..][..WIDTH])
                {
                    *row = hand.load(simd);
                }
                let rows = transpose(rows);
                for lane in 0..WIDTH {
                    nodes[leaves.nodes[lane] as usize].store(is_possible.select(rows[lane], zero));
                }
            }
            for (&exit, value) in
                street.exits.iter().zip(&exit_values[block * street.exits.len()..])
            {
                nodes[exit as usize] = *value;
            }
            match tables.split_off(street.actions[seat]) {
                Tables::Update { regrets, discount, .. } => {
                    cfr::update_regrets(simd, decisions, seat, regrets, discount, nodes);
                }
                Tables::Evaluate { average, locked } => {
                    let is_free = |node| {
                        locked.is_some_and(|it| it.binary_search(&(span.board, node)).is_err())
                    };
                    cfr::evaluate(simd, decisions, seat, average, is_free, nodes);
                }
            }
            for (value, node) in values.iter_mut().zip(&nodes[span.wanted.clone()]) {
                value.store(value.load(simd) + node.load(simd) * span.scale);
            }
        }
    }

    /// Which of a block of a seat's hands have no card of a board.
    #[inline(always)]
    fn possible<S: Simd>(&self, simd: S, board: usize, seat: usize, block: usize) -> mask32x16<S> {
        let bits = self.game.spot.hands[seat].mask_apart_from(block, self.game.boards[board].cards);
        mask32x16::from_bitmask(simd, bits.into())
    }
}

fn starting_at(decisions: &[Decision], first: u32) -> &[Decision] {
    &decisions[decisions.partition_point(|decision| decision.node < first)..]
}

#[inline(always)]
fn add<S: Simd>(simd: S, total: &mut [Block], more: &[Block]) {
    for (total, more) in total.iter_mut().zip(more) {
        total.store(total.load(simd) + more.load(simd));
    }
}

/// Only one board of each class was visited. What a hand wins on the others is what the other
/// hands of its own class won on that one.
fn average_over_classes(values: &mut [Block], exits: usize, first_in_class: &[u32]) {
    let mut sums = Vec::new();
    for exit in 0..exits {
        sums.clear();
        sums.resize(first_in_class.len(), (0.0, 0.0));
        for (value, &first) in column(values, exits, exit).zip(first_in_class) {
            let (sum, count) = &mut sums[first as usize];
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        for (value, &first) in column_mut(values, exits, exit).zip(first_in_class) {
            *value = sums[first as usize].0 / sums[first as usize].1;
        }
    }
}
