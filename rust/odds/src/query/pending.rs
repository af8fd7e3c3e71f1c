//! Which choices each seat of a deal has yet to make.

use super::options::{DealOrigin, DrawPolicy, PlayOptions};
use wildpoker_eval::UNKNOWN;
use wildpoker_game::{Choice, Deal, Face, Owner, Plan};

/// The choices that one seat has yet to make.
#[derive(Clone, Default)]
pub struct PendingChoices {
    pub ahead: Vec<(u8, Choice)>,
    /// The step of a draw for which it has already thrown its cards, and how many they were.
    pub thrown: Option<(u8, usize)>,
}

impl PendingChoices {
    pub fn discards_at(&self, step: u8) -> bool {
        self.ahead.iter().any(|it| matches!(*it, (at, Choice::Discard { .. }) if at == step))
    }
}

impl PlayOptions {
    /// The pending choices of a seat. One that `has_a_range` holds its cards as they were dealt.
    pub(super) fn pending(
        &self,
        plan: &Plan,
        deal: &Deal,
        seat: usize,
        has_a_range: bool,
    ) -> PendingChoices {
        if !deal.is_in(seat) {
            return PendingChoices::default();
        }
        let cards = SeatCards { plan, deal, owner: Owner::seat(seat) };
        let mut ahead = plan.outline.free_choices();
        let draws_left = self.drawing.draws_left.map(|left| plan.outline.last_draws(left));
        let first_draw = draws_left.map(|draws| draws.first().map_or(u8::MAX, |draw| draw.step));
        ahead.retain(|&(step, choice)| !choice.is_draw() || first_draw.is_none_or(|it| it <= step));
        let is_up_card = |choice: Choice| matches!(choice, Choice::Roll | Choice::Take { .. });
        let mut thrown = None;
        match self.origin {
            DealOrigin::InPlay(_) => {
                ahead.retain(|&(step, choice)| cards.is_ahead_in_play(step, choice))
            }
            DealOrigin::Entered { turned } if !has_a_range => {
                if cards.is_blank() {
                    // No card is known, so the seat plays the hand from its start.
                    ahead.retain(|&(step, it)| it != Choice::Forfeit || !cards.has_forfeited(step));
                    return PendingChoices { ahead, thrown };
                }
                // If the draws left are given, the seat's cards are those that it has at that draw.
                let given_draw =
                    first_draw.and_then(|it| Some(it.min(plan.outline.draws.last()?.step)));
                let reached = cards.reached(turned).max(given_draw.unwrap_or(0));
                let are_draws_given = first_draw.is_some();
                let mut draws = ahead.iter().filter(|(_, choice)| choice.is_draw());
                let next_draw = draws.find(|&&(step, _)| step > reached || are_draws_given);
                if let DrawPolicy::AsEntered = self.drawing.policies[seat]
                    && let Some(&(step, Choice::Draw { most })) = next_draw
                {
                    let missing = cards.missing_at(step).filter(|it| (1..=most).contains(it));
                    thrown = missing.map(|missing| (step, missing));
                }
                let (reached, resumes) = match thrown {
                    Some((step, _)) => (step, u8::MAX),
                    None => cards.around_the_discards(reached),
                };
                ahead.retain(|&(step, choice)| match choice {
                    _ if is_up_card(choice) => !cards.has_up_card(step),
                    _ if choice.is_draw() && are_draws_given => true,
                    Choice::Draw { .. } if thrown.is_some() => step >= reached,
                    Choice::Discard { .. } => step >= resumes,
                    Choice::Forfeit if cards.has_forfeited(step) => false,
                    Choice::ThrowBanned => true,
                    _ => step > reached || step >= resumes,
                });
            }
            // With a starting hand or a range, the first round's up cards are already chosen.
            DealOrigin::Entered { .. } | DealOrigin::Dealt => {
                let is_past = |step| {
                    cards.has_up_card(step) || (has_a_range && step < plan.outline.first_round())
                };
                ahead.retain(|&(step, choice)| !(is_up_card(choice) && is_past(step)));
            }
        }
        PendingChoices { ahead, thrown }
    }
}

/// What a seat's cards show of how far it has got in the hand.
struct SeatCards<'a> {
    plan: &'a Plan,
    deal: &'a Deal,
    owner: Owner,
}

impl SeatCards<'_> {
    fn is_blank(&self) -> bool {
        self.deal.had(self.owner).all(|card| card.code == UNKNOWN)
    }

    fn has_card(&self, step: u8) -> bool {
        self.deal.had(self.owner).any(|card| card.step == step && card.face != Face::Extra)
    }

    fn has_up_card(&self, step: u8) -> bool {
        self.deal.had(self.owner).any(|card| card.step == step && card.face.is_dealt_up())
    }

    /// The input has one card that is no longer held for each forfeit.
    fn has_forfeited(&self, step: u8) -> bool {
        let gone =
            self.deal.had(self.owner).filter(|it| !it.is_held() && !it.face.is_seen()).count();
        gone > self.plan.outline.forfeits.partition_point(|&earlier| earlier < step)
    }

    fn is_ahead_in_play(&self, step: u8, choice: Choice) -> bool {
        let Owner::Seat(seat) = self.owner else { return false };
        let is_done = match choice {
            Choice::Expose | Choice::ThrowBanned => true,
            Choice::Roll => self.has_up_card(step),
            Choice::Take { .. } => self.has_card(step),
            _ => self.deal.seats[usize::from(seat)].discarded_at == Some(step),
        };
        step > self.deal.step || (step == self.deal.step && !is_done)
    }

    /// The last step at which the seat got a card, or one of the first `turned` board cards came.
    fn reached(&self, turned: usize) -> u8 {
        let cards = self.deal.had(self.owner).chain(self.deal.had(Owner::Board).take(turned));
        cards.map(|card| card.step).max().unwrap_or(0)
    }

    /// How many down cards the seat lacks at a step. `None` unless it has all its up cards by then,
    /// no unknown card, and no card that is to be discarded.
    fn missing_at(&self, step: u8) -> Option<usize> {
        let outline = &self.plan.outline;
        let mut up = outline.own.iter().filter(|card| card.face != Face::Down && card.step <= step);
        let has_just_those = self.deal.held(self.owner).all(|card| card.code != UNKNOWN)
            && !outline.dropped.iter().any(|card| self.has_card(card.dealt_at))
            && up.all(|card| self.has_card(card.step));
        let due = outline.own.iter().filter(|card| card.face == Face::Down && card.step < step);
        has_just_those.then(|| due.filter(|card| !self.has_card(card.step)).count())
    }

    /// Returns `reached`, advanced past any discards already made, and the step of the first
    /// discard still to make.
    ///
    /// A seat has made a discard if it has exactly the cards that the discard leaves.
    fn around_the_discards(&self, mut reached: u8) -> (u8, u8) {
        let outline = &self.plan.outline;
        for discard in outline.dropped.chunk_by(|one, next| one.dropped_at == next.dropped_at) {
            let step = discard[0].dropped_at;
            let goes_by_then = |dealt_at| {
                outline.dropped.iter().any(|it| it.dealt_at == dealt_at && it.dropped_at <= step)
            };
            let mut dealt = outline.dealt.iter().filter(|card| card.step < step);
            if !dealt.all(|card| self.has_card(card.step) != goes_by_then(card.step)) {
                return (reached, step);
            }
            reached = reached.max(step);
        }
        (reached, u8::MAX)
    }
}
