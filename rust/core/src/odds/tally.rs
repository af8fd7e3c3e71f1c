//! Running a question's deals through its plan, and adding up what comes of them.

use super::question::{Dealer, Question};
use super::totals::{ScoreCounts, SeatTally, Totals};
use crate::card::NO_CARD;
use crate::error::{Kind, Result};
use crate::lanes::{Lanes, Task};
use crate::random::Shuffles;
use crate::rows::{Rows, SLACK};
use crate::showdown::hands::Showdown;
use crate::workers::{Workers, locked, piece_rows};
use std::sync::Mutex;

impl Question {
    /// Each seat's sums over `count` deals from `first`, of a seed's samples or else of all deals.
    /// Where deals are counted by classes, only runs that together cover them all have a meaning.
    pub fn tally(
        &self,
        first: u64,
        count: u64,
        seed: Option<u64>,
        workers: &mut Workers,
    ) -> Result<Vec<SeatTally>> {
        let is_in_range = |end: u64| seed.is_some() || u128::from(end) <= self.deals();
        if !first.checked_add(count).is_some_and(is_in_range) {
            return Err(Kind::Value.error("there are not so many deals"));
        }
        self.total(first, count, seed, vec![SeatTally::default(); self.players()], workers)
    }

    /// The scores of seat 0 over all deals.
    pub fn scores(&self, workers: &mut Workers) -> Result<ScoreCounts> {
        let deals = u64::try_from(self.deals()).map_err(|_| Kind::Value.error("too many deals"))?;
        self.total(0, deals, None, ScoreCounts::default(), workers)
    }

    fn total<T: Totals>(
        &self,
        first: u64,
        count: u64,
        seed: Option<u64>,
        zero: T,
        workers: &mut Workers,
    ) -> Result<T> {
        let (total, path) = (Mutex::new(zero.clone()), workers.path);
        let run = |dealer: Dealer, count: usize, totals: &mut T| {
            path.run(Piece { question: self, dealer, count, totals });
        };
        if let Some((census, pieces)) = seed.map_or_else(|| self.census(), |_| None) {
            // The pieces are spread evenly over the numbers of the deals.
            let piece_at =
                |deal: u64| (u128::from(deal) * pieces.len() as u128 / self.deals()) as usize;
            workers.run(pieces[piece_at(first)..piece_at(first + count)].iter(), |&piece| {
                let mut sums = zero.clone();
                census.walk(piece, &mut |classes| {
                    run(Dealer::Classes(classes), classes.len(), &mut sums)
                });
                locked(&total).merge(sums);
                Ok(())
            })?;
        } else {
            let rows = piece_rows(self.cost()) as u64;
            let pieces = usize::try_from(count.div_ceil(rows))
                .map_err(|_| Kind::Value.error("too many deals"))?;
            workers.run(0..pieces, |piece| {
                let (start, mut sums) = (piece as u64 * rows, zero.clone());
                run(self.dealer(first + start, seed), rows.min(count - start) as usize, &mut sums);
                locked(&total).merge(sums);
                Ok(())
            })?;
        }
        Ok(std::mem::replace(&mut locked(&total), zero))
    }
}

struct Piece<'a, T> {
    question: &'a Question,
    dealer: Dealer<'a>,
    count: usize,
    totals: &'a mut T,
}

impl<T: Totals> Task for Piece<'_, T> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let (question, plan) = (self.question, &self.question.plan);
        let mut showdown = compiled!(L, Showdown::<L>::new(plan, &question.pattern));
        match self.dealer {
            Dealer::Random { deck, row } if L::WIDTH > 1 && question.reserve == 0 => {
                self.deal_in_lanes(&mut showdown, Shuffles::new(deck, question.open.len()), row);
            }
            _ => self.deal_in_rows(&mut showdown),
        }
    }
}

impl<T: Totals> Piece<'_, T> {
    fn deal_in_lanes<L: Lanes>(
        self,
        showdown: &mut Showdown<L>,
        mut shuffles: Shuffles,
        first: u64,
    ) {
        compiled!(L, {
            for done in (0..self.count).step_by(L::WIDTH) {
                shuffles.start::<L>(first.wrapping_add(done as u64));
                for (draw, &cell) in self.question.open.iter().enumerate() {
                    showdown.position.set(cell, shuffles.card(draw));
                }
                rank(showdown);
                self.totals.add(showdown, L::WIDTH.min(self.count - done));
            }
        })
    }

    fn deal_in_rows<L: Lanes>(self, showdown: &mut Showdown<L>) {
        compiled!(L, {
            // Dealing well ahead of the vector loads lets the byte stores reach the cache first.
            const BATCH: usize = 256;
            let Self { question, mut dealer, count, totals } = self;
            let classes = if let Dealer::Classes(classes) = dealer { Some(classes) } else { None };
            let (width, mut row) = (question.width(), question.row.clone());
            row.resize(width, NO_CARD);
            let mut cells = row.repeat(BATCH + SLACK);
            let mut columns = vec![L::zero(); question.row.len()];
            for done in (0..count).step_by(BATCH) {
                let batch = BATCH.min(count - done);
                question.deal(&mut dealer, &mut cells[..batch * width]);
                for start in (0..batch).step_by(L::WIDTH) {
                    let rows = Rows { bytes: &cells, width, stride: width };
                    L::read_columns(&rows, start, &mut columns);
                    showdown.position.set_from(0, &columns);
                    rank(showdown);
                    let lanes = L::WIDTH.min(batch - start);
                    match classes {
                        Some(classes) => {
                            totals.add_classes(showdown, &classes[done + start..][..lanes])
                        }
                        None => totals.add(showdown, lanes),
                    }
                }
            }
        })
    }
}

#[inline(always)]
fn rank<L: Lanes>(showdown: &mut Showdown<L>) {
    showdown.position.resolve(showdown.plan);
    showdown.rank();
}
