//! The arithmetic at the decisions of a street, for 16 hands at once.
//!
//! `nodes` has a block for each node of the street: the reach of the opponent's hands on the way
//! down, and the values of the seat's on the way up. A table has a block for each of one seat's
//! actions. A strategy is in proportion to the positive numbers in its table.

use crate::simd::Block;
use crate::street::Decision;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// Every hand counts for this much in the average strategy, so that it has a sensible one even at
/// a node that it never reaches.
const LEAST_WEIGHT: f32 = 1e-8;
/// Nothing smaller is kept, since subnormal products are very slow on some CPUs.
const LEAST_SUM: f32 = 1e-15;
const LEAST_REACH: f32 = 1e-18;
const LEAST_REGRET: f32 = 1e-18;

/// What the regrets and the average strategy so far are multiplied by, in one iteration.
#[derive(Clone, Copy)]
pub struct Discount {
    positive: f32,
    pub average: f32,
}

impl Discount {
    const NEGATIVE: f32 = 0.5;

    /// Brown and Sandholm's discounted CFR with α = 1.5, β = 0 and γ = 4. Their γ of 2 takes about
    /// a tenth more iterations.
    pub fn after(iterations: u32) -> Self {
        let done = f64::from(iterations);
        let (weight, kept) = (done * done.sqrt(), done / (done + 1.0));
        let average = (kept * kept) * (kept * kept);
        Self { positive: (weight / (weight + 1.0)) as f32, average: average as f32 }
    }
}

/// Passes the opponent's reach down by its current strategy, which is added to its `average`.
#[inline(always)]
pub fn play_current<S: Simd>(
    simd: S,
    decisions: &[Decision],
    regrets: &[Block],
    average: &mut [Block],
    discount: Discount,
    nodes: &mut [Block],
) {
    let ahead = regrets.len();
    for decision in decisions {
        let (regrets, reach) =
            (&regrets[decision.actions()], nodes[decision.reach as usize].load(simd));
        let strategy = Strategy::new(simd, regrets);
        let outputs = average[decision.actions()].iter_mut().zip(&mut nodes[decision.children()]);
        for (regret, (sum, child)) in regrets.iter().zip(outputs) {
            regret.prefetch_after(ahead);
            sum.prefetch_after(ahead);
            let chance = strategy.chance(regret.load(simd));
            child.store(chance * reach);
            let earlier = sum.load(simd) * discount.average;
            sum.store((earlier + chance * (reach + LEAST_WEIGHT)).max(LEAST_SUM));
        }
    }
}

/// Passes the opponent's reach down by its average strategy.
#[inline(always)]
pub fn play_average<S: Simd>(
    simd: S,
    decisions: &[Decision],
    average: &[Block],
    nodes: &mut [Block],
) {
    for decision in decisions {
        let (sums, reach) =
            (&average[decision.actions()], nodes[decision.reach as usize].load(simd));
        let strategy = Strategy::new(simd, sums);
        for (sum, child) in sums.iter().zip(&mut nodes[decision.children()]) {
            let reach = strategy.chance(sum.load(simd)) * reach;
            child.store(reach.simd_gt(LEAST_REACH).select(reach, f32x16::splat(simd, 0.0)));
        }
    }
}

/// Passes the seat's values up by its current strategy, and updates its regrets.
#[inline(always)]
pub fn update_regrets<S: Simd>(
    simd: S,
    decisions: &[Decision],
    seat: usize,
    regrets: &mut [Block],
    discount: Discount,
    nodes: &mut [Block],
) {
    let ahead = regrets.len();
    for decision in decisions.iter().rev() {
        let children = &nodes[decision.children()];
        let value = if decision.seat == seat {
            let regrets = &mut regrets[decision.actions()];
            let value = mean(simd, regrets, children);
            for (regret, child) in regrets.iter_mut().zip(children) {
                regret.prefetch_after(ahead);
                let earlier = regret.load(simd);
                let negative = (earlier * Discount::NEGATIVE).min(-LEAST_REGRET);
                let earlier = earlier.simd_gt(0.0).select(earlier * discount.positive, negative);
                regret.store(earlier + (child.load(simd) - value));
            }
            value
        } else {
            sum(simd, children)
        };
        nodes[decision.node as usize].store(value);
    }
}

/// Passes the seat's values up: by its best action where it `may_deviate`, and elsewhere by its
/// average strategy.
#[inline(always)]
pub fn evaluate<S: Simd>(
    simd: S,
    decisions: &[Decision],
    seat: usize,
    average: &[Block],
    may_deviate: impl Fn(u32) -> bool,
    nodes: &mut [Block],
) {
    for decision in decisions.iter().rev() {
        let children = &nodes[decision.children()];
        let value = if decision.seat != seat {
            sum(simd, children)
        } else if may_deviate(decision.node) {
            best(simd, children)
        } else {
            mean(simd, &average[decision.actions()], children)
        };
        nodes[decision.node as usize].store(value);
    }
}

/// Regret matching: each action in proportion to its positive regret, or all alike if none has any.
struct Strategy<S: Simd> {
    least: f32x16<S>,
    scale: f32x16<S>,
}

impl<S: Simd> Strategy<S> {
    #[inline(always)]
    fn new(simd: S, regrets: &[Block]) -> Self {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let mut total = zero;
        for regret in regrets {
            total += regret.load(simd).max(zero);
        }
        let (has_any, count) =
            (total.simd_gt(LEAST_REGRET), f32x16::splat(simd, regrets.len() as f32));
        Self { least: has_any.select(zero, one), scale: one / has_any.select(total, count) }
    }

    #[inline(always)]
    fn chance(&self, regret: f32x16<S>) -> f32x16<S> {
        regret.max(self.least) * self.scale
    }
}

#[inline(always)]
fn mean<S: Simd>(simd: S, regrets: &[Block], values: &[Block]) -> f32x16<S> {
    let (strategy, mut mean) = (Strategy::new(simd, regrets), f32x16::splat(simd, 0.0));
    for (regret, value) in regrets.iter().zip(values) {
        mean += strategy.chance(regret.load(simd)) * value.load(simd);
    }
    mean
}

#[inline(always)]
fn sum<S: Simd>(simd: S, values: &[Block]) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, 0.0);
    for value in values {
        sum += value.load(simd);
    }
    sum
}

#[inline(always)]
fn best<S: Simd>(simd: S, values: &[Block]) -> f32x16<S> {
    let mut best = f32x16::splat(simd, f32::MIN);
    for value in values {
        best = best.max(value.load(simd));
    }
    best
}
