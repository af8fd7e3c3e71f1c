//! Which choices each seat of a deal has yet to make.

use super::options::{DealOrigin, DrawPolicy, PlayOptions};
use wildpoker_eval::card::UNKNOWN;
use wildpoker_game::deal::{Deal, Face, Owner};
use wildpoker_game::plan::Plan;
use wildpoker_game::plan::flow::Choice;

/// One seat's place in the hand.
#[derive(Clone, Default)]
pub struct PendingChoices {
    pub ahead: Vec<(u8, Choice)>,
    /// The step of a draw for which it has already thrown its cards, and how many they were.
    pub thrown: Option<(u8, usize)>,
}

impl PendingChoices {
    pub fn discards_at(&self, step: u8) -> bool {
        self.ahead
            .iter()
            .any(|&(at, choice)| at == step && matches!(choice, Choice::Discard { .. }))
    }
}

impl PlayOptions {
    /// A seat that `has_a_range` holds its cards as they were dealt.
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
        let first_draw = self
            .drawing
            .draws_left
            .map(|left| plan.outline.last_draws(left).first().map_or(u8::MAX, |draw| draw.step));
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
                    ahead.retain(|&(step, choice)| {
                        choice != Choice::Forfeit || !cards.has_forfeited(step)
                    });
                    return PendingChoices { ahead, thrown };
                }
                // A seat that is told how to draw is listed as it comes to that draw.
                let told = first_draw.and_then(|it| Some(it.min(plan.outline.draws.last()?.step)));
                let reached = cards.reached(turned).max(told.unwrap_or(0));
                let is_told = |choice: Choice| choice.is_draw() && first_draw.is_some();
                let next_draw = ahead
                    .iter()
                    .find(|&&(step, it)| it.is_draw() && (step > reached || is_told(it)));
                if let (DrawPolicy::AsEntered, Some(&(step, Choice::Draw { most }))) =
                    (self.drawing.policies[seat], next_draw)
                {
                    thrown = cards
                        .missing_at(step)
                        .filter(|missing| (1..=most).contains(missing))
                        .map(|it| (step, it));
                }
                let (reached, resumes) = match thrown {
                    Some((step, _)) => (step, u8::MAX),
                    None => cards.around_the_discards(reached),
                };
                ahead.retain(|&(step, choice)| match choice {
                    _ if is_up_card(choice) => !cards.has_up_card(step),
                    _ if is_told(choice) => true,
                    Choice::Draw { .. } if thrown.is_some() => step >= reached,
                    Choice::Discard { .. } => step >= resumes,
                    Choice::Forfeit if cards.has_forfeited(step) => false,
                    Choice::ThrowBanned => true,
                    _ => step > reached || step >= resumes,
                });
            }
            // A start or a range has the up cards of the first betting round already chosen.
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

/// What a seat's cards tell of how far it has come.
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

    /// A listing has a card that is gone for each forfeit.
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

    /// The last step of which the seat, or the first `turned` cards of the board, has a card.
    fn reached(&self, turned: usize) -> u8 {
        let cards = self.deal.had(self.owner).chain(self.deal.had(Owner::Board).take(turned));
        cards.map(|card| card.step).max().unwrap_or(0)
    }

    /// How many down cards the seat lacks at a step, if it has all its up cards by then, and lists
    /// no `??` and none to be discarded.
    fn missing_at(&self, step: u8) -> Option<usize> {
        let outline = &self.plan.outline;
        let has_just_those = self.deal.held(self.owner).all(|card| card.code != UNKNOWN)
            && !outline.dropped.iter().any(|card| self.has_card(card.dealt_at))
            && outline
                .own
                .iter()
                .all(|it| it.face == Face::Down || it.step > step || self.has_card(it.step));
        let due = outline.own.iter().filter(|card| card.face == Face::Down && card.step < step);
        has_just_those.then(|| due.filter(|card| !self.has_card(card.step)).count())
    }

    /// The step `reached`, or that of a later discard which is past; and the first that is not.
    ///
    /// A discard is past for a seat that has all the cards which it leaves, and no others.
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
