//! From hands as people list them to a deal. Where that takes a guess, it is refused.

use super::faults::Doubt;
use super::placement::{Placement, keep_least};
use super::placer::{Faces, Placer, SeatPlacer};
use super::{Deal, Face, Owner};
use crate::card::{CardSet, NO_CARD, UNKNOWN};
use crate::error::Result;
use crate::plan::Plan;
use crate::plan::choices::Choice;
use crate::plan::spec::{HandKind, Reads};
use crate::showdown::position::Position;
use std::cmp::Reverse;

/// Past this many ways to put the seats' placements together, a listing tells too little.
const MOST_DEALS: usize = 1 << 16;

pub enum ListedHand {
    /// In the order of the flow with extra cards last, and `NO_CARD` for one that it lacks.
    Sequence(Vec<u8>),
    /// The runs of cards outside brackets and inside them, by turns.
    Text(Vec<Vec<u8>>),
}

pub struct ListedSeat {
    pub hand: ListedHand,
    pub folded: bool,
}

/// Any card but a dead one may be `UNKNOWN`.
pub struct Listing<'a> {
    pub seats: Vec<ListedSeat>,
    pub board: &'a [u8],
    pub dead: &'a [u8],
    pub wild_rank: Option<u8>,
    /// Whether it is of a showdown, so that no more cards will come.
    pub is_complete: bool,
}

impl ListedHand {
    pub(super) fn codes(&self) -> impl Iterator<Item = u8> {
        let runs = match self {
            Self::Sequence(codes) => std::slice::from_ref(codes),
            Self::Text(runs) => runs,
        };
        runs.iter().flatten().copied().filter(|&code| code != NO_CARD)
    }
}

impl Plan {
    /// The deal that a listing stands for.
    pub fn place(&self, listing: &Listing) -> Result<Deal> {
        let listed = self.check_cards(listing)?;
        let mut deal = Deal::new(listing.seats.len())?;
        (deal.step, deal.wild_rank) = (self.end(), listing.wild_rank);
        self.turn_board(&mut deal, listing.board);
        let placer = Placer::new(self, listing, &deal, listed);
        let faces: Vec<Faces> = (0..listing.seats.len())
            .map(|seat| placer.faces(listing, seat))
            .collect::<Result<_>>()?;
        let seats: Vec<_> = (listing.seats.iter().zip(&faces).enumerate())
            .map(|(seat, (it, faces))| SeatPlacer {
                placer: &placer,
                seat,
                faces,
                folded: it.folded,
            })
            .collect();
        let place = |seat: &SeatPlacer| seat.place_as_held(listing, &deal, listed);
        let mut placements: Vec<Vec<Placement>> = seats.iter().map(place).collect::<Result<_>>()?;
        self.check_board_is_complete(listing)?;
        if !listing.is_complete {
            keep_in_step(&seats, &mut placements);
        }
        account_for_missing_cards(listing, &seats, &mut placements)?;
        placer.choose(listing, deal, &placements)
    }
}

impl Placer<'_> {
    fn faces(&self, listing: &Listing, seat: usize) -> Result<Faces> {
        let hand = &listing.seats[seat].hand;
        if !self.plan.flow.own.iter().any(|card| card.face == Face::Up || card.may_buy_up) {
            return Ok(Faces { down: hand.codes().collect(), by_column: true, ..Faces::default() });
        }
        match hand {
            ListedHand::Sequence(codes) => Ok(self.by_column(codes)),
            ListedHand::Text(runs) if runs.len() > 1 => Ok(bracketed(runs)),
            ListedHand::Text(_) => {
                let faces = self.by_column(&hand.codes().collect::<Vec<_>>());
                self.check_brackets_are_idle(listing, seat, &faces).map(|()| faces)
            }
        }
    }

    fn by_column(&self, codes: &[u8]) -> Faces {
        let mut faces = Faces { by_column: true, ..Faces::default() };
        let length = codes.iter().rposition(|&code| code != NO_CARD).map_or(0, |last| last + 1);
        for (column, &code) in codes[..length].iter().enumerate() {
            let is_up = self.plan.flow.own.get(column).is_some_and(|card| card.face == Face::Up);
            if is_up && (code != NO_CARD || !self.unlisted.is_empty()) {
                faces.up.push(code);
            } else if code != NO_CARD {
                faces.down.push(code);
            }
        }
        faces
    }

    /// The one deal that the seats' placements come to, in all that a showdown or odds look at.
    fn choose(&self, listing: &Listing, board: Deal, seats: &[Vec<Placement>]) -> Result<Deal> {
        let assemble = |chosen: &[usize]| {
            let mut deal = Deal { cards: Vec::with_capacity(64), ..board.clone() };
            for (seat, (placements, &index)) in seats.iter().zip(chosen).enumerate() {
                deal.cards.extend(&placements[index].cards);
                deal.seats[seat].left_at = placements[index].left_at;
            }
            // Each seat's walks took the same unlisted cards for those that it threw away.
            let gone = deal.cards.iter_mut().filter(|card| !card.is_held() && card.code != UNKNOWN);
            gone.zip(&self.unlisted).for_each(|(card, &code)| card.code = code);
            deal.cards.extend(&board.cards);
            deal
        };
        let mut chosen = vec![0; seats.len()];
        let first = assemble(&chosen);
        let reads_the_deal = |it: &Reads| it.is_remembered() || it.tells_faces_apart();
        let in_doubt = seats.iter().position(|placements| placements.len() > 1);
        let may_matter = self.plan.reads().any(reads_the_deal) || !self.washouts().is_empty();
        let Some(in_doubt) = in_doubt.filter(|_| may_matter) else {
            return Ok(first);
        };
        let expected = self.outcome(&first);
        for _ in 0..MOST_DEALS {
            let Some(seat) = (0..seats.len()).find(|&seat| chosen[seat] + 1 < seats[seat].len())
            else {
                return Ok(first);
            };
            chosen[seat] += 1;
            chosen[..seat].fill(0);
            let thrown = seats.iter().zip(&chosen).map(|(all, &index)| all[index].thrown);
            if thrown.sum::<usize>() <= self.unlisted.len() {
                let other = assemble(&chosen);
                if self.outcome(&other) != expected {
                    let (one, another) = (&seats[seat][0], &seats[seat][chosen[seat]]);
                    return Err(self.cannot_tell(listing, seat, Doubt::between(one, another)));
                }
            }
        }
        Err(self.cannot_tell(listing, in_doubt, Doubt::Order))
    }

    /// Numbers that are equal for two deals of one listing if they must be settled alike.
    fn outcome(&self, deal: &Deal) -> Vec<u64> {
        let (plan, position) = (self.plan, Position::resolved(self.plan, deal));
        let is_open = !self.is_complete && plan.has_cards_to_come(deal, &position);
        let faces_matter =
            plan.contest_for(HandKind::SetTwo).is_some() || (is_open && plan.tells_faces_apart());
        let mut outcome = vec![u64::from(position.has_dealt_up(self.washouts()))];
        for (seat, held) in position.held.iter().enumerate().filter(|(_, held)| held.is_in) {
            outcome.push(seat as u64);
            outcome.extend(position.findings(plan, seat).iter().map(|found| found.cards.0));
            if faces_matter {
                outcome.push(CardSet::of_suits(held.down.0).0);
            }
            if let Some(knockout) = plan.flow.knockout.filter(|_| is_open) {
                let own = deal.held(Owner::seat(seat));
                outcome.push(
                    own.filter(|it| it.face.is_up() && it.step < knockout.step).count() as u64
                );
            }
        }
        if is_open && self.order_matters {
            let order = 0..position.count_dealt_up();
            outcome.extend(order.map(|order| u64::from(position.dealt_up(plan, order))));
        }
        outcome
    }
}

impl Plan {
    fn has_cards_to_come(&self, deal: &Deal, position: &Position<u16>) -> bool {
        let is_in = |owner| match owner {
            Owner::Seat(seat) => position.held[usize::from(seat)].is_in,
            Owner::Board => true,
        };
        let mut held = deal.cards.iter().filter(|card| card.is_held());
        deal.owners().any(|owner| is_in(owner) && self.cards_due(deal, owner) > 0)
            || held.any(|card| card.code == UNKNOWN && (is_in(card.owner) || card.face.is_up()))
    }
}

fn bracketed(runs: &[Vec<u8>]) -> Faces {
    let (mut faces, mut downs_before) = (Faces::default(), Vec::new());
    for (index, run) in runs.iter().enumerate() {
        if index % 2 == 1 {
            faces.down.extend(run);
        } else {
            faces.up.extend(run);
            downs_before.resize(faces.up.len(), faces.down.len());
        }
    }
    // One pair of brackets in front holds the down cards together, wherever they were dealt.
    let is_in_order = runs.len() > 3 || !runs[0].is_empty();
    Faces { downs_before: is_in_order.then_some(downs_before), ..faces }
}

impl SeatPlacer<'_> {
    /// As `place`, but a seat with cards to come may hold some that it has yet to roll or discard.
    fn place_as_held(
        &self,
        listing: &Listing,
        board: &Deal,
        listed: CardSet,
    ) -> Result<Vec<Placement>> {
        let (plan, mut found) = (self.placer.plan, self.place(listing));
        let is_exact = |it: &Result<Vec<Placement>>| it.iter().flatten().any(|it| it.is_exact);
        if self.is_over() || is_exact(&found) {
            return found;
        }
        let mut has_a_discard = false;
        for &(step, choice) in &plan.flow.choices {
            let (Choice::Roll | Choice::Discard { .. }) = choice else { continue };
            let earlier = plan.before_the_choice_at(step);
            let placer = Placer::new(&earlier, listing, board, listed);
            let faces = placer.faces(listing, self.seat)?;
            let mut placed = SeatPlacer { placer: &placer, faces: &faces, ..*self }.place(listing);
            if let (Choice::Roll, Ok(placements)) = (choice, &mut placed) {
                placements.retain(|it| it.dealt == earlier.flow.count_own_before(step + 1));
            }
            if is_exact(&placed) {
                return placed;
            }
            // Of all the listings, the one before any discard may have the most cards.
            if choice != Choice::Roll && !std::mem::replace(&mut has_a_discard, true) {
                found = found.or(placed);
            }
        }
        found
    }

    fn place(&self, listing: &Listing) -> Result<Vec<Placement>> {
        let too_many_ways = || self.placer.cannot_tell(listing, self.seat, Doubt::Order);
        let mut placements = self.placements().ok_or_else(too_many_ways)?;
        if let Some(faces) = self.without_a_forfeited_card(listing, &placements) {
            let shifted = SeatPlacer { faces: &faces, ..*self };
            placements.extend(shifted.placements().ok_or_else(too_many_ways)?);
        }
        if self.folded && self.faces.cards().next().is_none() {
            self.check_it_was_not_shuffled_back(listing)?;
            placements.truncate(1);
        }
        self.check_it_has_not_too_many(listing, &placements)?;
        self.check_folded_up_cards(&placements)?;
        placements.sort_by_key(|placement| placement.thrown);
        Ok(placements)
    }

    /// A sequence that is a card short, with no gap to say where, may lack a forfeited down card.
    fn without_a_forfeited_card(
        &self,
        listing: &Listing,
        as_listed: &[Placement],
    ) -> Option<Faces> {
        let flow = &self.placer.plan.flow;
        let mut codes = match &listing.seats[self.seat].hand {
            ListedHand::Sequence(codes) => codes.clone(),
            ListedHand::Text(runs) => runs.concat(),
        };
        let is_short = codes.len() + 1 == self.placer.own().len() && !codes.contains(&NO_CARD);
        let is_out = as_listed.iter().any(|placement| placement.is_knocked_out);
        let may_have = self.faces.by_column && listing.is_complete && !self.folded && !is_out;
        if flow.forfeits.is_empty() || !is_short || !may_have {
            return None;
        }
        codes.insert(flow.own.iter().position(|card| card.face == Face::Down)?, NO_CARD);
        Some(self.placer.by_column(&codes))
    }
}

/// With cards to come, the seats are at the latest street that all can be at with nothing missing.
/// If there is none, each is as far on as its cards allow. Other placements stay behind that one,
/// so that the listing is refused if they would be settled otherwise.
fn keep_in_step(seats: &[SeatPlacer], placements: &mut [Vec<Placement>]) {
    let is_at = |it: &Placement, street| it.is_exact && it.owed == 0 && it.dealt == street;
    let live = || seats.iter().filter(|seat| !seat.folded).map(|seat| seat.seat);
    let tells = |it: &Placement| it.is_exact && it.dealt > 0 && !it.is_knocked_out;
    let telling: Vec<_> =
        live().map(|seat| &placements[seat]).filter(|all| all.iter().any(tells)).collect();
    let mut streets = (1..=seats[0].placer.own().len()).rev().filter(|_| telling.len() > 1);
    let street = streets.find(|&at| telling.iter().all(|all| all.iter().any(|it| is_at(it, at))));
    for seat in live() {
        let all = &mut placements[seat];
        keep_least(all, |it| !street.is_some_and(|street| is_at(it, street)));
        all.sort_by_key(|it| match it.is_exact {
            true => (0, Reverse(it.dealt), it.owed, it.choices),
            false => (it.choices, Reverse(it.dealt), 0, 0),
        });
        let mut distinct: Vec<Placement> = Vec::new();
        for placement in all.drain(..) {
            if distinct.iter().all(|other| other.cards != placement.cards) {
                distinct.push(placement);
            }
        }
        *all = distinct;
    }
}

/// Keeps the placements of live seats whose missing cards the rules account for.
fn account_for_missing_cards(
    listing: &Listing,
    seats: &[SeatPlacer],
    placements: &mut [Vec<Placement>],
) -> Result<()> {
    let live = || seats.iter().filter(|seat| !seat.folded);
    let may_be_out: Vec<bool> =
        placements.iter().map(|all| all.iter().any(|it| it.is_knocked_out)).collect();
    let mut unlisted = seats[0].placer.unlisted.len();
    for seat in live() {
        // The last player left wins at once, so they may lack the later cards too.
        let mut others = live().filter(|other| other.seat != seat.seat).peekable();
        let may_be_last = others.peek().is_some() && others.all(|other| may_be_out[other.seat]);
        let has_unknown = listing.is_complete && seat.faces.cards().any(|code| code == UNKNOWN);
        let kept = &mut placements[seat.seat];
        kept.retain(|it| it.is_knocked_out || ((may_be_last || !it.stops_early) && !has_unknown));
        match kept.first().and_then(|fewest| unlisted.checked_sub(fewest.thrown)) {
            Some(left) => unlisted = left,
            None => return Err(seat.lacks_cards(listing, has_unknown, unlisted)),
        }
    }
    Ok(())
}
