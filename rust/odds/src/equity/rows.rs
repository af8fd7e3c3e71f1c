//! The equity of each row of a table of deals.
//!
//! Row `n` has the `n`th run of a seed's samples, so its answer does not depend on any other row.

use super::weighted::WeightedCount;
use crate::choices::Strategies;
use crate::draws::boards_to_solve;
use crate::query::{DealOrigin, DrawOptions, EquityQuery, PlayOptions};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use wildpoker_eval::card::{self, CardSet, NO_CARD, UNKNOWN};
use wildpoker_eval::workers::{Workers, locked};
use wildpoker_eval::{Error, Kind, Result};
use wildpoker_game::input::{DealInput, HandInput, SeatInput};
use wildpoker_game::{Choice, Deal, Owner, POT_UNITS, Plan};

/// Without a number of samples: the most deals that are counted, and how many are sampled instead.
const MOST_COUNTED: u64 = 2_000;
const SAMPLES: u64 = 1_000;
/// The work of a chunk of rows, in plain hands. The threads share a row of far more work.
const CHUNK_WORK: u64 = 1 << 20;
const LONG_ROW_WORK: u64 = 16 * CHUNK_WORK;

/// What decides a row's strategies: whether a seat draws best, whether one makes another choice
/// that looks ahead, and the boards for which the draw is solved.
pub type Needs = (bool, bool, Vec<Vec<u8>>);

/// Some deals, and how to find their equities.
pub struct EquityRows<'a> {
    pub plan: &'a Plan,
    /// It has a policy for each seat.
    pub drawing: &'a DrawOptions,
    /// For each row, its seats' codes in the order of the flow, and then its board's. `NO_CARD` is
    /// a card that is not known.
    pub codes: &'a [u8],
    pub seat_width: usize,
    pub board_width: usize,
    /// The rows that codes cannot describe.
    pub deals: BTreeMap<usize, &'a Deal>,
    pub strategies: BTreeMap<Needs, Arc<Strategies>>,
    /// The number of the first row, for its samples and its errors.
    pub first_row: usize,
    pub samples: Option<u64>,
    pub seed: u64,
    /// Whether to pass over a bad row.
    pub coerces: bool,
}

/// A row's query, which serves for any row that has its known cards in the same columns.
struct Template {
    query: EquityQuery,
    /// The cell of each known card.
    cells: Vec<usize>,
}

impl EquityRows<'_> {
    /// Writes each seat's equity, and then each standard error, for the rows that are `due`. A row
    /// stays due if it lacks its strategies, and those are returned.
    pub fn run(
        &self,
        due: &mut [bool],
        out: &mut [f64],
        workers: &mut Workers,
    ) -> Result<BTreeSet<Needs>> {
        let (players, instructions) = (self.players(), workers.instructions);
        self.plan.check_seats(players)?;
        if (self.codes.len(), out.len()) != (due.len() * self.width(), due.len() * 2 * players) {
            return Err(Kind::Value.error("the arrays must have a row for each deal"));
        }
        let work = self.samples.unwrap_or(SAMPLES).saturating_mul(self.plan.cost(players) as u64);
        let (rows, lacking) =
            ((CHUNK_WORK / work.max(1)).clamp(1, 1024) as usize, Mutex::default());
        let chunks = due.chunks_mut(rows).zip(out.chunks_mut(rows * 2 * players)).enumerate();
        if work > LONG_ROW_WORK {
            let mut polled = Instant::now();
            for (chunk, (due, out)) in chunks {
                self.run_chunk(chunk * rows, due, out, &lacking, workers)?;
                workers.poll(&mut polled)?;
            }
        } else {
            workers.run(chunks, |(chunk, (due, out))| {
                let workers = &mut Workers::on_this_thread(instructions);
                self.run_chunk(chunk * rows, due, out, &lacking, workers)
            })?;
        }
        Ok(std::mem::take(&mut locked(&lacking)))
    }

    fn players(&self) -> usize {
        self.drawing.policies.len()
    }

    fn width(&self) -> usize {
        self.players() * self.seat_width + self.board_width
    }

    fn codes_of(&self, row: usize) -> &[u8] {
        &self.codes[row * self.width()..][..self.width()]
    }

    fn run_chunk(
        &self,
        start: usize,
        due: &mut [bool],
        out: &mut [f64],
        lacking: &Mutex<BTreeSet<Needs>>,
        workers: &mut Workers,
    ) -> Result<()> {
        let mut templates = BTreeMap::<Vec<bool>, Template>::new();
        let (mut known, reuses_queries) = (Vec::new(), is_set_up_alike(self.plan));
        let rows = (start..).zip(due).zip(out.chunks_mut(2 * self.players()));
        for ((row, is_due), out) in rows.filter(|((_, is_due), _)| **is_due) {
            let (codes, is_alike) =
                (self.codes_of(row), reuses_queries && !self.deals.contains_key(&row));
            known.clear();
            known.extend(codes.iter().map(|&code| code != NO_CARD));
            *is_due = false;
            if let Some(template) = templates.get_mut(&known).filter(|_| is_alike)
                && template.take_cards(codes)
            {
                self.measure(&template.query, row, out, workers)?;
                continue;
            }
            let (mut query, needs) = match self.query(row, workers) {
                Ok(found) => found,
                Err(error) if self.coerces && error.kind != Kind::Interrupted => continue,
                Err(error) => return Err(error.in_row(self.first_row + row)),
            };
            if let Some(needs) = needs {
                let Some(strategies) = self.strategies.get(&needs) else {
                    locked(lacking).insert(needs);
                    *is_due = true;
                    continue;
                };
                query = query.with_strategies(Arc::clone(strategies));
            }
            self.measure(&query, row, out, workers)?;
            if is_alike {
                templates.insert(known.clone(), Template::new(query, codes));
            }
        }
        Ok(())
    }

    /// A row's query, and what it needs if it has choices to make.
    fn query(&self, row: usize, workers: &mut Workers) -> Result<(EquityQuery, Option<Needs>)> {
        let plan = self.plan;
        let read;
        let deal = match self.deals.get(&row) {
            Some(deal) => *deal,
            None => {
                read = self.deal_of(self.codes_of(row))?;
                &read
            }
        };
        let board = deal.codes(Owner::Board, true);
        let turned = board.iter().rposition(|&code| code != UNKNOWN).map_or(0, |last| last + 1);
        let options =
            PlayOptions { drawing: self.drawing.clone(), origin: DealOrigin::Entered { turned } };
        let query = EquityQuery::new(plan, deal, &[], &[], Some(&options), workers)?;
        let (draws, looks_ahead) =
            (query.choices().any(Choice::is_draw), query.choices().any(Choice::only_looks_ahead));
        let boards = if draws {
            boards_to_solve(plan, &board, plan.outline.draws.len(), false)
        } else {
            Vec::new()
        };
        let has_needs = (draws || looks_ahead) && !query.is_washed_out();
        Ok((query, has_needs.then_some((draws, looks_ahead, boards))))
    }

    fn deal_of(&self, codes: &[u8]) -> Result<Deal> {
        if codes.contains(&UNKNOWN) {
            return Err(card::bad_code(UNKNOWN));
        }
        let (outline, (hands, board)) =
            (&self.plan.outline, codes.split_at(codes.len() - self.board_width));
        let hands =
            (0..self.players()).map(|seat| &hands[seat * self.seat_width..][..self.seat_width]);
        // The seats have the cards of the latest street of which any is known, and no later ones.
        let columns =
            hands.clone().map(|codes| known_length(&codes[..codes.len().min(outline.own.len())]));
        let dealt = outline.own[..columns.max().unwrap_or(0)].last().map_or(0, |card| {
            let round = outline.rounds.iter().find(|&&round| round > card.step);
            outline.count_own_before(round.copied().unwrap_or(u8::MAX))
        });
        let seats = hands.map(|codes| {
            let least = if known_length(codes) > 0 { dealt } else { 0 };
            let hand = with_unknown_cards(codes, least, outline.dealt.len());
            SeatInput { hand: HandInput::Sequence(hand), folded: false }
        });
        let board = &with_unknown_cards(board, 0, board.len());
        self.plan.deal_from(&DealInput {
            seats: seats.collect(),
            board,
            dead: &[],
            wild_rank: None,
            is_complete: false,
        })
    }

    fn measure(
        &self,
        query: &EquityQuery,
        row: usize,
        out: &mut [f64],
        workers: &mut Workers,
    ) -> Result<()> {
        let (equity, errors) = out.split_at_mut(self.players());
        errors.fill(0.0);
        if query.is_washed_out() {
            equity.fill(1.0 / equity.len() as f64);
            return Ok(());
        }
        let may_count = self.samples.is_none();
        // The estimate is rough, so the count itself says whether it is small enough.
        if may_count
            && !query.is_one_shuffle()
            && query.estimated_deals() <= 2.0 * MOST_COUNTED as f64
        {
            let count = WeightedCount::new(Arc::new(query.clone()));
            let sums = count.run(0, count.chunks as usize, workers)?;
            if sums.deals <= MOST_COUNTED {
                equity
                    .iter_mut()
                    .zip(&sums.seats)
                    .for_each(|(it, seat)| *it = (seat[0] / sums.weight).min(1.0));
                return Ok(());
            }
        }
        let is_exact = may_count && query.is_one_shuffle() && query.deals() <= MOST_COUNTED.into();
        let (first, deals, seed) = if is_exact {
            (0, query.deals() as u64, None)
        } else {
            let samples = self.samples.unwrap_or(SAMPLES);
            let first =
                samples.checked_mul((self.first_row + row) as u64).ok_or_else(too_many_samples)?;
            (first, samples, Some(self.seed))
        };
        let (seats, pots) = (query.sum_equities(first, deals, seed, workers)?, deals as f64);
        for ((equity, error), sums) in equity.iter_mut().zip(errors).zip(seats) {
            *equity = sums.units as f64 / (f64::from(POT_UNITS) * pots);
            if !is_exact {
                *error = sums.standard_error(deals);
            }
        }
        Ok(())
    }
}

fn too_many_samples() -> Error {
    Kind::Value.error("the rows have 2**64 samples or more together")
}

/// How many codes there are up to the last known one.
fn known_length(codes: &[u8]) -> usize {
    codes.iter().rposition(|&code| code != NO_CARD).map_or(0, |last| last + 1)
}

/// The codes up to the last known one, or the first `least` if those are more. A gap among the
/// first `due` is an unknown card.
fn with_unknown_cards(codes: &[u8], least: usize, due: usize) -> Vec<u8> {
    let listed = codes.iter().take(known_length(codes).max(least)).enumerate();
    listed.map(|(at, &code)| if code == NO_CARD && at < due { UNKNOWN } else { code }).collect()
}

/// Whether a query depends only on which cards are known, and not on what they are.
fn is_set_up_alike(plan: &Plan) -> bool {
    let outline = &plan.outline;
    plan.spec.triggers.is_empty()
        && outline.free_choices().is_empty()
        && outline.shows.is_empty()
        && outline.places().next().is_none()
}

impl Template {
    fn new(query: EquityQuery, codes: &[u8]) -> Self {
        let known = codes.iter().filter(|&&code| code != NO_CARD);
        let cells = known.filter_map(|code| query.row.iter().position(|it| it == code)).collect();
        Self { query, cells }
    }

    /// Becomes the query of another row, unless that is bad.
    fn take_cards(&mut self, codes: &[u8]) -> bool {
        let cards = CardSet::of_codes(codes) & self.query.plan.deck;
        let are_good = cards.len() == self.cells.len();
        if are_good {
            let known = codes.iter().copied().filter(|&code| code != NO_CARD);
            self.query.set_cards(self.cells.iter().copied().zip(known));
            self.query.unseen = self.query.plan.deck - cards;
        }
        are_good
    }
}
