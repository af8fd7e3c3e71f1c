//! A game in the form that Rust runs. No game is known here by name.

pub mod choices;
pub(crate) mod flow;
pub(crate) mod places;
pub(crate) mod spec;
pub(crate) mod wilds;

use crate::card::{CardSet, MAX_CARDS};
use crate::deal::{Deal, MAX_SEATS, Owner};
use crate::error::{Kind, Result};
use crate::judge::selections;
use flow::Flow;
use spec::{HandKind, Reads, Spec, Way};

/// A pot's parts divide exactly among so many contests, and their winners.
pub const MAX_CONTESTS: usize = 4;
/// Arrays of results and odds have the first contests only.
pub const REPORTED_CONTESTS: usize = 2;
/// A third of a pot does not divide among nine.
const MAX_SEATS_WITH_THIRDS: usize = 8;
const MAX_LINES: usize = 4096;

/// A `Spec` whose numbers have been checked, so that it can be run without further checks.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) spec: Spec,
    pub(crate) flow: Flow,
    pub(crate) deck: CardSet,
    /// Among how many ranks a wild rule may have a seat choose; 1 if none does.
    pub(crate) rank_choices: usize,
}

impl Plan {
    pub fn from_json(json: &str) -> Result<Self> {
        let refuse = |reason: &dyn std::fmt::Display| {
            Kind::Rules.error(format!("the game's plan cannot work: {reason}"))
        };
        let spec: Spec = serde_json::from_str(json).map_err(|error| refuse(&error))?;
        let flow = Flow::new(&spec.steps, &spec.triggers);
        let deck = CardSet::STANDARD | CardSet::of_codes(&spec.jokers);
        let rank_choices =
            spec.wilds.iter().map(|rule| rule.reads.choices(&flow)).fold(1, usize::max);
        let plan = Self { deck, flow, spec, rank_choices };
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
        (self.flow.own.len() + self.flow.extra, self.flow.board.len() + common)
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
            Owner::Board => self.flow.board.len().saturating_sub(deal.had(owner).count()),
            Owner::Seat(seat) => deal.count_due(seat, self.flow.own.iter().map(|card| card.step)),
        }
    }

    /// The same in play, where a seat also gets the cards that it will drop.
    pub fn cards_to_deal(&self, deal: &Deal, owner: Owner) -> usize {
        let Owner::Seat(seat) = owner else { return self.cards_due(deal, owner) };
        let dropped = self.flow.dropped.iter().map(|card| card.dealt_at);
        self.cards_due(deal, owner) + deal.count_due(seat, dropped)
    }

    /// Whether a deck of this size has an extra card beyond those that the flow still needs.
    pub fn can_spare_card(&self, deal: &Deal, deck: usize) -> bool {
        deck > deal.owners().map(|owner| self.cards_to_deal(deal, owner)).sum()
    }

    /// Whether the deck can spare so many extra cards, however the hand is played.
    pub(crate) fn surely_spares(&self, cards: usize, players: usize) -> bool {
        self.flow.most_cards_taken(players) + cards <= self.deck.len()
    }

    /// Whether choices can use up the deck, so that the discards are shuffled to go on.
    pub(crate) fn may_reshuffle(&self, players: usize) -> bool {
        let can_waste = self.flow.most_cards_taken(players) > self.flow.cards_dealt(players);
        can_waste && !self.surely_spares(self.flow.extra, players)
    }

    pub(crate) fn turns_common_card(&self, players: usize) -> bool {
        self.flow.common_card && self.flow.cards_dealt(players) > self.deck.len()
    }

    pub(crate) fn may_turn_common_card(&self, players: usize) -> bool {
        self.flow.common_card && !self.surely_spares(0, players)
    }

    pub(crate) fn check_seats(&self, players: usize) -> Result<()> {
        let deck = self.deck.len();
        let has_thirds = self.contests() > 2 && !self.spec.is_split;
        if (1..=if has_thirds { MAX_SEATS_WITH_THIRDS } else { MAX_SEATS }).contains(&players) {
            let saved = if self.turns_common_card(players) { players - 1 } else { 0 };
            if self.flow.cards_dealt(players) - saved <= deck {
                return Ok(());
            }
        }
        Err(Kind::Deal.error(format!("a deck of {deck} cannot deal this game to {players} seats")))
    }

    /// What each part looks at.
    pub(crate) fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.spec.reads.iter().chain(self.spec.wilds.iter().map(|rule| &rule.reads))
    }

    /// The sets of cards that its parts single out, where they may not treat all suits alike.
    pub(crate) fn cards_named(&self) -> impl Iterator<Item = CardSet> {
        let by_wild_rules = self.spec.wilds.iter().map(|rule| rule.source.cards_named());
        let by_contests = self.spec.contests.iter().filter_map(|it| it.hand.cards_named());
        by_wild_rules.chain(by_contests).chain([self.flow.washouts])
    }

    /// Whether some contest goes by a card's face, be it wild or not.
    pub(crate) fn has_contest_for_a_card(&self) -> bool {
        self.spec.contests.iter().any(|contest| contest.hand.cards_named().is_some())
    }

    pub(crate) fn follows_the_deal(&self) -> bool {
        self.reads().any(Reads::follows_the_deal)
    }

    /// Whether a seat's hand may depend on more than its own cards and the board.
    pub(crate) fn reads_other_seats(&self) -> bool {
        self.reads().any(|reads| reads.others || reads.players) || self.flow.extra > 0
    }

    pub(crate) fn tells_faces_apart(&self) -> bool {
        self.reads().any(Reads::tells_faces_apart)
    }

    /// The step that a finished hand has reached.
    pub(crate) fn end(&self) -> u8 {
        self.spec.steps.len() as u8
    }

    pub(crate) fn ways(&self) -> impl Iterator<Item = &Way> {
        self.spec.contests.iter().flat_map(|contest| &contest.ways)
    }

    pub(crate) fn contest_for(&self, hand: HandKind) -> Option<usize> {
        self.spec.contests.iter().position(|contest| contest.hand == hand)
    }

    /// About how many plain hands' work one deal is.
    pub(crate) fn cost(&self, players: usize) -> usize {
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
        let (spec, flow) = (&self.spec, &self.flow);
        let lines = || self.ways().flat_map(|way| &way.lines);
        let has_no_repeat = |line: &Vec<usize>| {
            (0..line.len()).all(|at| !line[..at].contains(&line[at]))
                && flow
                    .promotion
                    .is_none_or(|it| !(line.contains(&it.place) && line.contains(&it.by)))
        };
        let mut places = flow.places().chain(lines().flatten().copied());
        let checks = [
            (spec.jokers.iter().all(|&code| CardSet::JOKERS.has(code)), "a joker is no joker"),
            (spec.steps.len() < u8::MAX.into(), "it has too many steps"),
            (!flow.own.is_empty(), "no own cards"),
            (flow.dealt.len() + flow.extra <= MAX_CARDS, "a seat has over 16 cards"),
            (
                flow.board.len() + usize::from(flow.common_card) <= MAX_CARDS,
                "the board has over 16 cards",
            ),
            (places.all(|place| place < flow.board.len()), "a place is off the board"),
            (lines().all(has_no_repeat), "a line may have a card twice"),
            (
                spec.wilds.iter().all(|rule| rule.source.is_real(flow.board.len())),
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
                self.ways().all(|way| way.own.is_none_or(|own| own <= 5)),
                "a way has over five cards",
            ),
            ((1..=MAX_LINES).contains(&lines().count()), "it has no line, or too many"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
    }
}
