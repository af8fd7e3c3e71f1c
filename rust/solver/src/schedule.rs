//! When to measure the exploitability, which costs about as much as an iteration.

use wildpoker_eval::error::with_commas;
use wildpoker_eval::{Kind, Result};

const FIRST_MEASURED: f64 = 12.0;
/// The exploitability usually falls as the iterations to this power, and seldom as their square.
const USUAL_POWER: f64 = 1.5;
/// Until the first measurement, a spot is taken to start at this share of the pot.
const USUAL_FIRST_EXPLOITABILITY: f64 = 0.2;
/// It has stalled if it is no lower after this many times the iterations.
const PATIENCE: f64 = 8.0;
const FEWEST_TO_STALL: f64 = 5000.0;

pub struct Schedule {
    target: f64,
    next: f64,
    /// How many iterations it is likely to take in all.
    expected: f64,
    /// When the exploitability last fell by a tenth, and to what.
    best: (f64, f64),
}

impl Schedule {
    pub fn new(target: f64) -> Self {
        let expected = expected(FIRST_MEASURED, USUAL_FIRST_EXPLOITABILITY, target);
        Self { target, next: FIRST_MEASURED, expected, best: (0.0, f64::INFINITY) }
    }

    pub fn is_due(&self, iterations: u32) -> bool {
        f64::from(iterations) >= self.next
    }

    pub fn percent(&self, iterations: u32) -> u32 {
        ((100.0 * f64::from(iterations) / self.expected) as u32).min(99)
    }

    /// Takes a measurement that is above the target.
    pub fn note(&mut self, iterations: u32, exploitability: f64) -> Result<()> {
        let done = f64::from(iterations);
        if exploitability < 0.9 * self.best.1 {
            self.best = (done, exploitability);
        } else if done > FEWEST_TO_STALL.max(PATIENCE * self.best.0) {
            let message = format!(
                "after {} iterations, rounding keeps the exploitability near {:.1e} of the pot: raise ",
                with_commas(iterations.into()),
                self.best.1
            );
            return Err(Kind::Value.error(message).advising("", "target"));
        }
        // Square roots are exact on every system, unlike other powers, so all stop alike.
        let at_the_soonest = done * (exploitability / self.target).sqrt();
        self.next = at_the_soonest.clamp(1.04 * done + 1.0, 3.0 * done);
        self.expected = expected(done, exploitability, self.target);
        Ok(())
    }
}

/// How many iterations it is likely to take in all, from the exploitability after some.
fn expected(done: f64, exploitability: f64, target: f64) -> f64 {
    done * (exploitability / target).powf(USUAL_POWER.recip())
}
