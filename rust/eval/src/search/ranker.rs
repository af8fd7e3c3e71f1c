//! Ranking for every type of lanes: vectors run the kernel, and one lane uses the lookup tables.

use super::best::BestHands;
use crate::kernel::{
    self, Hands, Scope, has_limited_jokers, high, is_usual, low, rank_low, rank_usual,
};
use crate::lanes::{InstructionSet, Lanes, Vector, VectorTask};
use crate::pool::{Pool, Scores};
use crate::rows::Rows;
use crate::rows::transpose::read_columns;
use crate::rules::{Ranking, Rules};

/// Lanes that hold a hand each, and can rank them.
pub trait Ranker: Lanes {
    /// The best five of each lane. If `purity` is on at all, wild cards are counted exactly.
    fn rank(pool: &Pool<Self>, rules: &Rules) -> Scores<Self>;
    /// The same for `Rules::USUAL`, but with no call, for a loop that is worth its own copy.
    fn rank_under_usual_rules(pool: &Pool<Self>) -> Scores<Self>;
    /// The best five with exactly `own` of `held` and the rest of `line`, if it can be found
    /// without trying each five. `Rules::have_a_short_cut` must hold.
    fn rank_exactly(
        held: &Pool<Self>,
        line: &Pool<Self>,
        own: usize,
        rules: &Rules,
    ) -> Option<Scores<Self>>;
    /// Offers each of `these` with each of `those`. No two have more than five cards together.
    fn offer_unions(best_hand: &mut BestHands<Self>, these: &[Pool<Self>], those: &[Pool<Self>]);
    /// Fills `columns` with the bytes of `WIDTH` rows from `start`; rows past the end are 255s.
    fn read_columns(rows: &Rows, start: usize, columns: &mut [Self]);
}

/// Work that is written once for every type of lanes.
pub trait Task: Sized {
    type Output;

    fn run<L: Ranker>(self) -> Self::Output;

    /// Runs it in the lanes of an instruction set.
    fn run_on(self, instructions: InstructionSet) -> Self::Output {
        instructions.run(InLanes(self))
    }
}

struct InLanes<T>(T);

impl<T: Task> VectorTask for InLanes<T> {
    type Output = T::Output;

    fn run_scalar(self) -> T::Output {
        self.0.run::<u16>()
    }

    fn run_vector<V: Vector>(self) -> T::Output {
        self.0.run::<V>()
    }
}

impl Ranker for u16 {
    fn rank(pool: &Pool<Self>, rules: &Rules) -> Scores<Self> {
        Scores::splat(kernel::rank_one(pool.holding(), rules))
    }

    fn rank_under_usual_rules(pool: &Pool<Self>) -> Scores<Self> {
        Self::rank(pool, &Rules::USUAL)
    }

    /// One lane tries each five, which explains its hand and checks the kernel.
    fn rank_exactly(_: &Pool<Self>, _: &Pool<Self>, _: usize, _: &Rules) -> Option<Scores<Self>> {
        None
    }

    fn offer_unions(best_hand: &mut BestHands<Self>, these: &[Pool<Self>], those: &[Pool<Self>]) {
        let (rules, ranks) = (best_hand.rules, best_hand.ranks);
        best_hand.rank_unions([these, those], |five| match five.natural.any_suit() & !ranks {
            0 => Self::rank(five, &rules),
            _ => Scores::none(),
        });
    }

    fn read_columns(rows: &Rows, start: usize, columns: &mut [Self]) {
        for (index, column) in columns.iter_mut().enumerate() {
            *column = rows.code(start, index).into();
        }
    }
}

impl<V: Vector> Ranker for V {
    #[inline(always)]
    fn rank(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
        match rules.ranking {
            _ if is_usual(pool, rules) => compiled!(V, rank_usual(pool)),
            Ranking::High => compiled!(V, {
                let scope = Scope { has_limited_jokers: has_limited_jokers(pool), ..Scope::USUAL };
                high::attempt(Hands(pool), rules, scope).finish(pool, rules)
            }),
            ranking if ranking.is_lowball() => compiled!(V, rank_low(pool, rules)),
            _ => kernel::rank_without_tables(pool, rules),
        }
    }

    #[inline(always)]
    fn rank_under_usual_rules(pool: &Pool<V>) -> Scores<V> {
        if !has_limited_jokers(pool) {
            return rank_usual(pool);
        }
        let scope = Scope { has_limited_jokers: true, ..Scope::USUAL };
        high::attempt(Hands(pool), &Rules::USUAL, scope).finish(pool, &Rules::USUAL)
    }

    #[inline(always)]
    fn rank_exactly(
        held: &Pool<V>,
        line: &Pool<V>,
        own: usize,
        rules: &Rules,
    ) -> Option<Scores<V>> {
        kernel::rank_exactly(held, line, own, rules)
    }

    fn offer_unions(best_hand: &mut BestHands<V>, these: &[Pool<V>], those: &[Pool<V>]) {
        compiled!(V, offer_unions(best_hand, [these, those]))
    }

    #[inline(always)]
    fn read_columns(rows: &Rows, start: usize, columns: &mut [V]) {
        compiled!(V, read_columns(rows, start, columns))
    }
}

#[inline(always)]
fn offer_unions<V: Vector>(best_hand: &mut BestHands<V>, parts: [&[Pool<V>]; 2]) {
    let (rules, mut scope) = (&{ best_hand.rules }, Scope::USUAL_FIVE);
    for part in parts {
        for pool in part {
            scope.has_limited_jokers |= has_limited_jokers(pool);
        }
    }
    macro_rules! offer {
        ($five:ident => $attempt:expr) => {
            best_hand.rank_unions(
                parts,
                #[inline(always)]
                |$five| $attempt.finish($five, rules),
            )
        };
    }
    match rules.ranking {
        _ if rules.are_usual() && !scope.has_limited_jokers => {
            offer!(five => high::attempt(Hands(five), &Rules::USUAL, Scope::USUAL_FIVE))
        }
        Ranking::High => {
            offer!(five => high::attempt(Hands(five), rules, Scope { has_over_five: false, ..scope }))
        }
        ranking if ranking.is_lowball() => offer!(five => low::attempt(Hands(five), rules)),
        _ => best_hand.rank_unions(
            parts,
            #[inline(always)]
            |hand| kernel::rank_without_tables(hand, rules),
        ),
    }
}
