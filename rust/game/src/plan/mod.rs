//! A game in the form that Rust runs.

pub mod flow;
pub mod outline;
mod reads;
pub mod spec;
pub mod swaps;
pub mod wilds;

pub use reads::Reads;

use crate::deal::{Deal, Dealt, Face, MAX_SEATS, Owner};
use flow::{Choice, Step};
use outline::Outline;
use spec::{HandKind, Spec, Way};
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, MAX_CARDS, NO_CARD};
use wildpoker_eval::search::selections;
use wildpoker_eval::{Kind, Result};

/// A pot's units divide exactly among so many contests, and their winners.
pub const MAX_CONTESTS: usize = 4;
/// Arrays of results and odds have the first contests only.
pub const REPORTED_CONTESTS: usize = 2;
/// A third of a pot does not divide among nine.
const MAX_SEATS_WITH_THIRDS: usize = 8;
const MAX_LINES: usize = 4096;

/// A `Spec` whose numbers have been checked, so that it can be run without further checks.
/// A clone shares its parts.
#[derive(Clone, Debug)]
pub struct Plan {
    pub spec: Arc<Spec>,
    pub outline: Arc<Outline>,
    pub deck: CardSet,
    /// Among how many ranks a wild rule may have a seat choose; 1 if none does.
    pub rank_choices: usize,
}

impl Plan {
    pub fn from_json(json: &str) -> Result<Self> {
        let refuse = |reason: &dyn std::fmt::Display| {
            Kind::Rules.error(format!("the game's plan cannot work: {reason}"))
        };
        let spec: Spec = serde_json::from_str(json).map_err(|error| refuse(&error))?;
        let outline = Outline::new(&spec.steps, &spec.triggers);
        let deck = spec.deck.0;
        let rank_choices =
            spec.wilds.iter().map(|rule| rule.reads.choices(&outline)).fold(1, usize::max);
        let plan = Self { deck, outline: Arc::new(outline), spec: Arc::new(spec), rank_choices };
        if let Some(fault) = plan.fault() {
            return Err(refuse(&fault));
        }
        for contest in &plan.spec.contests {
            contest.rules.checked()?;
        }
        Ok(plan)
    }

    /// The most cards of a seat, and the cards of the board, where every choice is declined.
    pub fn shape(&self, players: usize) -> (usize, usize) {
        let common = usize::from(self.turns_common_card(players));
        (self.outline.own.len() + self.outline.extra, self.outline.board.len() + common)
    }

    pub fn contests(&self) -> usize {
        self.spec.contests.len()
    }

    pub fn reported_contests(&self) -> usize {
        self.contests().min(REPORTED_CONTESTS)
    }

    /// The indexes of the triggers that a card sets off when it is dealt up.
    pub fn triggered_by(&self, code: u8) -> Vec<usize> {
        let triggers = self.spec.triggers.iter().enumerate();
        triggers.filter(|(_, trigger)| trigger.cards().has(code)).map(|(index, _)| index).collect()
    }

    /// How many cards of the flow a seat, or the board, has yet to get and keep.
    pub fn cards_due(&self, deal: &Deal, owner: Owner) -> usize {
        match owner {
            Owner::Board => self.outline.board.len().saturating_sub(deal.had(owner).count()),
            Owner::Seat(seat) => {
                deal.count_due(seat, self.outline.own.iter().map(|card| card.step))
            }
        }
    }

    /// The same in play, where a seat also gets the cards that it will drop.
    pub fn cards_to_deal(&self, deal: &Deal, owner: Owner) -> usize {
        let Owner::Seat(seat) = owner else { return self.cards_due(deal, owner) };
        let dropped = self.outline.dropped.iter().map(|card| card.dealt_at);
        self.cards_due(deal, owner) + deal.count_due(seat, dropped)
    }

    /// Whether a deck of this size has an extra card beyond those that the flow still needs.
    pub fn can_spare_card(&self, deal: &Deal, deck: usize) -> bool {
        deck > deal.owners().map(|owner| self.cards_to_deal(deal, owner)).sum()
    }

    /// Whether the deck can spare so many extra cards, however the hand is played.
    pub fn surely_spares(&self, cards: usize, players: usize) -> bool {
        self.outline.most_cards_taken(players) + cards <= self.deck.len()
    }

    /// Whether choices can use up the deck, so that the discards are shuffled to go on.
    pub fn may_reshuffle(&self, players: usize) -> bool {
        let can_waste = self.outline.most_cards_taken(players) > self.outline.cards_dealt(players);
        can_waste && !self.surely_spares(self.outline.extra, players)
    }

    pub fn turns_common_card(&self, players: usize) -> bool {
        self.outline.common_card && self.outline.cards_dealt(players) > self.deck.len()
    }

    pub fn may_turn_common_card(&self, players: usize) -> bool {
        self.outline.common_card && !self.surely_spares(0, players)
    }

    pub fn check_seats(&self, players: usize) -> Result<()> {
        let deck = self.deck.len();
        let has_thirds = self.contests() > 2 && !self.spec.is_split;
        if (1..=if has_thirds { MAX_SEATS_WITH_THIRDS } else { MAX_SEATS }).contains(&players) {
            let saved = if self.turns_common_card(players) { players - 1 } else { 0 };
            if self.outline.cards_dealt(players) - saved <= deck {
                return Ok(());
            }
        }
        Err(Kind::Deal.error(format!("a deck of {deck} cannot deal this game to {players} seats")))
    }

    /// The deal whose cards are the cells of a row: each seat's in the order of the flow, with
    /// room for its extra cards last, and then the board's.
    pub fn pattern(&self, players: usize, has_common_card: bool) -> Result<Deal> {
        self.check_seats(players)?;
        let (outline, mut deal) = (&self.outline, Deal::new(players)?);
        deal.step = self.end();
        for owner in (0..players).map(Owner::seat) {
            let own = outline.own.iter().map(|card| (card.face, card.step));
            let cells = own.chain(std::iter::repeat_n((Face::Extra, deal.step), outline.extra));
            deal.cards.extend(cells.map(|(face, step)| Dealt::new(NO_CARD, owner, face, step)));
        }
        self.turn_board(
            &mut deal,
            &vec![NO_CARD; outline.board.len() + usize::from(has_common_card)],
        );
        Ok(deal)
    }

    /// Adds cards to the board, each at the step that turns it.
    pub fn turn_board(&self, deal: &mut Deal, codes: &[u8]) {
        let common = self.outline.own.last().map(|card| &card.step);
        let steps = self.outline.board.iter().chain(common).skip(deal.held(Owner::Board).count());
        for (&code, &step) in codes.iter().zip(steps) {
            deal.cards.push(Dealt::new(code, Owner::Board, Face::Up, step));
        }
    }

    /// The game as it deals the cards that a seat holds while it has yet to roll or to discard at
    /// a step: the card to roll is down, and nothing is discarded from then on.
    pub fn before_the_choice_at(&self, from: u8) -> Self {
        let undone = self.spec.steps.iter().zip(0..).map(|(&step, at)| match step.choice() {
            Some(Choice::Roll) if at == from => Step::Down { may_buy_up: false, or_common: false },
            Some(Choice::Discard { .. }) if at >= from => Step::Arrange,
            _ => step,
        });
        Self {
            outline: Arc::new(Outline::new(&Vec::from_iter(undone), &self.spec.triggers)),
            ..self.clone()
        }
    }

    /// Whether what is wild in a way may differ from seat to seat.
    #[inline]
    pub fn has_personal_wilds(&self, way: &Way) -> bool {
        way.wilds.iter().any(|&rule| self.spec.wilds[rule].reads.is_personal())
    }

    /// What each part looks at.
    pub fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.spec.reads.iter().chain(self.spec.wilds.iter().map(|rule| &rule.reads))
    }

    /// The sets of cards that its parts single out, where they may not treat all suits alike.
    pub fn cards_named(&self) -> impl Iterator<Item = CardSet> {
        let by_wild_rules = self.spec.wilds.iter().map(|rule| rule.source.cards_named());
        let by_contests = self.spec.contests.iter().filter_map(|it| it.hand.cards_named());
        by_wild_rules.chain(by_contests).chain([self.outline.washouts])
    }

    /// Whether some contest goes by a card's face, be it wild or not.
    pub fn has_contest_for_a_card(&self) -> bool {
        self.spec.contests.iter().any(|contest| contest.hand.cards_named().is_some())
    }

    pub fn follows_the_deal(&self) -> bool {
        self.reads().any(Reads::follows_the_deal)
    }

    /// Whether a seat's hand may depend on more than its own cards and the board.
    pub fn reads_other_seats(&self) -> bool {
        self.reads().any(|reads| reads.others || reads.players) || self.outline.extra > 0
    }

    pub fn tells_faces_apart(&self) -> bool {
        self.reads().any(Reads::tells_faces_apart)
    }

    /// The step that a finished hand has reached.
    pub fn end(&self) -> u8 {
        self.spec.steps.len() as u8
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.spec.contests.iter().flat_map(|contest| &contest.ways)
    }

    pub fn contest_for(&self, hand: HandKind) -> Option<usize> {
        self.spec.contests.iter().position(|contest| contest.hand == hand)
    }

    /// About how many plain hands' work one deal is.
    pub fn cost(&self, players: usize) -> usize {
        let (held, mut pools) = (self.shape(players).0, 0);
        for contest in &self.spec.contests {
            pools += contest.hand.settings(held);
            for way in &contest.ways {
                let each = |line: &Vec<_>| selections(&contest.rules, way.own, held, line.len());
                pools += way.lines.iter().map(each).sum::<usize>();
            }
        }
        players * (pools * self.rank_choices + 2)
    }

    fn fault(&self) -> Option<&'static str> {
        let (spec, outline) = (&self.spec, &self.outline);
        let lines = || self.ways().flat_map(|way| &way.lines);
        let mut places = outline.places().chain(lines().flatten().copied());
        let checks = [
            (self.deck.len() > outline.board.len(), "the deck is too small"),
            (spec.steps.len() < u8::MAX.into(), "it has too many steps"),
            (!outline.own.is_empty(), "no own cards"),
            (outline.dealt.len() + outline.extra <= MAX_CARDS, "a seat has over 16 cards"),
            (
                outline.board.len() + usize::from(outline.common_card) <= MAX_CARDS,
                "the board has over 16 cards",
            ),
            (places.all(|place| place < outline.board.len()), "a place is off the board"),
            (!lines().any(|line| outline.may_repeat_a_card(line)), "a line may have a card twice"),
            (
                spec.wilds.iter().all(|rule| rule.source.is_real(outline.board.len())),
                "a wild rule names nothing real",
            ),
            (
                (1..=MAX_CONTESTS).contains(&spec.contests.len())
                    && spec.contests.iter().all(|contest| !contest.ways.is_empty()),
                "it has no contest, too many, or one without a way",
            ),
            (!spec.is_split || spec.contests.len() % 2 == 0, "a split pot lacks a half"),
            (
                self.ways().flat_map(|way| &way.wilds).all(|&rule| rule < spec.wilds.len()),
                "a way has a wild rule that the game lacks",
            ),
            (
                spec.contests.iter().all(|contest| {
                    contest.ways.iter().all(|way| way.own <= Some(contest.rules.ranking.cards()))
                }),
                "a way has more cards than a hand",
            ),
            ((1..=MAX_LINES).contains(&lines().count()), "it has no line, or too many"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
    }
}
