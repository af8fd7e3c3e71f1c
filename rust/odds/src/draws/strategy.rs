//! The best way to draw against opponents who draw in the same way.
//!
//! A final hand is worth its chance of beating the opponents' final hands. At first those are taken
//! to be as dealt. The best holds against them give better final hands, and this is repeated until
//! the holds produce the hands that they were chosen against.

use super::pot_share::{ContestChance, power, share_of_the_pot};
use super::solver::{DrawSolver, MAX_HAND, MAX_VALUE, Values};
use std::time::Instant;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::{CardSet, Kind, NO_CARD, Purity, Result, Workers};
use wildpoker_game::plan::outline::Draw;
use wildpoker_game::symmetry::{Symmetry, symmetry};
use wildpoker_game::{Deal, DealBatch, Dealt, Face, Owner, Plan, Showdown};

const MOST_ITERATIONS: usize = 16;
/// Iteration stops once no score's chance of beating one opponent is wrong by this much.
const TOLERANCE: f64 = 0.001;

pub struct DrawStrategy {
    pub(super) solver: DrawSolver,
    pub(super) board: Vec<u8>,
    /// For each draw, the hold of every hand.
    pub(super) holds: Vec<Vec<u8>>,
    pub(super) after_the_first_draw: Values,
}

/// The distribution of an opponent's final score in one contest. Each distinct score is a level,
/// and the worst is level 0.
struct ScoreDistribution {
    /// The level of each class of hands.
    levels: Vec<u32>,
    starts_with_no_hand: bool,
    /// The chance that an opponent finishes at each level.
    chances: Vec<f64>,
}

/// Whether a seat's score depends only on a few cards that it may exchange, and on the board.
pub fn can_solve(plan: &Plan, draws: usize) -> bool {
    let outline = &plan.outline;
    (1..=outline.draws.len()).contains(&draws)
        && outline.own.len() <= MAX_HAND
        && outline.own.iter().all(|card| card.face == Face::Down && !card.may_buy_up)
        && !outline.board_affects_seats()
        && !plan.reads_other_seats()
}

/// A deal of one seat, whose cards are left empty, and a board.
fn lone_seat(plan: &Plan, board: &[u8]) -> Result<Deal> {
    let mut deal = Deal::new(1)?;
    deal.step = plan.end();
    let own = plan.outline.own.iter();
    deal.cards.extend(own.map(|it| Dealt::new(NO_CARD, Owner::seat(0), Face::Down, it.step)));
    plan.turn_board(&mut deal, board);
    Ok(deal)
}

/// The symmetry of one seat's score, given a board.
pub fn symmetry_of_a_hand(plan: &Plan, board: &[u8]) -> Result<Symmetry> {
    let batch = DealBatch::resolved(plan, &lone_seat(plan, board)?);
    let mut wild = CardSet::STANDARD;
    for way in plan.ways() {
        let here = batch.wild_for_all(plan, way);
        wild = wild & CardSet::of_suits(here.own.within(here.board).0);
    }
    let rules = || plan.spec.contests.iter().map(|contest| contest.rules);
    let faces_count = rules().any(|it| it.purity != Purity::Off || it.runs.is_some())
        || plan.ways().any(|way| plan.has_personal_wilds(way))
        || plan.has_contest_for_a_card();
    let jokers = plan.deck & CardSet::PLAIN_JOKERS;
    let has_bugs = !jokers.is_empty() && rules().any(|it| it.bug);
    let alike = if faces_count || has_bugs { jokers } else { jokers | wild };
    let on_board = board.iter().map(|&code| CardSet::of(code));
    Ok(on_board.fold(symmetry(plan, alike), Symmetry::preserving))
}

impl DrawStrategy {
    /// For the last `draws` draws of a game, with its whole board.
    pub fn solve(
        plan: &Plan,
        board: &[u8],
        opponents: usize,
        draws: usize,
        workers: &mut Workers,
    ) -> Result<Self> {
        if !can_solve(plan, draws) || board.len() != plan.outline.board.len() {
            return Err(Kind::Rules.error("this draw cannot be solved"));
        }
        let deck = plan.deck - CardSet::of_codes(board);
        let mut solver =
            DrawSolver::new(deck, plan.outline.own.len(), symmetry_of_a_hand(plan, board)?);
        let (draws, mut polled) = (plan.outline.last_draws(draws), Instant::now());
        let mut poll = || workers.poll(&mut polled);
        let (holds, after_the_first_draw) = solver.solving_often(|solver| {
            let contests = score_distributions(plan, board, solver)?;
            iterate_best_responses(solver, contests, draws, opponents, &mut poll)
        })?;
        let expand = |holds: &Vec<u8>| poll().map(|()| solver.for_every_hand(holds));
        let holds = holds.iter().map(expand).collect::<Result<_>>()?;
        Ok(Self { solver, board: board.to_vec(), holds, after_the_first_draw })
    }

    pub fn bytes(&self) -> usize {
        let holds: usize = self.holds.iter().map(Vec::len).sum();
        holds + self.solver.bytes() + self.after_the_first_draw.bytes()
    }
}

/// Each class's hold at each draw, and what hands are worth after the first.
fn iterate_best_responses(
    solver: &DrawSolver,
    mut contests: Vec<ScoreDistribution>,
    draws: &[Draw],
    opponents: usize,
    mut poll: impl FnMut() -> Result<()>,
) -> Result<(Vec<Vec<u8>>, Values)> {
    // No seat can draw more cards than the hands leave of a small deck.
    let spare = solver.deck.len().saturating_sub((1 + opponents) * solver.size);
    let mut iteration = 0;
    loop {
        let mut values = solver.values(finished_values(&contests, opponents));
        let mut holds = Vec::new();
        for draw in draws.iter().rev() {
            poll()?;
            let (best, means) = solver.solve(&values, draw.most.min(spare));
            holds.insert(0, best);
            if holds.len() < draws.len() {
                values = solver.values(means);
            }
        }
        let mut finished = as_dealt(solver);
        for holds in &holds {
            poll()?;
            finished = solver.after_the_draw(&finished, holds);
        }
        iteration += 1;
        // A partial step stops the holds from oscillating.
        let step = if iteration <= 2 { 1.0 } else { 0.7 };
        let errors = contests.iter_mut().map(|it| it.move_towards(solver, &finished, step));
        if errors.fold(0.0, f64::max) < TOLERANCE || iteration == MOST_ITERATIONS {
            return Ok((holds, values));
        }
    }
}

/// For each class, the chance of being dealt any one hand of it.
fn as_dealt(solver: &DrawSolver) -> Vec<f64> {
    vec![1.0 / combinations(solver.deck.len(), solver.size) as f64; solver.classes.len()]
}

fn score_distributions(
    plan: &Plan,
    board: &[u8],
    solver: &DrawSolver,
) -> Result<Vec<ScoreDistribution>> {
    let dealt = as_dealt(solver);
    let mut showdown = Showdown::<u16>::new(plan, &lone_seat(plan, board)?);
    let mut scores = vec![Vec::with_capacity(dealt.len()); plan.contests()];
    for class in &solver.classes {
        showdown.batch.set(0.., class.hand.codes_by_suit().map(u16::from));
        showdown.batch.resolve(plan);
        showdown.rank();
        for (contest, scores) in scores.iter_mut().enumerate() {
            scores.push(showdown.score(contest, 0).to_array()[0]);
        }
    }
    Ok(scores.iter().map(|scores| ScoreDistribution::new(scores, solver, &dealt)).collect())
}

impl ScoreDistribution {
    fn new(scores: &[u32], solver: &DrawSolver, dealt: &[f64]) -> Self {
        let mut sorted = scores.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let level = |score| sorted.partition_point(|worse| worse < score) as u32;
        let mut contest = Self {
            levels: scores.iter().map(level).collect(),
            starts_with_no_hand: sorted[0] == 0,
            chances: vec![0.0; sorted.len()],
        };
        contest.move_towards(solver, dealt, 1.0);
        contest
    }

    /// Moves the distribution towards that of `finished`, and returns how far from it it was.
    fn move_towards(&mut self, solver: &DrawSolver, finished: &[f64], step: f64) -> f64 {
        let mut found = vec![0.0; self.chances.len()];
        for ((&level, class), chance) in self.levels.iter().zip(&solver.classes).zip(finished) {
            found[level as usize] += chance * f64::from(class.size);
        }
        let (mut error, mut worst) = (0.0, 0.0);
        for (chance, found) in self.chances.iter_mut().zip(found) {
            error += found - *chance;
            worst = f64::max(worst, error.abs());
            *chance += step * (found - *chance);
        }
        worst
    }

    /// For each level, the chance of beating all the opponents. A tie with one counts half.
    fn wins(&self, opponents: usize) -> Vec<f64> {
        let mut below = 0.0;
        let wins = self.chances.iter().map(|chance| {
            below += chance;
            power((below - chance / 2.0).clamp(0.0, 1.0), opponents)
        });
        wins.collect()
    }

    fn has_hand(&self, class: usize) -> bool {
        self.levels[class] > 0 || !self.starts_with_no_hand
    }
}

/// Each class's mean share of the pot.
fn finished_values(contests: &[ScoreDistribution], opponents: usize) -> Vec<i64> {
    let wins: Vec<Vec<f64>> = contests.iter().map(|contest| contest.wins(opponents)).collect();
    let share = |class: usize| {
        share_of_the_pot(contests.iter().zip(&wins).map(|(contest, wins)| {
            if contest.has_hand(class) || contests.len() == 1 {
                ContestChance::Wins(wins[contest.levels[class] as usize])
            } else {
                ContestChance::NobodyHas(power(contest.chances[0].clamp(0.0, 1.0), opponents))
            }
        }))
    };
    (0..contests[0].levels.len()).map(|class| (share(class) * MAX_VALUE as f64) as i64).collect()
}
