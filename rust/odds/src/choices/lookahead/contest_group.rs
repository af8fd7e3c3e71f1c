//! Solving a group of contests that are played with the same cards.

use super::induction::BackwardInduction;
use super::moves::{BOARD, Move, moves, moves_of_a_pair, piles_of_the_board};
use super::multisets::{Alphabet, MAX_SIZE};
use super::showdown_values::{ShowdownValues, rank_states};
use super::tables::{ChoiceStep, StepTables};
use crate::choices::turn::Turn;
use std::sync::Arc;
use wildpoker_eval::{Result, Workers};
use wildpoker_game::plan::spec::Contest;
use wildpoker_game::{Face, Plan};

/// One opponent's Omaha hand is about as hard to beat as 18 hands of two cards. Each further
/// opponent adds 3.
const PAIRS_TO_BEAT: [usize; 2] = [18, 3];

pub struct ContestGroup {
    /// The group's share of the pot.
    pub weight: f32,
    /// Whether the tables are for two own cards, because a whole Omaha hand has too many states.
    pub is_by_pairs: bool,
    /// Indexed by step, with `None` where there is no choice.
    tables: Vec<Option<StepTables>>,
}

impl ContestGroup {
    /// `None` if it has too many states.
    pub fn solve(
        game: &Plan,
        contests: &[Contest],
        alphabet: &Alphabet,
        opponents: usize,
        workers: &mut Workers,
    ) -> Result<Option<Self>> {
        let mut plan = game.clone();
        Arc::make_mut(&mut plan.spec).contests = contests.to_vec();
        let board = piles_of_the_board(&plan);
        let (steps, moves): (Vec<u8>, Vec<Move>) = moves(&plan, &board).into_iter().unzip();
        let is_omaha = plan.ways().all(|way| way.own == Some(2) && !plan.has_personal_wilds(way))
            && plan.outline.count_own(Face::Up) == 0
            && plan.outline.dealt.len() <= MAX_SIZE;
        let moves_of_a_pair = moves_of_a_pair(&moves);
        let new = |moves| BackwardInduction::new(alphabet, BOARD + board.len(), moves);
        let whole = new(&moves);
        let is_by_pairs = whole.is_none();
        let Some(induction) = whole.or_else(|| new(&moves_of_a_pair).filter(|_| is_omaha)) else {
            return Ok(None);
        };
        let pairs = PAIRS_TO_BEAT[0] + PAIRS_TO_BEAT[1] * opponents.saturating_sub(1);
        let opponents = if is_by_pairs { pairs } else { opponents };
        let (plan, board, mut sizes) = (&plan, &board[..], vec![0; BOARD + board.len()]);
        let start = ChoiceStep { plan, board, alphabet, step: 0, sizes: &[], later: &moves };
        let in_a_suit = || start.to_come(plan.outline.dealt.len(), 0).chances()[0][0];
        let no_flush = if is_by_pairs { 1.0 } else { f64::from(1.0 - in_a_suit()).powi(4) };
        let (states, last) = (&induction.states, &induction.sizes[induction.sizes.len() - 1]);
        let weight = contests.len() as f32 / game.contests() as f32;
        let contests = rank_states(plan, states, last, board, workers.instructions)?;
        let showdown = ShowdownValues { contests, opponents, no_flush };
        let (solved, straight_flush) = induction.solve(&showdown, workers)?;

        let mut solved = solved.into_iter().filter(|it| !it.values.is_empty());
        let mut tables: Vec<_> = (0..plan.end()).map(|_| None).collect();
        for (at, (&step, choice)) in steps.iter().zip(&moves).enumerate() {
            if choice.is_a_choice()
                && let Some(solved) = solved.next()
            {
                let here = ChoiceStep { step, sizes: &sizes, later: &moves[at + 1..], ..start };
                let made = here.tables(choice, solved, straight_flush, is_by_pairs);
                tables[usize::from(step)] = Some(made);
            }
            sizes = choice.after(&sizes);
        }
        Ok(Some(Self { weight, is_by_pairs, tables }))
    }

    pub fn bytes(&self) -> usize {
        let values =
            |it: &StepTables| it.values.iter().map(|it| size_of_val(&it[..])).sum::<usize>();
        self.tables.iter().flatten().map(|it| it.best.len() + values(it)).sum()
    }

    #[inline(always)]
    pub fn tables(&self, turn: &Turn) -> Option<&StepTables> {
        self.tables.get(usize::from(turn.step))?.as_ref()
    }
}
