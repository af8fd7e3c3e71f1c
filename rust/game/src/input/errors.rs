//! What can be wrong with the input, and what to say of it.

use super::DealInput;
use super::interpretation::Interpretation;
use super::resolver::{Faces, Resolver, SeatResolver};
use crate::deal::Face;
use crate::plan::Plan;
use wildpoker_eval::card::{self, CardSet, FIRST_JOKER, UNKNOWN};
use wildpoker_eval::score::{rank_name, rank_plural};
use wildpoker_eval::{Error, Kind, Result};

fn text(codes: &[u8]) -> String {
    codes.iter().map(|&code| card::name(code)).collect::<Vec<_>>().join(" ")
}

/// What a seat's listed cards leave in doubt.
pub enum Doubt {
    Leaving,
    Exposure,
    Order,
}

impl Doubt {
    pub fn between(one: &Interpretation, other: &Interpretation) -> Self {
        let exposed = |it: &Interpretation| -> Vec<u8> {
            it.cards
                .iter()
                .filter(|card| card.face == Face::Exposed)
                .map(|card| card.code)
                .collect()
        };
        if one.left_at != other.left_at {
            Self::Leaving
        } else if exposed(one) != exposed(other) {
            Self::Exposure
        } else {
            Self::Order
        }
    }
}

impl DealInput<'_> {
    fn name(&self, seat: usize) -> String {
        if self.seats.len() == 1 { "the hand".to_owned() } else { format!("seat {seat}") }
    }

    fn error(&self, seat: usize, fault: impl std::fmt::Display) -> Error {
        Kind::Deal.error(format!("{}{fault}", self.name(seat))).of_seat(seat)
    }
}

impl Plan {
    fn deals(&self, cards: usize) -> String {
        let verb = if self.outline.dropped.is_empty() { "deals" } else { "leaves a player" };
        format!("{} {verb} {cards}", self.spec.id)
    }

    /// The cards of the seats and the board, if the deck has each card and the board has room.
    pub(super) fn check_cards(&self, input: &DealInput) -> Result<CardSet> {
        let (id, players) = (&self.spec.id, input.seats.len());
        let groups = || {
            let hands = input.seats.iter().map(|seat| seat.hand.codes().collect());
            let mut groups: Vec<Vec<u8>> =
                hands.chain([input.board.to_vec(), input.dead.to_vec()]).collect();
            groups.iter_mut().for_each(|codes| codes.retain(|&code| code != UNKNOWN));
            groups
        };
        let name = |group: usize| match group.checked_sub(players) {
            None => input.name(group),
            Some(0) => "the board".to_owned(),
            Some(_) => "the dead cards".to_owned(),
        };
        let in_hands = input.seats.iter().flat_map(|seat| seat.hand.codes());
        let codes = in_hands.chain(input.board.iter().chain(input.dead).copied());
        let (mut cards, mut count) = (CardSet::EMPTY, 0);
        codes.filter(|&code| code != UNKNOWN).for_each(|code| {
            cards |= CardSet::of(code);
            count += 1;
        });
        if cards.len() != count {
            card::distinct(&Vec::from_iter(groups().iter().map(Vec::as_slice)), name)?;
        }
        if let Some(joker) = (cards - self.deck).codes_by_suit().min() {
            let place = name(groups().iter().position(|codes| codes.contains(&joker)).unwrap_or(0));
            if joker < FIRST_JOKER {
                return Err(card::not_in_the_deck(joker, self.deck).at(place));
            }
            let is_one_more = CardSet::PLAIN_JOKERS.has(joker) && self.deck.has(FIRST_JOKER);
            let other_reading = if CardSet::PLAIN_JOKERS.has(joker) {
                "a card not known is ??, and "
            } else if CardSet::SUIT_JOKERS.has(joker) {
                "a ten is T or 10, and "
            } else {
                ""
            };
            let (which, joker) = (if is_one_more { "one more" } else { "the" }, card::name(joker));
            let jokers = &Vec::from_iter((self.deck & CardSet::JOKERS).codes());
            let held = if jokers.is_empty() {
                "no jokers".to_owned()
            } else {
                format!("only {}", text(jokers))
            };
            return Err(Kind::Deal.error(format!(
                "{which} joker {joker} is in {place}, but the deck of {id} has {held}; \
                 {other_reading}the jokers option adds jokers"
            )));
        }
        if input.dead.contains(&UNKNOWN) {
            let fault = "the dead cards have ??, but a card that nobody has seen is not dead";
            return Err(Kind::Card.error(fault));
        }
        let (given, due) = (input.board.len(), self.outline.board.len());
        if given > due + usize::from(self.may_turn_common_card(players)) {
            let mut fault =
                format!("the board has too many cards: {given}, where {id} turns {due}");
            if self.outline.common_card {
                fault += "; a common card comes only when the deck runs short, \
                          so list every seat dealt in";
            }
            return Err(Kind::Deal.error(fault));
        }
        Ok(cards - CardSet::of_codes(input.dead))
    }

    pub(super) fn check_board_is_complete(&self, input: &DealInput) -> Result<()> {
        let (id, given, due) = (&self.spec.id, input.board.len(), self.outline.board.len());
        if input.is_complete && input.board.contains(&UNKNOWN) {
            let fault = "the board has ??, but all its cards must be known at a showdown";
            return Err(Kind::UnknownCard.error(fault));
        }
        if input.is_complete && given < due {
            let fault = format!("the board has too few cards: {given}, where {id} turns {due}");
            return Err(Kind::Deal.error(fault));
        }
        Ok(())
    }
}

impl Resolver<'_> {
    /// Refuses text without brackets where it matters which cards are up.
    pub(super) fn check_brackets_are_not_needed(
        &self,
        input: &DealInput,
        seat: usize,
        faces: &Faces,
    ) -> Result<()> {
        let (outline, folded) = (&self.plan.outline, input.seats[seat].folded);
        let mut codes: Vec<u8> = input.seats[seat].hand.codes().collect();
        let Some(first_up) = outline.own.iter().position(|card| card.face == Face::Up) else {
            return Ok(());
        };
        let sets_off = |&code: &u8| (outline.bring_cards() | outline.washouts).has(code);
        let may_set_off = !self.is_complete && codes.iter().any(sets_off);
        let faces_matter = may_set_off || self.plan.tells_faces_apart();
        let matters = self.order_matters || (faces_matter && !folded);
        if !matters || outline.count_own(Face::Down) == 0 || codes.iter().all(|&it| it == UNKNOWN) {
            return Ok(());
        }
        // The example keeps the cards in the order typed.
        let mut n_down = faces.down.len();
        if self.is_complete && !folded && !outline.forfeits.is_empty() {
            n_down = codes.len().saturating_sub(outline.count_own(Face::Up));
        }
        if folded && codes.len() <= first_up {
            codes.splice(0..0, vec![UNKNOWN; first_up]);
            n_down = first_up;
        }
        let example = format!("({}) {}", text(&codes[..n_down]), text(&codes[n_down..]));
        let (id, example) = (&self.plan.spec.id, example.trim_end());
        let as_dealt = format!("({}) {}", text(&faces.down), text(&faces.up));
        let other = if codes.len() <= first_up {
            format!(", or '({}) {}' if they are up", text(&vec![UNKNOWN; first_up]), text(&codes))
        } else if as_dealt.trim_end() != example && n_down == faces.down.len() && !folded {
            format!(", or '{as_dealt}' if they are in the order dealt")
        } else {
            String::new()
        };
        Err(input.error(
            seat,
            format_args!(
                ": in {id} it matters which cards are up, so put the down cards in brackets, \
                 as in '{example}'{other}"
            ),
        ))
    }

    /// The error for a seat whose interpretations are settled in different ways.
    pub(super) fn cannot_tell(&self, input: &DealInput, seat: usize, doubt: Doubt) -> Error {
        let id = &self.plan.spec.id;
        let fault = match doubt {
            Doubt::Leaving => format!(
                " folded, but in {id} its cards do not tell whether it was in when the last \
                 betting round started: list it as \"\" if it was not"
            ),
            Doubt::Exposure => {
                let faces_matter = self.plan.tells_faces_apart();
                format!(
                    ": in {id} it matters which up cards were exposed and not dealt up, and that \
                     cannot be told{}",
                    if faces_matter { "" } else { ": list each exposed card among the down cards" }
                )
            }
            Doubt::Order => {
                let thrown = self.unlisted.first().map(|&code| {
                    format!(", with any {} that it threw away in its place", rank_name(code / 4))
                });
                format!(
                    ": in {id} it matters when each up card came, and that cannot be told: list \
                     all its cards in the order dealt, each down card in brackets of its own{}, \
                     and end with ()",
                    thrown.unwrap_or_default()
                )
            }
        };
        self.or_give_the_rank(input.error(seat, fault), input.wild_rank.is_none())
    }

    /// `wild_rank` stands for every rule that accepts it, so it helps only where there is one.
    fn or_give_the_rank(&self, error: Error, is_missing: bool) -> Error {
        let accepting = self.plan.reads().filter(|reads| reads.accepts_given_rank()).count();
        let helps = self.is_complete && is_missing && accepting == 1;
        if helps { error.advising(", or give ", "wild_rank") } else { error }
    }
}

impl SeatResolver<'_> {
    /// Where nothing fits, refuses more cards than the flow gives, down, up or in all.
    pub(super) fn check_it_has_not_too_many(
        &self,
        input: &DealInput,
        interpretations: &[Interpretation],
    ) -> Result<()> {
        if !interpretations.is_empty() {
            return Ok(());
        }
        let (plan, outline) = (self.resolver.plan, &self.resolver.plan.outline);
        let (held, own) = (self.faces.cards().count(), outline.own.len());
        if held > self.most_cards() {
            let ranks =
                outline.bring_cards().codes().step_by(4).map(|code| card::name(code).remove(0));
            let more: String = ranks.map(|rank| format!(" and one more for each {rank}")).collect();
            let mut fault = format!(" has too many cards: {held}, where {}{more}", plan.deals(own));
            if !outline.dropped.is_empty() {
                fault += "; list those that it keeps";
            }
            return Err(input.error(self.seat, fault));
        }
        if self.resolver.has_common_card && held == own {
            return Err(input.error(self.seat, " has too many cards: the common card is its last"));
        }
        let has_too_many_down =
            self.faces.down.len() > outline.count_own(Face::Down) + self.most_extra_cards();
        if self.folded || has_too_many_down { Err(self.wrong_faces(input)) } else { Ok(()) }
    }

    /// Where the wild rank follows the deal, a folded seat must list the up cards that it had.
    pub(super) fn check_folded_up_cards(&self, interpretations: &[Interpretation]) -> Result<()> {
        let (resolver, up) = (self.resolver, &self.faces.up);
        let outline = &resolver.plan.outline;
        let first_up = outline.own.iter().find(|card| card.face == Face::Up).map(|card| card.step);
        let had_none = outline.rounds.first().copied() < first_up
            && !self.faces.down.is_empty()
            && interpretations.iter().all(|interpretation| interpretation.is_exact);
        let lacks_some =
            (up.is_empty() && !had_none) || (resolver.is_complete && up.contains(&UNKNOWN));
        if !(self.folded && resolver.order_matters && lacks_some) {
            return Ok(());
        }
        let (seat, id) = (self.seat, &resolver.plan.spec.id);
        let error = Kind::Deal.error(format!(
            "seat {seat} folded, but in {id} the wild rank follows the order of the deal: \
             list its up cards"
        ));
        Err(resolver.or_give_the_rank(error, true).of_seat(seat))
    }

    /// A seat with no cards is not counted, unless a later reshuffle may have taken them.
    pub(super) fn check_it_was_not_shuffled_back(&self, input: &DealInput) -> Result<()> {
        let (plan, outline) = (self.resolver.plan, &self.resolver.plan.outline);
        let is_counted = input.wild_rank.is_none() && plan.reads().any(|reads| reads.players);
        let deals_after_the_count = outline.rounds.last() < Some(&outline.last_use_of_the_deck);
        let may_have_gone = deals_after_the_count && plan.may_reshuffle(input.seats.len());
        if !(input.is_complete && is_counted && may_have_gone) {
            return Ok(());
        }
        let fault =
            " lists no cards, which may have been shuffled back after the players were counted";
        Err(input.error(self.seat, fault).advising(": give ", "wild_rank"))
    }

    /// The error for a live seat that nothing fits, when so many banned cards are `unlisted`.
    pub(super) fn lacks_cards(
        &self,
        input: &DealInput,
        has_unknown: bool,
        unlisted: usize,
    ) -> Error {
        if has_unknown {
            let fault = " has ??, but a live hand must be complete; is it folded?";
            return Error { kind: Kind::UnknownCard, ..input.error(self.seat, fault) };
        }
        let (held, due) = (self.faces.cards().count(), self.resolver.own().len());
        if !input.is_complete || held + unlisted >= due {
            return self.wrong_faces(input);
        }
        let banned = self.resolver.banned.codes().next().map(|code| {
            format!(", and too few {} are left to have been thrown away", rank_plural(code / 4))
        });
        let (deals, banned) = (self.resolver.plan.deals(due), banned.unwrap_or_default());
        input.error(
            self.seat,
            format_args!(
                " has too few cards: {held}, where {deals}{banned}; \
                 a seat that folded belongs in folded"
            ),
        )
    }

    /// The error for a seat with a down card that would come only after more up cards.
    fn fits_no_street(&self, input: &DealInput, due_up: usize) -> Error {
        let (Faces { down, up, .. }, own) = (self.faces, self.resolver.own());
        let first = own.iter().take_while(|card| card.face == Face::Down).count().min(down.len());
        let mut all_up = up.clone();
        all_up.resize(due_up, UNKNOWN);
        input.error(
            self.seat,
            format_args!(
                " has {} cards down and {} up, which fits no street of {}: write '({}) {}' if only \
                 the first are down, or '({}) {}' if all in the brackets are",
                down.len(),
                up.len(),
                self.resolver.plan.spec.id,
                text(&down[..first]),
                text(&[&down[first..], up].concat()),
                text(down),
                text(&all_up),
            ),
        )
    }

    fn wrong_faces(&self, input: &DealInput) -> Error {
        let (plan, down) = (self.resolver.plan, self.faces.down.len());
        let up = self.faces.cards().count() - down;
        let [due_down, due_up] = [Face::Down, Face::Up].map(|face| plan.outline.count_own(face));
        if !self.is_over() && down <= due_down + self.most_extra_cards() && up < due_up {
            return self.fits_no_street(input, due_up);
        }
        input.error(
            self.seat,
            format_args!(
                " has {down} cards down and {up} up, but {} down and {due_up} up",
                plan.deals(due_down)
            ),
        )
    }
}
