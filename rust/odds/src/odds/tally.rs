//! Running a question's deals through its plan, and adding up what comes of them.

use super::question::{Dealer, Question};
use super::ranged::RangedLanes;
use super::totals::{ScoreCounts, SeatTally, Totals, Winners};
use std::sync::Mutex;
use wildpoker_eval::card::NO_CARD;
use wildpoker_eval::error::{Kind, Result};
use wildpoker_eval::lanes::InstructionSet;
use wildpoker_eval::random::{BLOCKS, Deck, Shuffles};
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::workers::{Workers, chunk_rows, locked};
use wildpoker_game::showdown::Showdown;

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
        if self.weighs_samples() {
            return Err(Kind::Value.error("these deals are not equally likely"));
        }
        self.total(first, count, seed, vec![SeatTally::default(); self.players()], workers)
    }

    /// The scores of seat 0 over all deals.
    pub fn scores(&self, workers: &mut Workers) -> Result<ScoreCounts> {
        let deals = u64::try_from(self.deals()).map_err(|_| Kind::Value.error("too many deals"))?;
        self.total(0, deals, None, ScoreCounts::default(), workers)
    }

    /// The best score of each reported contest, over `count` of a seed's samples from `first`.
    pub fn winners(
        &self,
        first: u64,
        count: u64,
        seed: u64,
        workers: &mut Workers,
    ) -> Result<Vec<ScoreCounts>> {
        let zero = Winners(vec![ScoreCounts::default(); self.plan.reported_contests()]);
        Ok(self.total(first, count, Some(seed), zero, workers)?.0)
    }

    /// Adds `count` deals from `first` on this thread.
    pub(super) fn add_deals(
        &self,
        first: u64,
        count: usize,
        seed: Option<u64>,
        totals: &mut impl Totals,
        instructions: InstructionSet,
    ) {
        Chunk { question: self, dealer: self.dealer(first, seed), count, totals }
            .run_on(instructions);
    }

    fn total<T: Totals>(
        &self,
        first: u64,
        count: u64,
        seed: Option<u64>,
        zero: T,
        workers: &mut Workers,
    ) -> Result<T> {
        if first.checked_add(count).is_none() || (seed.is_none() && !self.is_plain()) {
            return Err(Kind::Value.error("there are no such deals"));
        }
        let (total, instructions) = (Mutex::new(zero.clone()), workers.instructions);
        if let Some((census, chunks)) = seed.map_or_else(|| self.census(), |_| None) {
            // The chunks are spread evenly over the numbers of the deals.
            let piece_at =
                |deal: u64| (u128::from(deal) * chunks.len() as u128 / self.deals()) as usize;
            workers.run(chunks[piece_at(first)..piece_at(first + count)].iter(), |&chunk| {
                let mut sums = zero.clone();
                census.walk(chunk, &mut |classes| {
                    let (dealer, count) = (Dealer::Classes(classes), classes.len());
                    Chunk { question: self, dealer, count, totals: &mut sums }.run_on(instructions);
                });
                locked(&total).merge(sums);
                Ok(())
            })?;
        } else {
            // A chunk is long enough to be worth making its showdowns.
            let rows = 8 * chunk_rows(self.cost()) as u64;
            let chunks = usize::try_from(count.div_ceil(rows))
                .map_err(|_| Kind::Value.error("too many deals"))?;
            workers.run(0..chunks, |chunk| {
                let (start, mut sums) = (chunk as u64 * rows, zero.clone());
                self.add_deals(
                    first + start,
                    rows.min(count - start) as usize,
                    seed,
                    &mut sums,
                    instructions,
                );
                locked(&total).merge(sums);
                Ok(())
            })?;
        }
        Ok(std::mem::replace(&mut locked(&total), zero))
    }
}

struct Chunk<'a, T> {
    question: &'a Question,
    dealer: Dealer<'a>,
    count: usize,
    totals: &'a mut T,
}

impl<T: Totals> Task for Chunk<'_, T> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let question = self.question;
        match self.dealer {
            Dealer::Random { deck, seed, row }
                if !question.fills_other_cells() && (L::WIDTH > 1 || question.ranged.is_some()) =>
            {
                self.deal_in_lanes::<L>(deck, seed, row);
            }
            _ => self.deal_in_rows::<L>(),
        }
    }
}

impl Question {
    pub(super) fn showdown<L: Ranker>(&self) -> Showdown<'_, L> {
        compiled!(L, {
            let mut showdown = Showdown::new(&self.plan, &self.pattern_at_the_showdown());
            showdown.washouts = self.washouts;
            if !self.fills_other_cells() {
                showdown.batch.fix_all_but(&self.plan, &self.filled_cells().collect::<Vec<_>>());
            }
            showdown
        })
    }
}

impl<T: Totals> Chunk<'_, T> {
    /// Each step waits for the one before it, so several blocks take each step in turn.
    fn deal_in_lanes<L: Ranker>(self, deck: Deck, seed: u64, first: u64) {
        let Self { question, count, totals, .. } = self;
        let mut showdowns: [_; BLOCKS] = std::array::from_fn(|_| question.showdown::<L>());
        compiled!(L, {
            let mut shuffles = Shuffles::new(deck, question.open.len());
            let mut ranged = None;
            if let Some(ranges) = &question.ranged {
                ranged = Some(RangedLanes::new(ranges, question.spares(), seed));
            }
            for done in (0..count).step_by(BLOCKS * L::WIDTH) {
                let showdowns = &mut showdowns[..BLOCKS.min((count - done).div_ceil(L::WIDTH))];
                shuffles.shuffle(first.wrapping_add(done as u64));
                if let Some(ranged) = &mut ranged {
                    ranged.pick(first.wrapping_add(done as u64));
                }
                for (block, Showdown { batch: position, .. }) in showdowns.iter_mut().enumerate() {
                    let (open, cards) = (&question.open, shuffles.cards(block));
                    match &mut ranged {
                        Some(ranged) => ranged.set(block, position, open, cards),
                        None => position.set(open.iter().copied(), cards),
                    }
                }
                showdowns.iter_mut().for_each(|it| it.batch.resolve(it.plan));
                showdowns.iter_mut().for_each(Showdown::rank);
                showdowns.iter_mut().for_each(T::prepare);
                for (block, showdown) in showdowns.iter().enumerate() {
                    totals.add(showdown, L::WIDTH.min(count - done - block * L::WIDTH));
                }
            }
        })
    }

    fn deal_in_rows<L: Ranker>(self) {
        let showdown = &mut self.question.showdown::<L>();
        compiled!(L, {
            // Dealing well ahead of the vector loads lets the byte stores reach the cache first.
            const BATCH: usize = 256;
            let Self { question, mut dealer, count, totals } = self;
            let classes = if let Dealer::Classes(classes) = dealer { Some(classes) } else { None };
            let (width, mut row) = (question.width(), question.row.clone());
            row.resize(width, NO_CARD);
            let mut cells = row.repeat(BATCH.min(count.next_multiple_of(L::WIDTH)) + SLACK);
            let mut columns = vec![L::zero(); question.row.len()];
            for done in (0..count).step_by(BATCH) {
                let batch = BATCH.min(count - done);
                question.deal(&mut dealer, &mut cells[..batch * width]);
                for start in (0..batch).step_by(L::WIDTH) {
                    showdown.rank_rows(
                        &Rows::one_after_another(&cells, width),
                        start,
                        &mut columns,
                    );
                    T::prepare(showdown);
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
