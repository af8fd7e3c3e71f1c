//! The choices among cards that a game gives a seat.

use super::Plan;
use super::flow::{Flow, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Which down cards to exchange, if any.
    Draw { most: usize },
    /// Which down cards to give to the seat on the left.
    Pass { count: usize },
    /// Which down cards to throw away for nothing.
    Discard { count: usize },
    /// Which down card to throw away, for a seat whose up card is in the gap.
    Forfeit,
    /// Which down card to exchange, for a seat that has paid to. In odds nobody pays.
    Exchange,
    /// Which down card to turn up, the one just dealt included.
    Roll,
    /// Which of the cards on the table to take as an up card.
    Take { offered: usize },
    /// At the end of a street, which down cards to expose for extra ones.
    Expose,
    /// At the end of a street, which banned cards to throw away.
    ThrowBanned,
}

impl Choice {
    pub fn is_draw(self) -> bool {
        matches!(self, Self::Draw { .. })
    }

    /// Whether its rule has a use for a `Lookahead`, and none for a solved draw.
    pub fn only_looks_ahead(self) -> bool {
        matches!(self, Self::Pass { .. } | Self::Discard { .. } | Self::Roll | Self::Take { .. })
    }
}

impl Flow {
    /// Every free choice in the order of play, each with its step. One that ends a street has the
    /// step that follows the street.
    pub fn free_choices(&self) -> Vec<(u8, Choice)> {
        let mut choices = self.choices.clone();
        choices.retain(|&(_, choice)| choice != Choice::Exchange);
        for &step in &self.street_ends {
            if !self.may_be_exposed.is_empty() {
                choices.push((step, Choice::Expose));
            }
            if self.ban.is_some_and(|ban| ban.step < step) && !self.throws_banned {
                choices.push((step, Choice::ThrowBanned));
            }
        }
        choices.sort_by_key(|&(step, _)| step);
        choices
    }
}

impl Plan {
    /// The game as it deals the cards that a seat holds while it has yet to roll or to discard at
    /// a step: the card to roll is down, and nothing is discarded from then on.
    pub(crate) fn before_the_choice_at(&self, from: u8) -> Self {
        let undone = self.spec.steps.iter().zip(0..).map(|(&step, at)| match step.choice() {
            Some(Choice::Roll) if at == from => Step::Down { may_buy_up: false, or_common: false },
            Some(Choice::Discard { .. }) if at >= from => Step::Arrange,
            _ => step,
        });
        Self { flow: Flow::new(&Vec::from_iter(undone), &self.spec.triggers), ..self.clone() }
    }
}
