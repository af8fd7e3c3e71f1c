//! Choosing one interpretation of each seat's cards.

use super::errors::Doubt;
use super::interpretation::{Interpretation, keep_least};
use super::resolver::{Faces, Resolver, SeatResolver};
use super::{DealInput, HandInput};
use crate::deal::{Deal, Face, Owner};
use crate::plan::flow::Choice;
use crate::plan::spec::HandKind;
use crate::plan::{Plan, Reads};
use crate::showdown::DealBatch;
use std::cmp::Reverse;
use wildpoker_eval::{CardSet, NO_CARD, Result, UNKNOWN};

/// Past this many ways to put the seats' interpretations together, the input tells too little.
const MOST_DEALS: usize = 1 << 16;

impl Plan {
    /// The deal that the input stands for.
    pub fn deal_from(&self, input: &DealInput) -> Result<Deal> {
        let listed = self.check_cards(input)?;
        let mut deal = Deal::new(input.seats.len())?;
        (deal.step, deal.wild_rank) = (self.end(), input.wild_rank);
        self.turn_board(&mut deal, input.board);
        let resolver = Resolver::new(self, input, &deal, listed);
        let faces: Vec<Faces> = (0..input.seats.len())
            .map(|seat| resolver.faces(input, seat))
            .collect::<Result<_>>()?;
        let seats: Vec<_> = (input.seats.iter().zip(&faces).enumerate())
            .map(|(seat, (it, faces))| SeatResolver {
                resolver: &resolver,
                seat,
                faces,
                folded: it.folded,
            })
            .collect();
        let place = |seat: &SeatResolver| seat.place_as_held(input, &deal, listed);
        let mut interpretations: Vec<Vec<Interpretation>> =
            seats.iter().map(place).collect::<Result<_>>()?;
        self.check_board_is_complete(input)?;
        if !input.is_complete {
            let is_deck_empty = listed.len() + input.dead.len() == self.deck.len();
            keep_in_step(&seats, &mut interpretations, is_deck_empty);
        }
        account_for_missing_cards(input, &seats, &mut interpretations)?;
        resolver.choose(input, deal, &interpretations)
    }
}

impl Resolver<'_> {
    fn faces(&self, input: &DealInput, seat: usize) -> Result<Faces> {
        let hand = &input.seats[seat].hand;
        if !self.plan.outline.own.iter().any(|card| card.face == Face::Up || card.may_buy_up) {
            return Ok(Faces { down: hand.codes().collect(), by_column: true, ..Faces::default() });
        }
        match hand {
            HandInput::Sequence(codes) => Ok(self.by_column(codes)),
            HandInput::Text(groups) if groups.len() > 1 => Ok(bracketed(groups)),
            HandInput::Text(_) => {
                let faces = self.by_column(&hand.codes().collect::<Vec<_>>());
                self.check_brackets_are_not_needed(input, seat, &faces).map(|()| faces)
            }
        }
    }

    fn by_column(&self, codes: &[u8]) -> Faces {
        let mut faces = Faces { by_column: true, ..Faces::default() };
        let length = codes.iter().rposition(|&code| code != NO_CARD).map_or(0, |last| last + 1);
        for (column, &code) in codes[..length].iter().enumerate() {
            let is_up = self.plan.outline.own.get(column).is_some_and(|card| card.face == Face::Up);
            if is_up && (code != NO_CARD || !self.unlisted.is_empty()) {
                faces.up.push(code);
            } else if code != NO_CARD {
                faces.down.push(code);
            }
        }
        faces
    }

    /// The deal that the seats' interpretations agree on, in all that a showdown or odds look at.
    fn choose(
        &self,
        input: &DealInput,
        board: Deal,
        seats: &[Vec<Interpretation>],
    ) -> Result<Deal> {
        let assemble = |chosen: &[usize]| {
            let cards = Vec::with_capacity(64);
            let mut deal = Deal { cards, seats: board.seats.clone(), ..board };
            for (seat, (interpretations, &index)) in seats.iter().zip(chosen).enumerate() {
                deal.cards.extend(&interpretations[index].cards);
                deal.seats[seat].left_at = interpretations[index].left_at;
            }
            // Each seat's walks took the same unlisted cards for those that it threw away.
            let gone = deal.cards.iter_mut().filter(|card| !card.is_held() && card.code != UNKNOWN);
            gone.zip(&self.unlisted).for_each(|(card, &code)| card.code = code);
            deal.cards.extend(&board.cards);
            deal
        };
        let mut chosen = vec![0; seats.len()];
        let first = assemble(&chosen);
        let reads_the_deal = |it: &Reads| it.accepts_given_rank() || it.tells_faces_apart();
        let in_doubt = seats.iter().position(|interpretations| interpretations.len() > 1);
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
                    return Err(self.cannot_tell(input, seat, Doubt::between(one, another)));
                }
            }
        }
        Err(self.cannot_tell(input, in_doubt, Doubt::Order))
    }

    /// Numbers that are equal for two deals of one input if they must be settled alike.
    fn outcome(&self, deal: &Deal) -> Vec<u64> {
        let (plan, batch) = (self.plan, DealBatch::resolved(self.plan, deal));
        let is_open = !self.is_complete && plan.has_cards_to_come(deal, &batch);
        let faces_matter =
            plan.contest_for(HandKind::SetTwo).is_some() || (is_open && plan.tells_faces_apart());
        let mut outcome = vec![u64::from(batch.has_dealt_up(self.washouts()))];
        for (seat, held) in batch.held.iter().enumerate().filter(|(_, held)| held.is_in) {
            outcome.push(seat as u64);
            outcome.extend(batch.wild_causes(plan, seat).iter().map(|found| found.cards.0));
            if faces_matter {
                outcome.push(CardSet::of_suits(held.down.0).0);
            }
            if let Some(exit) = plan.outline.exit_step().filter(|_| is_open) {
                let own = deal.held(Owner::seat(seat));
                outcome.push(own.filter(|it| it.face.is_up() && it.step < exit).count() as u64);
            }
        }
        if is_open && self.order_matters {
            let order = 0..batch.count_dealt_up();
            outcome.extend(order.map(|order| u64::from(batch.dealt_up(plan, order))));
        }
        outcome
    }
}

impl Plan {
    fn has_cards_to_come(&self, deal: &Deal, batch: &DealBatch<u16>) -> bool {
        let is_in = |owner| match owner {
            Owner::Seat(seat) => batch.held[usize::from(seat)].is_in,
            Owner::Board => true,
        };
        let mut held = deal.cards.iter().filter(|card| card.is_held());
        deal.owners().any(|owner| is_in(owner) && self.cards_due(deal, owner) > 0)
            || held.any(|card| card.code == UNKNOWN && (is_in(card.owner) || card.face.is_up()))
    }
}

fn bracketed(groups: &[Vec<u8>]) -> Faces {
    // One pair of brackets in front holds the down cards together, wherever they were dealt.
    let is_in_order = groups.len() > 3 || !groups[0].is_empty();
    let mut faces = Faces { downs_before: is_in_order.then(Vec::new), ..Faces::default() };
    for (index, group) in groups.iter().enumerate() {
        if index % 2 == 1 {
            faces.down.extend(group);
        } else {
            faces.up.extend(group);
            if let Some(downs_before) = &mut faces.downs_before {
                downs_before.resize(faces.up.len(), faces.down.len());
            }
        }
    }
    faces
}

impl SeatResolver<'_> {
    /// As `place`, but a seat with cards to come may hold some that it has yet to roll or discard.
    fn place_as_held(
        &self,
        input: &DealInput,
        board: &Deal,
        listed: CardSet,
    ) -> Result<Vec<Interpretation>> {
        let (plan, mut found) = (self.resolver.plan, self.place(input));
        let is_exact = |it: &Result<Vec<Interpretation>>| it.iter().flatten().any(|it| it.is_exact);
        if self.is_over() || is_exact(&found) {
            return found;
        }
        let mut has_a_discard = false;
        for &(step, choice) in &plan.outline.choices {
            let (Choice::Roll | Choice::Discard { .. }) = choice else { continue };
            let earlier = plan.before_the_choice_at(step);
            let resolver = Resolver::new(&earlier, input, board, listed);
            let faces = resolver.faces(input, self.seat)?;
            let mut placed =
                SeatResolver { resolver: &resolver, faces: &faces, ..*self }.place(input);
            if let (Choice::Roll, Ok(interpretations)) = (choice, &mut placed) {
                interpretations.retain(|it| it.dealt == earlier.outline.count_own_before(step + 1));
            }
            if is_exact(&placed) {
                return placed;
            }
            // Of all the inputs, the one before any discard may have the most cards.
            if choice != Choice::Roll && !std::mem::replace(&mut has_a_discard, true) {
                found = found.or(placed);
            }
        }
        found
    }

    fn place(&self, input: &DealInput) -> Result<Vec<Interpretation>> {
        let too_many_ways = || self.resolver.cannot_tell(input, self.seat, Doubt::Order);
        let mut interpretations = self.interpretations().ok_or_else(too_many_ways)?;
        if let Some(faces) = self.without_a_forfeited_card(input, &interpretations) {
            let shifted = SeatResolver { faces: &faces, ..*self };
            interpretations.extend(shifted.interpretations().ok_or_else(too_many_ways)?);
        }
        if self.folded && self.faces.cards().next().is_none() {
            self.check_it_was_not_shuffled_back(input)?;
            interpretations.truncate(1);
        }
        self.check_it_has_not_too_many(input, &interpretations)?;
        self.check_folded_up_cards(&interpretations)?;
        interpretations.sort_by_key(|interpretation| interpretation.thrown);
        Ok(interpretations)
    }

    /// A sequence that is a card short, with no gap to say where, may lack a forfeited down card.
    fn without_a_forfeited_card(
        &self,
        input: &DealInput,
        as_listed: &[Interpretation],
    ) -> Option<Faces> {
        let outline = &self.resolver.plan.outline;
        let mut codes = match &input.seats[self.seat].hand {
            HandInput::Sequence(codes) => codes.clone(),
            HandInput::Text(groups) => groups.concat(),
        };
        let is_short = codes.len() + 1 == self.resolver.own().len() && !codes.contains(&NO_CARD);
        let is_out = as_listed.iter().any(|interpretation| interpretation.is_put_out);
        let may_have = self.faces.by_column && input.is_complete && !self.folded && !is_out;
        if outline.forfeits.is_empty() || !is_short || !may_have {
            return None;
        }
        codes.insert(outline.own.iter().position(|card| card.face == Face::Down)?, NO_CARD);
        Some(self.resolver.by_column(&codes))
    }
}

/// With cards to come, the seats are at the latest street that all can be at with nothing missing.
/// If there is none, each is as far on as its cards allow. Other interpretations are kept too,
/// so that the input is refused if they would be settled otherwise.
fn keep_in_step(
    seats: &[SeatResolver],
    interpretations: &mut [Vec<Interpretation>],
    is_deck_empty: bool,
) {
    // An empty deck owes nobody an extra card.
    let is_at = |it: &Interpretation, street| {
        it.is_exact && (it.owed == 0 || is_deck_empty) && it.dealt == street
    };
    let live = || seats.iter().filter(|seat| !seat.folded).map(|seat| seat.seat);
    let tells = |it: &Interpretation| it.is_exact && it.dealt > 0 && !it.is_put_out;
    let telling: Vec<_> =
        live().map(|seat| &interpretations[seat]).filter(|all| all.iter().any(tells)).collect();
    let mut streets = (1..=seats[0].resolver.own().len()).rev().filter(|_| telling.len() > 1);
    let street = streets.find(|&at| telling.iter().all(|all| all.iter().any(|it| is_at(it, at))));
    for seat in live() {
        let all = &mut interpretations[seat];
        keep_least(all, |it| !street.is_some_and(|street| is_at(it, street)));
        all.sort_by_key(|it| match it.is_exact {
            true => (0, Reverse(it.dealt), it.owed, it.choices),
            false => (it.choices, Reverse(it.dealt), 0, 0),
        });
        let mut distinct: Vec<Interpretation> = Vec::new();
        for interpretation in all.drain(..) {
            if distinct.iter().all(|other| other.cards != interpretation.cards) {
                distinct.push(interpretation);
            }
        }
        *all = distinct;
    }
}

/// Keeps the interpretations of live seats whose missing cards the rules account for.
fn account_for_missing_cards(
    input: &DealInput,
    seats: &[SeatResolver],
    interpretations: &mut [Vec<Interpretation>],
) -> Result<()> {
    let live = || seats.iter().filter(|seat| !seat.folded);
    let may_be_out: Vec<bool> =
        interpretations.iter().map(|all| all.iter().any(|it| it.is_put_out)).collect();
    let mut unlisted = seats[0].resolver.unlisted.len();
    for seat in live() {
        // The last player left wins at once, so they may lack the later cards too.
        let mut others = live().filter(|other| other.seat != seat.seat).peekable();
        let may_be_last = others.peek().is_some() && others.all(|other| may_be_out[other.seat]);
        let has_unknown = input.is_complete && seat.faces.cards().any(|code| code == UNKNOWN);
        let kept = &mut interpretations[seat.seat];
        kept.retain(|it| it.is_put_out || ((may_be_last || !it.stops_early) && !has_unknown));
        match kept.first().and_then(|fewest| unlisted.checked_sub(fewest.thrown)) {
            Some(left) => unlisted = left,
            None => return Err(seat.lacks_cards(input, has_unknown, unlisted)),
        }
    }
    Ok(())
}
