//! What each seat throws at a draw, from what it can see then.

use super::drawing::{Draws, Policy, Round};
use super::question::Question;
use crate::card::{CardSet, UNKNOWN};
use crate::deal::MAX_SEATS;
use crate::draw::{BoardStrategy, Prospect, is_worth_keeping, rule_of_thumb};
use crate::lanes::prefetch;
use crate::showdown::hands::Showdown;
use std::ops::Range;

/// Each drawing seat's down cards, and where its hold is in a strategy.
pub type Holds<'a> = [(CardSet, &'a u8); MAX_SEATS];
pub const NO_HOLDS: Holds = [(CardSet::EMPTY, &0); MAX_SEATS];

/// Makes the seats' choices. It is kept from deal to deal for its buffers.
pub struct Chooser<'a> {
    draws: &'a Draws,
    /// A deal as far as it can be seen at a draw.
    seen: Showdown<'a, u16>,
    board: Vec<u8>,
    pub strategy: Option<BoardStrategy<'a>>,
}

impl<'a> Chooser<'a> {
    pub fn new(question: &'a Question, draws: &'a Draws) -> Self {
        let board: Vec<u8> = draws.board.iter().map(|&cell| question.row[cell]).collect();
        let strategy = draws.drawing.strategies.for_board(&board);
        Self { draws, seen: Showdown::new(&question.plan, &question.pattern), board, strategy }
    }

    /// Takes in the board of a deal that has reached its first draw.
    #[inline(always)]
    pub fn see_the_board(&mut self, row: &[u8]) {
        if !self.board.is_empty() {
            self.board
                .iter_mut()
                .zip(&self.draws.board)
                .for_each(|(code, &cell)| *code = row[cell]);
            self.strategy = self.draws.drawing.strategies.for_board(&self.board);
        }
    }

    /// Finds the holds that `throw_all` will read, and asks for their memory.
    #[inline(always)]
    pub fn find_holds(&self, round: &Round, row: &[u8], holds: &mut Holds<'a>) {
        let Some(strategy) = self.strategy_of_all(round) else { return };
        for ((down, hold), (_, cells)) in holds.iter_mut().zip(&round.seats) {
            *down = cards_in(cells, row);
            *hold = strategy.hold(*down, round.left);
            prefetch(*hold, 1);
        }
    }

    #[inline(always)]
    fn strategy_of_all(&self, round: &Round) -> Option<BoardStrategy<'a>> {
        self.strategy.filter(|_| round.all_draw_best)
    }

    /// Sets the cards that each of a round's seats throws, and gives them all together.
    #[inline(always)]
    pub fn throw_all(
        &mut self,
        round: &Round,
        row: &[u8],
        holds: &Holds,
        thrown: &mut [CardSet],
    ) -> CardSet {
        let mut all = CardSet::EMPTY;
        let Some(strategy) = self.strategy_of_all(round) else {
            for (thrown, (seat, cells)) in thrown.iter_mut().zip(&round.seats) {
                *thrown = self.throw(round, *seat, cells, row);
                all |= *thrown;
            }
            return all;
        };
        for (thrown, &(down, &hold)) in thrown.iter_mut().zip(&holds[..round.seats.len()]) {
            *thrown = strategy.thrown(down, hold);
            all |= *thrown;
        }
        all
    }

    /// The cards that a seat throws, from those in its `cells` of a row.
    #[inline(always)]
    pub fn throw(&mut self, round: &Round, seat: usize, cells: &[usize], row: &[u8]) -> CardSet {
        let mut down = cards_in(cells, row);
        if self.seen.plan.flow.takes_toll() {
            down = self.left_by_the_board(round, seat, down, row);
        }
        let is_first = round.left == self.draws.drawing.draws_left;
        let kept = match (self.draws.drawing.policies[seat], self.strategy) {
            (Policy::Pat, _) => down,
            (Policy::Keep { cards, until: None } | Policy::KeepThenBest(cards), _) if is_first => {
                cards
            }
            (Policy::Keep { until: None, .. }, _) => down,
            (Policy::Keep { cards, until: Some(until) }, _) => {
                if self.score(round, seat, row) >= until { down } else { cards }
            }
            (Policy::Best | Policy::KeepThenBest(_), Some(strategy)) => {
                return strategy.thrown(down, *strategy.hold(down, round.left));
            }
            (Policy::Best | Policy::KeepThenBest(_), None) => {
                return self.by_rule_of_thumb(round, seat, down, row);
            }
        };
        // An extra card may have come since the cards kept were checked.
        (down - kept).lowest(round.draw.most)
    }

    fn look(&mut self, round: &Round, row: &[u8]) {
        let position = &mut self.seen.position;
        position.set(0.., row.iter().map(|&code| u16::from(code)));
        position.set(round.later.iter().copied(), std::iter::repeat(u16::from(UNKNOWN)));
        position.resolve(self.seen.plan);
    }

    /// Without the cards that a ban has taken, and with none if the seat is out.
    fn left_by_the_board(
        &mut self,
        round: &Round,
        seat: usize,
        down: CardSet,
        row: &[u8],
    ) -> CardSet {
        self.look(round, row);
        let (flow, position) = (&self.seen.plan.flow, &self.seen.position);
        if flow.knockout.is_some_and(|it| it.step < round.draw.step) && !position.held[seat].is_in {
            return CardSet::EMPTY;
        }
        let is_past = flow.ban.is_some_and(|ban| ban.step < round.draw.step);
        if is_past { down - CardSet::of_suits(position.thrown.0) } else { down }
    }

    fn score(&mut self, round: &Round, seat: usize, row: &[u8]) -> u32 {
        self.look(round, row);
        (self.seen.only_seat, self.seen.partial) = (Some(seat), true);
        self.seen.rank();
        self.seen.score(0, seat).to_array()[0]
    }

    fn by_rule_of_thumb(
        &mut self,
        round: &Round,
        seat: usize,
        down: CardSet,
        row: &[u8],
    ) -> CardSet {
        self.look(round, row);
        // The last way is most often the one with the fewest board cards to lean on.
        let contests = &self.seen.plan.spec.contests;
        let last = contests.iter().rposition(|it| it.hand.cards_named().is_none()).unwrap_or(0);
        let first = last - usize::from(self.seen.plan.spec.is_split);
        self.seen.partial = true;
        let kept = self.cards_of_good_hands(seat, 0..first);
        let choices = self.seen.best_choices(seat);
        let (plan, position) = (self.seen.plan, &mut self.seen.position);
        let (own, banned) = (position.held[seat].cards(), CardSet::of_suits(position.banned.0));
        let prospect = |contest: usize| {
            position.choice = Some(choices[contest]);
            let (rules, ways) =
                (plan.spec.contests[contest].rules, &plan.spec.contests[contest].ways);
            let (mut cards, mut wild) = (own, position.wild_for(plan, &ways[0], seat));
            for way in ways {
                wild = wild.with(position.wild_for(plan, way, seat));
                cards = way.lines.iter().fold(cards, |all, it| all.with(position.cards_in(it).0));
            }
            let cards = CardSet::of_suits(cards.0) - (banned & down);
            Prospect { rules, cards, wild: CardSet::of_suits(wild.0) }
        };
        let prospects = [first, last].map(prospect);
        position.choice = None;
        // A hand that keeps a banned card is dead.
        let must_go = (banned & down).lowest(round.draw.most);
        must_go | rule_of_thumb(&prospects, down - banned - kept, round.draw.most - must_go.len())
    }

    /// The cards that a seat plays in those of some contests where its hand is worth keeping.
    fn cards_of_good_hands(&mut self, seat: usize, contests: Range<usize>) -> CardSet {
        if contests.is_empty() {
            return CardSet::EMPTY;
        }
        self.seen.only_seat = Some(seat);
        self.seen.rank();
        let hands = contests.filter_map(|contest| Some(self.seen.played(contest, seat)?.hand));
        let roles = hands.filter(|hand| is_worth_keeping(&hand.value())).flat_map(|it| it.roles());
        roles.fold(CardSet::EMPTY, |cards, role| cards | CardSet::of(role.card))
    }
}

#[inline(always)]
fn cards_in(cells: &[usize], row: &[u8]) -> CardSet {
    cells.iter().fold(CardSet::EMPTY, |cards, &cell| cards | CardSet::of(row[cell]))
}
