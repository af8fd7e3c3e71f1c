//! A strategy for both seats, and what it gives at any node.
//!
//! A node is named by the line that leads to it. Results have an item or a row for each of the
//! `Spot::hands_left` of the seat to act.

use crate::game::{Game, Position, Step};
use crate::simd::{Block, column, set_column, to_blocks};
use crate::street::Decision;
use crate::traversal::{Pass, Pool, Span, Tables};
use std::sync::Arc;
use wildpoker_eval::{Kind, Result, Workers};

pub struct Solution {
    pub game: Arc<Game>,
    pub(crate) average: Vec<Block>,
}

/// Tables of zeros for a game.
pub(crate) fn new_tables(game: &Game) -> Result<Vec<Block>> {
    let (mut tables, len) = (Vec::new(), game.layouts[0].len);
    if tables.try_reserve_exact(len).is_err() {
        return Err(Kind::Value.error("the system has too little memory for this spot"));
    }
    tables.resize(len, Block::ZERO);
    Ok(tables)
}

impl Game {
    /// Each action on each board, in the order of a stored strategy: where its table is, the
    /// table's width, its column, and how many hands it has.
    fn columns(&self) -> impl Iterator<Item = (std::ops::Range<usize>, usize, usize, usize)> {
        let tables = (0..self.boards.len()).flat_map(|board| [(board, 0), (board, 1)]);
        tables.flat_map(|(board, seat)| {
            let (width, hands) =
                (self.layouts[board].street.actions[seat], self.spot.hands[seat].len());
            let table = self.table(board, seat);
            (0..width).map(move |action| (table.clone(), width, action, hands))
        })
    }

    /// How many numbers a stored strategy has.
    pub fn stored_len(&self) -> usize {
        self.columns().map(|(.., hands)| hands).sum()
    }
}

impl Solution {
    /// A number for each board, seat, action and hand, in proportion to the action's chance.
    pub fn to_stored(&self) -> Vec<f32> {
        let mut stored = Vec::with_capacity(self.game.stored_len());
        for (table, width, action, hands) in self.game.columns() {
            stored.extend(column(&self.average[table], width, action).take(hands));
        }
        stored
    }

    pub fn from_stored(game: Arc<Game>, mut stored: &[f32]) -> Result<Self> {
        if stored.len() != game.stored_len() || !stored.iter().all(|it| (0.0..1e30).contains(it)) {
            return Err(Kind::Value.error("its strategy does not fit its spot"));
        }
        let mut average = new_tables(&game)?;
        for (table, width, action, hands) in game.columns() {
            let numbers = stored.split_off(..hands).unwrap_or_default();
            set_column(&mut average[table], width, action, numbers);
        }
        Ok(Self { game, average })
    }

    /// How often each hand takes each action.
    pub fn strategy(&self, line: &[Step]) -> Result<Vec<f64>> {
        let at = self.game.follow(line)?;
        let decision = self.game.decision_at(&at)?;
        let chances = self.chances(at.board, &decision);
        Ok(self.rows(&at, &decision, |hand, action| chances[action][hand]))
    }

    /// The chance that the seat holds each hand and the line's actions are taken, given its cards.
    pub fn chances_of_hands(&self, line: &[Step], workers: &mut Workers) -> Result<Vec<f64>> {
        let (at, reach) = self.reach(line)?;
        let (seat, pool) = (self.game.decision_at(&at)?.seat, Pool::default());
        let (pass, hands) =
            (Pass::new(&self.game, &pool, seat, true, workers), self.game.hands_at(&at, seat));
        let deals = |reach: &[Vec<f64>; 2]| {
            let (opponents, scale) = self.on_board(&at, 1 - seat, &reach[1 - seat]);
            let apart = pass.reach_apart(&opponents);
            Vec::from_iter(
                hands.iter().map(|&(hand, stand_in)| reach[seat][hand] * apart[stand_in] * scale),
            )
        };
        let total = deals(&self.weights()).iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(deals(&reach).iter().map(|deals| deals / total).collect())
    }

    /// What each hand wins by each action, on average. It is NaN if the opponent cannot be here.
    pub fn values(&self, line: &[Step], workers: &mut Workers) -> Result<Vec<f64>> {
        let (at, reach) = self.reach(line)?;
        let (decision, pool) = (self.game.decision_at(&at)?, Pool::default());
        let pass = Pass::new(&self.game, &pool, decision.seat, true, workers);
        let reach = &self.on_board(&at, 1 - decision.seat, &reach[1 - decision.seat]).0;
        let average = &self.average[self.game.layouts[at.board].start..];
        let span = Span::below(&self.game, at.board, &decision);
        let values = pass.run(
            &span,
            Tables::Evaluate { average, locked: None },
            &to_blocks(reach),
            workers,
        )?;
        let (actions, apart) = (decision.actions().len(), pass.reach_apart(reach));
        let values: Vec<Vec<f32>> =
            (0..actions).map(|it| column(&values, actions, it).collect()).collect();
        Ok(self.rows(&at, &decision, |hand, action| match apart[hand] {
            0.0 => f64::NAN,
            apart => f64::from(values[action][hand]) / apart,
        }))
    }

    fn rows(
        &self,
        at: &Position,
        decision: &Decision,
        item: impl Fn(usize, usize) -> f64,
    ) -> Vec<f64> {
        let (hands, actions) = (self.game.hands_at(at, decision.seat), 0..decision.actions().len());
        let pairs = hands.iter().flat_map(|&(_, hand)| actions.clone().map(move |it| (hand, it)));
        pairs.map(|(hand, action)| item(hand, action)).collect()
    }

    /// For each action, its chance with each hand of the board.
    fn chances(&self, board: usize, decision: &Decision) -> Vec<Vec<f64>> {
        let table = &self.average[self.game.table(board, decision.seat)];
        let width = self.game.layouts[board].street.actions[decision.seat];
        let of = |action| column(table, width, action).map(f64::from).collect::<Vec<_>>();
        let mut chances: Vec<_> = decision.actions().map(of).collect();
        let even = 1.0 / chances.len() as f64;
        for hand in 0..chances[0].len() {
            let total: f64 = chances.iter().map(|it| it[hand]).sum();
            chances
                .iter_mut()
                .for_each(|it| it[hand] = if total > 0.0 { it[hand] / total } else { even });
        }
        chances
    }

    fn weights(&self) -> [Vec<f64>; 2] {
        self.game.spot.hands.each_ref().map(|it| it.weights.iter().map(|&it| it.into()).collect())
    }

    /// The position after a line, and the reach of each seat's hands there.
    fn reach(&self, line: &[Step]) -> Result<(Position, [Vec<f64>; 2])> {
        let (game, mut at, mut reach) = (&self.game, Position::default(), self.weights());
        for &step in line {
            let next = game.after(at.clone(), step)?;
            if let Step::Action(action) = step {
                let decision = game.decision_at(&at)?;
                let chances = &self.chances(at.board, &decision)[action];
                for (hand, stand_in) in game.hands_at(&at, decision.seat) {
                    reach[decision.seat][hand] *= chances[stand_in];
                }
            }
            at = next;
        }
        Ok((at, reach))
    }

    /// A seat's reach as a pass takes it, and what it was divided by: that of a rare line would be
    /// lost in single precision.
    fn on_board(&self, at: &Position, seat: usize, reach: &[f64]) -> (Vec<f32>, f64) {
        let (hands, mut scaled) = (self.game.hands_at(at, seat), vec![0.0; reach.len()]);
        let most = hands.iter().map(|&(hand, _)| reach[hand]).fold(f64::MIN_POSITIVE, f64::max);
        for (hand, stand_in) in hands {
            scaled[stand_in] = (reach[hand] / most) as f32;
        }
        (scaled, most)
    }
}
