//! Grouping starts by the cards that they keep, where they are too many to tell apart.

use super::turn::Turn;
use super::{Chooser, Strategies};
use crate::odds::symmetry_of_starts;
use crate::symmetry::Symmetry;
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, NO_CARD};
use wildpoker_eval::error::{Kind, Result};
use wildpoker_game::deal::{Deal, Dealt, Face, Owner};
use wildpoker_game::plan::Plan;
use wildpoker_game::plan::flow::Choice;

/// A game's first choice, which is made with a start and no other card.
pub struct Keeping {
    plan: Plan,
    turn: Turn,
    strategies: Arc<Strategies>,
    symmetry: Symmetry,
}

/// The first choice, if it takes cards from a start that is all that a seat can see.
pub fn choice_in_a_start(plan: &Plan) -> Option<(u8, Choice)> {
    let (outline, &(step, choice)) = (&plan.outline, plan.outline.choices.first()?);
    let dealt = outline.dealt.partition_point(|card| card.step < step);
    let sees_no_more = dealt == outline.start().len()
        && outline.start().iter().all(|card| card.face == Face::Down)
        && outline.board.iter().all(|&turned| turned > step);
    let takes_cards = matches!(choice, Choice::Pass { .. } | Choice::Discard { .. });
    (sees_no_more && takes_cards).then_some((step, choice))
}

impl Keeping {
    pub fn new(plan: &Plan, strategies: Arc<Strategies>) -> Result<Self> {
        let (step, choice) = choice_in_a_start(plan)
            .ok_or_else(|| Kind::Value.error("its starts are not grouped"))?;
        let mut deal = Deal::new(1)?;
        let start = plan.outline.start().iter();
        deal.cards.extend(start.map(|it| Dealt::new(NO_CARD, Owner::seat(0), it.face, it.step)));
        let turn = Turn::new(plan, &deal, 0, step, choice, false);
        Ok(Self { plan: plan.clone(), turn, strategies, symmetry: symmetry_of_starts(plan) })
    }

    /// The first hand of the class of the cards that a start keeps.
    pub fn class_of(&self, start: CardSet) -> CardSet {
        let mut chooser = Chooser::new(&self.plan, &self.turn, &self.strategies);
        self.symmetry.first_like(start - chooser.choose(start, CardSet::EMPTY, &[]), self.plan.deck)
    }
}
