//! The classes of the cards that a seat has at the first betting round, and their equities.

use super::playing::drawing::Drawing;
use super::playing::progress::{Playing, Source};
use super::question::Question;
use super::totals::SeatTally;
use crate::choice::{Keeping, Strategies, choice_in_a_start};
use crate::symmetry::{HandClass, Symmetry, first_with_its_ranks, symmetry};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use wildpoker_eval::card::{CardSet, UNKNOWN};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::random::Stream;
use wildpoker_eval::rules::Ranking;
use wildpoker_eval::workers::{Workers, chunk_rows, locked};
use wildpoker_game::deal::{Deal, Dealt, Face, Owner};
use wildpoker_game::plan::Plan;

const MOST_CLASSES: u64 = 3_000_000;
/// The most classes that are put into groups: those of seven cards with a few wild ones.
const MOST_GROUPED: u64 = 40_000_000;

/// The codes of one start of each class, in the order of the flow, and the size of each class.
pub struct Starts {
    pub codes: Vec<u8>,
    pub counts: Vec<u32>,
}

pub fn symmetry_of_starts(plan: &Plan) -> Symmetry {
    symmetry(plan, plan.deck & CardSet::PLAIN_JOKERS)
}

/// Whether only ranks can matter, as in razz.
pub fn ignores_suits(plan: &Plan) -> bool {
    let mut rules = plan.spec.contests.iter().map(|contest| contest.rules);
    let mut named = plan.cards_named();
    rules.all(|it| it.ranking == Ranking::AceToFive && it.runs.is_none())
        && named.all(|cards| cards & CardSet::STANDARD == CardSet::of_ranks(cards.ranks()))
        && (plan.deck - CardSet::STANDARD - CardSet::PLAIN_JOKERS).is_empty()
}

pub fn faces_of_a_start(plan: &Plan) -> impl Iterator<Item = Face> {
    plan.outline.start().iter().map(|card| card.face)
}

/// Whether its starts have too many classes, and are grouped by the cards that they keep.
pub fn groups_starts(plan: &Plan) -> bool {
    let orders = || symmetry_of_starts(plan).orders.len() as u64;
    let classes = || combinations(plan.deck.len(), plan.outline.range_size()) / orders();
    choice_in_a_start(plan).is_some() && (MOST_CLASSES + 1..=MOST_GROUPED).contains(&classes())
}

/// One start of each group, picked at random so that the cards which it gives up are usual.
pub fn grouped_starts(plan: &Plan, keeping: &Keeping, workers: &mut Workers) -> Result<Starts> {
    let classes = symmetry_of_starts(plan).classes(plan.deck, plan.outline.range_size());
    let (mut groups, mut stream) = (FxHashMap::default(), Stream::new(0, 0));
    let mut polled = Instant::now();
    for some in classes.chunks(1 << 12) {
        workers.poll(&mut polled)?;
        for class in some {
            let (count, start) =
                groups.entry(keeping.class_of(class.hand).0).or_insert((0, class.hand));
            *count += class.size;
            if stream.below(*count as usize) < class.size as usize {
                *start = class.hand;
            }
        }
    }
    let mut groups: Vec<(u32, CardSet)> = groups.into_values().collect();
    groups.sort_unstable_by_key(|(_, start)| start.0);
    Ok(Starts {
        codes: groups.iter().flat_map(|(_, start)| start.codes_from_the_highest()).collect(),
        counts: groups.iter().map(|&(count, _)| count).collect(),
    })
}

/// The starts, or only their down cards. Cards of one face come from the highest.
pub fn starts(plan: &Plan, only_down: bool) -> Result<Starts> {
    let faces = faces_of_a_start(plan);
    let faces: Vec<Face> = faces.filter(|&face| face == Face::Down || !only_down).collect();
    let (symmetry, down) = (symmetry_of_starts(plan), plan.outline.range_size());
    let (deck, up) = (plan.deck.len(), faces.len() - down);
    let hands = combinations(deck, down).saturating_mul(combinations(deck - down, up));
    let classes = hands / symmetry.orders.len() as u64;
    if classes > MOST_CLASSES {
        let [hands, classes, most] = [hands, classes, MOST_CLASSES].map(with_commas);
        return Err(Kind::Deal.error(format!(
            "{} has {hands} starts in about {classes} classes, and the limit is {most} classes",
            plan.spec.id
        )));
    }
    let mut starts = Starts { codes: Vec::new(), counts: Vec::new() };
    let (ignores_suits, mut by_ranks) = (ignores_suits(plan), FxHashMap::default());
    for hidden in symmetry.classes(plan.deck, down) {
        let (left, symmetry) = (plan.deck - hidden.hand, symmetry.clone().preserving(hidden.hand));
        let only = [HandClass { hand: CardSet::EMPTY, size: 1 }];
        for shown in if up == 0 { only.to_vec() } else { symmetry.classes(left, up) } {
            if ignores_suits {
                let ranks = [hidden.hand, shown.hand].map(first_with_its_ranks);
                let index = *by_ranks.entry(ranks).or_insert(starts.counts.len());
                if let Some(count) = starts.counts.get_mut(index) {
                    *count += hidden.size * shown.size;
                    continue;
                }
            }
            let [mut down, mut up] = [hidden.hand, shown.hand].map(CardSet::codes_from_the_highest);
            let next = |&face: &Face| if face == Face::Down { down.next() } else { up.next() };
            starts.codes.extend(faces.iter().flat_map(next));
            starts.counts.push(hidden.size * shown.size);
        }
    }
    Ok(starts)
}

/// Seat 0's sums for each of some starts, where the other seats' cards are random.
pub fn tally_starts(plan: &Plan, run: &StartsRun, workers: &mut Workers) -> Result<Vec<SeatTally>> {
    let size =
        plan.outline.start().iter().filter(|it| it.face == Face::Down || !run.only_down).count();
    let starts: Vec<&[u8]> = run.starts.chunks_exact(size.max(1)).collect();
    let Some(start) = starts.first() else { return Ok(Vec::new()) };
    let (instructions, first) =
        (workers.instructions, question_of_a_start(plan, run, start, workers)?);
    // A chunk is part of one start's samples, or all those of several starts.
    let rows = 8 * chunk_rows(first.cost()) as u64;
    let (cuts, together) =
        (run.samples.div_ceil(rows) as usize, (rows / run.samples.max(1)).max(1) as usize);
    let totals = Mutex::new(vec![SeatTally::default(); starts.len()]);
    workers.run(0..starts.len().div_ceil(together) * cuts, |chunk| {
        let (from, done) = (chunk / cuts * together, (chunk % cuts) as u64 * rows);
        let mut question = first.clone();
        for (number, start) in starts.iter().enumerate().skip(from).take(together) {
            if plan.outline.extra == 0 {
                question.restart(start, run.only_down);
            } else {
                // Which extra cards are to come depends on the start.
                let workers =
                    &mut Workers { instructions, threads: 1, is_interrupted: &mut || false };
                question = question_of_a_start(plan, run, start, workers)?;
            }
            let first = run.first.wrapping_add(number as u64 * run.samples + done);
            let (count, mut sums) = (rows.min(run.samples - done), vec![SeatTally::default()]);
            question.add_deals(first, count as usize, Some(run.seed), &mut sums, instructions);
            locked(&totals)[number].add(&sums[0]);
        }
        Ok(())
    })?;
    Ok(std::mem::take(&mut locked(&totals)))
}

fn question_of_a_start(
    plan: &Plan,
    run: &StartsRun,
    start: &[u8],
    workers: &mut Workers,
) -> Result<Question> {
    let (mut deal, mut codes) = (Deal::new(run.drawing.policies.len())?, start.iter().copied());
    deal.step = plan.end();
    for card in plan.outline.start() {
        let is_given = card.face == Face::Down || !run.only_down;
        let code = is_given.then(|| codes.next()).flatten().unwrap_or(UNKNOWN);
        deal.cards.push(Dealt::new(code, Owner::seat(0), card.face, card.step));
    }
    let playing = Playing { drawing: run.drawing.clone(), source: Source::Dealt };
    let question = Question::new(plan, &deal, &[], &[], Some(&playing), workers)?;
    Ok(question.with_strategies(Arc::clone(&run.strategies)))
}

impl Question {
    /// Gives seat 0, whose first cards are the only ones known, another start.
    fn restart(&mut self, start: &[u8], only_down: bool) {
        let cells = self.pattern.cards.iter_mut().zip(&mut self.row);
        for ((card, cell), &code) in
            cells.filter(|(it, _)| it.face == Face::Down || !only_down).zip(start)
        {
            (card.code, *cell) = (code, code);
        }
        self.unseen = self.plan.deck - CardSet::of_codes(start);
    }
}

/// What is sampled for some starts.
pub struct StartsRun<'a> {
    pub starts: &'a [u8],
    pub only_down: bool,
    /// It has a policy for each seat.
    pub drawing: Drawing,
    pub strategies: Arc<Strategies>,
    /// Each start takes so many of the seed's samples in turn, from the one numbered `first`.
    pub samples: u64,
    pub first: u64,
    pub seed: u64,
}
