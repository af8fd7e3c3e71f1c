//! Grouping starts by the cards that they keep, where they are too many to tell apart.

use super::{Chooser, Strategies, Turn};
use crate::card::{CardSet, NO_CARD};
use crate::deal::{Deal, Dealt, Face, Owner};
use crate::error::{Kind, Result};
use crate::plan::Plan;
use crate::plan::choices::Choice;
use crate::symmetry::Symmetry;
use std::sync::Arc;

/// A game's first choice, which is made with a start and no other card.
pub struct Keeping {
    plan: Plan,
    turn: Turn,
    strategies: Arc<Strategies>,
    symmetry: Symmetry,
}

impl Plan {
    /// The first choice, if it takes cards from a start that is all that a seat can see.
    pub(crate) fn choice_in_a_start(&self) -> Option<(u8, Choice)> {
        let (flow, &(step, choice)) = (&self.flow, self.flow.choices.first()?);
        let dealt = flow.dealt.partition_point(|card| card.step < step);
        let sees_no_more = dealt == flow.start().len()
            && flow.start().iter().all(|card| card.face == Face::Down)
            && flow.board.iter().all(|&turned| turned > step);
        let takes_cards = matches!(choice, Choice::Pass { .. } | Choice::Discard { .. });
        (sees_no_more && takes_cards).then_some((step, choice))
    }
}

impl Keeping {
    pub fn new(plan: &Plan, strategies: Arc<Strategies>) -> Result<Self> {
        let (step, choice) = plan
            .choice_in_a_start()
            .ok_or_else(|| Kind::Value.error("its starts are not grouped"))?;
        let mut deal = Deal::new(1)?;
        let start = plan.flow.start().iter();
        deal.cards.extend(start.map(|it| Dealt::new(NO_CARD, Owner::seat(0), it.face, it.step)));
        let turn = Turn::new(plan, &deal, 0, step, choice, false);
        Ok(Self { plan: plan.clone(), turn, strategies, symmetry: plan.symmetry_of_starts() })
    }

    /// The first hand of the class of the cards that a start keeps.
    pub fn class_of(&self, start: CardSet) -> CardSet {
        let mut chooser = Chooser::new(&self.plan, &self.turn, &self.strategies);
        self.symmetry.first_like(start - chooser.choose(start, CardSet::EMPTY, &[]), self.plan.deck)
    }
}
