//! What is known of the input before its cards are given their steps.

use super::DealInput;
use crate::deal::Deal;
use crate::plan::Plan;
use crate::plan::outline::OwnCard;
use crate::showdown::DealBatch;
use wildpoker_eval::{CardSet, NO_CARD};

/// A seat's listed cards by face.
#[derive(Default)]
pub struct Faces {
    pub down: Vec<u8>,
    /// In the order they came, with `NO_CARD` where one is known to have been thrown away.
    pub up: Vec<u8>,
    /// Whether the cards were listed in the order of the flow, which leaves no room for choices.
    pub by_column: bool,
    /// How many down cards were listed before each up card, if that order was meant.
    pub downs_before: Option<Vec<usize>>,
}

impl Faces {
    pub fn cards(&self) -> impl Iterator<Item = u8> {
        self.down.iter().chain(&self.up).copied().filter(|&code| code != NO_CARD)
    }
}

/// What the input's board, and its other seats, tell about every seat.
pub struct Resolver<'a> {
    pub plan: &'a Plan,
    pub is_complete: bool,
    /// Whether a wild rank follows the order of the deal, and has not been given.
    pub order_matters: bool,
    pub has_common_card: bool,
    pub banned: CardSet,
    /// The banned cards that nobody lists, the dead ones first.
    pub unlisted: Vec<u8>,
    /// The up cards that put a seat out of the hand.
    pub exit_cards: CardSet,
    /// The steps that ask who is in the gap, with the cards that are in it by then.
    pub gaps: Vec<(u8, CardSet)>,
    /// The first step that turns a board card which is not listed.
    pub board_ends: u8,
    pub last_round: u8,
    pub spares_every_extra_card: bool,
}

impl<'a> Resolver<'a> {
    /// `board` is a deal with only the input's board in it.
    pub fn new(plan: &'a Plan, input: &DealInput, board: &Deal, listed: CardSet) -> Self {
        let (outline, batch) = (&plan.outline, DealBatch::resolved(plan, board));
        let gap_at = |&step: &u8| {
            let mut then = board.clone();
            then.cards.retain(|card| card.step < step);
            let ranks = outline.gap.map(|gap| DealBatch::resolved(plan, &then).gap(gap));
            (step, CardSet::of_ranks(ranks.unwrap_or(0)))
        };
        let (banned, dead) = (CardSet::of_suits(batch.banned.0), CardSet::of_codes(input.dead));
        let mut unlisted: Vec<u8> = (banned - listed).codes_by_suit().collect();
        unlisted.sort_by_key(|&code| !dead.has(code));
        if plan.may_reshuffle(input.seats.len()) {
            // A card that was thrown away may have been dealt again, and thrown away again.
            unlisted.extend(banned.codes_by_suit().collect::<Vec<_>>().repeat(input.seats.len()));
        }
        Self {
            plan,
            is_complete: input.is_complete,
            order_matters: plan.follows_the_deal() && input.wild_rank.is_none(),
            has_common_card: batch.has_common_card,
            banned,
            unlisted,
            exit_cards: CardSet::of_ranks(batch.exit_ranks(plan)),
            gaps: outline.forfeits.iter().chain(&outline.gap_fees).map(gap_at).collect(),
            board_ends: outline.board.get(input.board.len()).copied().unwrap_or(u8::MAX),
            last_round: batch.last_round(plan),
            spares_every_extra_card: plan.surely_spares(outline.extra, input.seats.len()),
        }
    }

    /// The cards that end the hand if they were dealt up. One that reached its showdown has none.
    pub fn washouts(&self) -> CardSet {
        if self.is_complete { CardSet::EMPTY } else { self.plan.outline.washouts }
    }

    pub fn own(&self) -> &'a [OwnCard] {
        self.plan.outline.own_cards(self.has_common_card)
    }
}

/// One seat of the input.
pub struct SeatResolver<'a> {
    pub resolver: &'a Resolver<'a>,
    pub seat: usize,
    pub faces: &'a Faces,
    pub folded: bool,
}

impl SeatResolver<'_> {
    /// Whether the seat will get no more cards.
    pub fn is_over(&self) -> bool {
        self.folded || self.resolver.is_complete
    }
}
