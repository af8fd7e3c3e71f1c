//! Dealing a seat's hidden cards so that they fit the choices that it has been seen to make.
//!
//! This is rejection sampling. The seat's hand is played again with random cards, with those that
//! it has since shown arriving at random times, until the rules make the choices that were seen. If
//! they seldom or never do, as for a player who draws oddly, the nearest choices are accepted.

use super::card_source::CardSource;
use super::deck::DeckState;
use crate::choices::{ChoiceRule, Strategies};
use crate::query::{EquityQuery, Event, MOST_ARRIVALS, SeatHistory};
use std::sync::Arc;
use wildpoker_eval::random::Stream;
use wildpoker_eval::{CardSet, NO_CARD};
use wildpoker_game::Choice;

/// A trial of this many attempts sets the tolerance: the least misfit that `ENOUGH` of them reach.
const TRIAL: usize = 1500;
const ENOUGH: usize = 4;
const MOST_TRIES: usize = 4 * TRIAL;

impl EquityQuery {
    /// The same query, with its choices made by solved strategies instead of the greedy rule.
    /// This also finds how near those strategies come to each history.
    pub fn with_strategies(mut self, strategies: Arc<Strategies>) -> Self {
        self.strategies = strategies;
        let deck = DeckState::new(self.unseen);
        for at in 0..self.histories.len() {
            match HiddenCardSampler::new(&self, &self.histories[at]).tolerance(&deck, &self.row) {
                Some(tolerance) => self.histories[at].tolerance = tolerance,
                None => self.histories[at].skill = 0.0,
            }
        }
        self
    }
}

/// Replays one seat's history. It is reused across deals, to keep its buffers.
pub struct HiddenCardSampler<'a> {
    history: &'a SeatHistory,
    /// One for each event that has a turn.
    rules: Vec<ChoiceRule<'a>>,
    /// The cards that the seat shows at some point, wherever they come from.
    to_show: CardSet,
    unseen: CardSet,
}

/// One attempt to replay a history.
struct Attempt {
    deck: DeckState,
    down: CardSet,
    /// By how many cards its choices differed from those seen.
    misfit: usize,
}

impl<'a> HiddenCardSampler<'a> {
    pub fn new(query: &'a EquityQuery, history: &'a SeatHistory) -> Self {
        let rule = |turn| ChoiceRule::new(&query.plan, turn, &query.strategies);
        let shown = history.events.iter().map(|event| match *event {
            Event::Chose(_, cards) | Event::Showed(cards) => cards,
            _ => CardSet::EMPTY,
        });
        Self {
            history,
            rules: history.events.iter().filter_map(Event::turn).map(rule).collect(),
            to_show: shown.fold(CardSet::EMPTY, |all, cards| all | cards),
            unseen: query.unseen,
        }
    }

    fn tolerance(&mut self, deck: &DeckState, row: &[u8]) -> Option<usize> {
        let (mut stream, mut least) = (Stream::new(0, 0), [usize::MAX; ENOUGH]);
        for _ in 0..TRIAL {
            let Some(worth_noting) = least[ENOUGH - 1].checked_sub(1) else { break };
            if let Some(attempt) = self.attempt(&mut stream, deck, worth_noting, row) {
                least[ENOUGH - 1] = attempt.misfit;
                least.sort_unstable();
            }
        }
        Some(least[ENOUGH - 1]).filter(|&misfit| misfit < usize::MAX)
    }

    /// Fills the cells of the hidden cards.
    #[inline(never)]
    pub fn deal(&mut self, source: &mut impl CardSource, deck: &mut DeckState, row: &mut [u8]) {
        let SeatHistory { cells, skill, tolerance, .. } = self.history;
        let stream = source.stream().filter(|_| *skill > 0.0);
        let found = stream.and_then(|stream| {
            let tries = if stream.fraction() < *skill { MOST_TRIES } else { 0 };
            // The tolerance grows, since other seats may have taken the cards that would fit.
            (0..tries).find_map(|tried| self.attempt(stream, deck, tolerance + tried / TRIAL, row))
        });
        let mut down = CardSet::EMPTY;
        if let Some(attempt) = found {
            (*deck, down) = (attempt.deck, attempt.down.lowest(cells.len()));
            deck.thrown |= attempt.down - down;
        }
        down |= deck.take(source, cells.len() - down.len());
        let codes = down.codes_by_suit().chain(std::iter::repeat(NO_CARD));
        cells.iter().zip(codes).for_each(|(&cell, code)| row[cell] = code);
    }

    /// `None` if the misfit exceeds the `tolerance`.
    fn attempt(
        &mut self,
        stream: &mut Stream,
        deck: &DeckState,
        tolerance: usize,
        row: &[u8],
    ) -> Option<Attempt> {
        let history = self.history;
        let mut it = Attempt { deck: *deck, down: CardSet::EMPTY, misfit: 0 };
        it.deck.stub.remove(history.given);
        let (mut times, mut taken) = ([0; MOST_ARRIVALS], 0u64);
        for (time, &(_, arrivals)) in times.iter_mut().zip(&history.shown) {
            *time = std::iter::repeat_with(|| stream.below(arrivals) as u8)
                .find(|at| taken >> at & 1 == 0)?;
            taken |= 1 << *time;
        }
        let (mut arrivals, mut passed, mut rules) = (0, CardSet::EMPTY, self.rules.iter_mut());
        for event in &history.events {
            match *event {
                Event::Dealt(count) => {
                    let mut random = count;
                    for (&(card, _), &time) in history.shown.iter().zip(&times) {
                        if (arrivals..arrivals + count).contains(&time.into()) {
                            (it.down, random) = (it.down | card, random - 1);
                        }
                    }
                    it.down |= it.deck.take(stream, random);
                    arrivals += count;
                }
                Event::Given(cards) => {
                    it.deck.thrown = it.deck.thrown - cards;
                    it.down |= cards;
                }
                Event::Threw(ref turn, count, back) => {
                    let rule = rules.next()?;
                    if !rule.is_asked(row) {
                        continue;
                    }
                    let chosen = rule.choose(it.down, CardSet::EMPTY, row);
                    let (mut thrown, mut free) = (CardSet::EMPTY, it.down - self.to_show);
                    if let Some(back) = back {
                        (thrown, free) = ((it.down & back).lowest(count), free - history.given);
                    }
                    thrown |= (chosen & free).lowest(count - thrown.len());
                    it.misfit += count.max(chosen.len()) - (thrown & chosen).len();
                    thrown |= (free - thrown).lowest(count - thrown.len());
                    it.down = (thrown.len() == count).then_some(it.down - thrown)?;
                    it.deck.thrown |= thrown & self.unseen;
                    if let Choice::Pass { .. } = turn.choice {
                        passed |= thrown;
                    }
                }
                Event::Chose(ref turn, card) => {
                    // The other cards on offer are unknown, so they are dealt at random.
                    let beside =
                        if let Choice::Take { offered } = turn.choice { offered - 1 } else { 0 };
                    let mut others = it.deck;
                    let offered = card | others.take(stream, beside);
                    let chosen = rules.next()?.choose(it.down, offered, row);
                    it.misfit += usize::from(chosen.ranks() != card.ranks());
                    it.down = it.down - card;
                }
                Event::Showed(cards) => it.down = it.down - cards,
                Event::Lacks(cards) => it.misfit += ((it.down & cards) - self.to_show).len(),
            }
            if it.misfit > tolerance {
                return None;
            }
        }
        // A passed card that the viewer has since seen elsewhere must have been passed on.
        let elsewhere = it.down - self.unseen;
        (it.down, it.misfit) = (it.down - elsewhere, it.misfit + elsewhere.len());
        it.deck.stub.add(passed & it.deck.thrown);
        it.deck.thrown = it.deck.thrown - passed;
        (it.misfit <= tolerance).then_some(it)
    }
}
