//! What a game's steps and triggers come to: who gets which cards, and when.

use super::flow::{Choice, Step, Trigger};
use crate::deal::{Dealt, Face};
use wildpoker_eval::CardSet;

/// A card that the flow gives to every seat.
#[derive(Clone, Copy, Debug)]
pub struct OwnCard {
    pub step: u8,
    /// `Down` or `Up`.
    pub face: Face,
    /// Whether the player picks the card that is up, so that it sets nothing off.
    pub is_chosen: bool,
    pub may_buy_up: bool,
}

/// A down card that every seat gets and none keeps.
#[derive(Clone, Copy, Debug)]
pub struct DroppedCard {
    pub dealt_at: u8,
    pub dropped_at: u8,
}

/// The board card `by` takes over `place`, for lines and wild rules, if its rank is higher.
#[derive(Clone, Copy, Debug)]
pub struct Promotion {
    pub place: usize,
    pub by: usize,
}

/// A step that acts on the rank of the card that was turned at a place.
#[derive(Clone, Copy, Debug)]
pub struct RankStep {
    pub step: u8,
    pub place: usize,
}

/// A step at which each seat may exchange up to `most` down cards.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub step: u8,
    pub most: usize,
}

/// What the steps and the triggers come to.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The cards that every seat gets, and those of them that it ends with.
    pub dealt: Vec<OwnCard>,
    pub own: Vec<OwnCard>,
    pub dropped: Vec<DroppedCard>,
    /// Each step that has a choice, with the choice.
    pub choices: Vec<(u8, Choice)>,
    /// The steps before which a street ends, when cards may be exposed or thrown away as banned.
    pub street_ends: Vec<u8>,
    /// Whether nobody sees a card before it is turned up, so that any may set off a trigger.
    is_no_peek: bool,
    /// The step that turns each board card.
    pub board: Vec<u8>,
    /// Whether a short deck turns one more board card in place of every seat's last card.
    pub common_card: bool,
    pub draws: Vec<Draw>,
    pub promotion: Option<Promotion>,
    /// Own cards of this rank are thrown away: unasked if `throws_banned`, or the hand is dead.
    pub ban: Option<RankStep>,
    pub throws_banned: bool,
    /// A seat that has this rank up at this step is out.
    pub knockout: Option<RankStep>,
    pub gap: Option<[usize; 2]>,
    /// The steps at which a seat with an up card in the gap pays or folds; throws a card away.
    pub gap_fees: Vec<u8>,
    pub forfeits: Vec<u8>,
    /// The betting rounds that are sure to happen, and those that depend on the board.
    pub rounds: Vec<u8>,
    pub optional_rounds: Vec<u8>,
    /// Each step that shows cards, and how many.
    pub shows: Vec<(u8, u8)>,
    pub last_use_of_the_deck: u8,
    /// The most cards that choices can waste: in all, and for each seat.
    wasted: usize,
    wasted_by_each: usize,
    /// The cards that cost a fee when dealt up.
    pub costly: CardSet,
    /// The cards that bring an extra card when dealt up: unasked; for a fee; also when exposed.
    pub bring_free_cards: CardSet,
    pub bring_bought_cards: CardSet,
    pub may_be_exposed: CardSet,
    /// The most cards that a seat can get beyond its own.
    pub extra: usize,
    /// The cards that end the hand when they are dealt up.
    pub washouts: CardSet,
}

impl Outline {
    /// Whether the board can take cards from a seat, or put it out.
    #[inline]
    pub fn board_affects_seats(&self) -> bool {
        self.ban.is_some() || self.knockout.is_some()
    }

    pub fn new(steps: &[Step], triggers: &[Trigger]) -> Self {
        let (mut outline, mut is_in_a_street) = (Self::default(), false);
        for (step, kind) in (0..=u8::MAX).zip(steps) {
            let (taken, own) = (outline.most_cards_taken(1), outline.own.len());
            outline.add_step(step, *kind);
            outline.dealt.extend(outline.own.get(own));
            outline.choices.extend(kind.choice().map(|choice| (step, choice)));
            is_in_a_street |= kind.starts_a_street();
            if matches!(kind, Step::Bet { .. }) && std::mem::take(&mut is_in_a_street) {
                outline.street_ends.push(step);
            }
            if outline.most_cards_taken(1) > taken {
                outline.last_use_of_the_deck = step;
            }
        }
        outline.street_ends.extend(is_in_a_street.then_some(steps.len() as u8));
        for trigger in triggers {
            outline.add_trigger(trigger);
        }
        Self { extra: outline.bring_cards().len(), ..outline }
    }

    fn add_step(&mut self, step: u8, kind: Step) {
        let up = OwnCard { step, face: Face::Up, is_chosen: false, may_buy_up: false };
        match kind {
            Step::Down { may_buy_up, or_common } => {
                self.own.push(OwnCard { face: Face::Down, may_buy_up, ..up });
                self.common_card |= or_common;
            }
            Step::Up { rolled } => self.own.push(OwnCard { is_chosen: rolled, ..up }),
            Step::Pick { offered } => {
                self.own.push(OwnCard { is_chosen: true, ..up });
                self.wasted += usize::from(offered);
            }
            Step::Board { count } => self.board.extend(std::iter::repeat_n(step, count.into())),
            Step::Bet { if_promoted: false } => self.rounds.push(step),
            Step::Bet { if_promoted: true } => self.optional_rounds.push(step),
            Step::Draw { most } => {
                self.draws.push(Draw { step, most: most.into() });
                self.wasted_by_each += usize::from(most);
            }
            Step::Drop { count } => {
                for _ in 0..count {
                    if let Some(last) = self.own.iter().rposition(|card| card.face == Face::Down) {
                        let dealt_at = self.own.remove(last).step;
                        self.dropped.push(DroppedCard { dealt_at, dropped_at: step });
                    }
                }
            }
            Step::Replace => self.wasted_by_each += 1,
            Step::Promote { place, by } => self.promotion = Some(Promotion { place, by }),
            Step::Ban { place, automatic } => {
                (self.ban, self.throws_banned) = (Some(RankStep { step, place }), automatic);
            }
            Step::KnockOut { place } => self.knockout = Some(RankStep { step, place }),
            Step::PayForWild { gap } => {
                self.gap = Some(gap);
                self.gap_fees.push(step);
            }
            Step::Forfeit { gap } => {
                self.gap = Some(gap);
                self.forfeits.push(step);
            }
            Step::Show { count } => self.shows.push((step, count)),
            Step::NoPeek => {
                self.is_no_peek = true;
                self.rounds.push(step);
            }
            Step::Give { .. } | Step::Arrange | Step::SetHands | Step::Declare => {}
        }
    }

    fn add_trigger(&mut self, trigger: &Trigger) {
        let cards = trigger.cards();
        match *trigger {
            Trigger::PayOrFold { .. } => self.costly |= cards,
            Trigger::ExtraCard { for_fee, when_exposed, .. } => {
                if for_fee {
                    self.bring_bought_cards |= cards;
                } else {
                    self.bring_free_cards |= cards;
                }
                if when_exposed {
                    self.may_be_exposed |= cards;
                }
            }
            Trigger::Washout { .. } => self.washouts |= cards,
            Trigger::Idle { .. } => {}
        }
    }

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

    /// The cards that can bring an extra card.
    pub fn bring_cards(&self) -> CardSet {
        self.bring_free_cards | self.bring_bought_cards
    }

    pub fn own_card_at(&self, step: u8) -> Option<&OwnCard> {
        self.own.iter().find(|card| card.step == step)
    }

    /// The own cards, less the last if a common card takes its place.
    pub fn own_cards(&self, has_common_card: bool) -> &[OwnCard] {
        &self.own[..self.own.len() - usize::from(has_common_card)]
    }

    pub fn count_own_before(&self, step: u8) -> usize {
        self.own.partition_point(|card| card.step < step)
    }

    /// The last `count` draws, or all that there are.
    pub fn last_draws(&self, count: usize) -> &[Draw] {
        &self.draws[self.draws.len().saturating_sub(count)..]
    }

    pub fn first_round(&self) -> u8 {
        self.rounds.first().copied().unwrap_or(u8::MAX)
    }

    /// The cards that a seat has been dealt, and has seen, by the first betting round.
    pub fn start(&self) -> &[OwnCard] {
        let dealt = self.dealt.partition_point(|card| card.step < self.first_round());
        &self.dealt[..if self.is_no_peek { 0 } else { dealt }]
    }

    /// How many of those are down, and so what a range describes.
    pub fn range_size(&self) -> usize {
        self.start().iter().filter(|card| card.face == Face::Down).count()
    }

    /// How many cards a seat holds at the start of a step that it will drop.
    pub fn count_to_drop(&self, step: u8) -> usize {
        self.dropped.iter().filter(|it| it.dealt_at < step && step <= it.dropped_at).count()
    }

    pub fn count_own(&self, face: Face) -> usize {
        self.own.iter().filter(|card| card.face == face).count()
    }

    /// Whether a card that is dealt with this face can come to set off a trigger.
    pub fn may_trigger(&self, face: Face) -> bool {
        face.is_up() || self.is_no_peek
    }

    /// Whether the dealer gave this card face up, which is what sets off a trigger.
    pub fn sets_off_triggers(&self, card: &Dealt) -> bool {
        if self.is_no_peek {
            return card.is_held();
        }
        card.face.is_dealt_up() && self.own_card_at(card.step).is_some_and(|own| !own.is_chosen)
    }

    /// The cards that some seats and the board take, if every choice is declined.
    pub fn cards_dealt(&self, players: usize) -> usize {
        players * self.own.len() + self.board.len()
    }

    /// The most cards that they can take, but for extra cards.
    pub fn most_cards_taken(&self, players: usize) -> usize {
        self.cards_dealt(players)
            + self.wasted
            + players * (self.wasted_by_each + self.dropped.len())
    }

    /// The step at which its up cards can put a seat out of the hand.
    pub fn exit_step(&self) -> Option<u8> {
        self.knockout.map(|it| it.step)
    }

    /// Whether one card may come to lie at two of these places.
    pub fn may_repeat_a_card(&self, line: &[usize]) -> bool {
        (0..line.len()).any(|at| line[..at].contains(&line[at]))
            || self.promotion.is_some_and(|it| line.contains(&it.place) && line.contains(&it.by))
    }

    /// The places that its steps name.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let promotion = self.promotion.into_iter().flat_map(|it| [it.place, it.by]);
        let ranks = [self.ban, self.knockout].into_iter().flatten().map(|it| it.place);
        promotion.chain(ranks).chain(self.gap.into_iter().flatten())
    }
}
