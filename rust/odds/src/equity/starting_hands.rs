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
use wildpoker_eval::{Result, UNKNOWN};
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
    let is_given = |face: Face| face == Face::Down || !request.only_down;
    let size = starting_faces(plan).filter(|&face| is_given(face)).count();
    let hands: Vec<&[u8]> = request.hands.chunks_exact(size.max(1)).collect();
    let Some(hand) = hands.first() else { return Ok(Vec::new()) };
    let (instructions, first) = (workers.instructions, query_for(plan, request, hand, workers)?);
    let cells = (0..first.row.len()).filter(|&cell| is_given(first.pattern.cards[cell].face));
    let cells = &cells.take(size).collect::<Vec<_>>();
    // A chunk is some of one hand's samples, or all the samples of several hands.
    let rows = 32 * chunk_rows(first.cost()) as u64;
    let cuts = request.samples.div_ceil(rows) as usize;
    // Which extra cards are to come depends on the hand, so then each has its own query.
    let are_alike = plan.outline.extra == 0;
    let together = if are_alike { (rows / request.samples.max(1)).max(1) as usize } else { 1 };
    let totals = Mutex::new(vec![EquitySums::default(); hands.len()]);
    workers.run(0..hands.len().div_ceil(together) * cuts, |chunk| {
        let (from, done) = (chunk / cuts * together, (chunk % cuts) as u64 * rows);
        let some = &hands[from..hands.len().min(from + together)];
        let workers = &mut Workers::on_this_thread(instructions);
        let (query, hands) = match are_alike {
            true => (&first, some),
            false => (&query_for(plan, request, some[0], workers)?, &[][..]),
        };
        let row = request.first.wrapping_add(from as u64 * request.samples + done);
        let dealer = Dealer::new(query, row, Some(request.seed));
        let count = rows.min(request.samples - done) as usize;
        let sums = &mut vec![vec![EquitySums::default()]; some.len()];
        DealTask { query, dealer, count, cells, hands, sums }.run_on(instructions);
        locked(&totals)[from..].iter_mut().zip(sums).for_each(|(total, it)| total.add(&it[0]));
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
