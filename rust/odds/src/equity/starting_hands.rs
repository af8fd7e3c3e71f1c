//! Sampling the equity of many starting hands against random cards.

use super::accumulators::EquitySums;
use super::unweighted::DealTask;
use crate::choices::Strategies;
use crate::dealing::Dealer;
use crate::query::{DealOrigin, DrawOptions, EquityQuery, PlayOptions};
use crate::starting_hands::starting_faces;
use std::sync::{Arc, Mutex};
use wildpoker_eval::search::Task;
use wildpoker_eval::workers::{Workers, chunk_rows, locked};
use wildpoker_eval::{CardSet, Result, UNKNOWN};
use wildpoker_game::{Deal, Dealt, Face, Owner, Plan};

/// Which starting hands to sample, and how.
pub struct StartingHandsQuery<'a> {
    pub hands: &'a [u8],
    pub only_down: bool,
    /// It has a policy for each seat.
    pub drawing: DrawOptions,
    pub strategies: Arc<Strategies>,
    /// Each hand in turn takes this many of the seed's samples, from the one numbered `first`.
    pub samples: u64,
    pub first: u64,
    pub seed: u64,
}

/// Seat 0's sums for each of some starting hands, where the other seats' cards are random.
pub fn sum_starting_equities(
    plan: &Plan,
    request: &StartingHandsQuery,
    workers: &mut Workers,
) -> Result<Vec<EquitySums>> {
    let size =
        starting_faces(plan).filter(|&face| face == Face::Down || !request.only_down).count();
    let hands: Vec<&[u8]> = request.hands.chunks_exact(size.max(1)).collect();
    let Some(hand) = hands.first() else { return Ok(Vec::new()) };
    let (instructions, first) = (workers.instructions, query_for(plan, request, hand, workers)?);
    // A chunk is some of one hand's samples, or all the samples of several hands.
    let rows = 8 * chunk_rows(first.cost()) as u64;
    let (cuts, together) =
        (request.samples.div_ceil(rows) as usize, (rows / request.samples.max(1)).max(1) as usize);
    let totals = Mutex::new(vec![EquitySums::default(); hands.len()]);
    workers.run(0..hands.len().div_ceil(together) * cuts, |chunk| {
        let (from, done) = (chunk / cuts * together, (chunk % cuts) as u64 * rows);
        let mut query = first.clone();
        for (number, hand) in hands.iter().enumerate().skip(from).take(together) {
            if plan.outline.extra == 0 {
                query.set_starting_hand(hand, request.only_down);
            } else {
                // Which extra cards are to come depends on the hand.
                let workers =
                    &mut Workers { instructions, threads: 1, is_interrupted: &mut || false };
                query = query_for(plan, request, hand, workers)?;
            }
            let first = request.first.wrapping_add(number as u64 * request.samples + done);
            let dealer = Dealer::new(&query, first, Some(request.seed));
            let (count, sums) = (rows.min(request.samples - done), &mut vec![Default::default()]);
            DealTask { query: &query, dealer, count: count as usize, sums }.run_on(instructions);
            locked(&totals)[number].add(&sums[0]);
        }
        Ok(())
    })?;
    Ok(std::mem::take(&mut locked(&totals)))
}

fn query_for(
    plan: &Plan,
    request: &StartingHandsQuery,
    hand: &[u8],
    workers: &mut Workers,
) -> Result<EquityQuery> {
    let (mut deal, mut codes) = (Deal::new(request.drawing.policies.len())?, hand.iter().copied());
    deal.step = plan.end();
    for card in plan.outline.start() {
        let is_given = card.face == Face::Down || !request.only_down;
        let code = is_given.then(|| codes.next()).flatten().unwrap_or(UNKNOWN);
        deal.cards.push(Dealt::new(code, Owner::seat(0), card.face, card.step));
    }
    let options = PlayOptions { drawing: request.drawing.clone(), origin: DealOrigin::Dealt };
    let query = EquityQuery::new(plan, &deal, &[], &[], Some(&options), workers)?;
    Ok(query.with_strategies(Arc::clone(&request.strategies)))
}

impl EquityQuery {
    /// Replaces the starting hand of seat 0, which must be the only known cards.
    fn set_starting_hand(&mut self, hand: &[u8], only_down: bool) {
        let is_given = |&cell: &usize| self.pattern.cards[cell].face == Face::Down || !only_down;
        let cards = Vec::from_iter((0..self.row.len()).filter(is_given).zip(hand.iter().copied()));
        self.set_cards(cards.into_iter());
        self.unseen = self.plan.deck - CardSet::of_codes(hand);
    }
}
