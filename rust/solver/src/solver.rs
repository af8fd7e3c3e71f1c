//! Iterations of CFR, until a best response gains little enough.

use crate::average::Average;
use crate::cfr::Discount;
use crate::game::{Game, Step};
use crate::schedule::Schedule;
use crate::simd::{Block, column, set_column, to_blocks};
use crate::solution::{Solution, new_tables};
use crate::street::Decision;
use crate::traversal::{Pass, Pool, Span, Tables};
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::{Kind, Result, Workers};

/// Below this, the exploitability of two-card hands is measured in double precision too.
const LEAST_TARGET_IN_SINGLE_PRECISION: f64 = 1e-4;
/// If a smaller share of the pairs of hands can be dealt, their sums would be mostly rounding: in
/// single precision, and then in any.
const LEAST_DEALT_IN_SINGLE_PRECISION: f64 = 0.1;
const LEAST_DEALT: f64 = 1e-7;

/// A node whose strategy is given, as `Solution::strategy` gives one.
pub struct Lock {
    pub line: Vec<Step>,
    pub strategy: Vec<f32>,
}

pub struct Outcome {
    pub solution: Solution,
    /// What seat 0 wins on average.
    pub value: f64,
    /// The mean of what the two seats could gain by a best response.
    pub exploitability: f64,
    pub iterations: u32,
}

struct Solver<'a> {
    game: &'a Game,
    pool: Pool,
    regrets: Vec<Block>,
    average: Average,
    weights: [Vec<Block>; 2],
    /// The weight of all the pairs of hands that can be dealt.
    deals: f64,
    is_precise: bool,
    /// For each lock, its board, its decision, and for each action the chance with each hand.
    locks: Vec<(usize, Decision, Vec<Vec<f32>>)>,
    locked: Vec<(usize, u32)>,
    polled: Instant,
}

/// Solves a game until its exploitability is at most `target`.
///
/// `progress` is told each new percentage of the work that seems done. Its error stops the work.
pub fn solve(
    game: Arc<Game>,
    locks: &[Lock],
    target: f64,
    progress: &mut dyn FnMut(u32) -> Result<()>,
    workers: &mut Workers,
) -> Result<Outcome> {
    progress(0)?;
    let mut solver = Solver::new(&game, locks, target, workers)?;
    let is_precise = solver.is_precise || target < LEAST_TARGET_IN_SINGLE_PRECISION;
    let (mut schedule, mut iterations, mut percent) = (Schedule::new(target), 0, 0);
    let exploitability = loop {
        solver.iterate(Discount::after(iterations), workers)?;
        iterations += 1;
        if schedule.percent(iterations) > percent {
            percent = schedule.percent(iterations);
            progress(percent)?;
        }
        if schedule.is_due(iterations) {
            solver.average.gather();
            let mut best = |seat| solver.value(seat, true, is_precise, workers);
            let exploitability = f64::midpoint(best(0)?, best(1)?).max(0.0);
            if exploitability <= target {
                break exploitability;
            }
            schedule.note(iterations, exploitability)?;
        }
    };
    let value = solver.value(0, false, is_precise, workers)?;
    progress(100)?;
    let solution = Solution { average: solver.average.into_whole(), game };
    Ok(Outcome { solution, value, exploitability, iterations })
}

impl<'a> Solver<'a> {
    fn new(game: &'a Game, locks: &[Lock], target: f64, workers: &Workers) -> Result<Self> {
        let [first, second] = &game.spot.hands;
        let pool = Pool::default();
        let apart = Pass::new(game, &pool, 0, true, workers).reach_apart(&second.weights);
        let deals: f64 =
            first.weights.iter().zip(apart).map(|(&it, apart)| f64::from(it) * apart).sum();
        let total = |weights: &[f32]| weights.iter().map(|&it| f64::from(it)).sum::<f64>();
        let pairs = total(&first.weights) * total(&second.weights);
        if deals < pairs * LEAST_DEALT {
            let how_often = if deals == 0.0 { "always" } else { "all but always" };
            return Err(Kind::Deal.error(format!("the two seats' hands {how_often} share a card")));
        }
        let locks = locks.iter().map(|lock| place_lock(game, lock)).collect::<Result<Vec<_>>>()?;
        let mut locked: Vec<_> = locks.iter().map(|(board, it, _)| (*board, it.node)).collect();
        locked.sort_unstable();
        let mut solver = Self {
            game,
            pool,
            regrets: new_tables(game)?,
            average: Average::new(game, target)?,
            weights: [first, second].map(|hands| to_blocks(&hands.weights)),
            deals,
            is_precise: deals < pairs * LEAST_DEALT_IN_SINGLE_PRECISION,
            locks,
            locked,
            polled: Instant::now(),
        };
        solver.restore_locks();
        Ok(solver)
    }

    /// Updates each seat in turn.
    fn iterate(&mut self, discount: Discount, workers: &mut Workers) -> Result<()> {
        for seat in 0..2 {
            let game = self.game;
            let pass = Pass::new(game, &self.pool, seat, self.is_precise, workers);
            let tables = Tables::Update {
                regrets: &mut self.regrets,
                average: &mut self.average.recent,
                discount,
            };
            pass.run(&Span::whole(game, 0), tables, &self.weights[1 - seat], workers)?;
            self.restore_locks();
            workers.poll(&mut self.polled)?;
        }
        self.average.note(discount);
        Ok(())
    }

    /// Writes each locked strategy over its regrets and its average, so a pass need not know of it.
    fn restore_locks(&mut self) {
        for (board, decision, chances) in &self.locks {
            let width = self.game.layouts[*board].street.actions[decision.seat];
            for tables in [&mut self.regrets, &mut self.average.recent] {
                let table = &mut tables[self.game.table(*board, decision.seat)];
                for (action, chances) in decision.actions().zip(chances) {
                    set_column(table, width, action, chances);
                }
            }
        }
    }

    /// What a seat wins against the other's average strategy: with its own, or a best response.
    fn value(
        &self,
        seat: usize,
        responds: bool,
        is_precise: bool,
        workers: &mut Workers,
    ) -> Result<f64> {
        let game = self.game;
        let pass = Pass::new(game, &self.pool, seat, is_precise, workers);
        let tables = Tables::Evaluate {
            average: self.average.whole(),
            locked: responds.then_some(&self.locked),
        };
        let values = pass.run(&Span::whole(game, 0), tables, &self.weights[1 - seat], workers)?;
        let weighted = column(&values, 1, 0).zip(&game.spot.hands[seat].weights);
        Ok(weighted.map(|(value, &weight)| f64::from(value) * f64::from(weight)).sum::<f64>()
            / self.deals)
    }
}

fn place_lock(game: &Game, lock: &Lock) -> Result<(usize, Decision, Vec<Vec<f32>>)> {
    let at = game.follow(&lock.line)?;
    let decision = game.decision_at(&at)?;
    let (hands, actions) = (game.hands_at(&at, decision.seat), decision.actions().len());
    if lock.strategy.len() != hands.len() * actions {
        return Err(Kind::Value.error("a lock needs a chance for each hand and action"));
    }
    let mut chances = vec![vec![0.0; game.spot.hands[decision.seat].len()]; actions];
    for (&(_, hand), row) in hands.iter().zip(lock.strategy.chunks_exact(actions)) {
        chances.iter_mut().zip(row).for_each(|(chances, &chance)| chances[hand] = chance);
    }
    if let Some(classes) = &game.layouts[at.board].classes {
        let mut alike = classes[decision.seat].iter().enumerate();
        if alike.any(|(hand, &first)| chances.iter().any(|it| it[hand] != it[first as usize])) {
            return Err(Kind::Value.error("a lock tells plain jokers apart, but they are alike"));
        }
    }
    Ok((at.board, decision, chances))
}
