//! Dealing a seat's hidden cards so that they fit the choices which it has been seen to make.
//!
//! Its hand is played again from the start with random cards, among which those that it has shown
//! since come at random times. That is tried until the rules make the choices that were seen. If
//! they seldom or never do, as against a player who draws oddly, the nearest choices serve.

use super::chance::Chance;
use super::progress::{InPlay, Progress};
use super::stock::Stock;
use crate::choice::{Chooser, Turn, has_use_for_down_cards};
use crate::odds::question::Question;
use wildpoker_eval::card::{CardSet, NO_CARD, UNKNOWN};
use wildpoker_eval::random::Stream;
use wildpoker_game::deal::{Deal, Dealt, Face, Owner};
use wildpoker_game::plan::flow::Choice;

/// So many tries find how near the rules can come, which is as near as `ENOUGH` of them do.
const TRIAL: usize = 1500;
const ENOUGH: usize = 4;
const MOST_TRIES: usize = 4 * TRIAL;
/// The most cards that a seat can have been dealt face down, for it to be played again.
const MOST_ARRIVALS: usize = 64;

#[derive(Clone)]
enum Event {
    /// So many hidden cards come.
    Dealt(usize),
    /// These come from the viewer.
    Given(CardSet),
    /// It gives up so many hidden cards.
    Threw(Turn, usize),
    /// It passes so many, and among them these that the viewer had given it, but no other such.
    GaveBack(Turn, usize, CardSet),
    /// It rolls or takes this card.
    Chose(Turn, CardSet),
    /// It shows these cards for another reason.
    Showed(CardSet),
    /// It would have exposed or thrown away these, if it had had them.
    Lacks(CardSet),
}

/// What one seat has been seen to do.
#[derive(Clone)]
pub struct History {
    /// Those of its hidden cards.
    pub cells: Vec<usize>,
    events: Vec<Event>,
    /// Each card that it has turned up, with how many hidden cards had come by then.
    shown: Vec<(CardSet, usize)>,
    given: CardSet,
    skill: f64,
    /// By how many cards its choices may differ from the rules'.
    tolerance: usize,
}

impl Question {
    /// One for each seat whose hidden cards something is known of. `deal` is the view's.
    pub(in crate::odds) fn histories(
        &self,
        deal: &Deal,
        hand: &InPlay,
        seats: &[Progress],
    ) -> Vec<History> {
        let history = |(seat, progress)| self.history(deal, hand, seat, progress);
        let mut histories: Vec<History> = seats.iter().enumerate().filter_map(history).collect();
        // A seat that got known cards must find them still in the deck.
        histories.sort_by_key(|history| history.given.is_empty());
        histories
    }

    fn history(
        &self,
        deal: &Deal,
        hand: &InPlay,
        seat: usize,
        progress: &Progress,
    ) -> Option<History> {
        let (outline, owner) = (&self.plan.outline, Owner::seat(seat));
        let is_hidden = |it: &Dealt| it.owner == owner && it.is_held() && !it.face.is_seen();
        let has_come =
            |it: &Dealt| it.code == UNKNOWN && (it.step <= deal.step || it.face == Face::Extra);
        let cards = &self.pattern.cards;
        let mut cells: Vec<usize> = (0..cards.len()).collect();
        cells.retain(|&cell| is_hidden(&cards[cell]) && has_come(&cards[cell]));
        let is_known = deal.had(owner).any(|card| !card.face.is_seen() && card.code != UNKNOWN);
        if is_known || !deal.is_in(seat) || cells.is_empty() || hand.skill[seat] <= 0.0 {
            return None;
        }
        let (mut events, mut gifts) = (Vec::new(), hand.gifts.iter());
        let choices = [outline.free_choices(), outline.choices.clone()].concat();
        for step in 0..=deal.step {
            let is_past = |choice| {
                choices.contains(&(step, choice)) && !progress.ahead.contains(&(step, choice))
            };
            if is_past(Choice::Expose)
                && !has_use_for_down_cards(&self.plan)
                && self.plan.surely_spares(outline.extra.min(3), self.players())
            {
                events.push(Event::Lacks(outline.may_be_exposed));
            }
            if is_past(Choice::ThrowBanned) {
                events.push(Event::Lacks(self.plan.board_effects(deal).banned));
            }
            let at_the_step =
                |face| deal.had(owner).filter(move |it| it.step == step && it.face == face);
            let cards =
                |face| at_the_step(face).fold(CardSet::EMPTY, |set, it| set | CardSet::of(it.code));
            let exposed = at_the_step(Face::Exposed).count();
            let mut dealt = at_the_step(Face::Down).count().saturating_sub(exposed);
            let choice = self.plan.spec.steps.get(usize::from(step)).and_then(|it| it.choice());
            let turn = |choice| Turn::new(&self.plan, &self.pattern, seat, step, choice, false);
            match choice.filter(|&choice| is_past(choice)) {
                Some(choice @ (Choice::Draw { .. } | Choice::Exchange)) => {
                    events.extend(
                        (dealt > 0 || choice != Choice::Exchange)
                            .then(|| Event::Threw(turn(choice), dealt)),
                    );
                }
                Some(choice @ Choice::Pass { count }) => {
                    let gift = gifts.next().filter(|gift| gift.0 == seat);
                    events.push(match gift.and_then(|gift| gift.2) {
                        Some(back) => Event::GaveBack(turn(choice), count, back),
                        None => Event::Threw(turn(choice), count),
                    });
                    if let Some(&(_, gift, _)) = gift {
                        events.push(Event::Given(gift));
                        dealt = dealt.saturating_sub(gift.len());
                    }
                }
                Some(choice @ Choice::Discard { count }) => {
                    events.push(Event::Threw(turn(choice), count))
                }
                Some(choice @ Choice::Forfeit) => events.push(Event::Threw(turn(choice), 1)),
                Some(choice @ (Choice::Roll | Choice::Take { .. }))
                    if !cards(Face::Up).is_empty() =>
                {
                    // A seat that pays not to take a card rolls one.
                    let choice = if dealt > 0 { Choice::Roll } else { choice };
                    events.push(Event::Dealt(std::mem::take(&mut dealt)));
                    events.push(Event::Chose(turn(choice), cards(Face::Up)));
                }
                _ => {}
            }
            events.push(Event::Dealt(dealt + exposed + at_the_step(Face::Extra).count()));
            events.push(Event::Showed(cards(Face::Exposed) | cards(Face::Shown)));
        }
        events.retain(|it| !matches!(it, Event::Dealt(0) | Event::Showed(CardSet::EMPTY)));
        History::new(cells, events, hand.skill[seat])
    }

    /// Finds how near the rules come to each history.
    pub(in crate::odds) fn find_tolerances(&mut self) {
        let stock = Stock::new(self.unseen);
        let tolerance = |history| Replayer::new(self, history).tolerance(&stock, &self.row);
        let found: Vec<Option<usize>> = self.histories.iter().map(tolerance).collect();
        for (history, tolerance) in self.histories.iter_mut().zip(found) {
            history.tolerance = tolerance.unwrap_or(0);
            history.skill *= f64::from(tolerance.is_some());
        }
    }
}

impl History {
    fn new(cells: Vec<usize>, events: Vec<Event>, skill: f64) -> Option<Self> {
        let (mut shown, mut given, mut arrivals) = (Vec::new(), CardSet::EMPTY, 0);
        for event in &events {
            match *event {
                Event::Dealt(count) => arrivals += count,
                Event::Given(cards) => given |= cards,
                Event::Chose(Turn { choice: Choice::Roll, .. }, cards) | Event::Showed(cards) => {
                    shown.extend((cards - given).singles().map(|card| (card, arrivals)));
                }
                Event::Chose(..) | Event::Threw(..) | Event::GaveBack(..) | Event::Lacks(_) => {}
            }
        }
        let tells = |it: &Event| !matches!(it, Event::Dealt(_) | Event::Showed(_));
        let have_come = shown.iter().zip(1..).all(|(&(_, arrivals), count)| arrivals >= count);
        (events.iter().any(tells) && arrivals <= MOST_ARRIVALS && have_come).then_some(Self {
            cells,
            events,
            shown,
            given,
            skill,
            tolerance: 0,
        })
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.events.iter().filter_map(|event| Some(event.turn()?.choice))
    }
}

impl Event {
    fn turn(&self) -> Option<&Turn> {
        match self {
            Self::Threw(turn, _) | Self::GaveBack(turn, ..) | Self::Chose(turn, _) => Some(turn),
            Self::Dealt(_) | Self::Given(_) | Self::Showed(_) | Self::Lacks(_) => None,
        }
    }
}

/// Plays a history again. It is kept from deal to deal for its buffers.
pub struct Replayer<'a> {
    history: &'a History,
    /// One for each event that has a turn.
    choosers: Vec<Chooser<'a>>,
    /// The cards that it is yet to show, wherever they come from.
    to_show: CardSet,
    unseen: CardSet,
}

/// One try at a history.
struct Attempt {
    stock: Stock,
    down: CardSet,
    /// By how many cards its choices differed from those seen.
    misfit: usize,
}

impl<'a> Replayer<'a> {
    pub fn new(question: &'a Question, history: &'a History) -> Self {
        let chooser = |turn| Chooser::new(&question.plan, turn, &question.strategies);
        let shown = history.events.iter().map(|event| match *event {
            Event::Chose(_, cards) | Event::Showed(cards) => cards,
            _ => CardSet::EMPTY,
        });
        Self {
            history,
            choosers: history.events.iter().filter_map(Event::turn).map(chooser).collect(),
            to_show: shown.fold(CardSet::EMPTY, |all, cards| all | cards),
            unseen: question.unseen,
        }
    }

    fn tolerance(&mut self, stock: &Stock, row: &[u8]) -> Option<usize> {
        let (mut stream, mut least) = (Stream::new(0, 0), [usize::MAX; ENOUGH]);
        for _ in 0..TRIAL {
            let Some(worth_noting) = least[ENOUGH - 1].checked_sub(1) else { break };
            if let Some(attempt) = self.attempt(&mut stream, stock, worth_noting, row) {
                least[ENOUGH - 1] = attempt.misfit;
                least.sort_unstable();
            }
        }
        Some(least[ENOUGH - 1]).filter(|&misfit| misfit < usize::MAX)
    }

    /// Fills the cells of the hidden cards.
    #[inline(never)]
    pub fn deal(&mut self, chance: &mut impl Chance, stock: &mut Stock, row: &mut [u8]) {
        let History { cells, skill, tolerance, .. } = self.history;
        let stream = chance.stream().filter(|_| *skill > 0.0);
        let found = stream.and_then(|stream| {
            let tries = if stream.fraction() < *skill { MOST_TRIES } else { 0 };
            // The other seats may have taken the cards that would fit.
            (0..tries).find_map(|tried| self.attempt(stream, stock, tolerance + tried / TRIAL, row))
        });
        let mut down = CardSet::EMPTY;
        if let Some(attempt) = found {
            (*stock, down) = (attempt.stock, attempt.down.lowest(cells.len()));
            stock.thrown |= attempt.down - down;
        }
        down |= stock.take(chance, cells.len() - down.len());
        let codes = down.codes_by_suit().chain(std::iter::repeat(NO_CARD));
        cells.iter().zip(codes).for_each(|(&cell, code)| row[cell] = code);
    }

    /// `None` if it misfits by more than the `tolerance`.
    fn attempt(
        &mut self,
        stream: &mut Stream,
        stock: &Stock,
        tolerance: usize,
        row: &[u8],
    ) -> Option<Attempt> {
        let history = self.history;
        let mut it = Attempt { stock: *stock, down: CardSet::EMPTY, misfit: 0 };
        it.stock.stub.remove(history.given);
        let (mut times, mut taken) = ([0; MOST_ARRIVALS], 0u64);
        for (time, &(_, arrivals)) in times.iter_mut().zip(&history.shown) {
            *time = std::iter::repeat_with(|| stream.below(arrivals) as u8)
                .find(|at| taken >> at & 1 == 0)?;
            taken |= 1 << *time;
        }
        let (mut arrivals, mut passed, mut choosers) =
            (0, CardSet::EMPTY, self.choosers.iter_mut());
        for event in &history.events {
            match *event {
                Event::Dealt(count) => {
                    let mut random = count;
                    for (&(card, _), &time) in history.shown.iter().zip(&times) {
                        if (arrivals..arrivals + count).contains(&time.into()) {
                            (it.down, random) = (it.down | card, random - 1);
                        }
                    }
                    it.down |= it.stock.take(stream, random);
                    arrivals += count;
                }
                Event::Given(cards) => {
                    it.stock.thrown = it.stock.thrown - cards;
                    it.down |= cards;
                }
                Event::Threw(ref turn, count) | Event::GaveBack(ref turn, count, _) => {
                    let chooser = choosers.next()?;
                    if !chooser.is_asked(row) {
                        continue;
                    }
                    let chosen = chooser.choose(it.down, CardSet::EMPTY, row);
                    let (mut thrown, mut free) = (CardSet::EMPTY, it.down - self.to_show);
                    if let Event::GaveBack(_, _, back) = *event {
                        (thrown, free) = ((it.down & back).lowest(count), free - history.given);
                    }
                    thrown |= (chosen & free).lowest(count - thrown.len());
                    it.misfit += count.max(chosen.len()) - (thrown & chosen).len();
                    thrown |= (free - thrown).lowest(count - thrown.len());
                    it.down = (thrown.len() == count).then_some(it.down - thrown)?;
                    it.stock.thrown |= thrown & self.unseen;
                    passed |=
                        if let Choice::Pass { .. } = turn.choice { thrown } else { CardSet::EMPTY };
                }
                Event::Chose(ref turn, card) => {
                    // The cards that were offered beside it are taken to be any.
                    let (mut others, beside) = (
                        it.stock,
                        if let Choice::Take { offered } = turn.choice { offered - 1 } else { 0 },
                    );
                    let offered = card | others.take(stream, beside);
                    it.misfit += usize::from(
                        choosers.next()?.choose(it.down, offered, row).ranks() != card.ranks(),
                    );
                    it.down = it.down - card;
                }
                Event::Showed(cards) => it.down = it.down - cards,
                Event::Lacks(cards) => it.misfit += ((it.down & cards) - self.to_show).len(),
            }
            if it.misfit > tolerance {
                return None;
            }
        }
        // A gift that the viewer has seen again elsewhere was passed on, as were other cards.
        let elsewhere = it.down - self.unseen;
        (it.down, it.misfit) = (it.down - elsewhere, it.misfit + elsewhere.len());
        it.stock.stub.add(passed & it.stock.thrown);
        it.stock.thrown = it.stock.thrown - passed;
        (it.misfit <= tolerance).then_some(it)
    }
}
