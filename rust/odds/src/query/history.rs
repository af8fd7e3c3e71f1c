//! The choices that an opponent has been seen to make, which say something of its hidden cards.

use super::options::PlayerView;
use super::pending::PendingChoices;
use crate::choices::{Turn, cells_held, has_use_for_down_cards};
use wildpoker_eval::{CardSet, UNKNOWN};
use wildpoker_game::{Choice, Deal, Dealt, Face, Owner, Plan};

/// The most down cards that a seat can have been dealt, if its history is to be replayed.
pub const MOST_ARRIVALS: usize = 64;

#[derive(Clone)]
pub enum Event {
    /// The seat is dealt this many hidden cards.
    Dealt(usize),
    /// The viewer passes it these cards.
    Given(CardSet),
    /// It gives up this many hidden cards. If it passes them to the viewer, then of those that the
    /// viewer had passed to it, exactly these are among them.
    Threw(Turn, usize, Option<CardSet>),
    /// It rolls or takes this card.
    Chose(Turn, CardSet),
    /// It shows these cards for another reason.
    Showed(CardSet),
    /// It would have exposed or thrown away these, if it had had them.
    Lacks(CardSet),
}

/// What one seat has been seen to do.
#[derive(Clone)]
pub struct SeatHistory {
    /// The cells of its hidden cards.
    pub cells: Vec<usize>,
    pub events: Vec<Event>,
    /// Each card that it has turned up, with how many hidden cards it had been dealt by then.
    pub shown: Vec<(CardSet, usize)>,
    pub given: CardSet,
    pub skill: f64,
    /// By how many cards its choices may differ from the rules'.
    pub tolerance: usize,
}

/// `None` unless the seat's choices say something of its hidden cards. `deal` is the viewer's view.
pub fn history(
    plan: &Plan,
    pattern: &Deal,
    deal: &Deal,
    view: &PlayerView,
    seat: usize,
    pending: &PendingChoices,
) -> Option<SeatHistory> {
    let (outline, owner) = (&plan.outline, Owner::seat(seat));
    let has_come =
        |it: &Dealt| it.code == UNKNOWN && (it.step <= deal.step || it.face == Face::Extra);
    let cells = cells_held(pattern, owner, |it| !it.face.is_seen() && has_come(it));
    let is_known = deal.had(owner).any(|card| !card.face.is_seen() && card.code != UNKNOWN);
    if is_known || !deal.is_in(seat) || cells.is_empty() || view.skill[seat] <= 0.0 {
        return None;
    }
    let (mut events, mut gifts) = (Vec::new(), view.gifts.iter());
    let choices = [outline.free_choices(), outline.choices.clone()].concat();
    for step in 0..=deal.step {
        let is_past =
            |choice| choices.contains(&(step, choice)) && !pending.ahead.contains(&(step, choice));
        if is_past(Choice::Expose)
            && !has_use_for_down_cards(plan)
            && plan.surely_spares(outline.extra.min(3), pattern.seats.len())
        {
            events.push(Event::Lacks(outline.may_be_exposed));
        }
        if is_past(Choice::ThrowBanned) {
            events.push(Event::Lacks(plan.board_effects(deal).banned));
        }
        let at_the_step =
            |face| deal.had(owner).filter(move |it| it.step == step && it.face == face);
        let cards =
            |face| at_the_step(face).fold(CardSet::EMPTY, |set, it| set | CardSet::of(it.code));
        let exposed = at_the_step(Face::Exposed).count();
        let mut dealt = at_the_step(Face::Down).count().saturating_sub(exposed);
        let choice = plan.spec.steps.get(usize::from(step)).and_then(|it| it.choice());
        let turn = |choice| Turn::new(plan, pattern, seat, step, choice, false);
        let threw = |choice, count| Event::Threw(turn(choice), count, None);
        match choice.filter(|&choice| is_past(choice)) {
            Some(Choice::Exchange) if dealt == 0 => {}
            Some(choice @ (Choice::Draw { .. } | Choice::Exchange)) => {
                events.push(threw(choice, dealt))
            }
            Some(choice @ Choice::Pass { count }) => {
                let gift = gifts.next().filter(|gift| gift.0 == seat);
                events.push(Event::Threw(turn(choice), count, gift.and_then(|gift| gift.2)));
                if let Some(&(_, gift, _)) = gift {
                    events.push(Event::Given(gift));
                    dealt = dealt.saturating_sub(gift.len());
                }
            }
            Some(choice @ Choice::Discard { count }) => events.push(threw(choice, count)),
            Some(choice @ Choice::Forfeit) => events.push(threw(choice, 1)),
            Some(choice @ (Choice::Roll | Choice::Take { .. })) if !cards(Face::Up).is_empty() => {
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
    SeatHistory::new(cells, events, view.skill[seat])
}

impl SeatHistory {
    fn new(cells: Vec<usize>, events: Vec<Event>, skill: f64) -> Option<Self> {
        let (mut shown, mut given, mut arrivals) = (Vec::new(), CardSet::EMPTY, 0);
        for event in &events {
            match *event {
                Event::Dealt(count) => arrivals += count,
                Event::Given(cards) => given |= cards,
                Event::Chose(Turn { choice: Choice::Roll, .. }, cards) | Event::Showed(cards) => {
                    shown.extend((cards - given).singles().map(|card| (card, arrivals)));
                }
                Event::Chose(..) | Event::Threw(..) | Event::Lacks(_) => {}
            }
        }
        let tells = |it: &Event| !matches!(it, Event::Dealt(_) | Event::Showed(_));
        let have_come = shown.iter().zip(1..).all(|(&(_, arrivals), count)| arrivals >= count);
        let can_be_replayed = events.iter().any(tells) && arrivals <= MOST_ARRIVALS && have_come;
        can_be_replayed.then_some(Self { cells, events, shown, given, skill, tolerance: 0 })
    }
}

impl Event {
    pub fn turn(&self) -> Option<&Turn> {
        match self {
            Self::Threw(turn, ..) | Self::Chose(turn, _) => Some(turn),
            Self::Dealt(_) | Self::Given(_) | Self::Showed(_) | Self::Lacks(_) => None,
        }
    }
}
