//! The classes of the cards that a seat has at the first betting round, and their equities.

use super::drawing::Drawing;
use super::question::Question;
use super::totals::{SeatTally, Totals};
use crate::card::CardSet;
use crate::combinations::combinations;
use crate::deal::{Deal, Dealt, Face, Owner};
use crate::error::{Kind, Result};
use crate::plan::Plan;
use crate::plan::flow::OwnCard;
use crate::rules::Ranking;
use crate::symmetry::{HandClass, Symmetry, first_with_its_ranks};
use crate::text::with_commas;
use crate::workers::{Workers, locked, piece_rows};
use rustc_hash::FxHashMap;
use std::sync::Mutex;

const MOST_CLASSES: u64 = 3_000_000;

/// The codes of one start of each class, in the order of the flow, and the size of each class.
pub struct Starts {
    pub codes: Vec<u8>,
    pub counts: Vec<u32>,
}

impl Plan {
    pub(crate) fn symmetry_of_starts(&self) -> Symmetry {
        self.symmetry(self.deck & CardSet::PLAIN_JOKERS)
    }

    /// Whether only ranks can matter, as in razz.
    pub(crate) fn ignores_suits(&self) -> bool {
        let mut rules = self.spec.contests.iter().map(|contest| contest.rules);
        let mut named = self.cards_named();
        rules.all(|it| it.ranking == Ranking::AceToFive && it.runs.is_none())
            && named.all(|cards| cards & CardSet::STANDARD == CardSet::of_ranks(cards.ranks()))
            && (self.deck - CardSet::STANDARD - CardSet::PLAIN_JOKERS).is_empty()
    }

    pub fn faces_of_a_start(&self) -> impl Iterator<Item = Face> {
        self.flow.start().iter().map(|card| card.face)
    }

    /// The starts, or only their down cards. Cards of one face come from the highest.
    pub fn starts(&self, only_down: bool) -> Result<Starts> {
        let faces = self.faces_of_a_start();
        let faces: Vec<Face> = faces.filter(|&face| face == Face::Down || !only_down).collect();
        let (symmetry, down) = (self.symmetry_of_starts(), self.flow.range_size());
        let (deck, up) = (self.deck.len(), faces.len() - down);
        let hands = combinations(deck, down).saturating_mul(combinations(deck - down, up));
        let classes = hands / symmetry.orders.len() as u64;
        if classes > MOST_CLASSES {
            let [hands, classes, most] = [hands, classes, MOST_CLASSES].map(with_commas);
            return Err(Kind::Deal.error(format!(
                "{} has {hands} starts in about {classes} classes, and the limit is {most} classes",
                self.spec.id
            )));
        }
        let mut starts = Starts { codes: Vec::new(), counts: Vec::new() };
        let (ignores_suits, mut by_ranks) = (self.ignores_suits(), FxHashMap::default());
        for hidden in symmetry.classes(self.deck, down) {
            let (left, symmetry) =
                (self.deck - hidden.hand, symmetry.clone().preserving(hidden.hand));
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
                let [mut down, mut up] =
                    [hidden.hand, shown.hand].map(CardSet::codes_from_the_highest);
                let next = |&face: &Face| if face == Face::Down { down.next() } else { up.next() };
                starts.codes.extend(faces.iter().flat_map(next));
                starts.counts.push(hidden.size * shown.size);
            }
        }
        Ok(starts)
    }

    /// Seat 0's sums for each of some starts, where the other seats' cards are random.
    pub fn tally_starts(&self, run: &StartsRun, workers: &mut Workers) -> Result<Vec<SeatTally>> {
        let own = self.flow.start().iter().filter(|card| card.face == Face::Down || !run.only_down);
        let own: Vec<&OwnCard> = own.collect();
        let question = |start: &[u8]| {
            let mut deal = Deal::new(run.players)?;
            deal.step = self.end();
            let dealt =
                |(it, &code): (&&OwnCard, &u8)| Dealt::new(code, Owner::seat(0), it.face, it.step);
            deal.cards.extend(own.iter().zip(start).map(dealt));
            let question = Question::new(self, &deal, &[])?;
            run.drawing.clone().into_iter().try_fold(question, Question::drawing)
        };
        let starts: Vec<&[u8]> = run.starts.chunks_exact(own.len().max(1)).collect();
        let Some(start) = starts.first() else { return Ok(Vec::new()) };
        let rows = 8 * piece_rows(question(start)?.cost()) as u64;
        let (cuts, path) = (run.samples.div_ceil(rows) as usize, workers.path);
        let totals = Mutex::new(vec![vec![SeatTally::default()]; starts.len()]);
        workers.run(0..starts.len() * cuts, |piece| {
            let (start, done) = (piece / cuts, (piece % cuts) as u64 * rows);
            let first = run.first.wrapping_add(start as u64 * run.samples + done);
            let (count, mut sums) = (rows.min(run.samples - done), vec![SeatTally::default()]);
            question(starts[start])?.add_deals(
                first,
                count as usize,
                Some(run.seed),
                &mut sums,
                path,
            );
            locked(&totals)[start].merge(sums);
            Ok(())
        })?;
        Ok(locked(&totals).concat())
    }
}

/// What is sampled for some starts.
pub struct StartsRun<'a> {
    pub starts: &'a [u8],
    pub only_down: bool,
    pub players: usize,
    pub drawing: Option<Drawing>,
    /// Each start takes so many of the seed's samples in turn, from the one numbered `first`.
    pub samples: u64,
    pub first: u64,
    pub seed: u64,
}
