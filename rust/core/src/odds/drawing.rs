//! How the seats of a question draw: what each throws at a draw, from what it can see then.

use super::question::Question;
use crate::card::{CardSet, NO_CARD, UNKNOWN};
use crate::deal::{Face, MAX_SEATS, Owner};
use crate::draw::{BoardStrategy, Prospect, Strategies, rule_of_thumb};
use crate::error::{Kind, Result};
use crate::plan::flow::Draw;
use crate::showdown::hands::Showdown;
use crate::workers::{Workers, piece_rows};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Policy {
    Pat,
    /// Throws all but `cards`, at each draw until it has the score `until`, or else at the first.
    Keep {
        cards: CardSet,
        until: Option<u32>,
    },
    Best,
    /// Throws all but these at the first draw, and then draws as `Best`.
    KeepThenBest(CardSet),
}

#[derive(Clone)]
pub struct Drawing {
    /// One for each seat.
    pub policies: Vec<Policy>,
    pub draws_left: usize,
    /// Where it has none for the board, `Best` draws by the rule of thumb.
    pub strategies: Arc<Strategies>,
    /// Whether seats see the board cards that are given before their turn.
    pub foreseen: bool,
}

/// A draw that is still to come.
pub struct Round {
    pub draw: Draw,
    /// How many are left, with itself.
    pub left: usize,
    /// The seats that may draw, in turn, each with the cells of its down cards.
    pub seats: Vec<(usize, Vec<usize>)>,
    pub all_cells: Vec<usize>,
    all_draw_best: bool,
    /// The cells of the cards that cannot be seen yet.
    later: Vec<usize>,
}

pub struct Draws {
    pub drawing: Drawing,
    pub rounds: Vec<Round>,
    board: Vec<usize>,
}

impl Draws {
    pub fn new(question: &Question, drawing: Drawing) -> Result<Self> {
        let (flow, pattern) = (&question.plan.flow, &question.pattern);
        if drawing.policies.len() != question.players() || drawing.draws_left > flow.draws.len() {
            return Err(Kind::Value.error("the ways to draw do not fit the seats or the game"));
        }
        let cells = |wanted: &dyn Fn(usize) -> bool| {
            (0..pattern.cards.len()).filter(|&cell| wanted(cell)).collect::<Vec<_>>()
        };
        let round = |(done, &draw): (usize, &Draw)| {
            let is_later = |cell| question.step_of(cell) > draw.step;
            let down = |seat| {
                cells(&|cell| {
                    let card = &pattern.cards[cell];
                    let is_own = card.owner == Owner::seat(seat) && card.is_held();
                    is_own && matches!(card.face, Face::Down | Face::Extra) && !is_later(cell)
                })
            };
            let is_foreseen = |cell: usize| {
                let card = &pattern.cards[cell];
                drawing.foreseen && card.owner == Owner::Board && card.code != UNKNOWN
            };
            let live = (0..question.players()).filter(|&seat| pattern.is_in(seat));
            let draws = |&seat: &usize| !matches!(drawing.policies[seat], Policy::Pat);
            let seats: Vec<_> = live.filter(draws).map(|seat| (seat, down(seat))).collect();
            let is_best = |(seat, _): &(usize, _)| matches!(drawing.policies[*seat], Policy::Best);
            Round {
                draw,
                left: drawing.draws_left - done,
                all_cells: seats.iter().flat_map(|(_, cells)| cells).copied().collect(),
                all_draw_best: seats.iter().all(is_best),
                seats,
                later: cells(&|cell| is_later(cell) && !is_foreseen(cell)),
            }
        };
        let rounds = flow.last_draws(drawing.draws_left).iter().enumerate().map(round).collect();
        let board = cells(&|cell| pattern.cards[cell].owner == Owner::Board);
        let draws = Self { drawing, rounds, board };
        draws.check_the_cards_kept(&question.row).map(|()| draws)
    }

    fn check_the_cards_kept(&self, row: &[u8]) -> Result<()> {
        for (done, round) in self.rounds.iter().enumerate() {
            for (seat, cells) in &round.seats {
                let cards = match self.drawing.policies[*seat] {
                    Policy::Keep { cards, until } if done == 0 || until.is_some() => cards,
                    Policy::KeepThenBest(cards) if done == 0 => cards,
                    Policy::Keep { .. } | Policy::KeepThenBest(_) | Policy::Pat | Policy::Best => {
                        continue;
                    }
                };
                let is_thrown = |&&cell: &&usize| row[cell] != NO_CARD && !cards.has(row[cell]);
                let in_its_range = cards.codes().filter(|code| !row.contains(code)).count();
                let thrown = cells.iter().filter(is_thrown).count().saturating_sub(in_its_range);
                let most = round.draw.most;
                if thrown > most {
                    let fault = format!(
                        "seat {seat} would draw {thrown} cards, but the game allows {most}: keep \
                         more, or raise the option max_draw"
                    );
                    return Err(Kind::Deal.error(fault).of_seat(*seat));
                }
            }
        }
        Ok(())
    }

    /// About how many plain hands' work the choices of one deal are.
    pub fn cost(&self) -> usize {
        self.rounds.iter().map(|round| 24 * round.seats.len()).sum()
    }
}

/// Makes the seats' choices. It is kept from deal to deal for its buffers.
pub struct Chooser<'a> {
    draws: &'a Draws,
    /// A deal as far as it can be seen at a draw.
    seen: Showdown<'a, u16>,
    board: Vec<u8>,
    strategy: Option<BoardStrategy<'a>>,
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

    /// Sets the cards that each of a round's seats throws, and gives them all together.
    #[inline(always)]
    pub fn throw_all(&mut self, round: &Round, row: &[u8], thrown: &mut [CardSet]) -> CardSet {
        let mut all = CardSet::EMPTY;
        let Some(strategy) = self.strategy.filter(|_| round.all_draw_best) else {
            for (thrown, (seat, cells)) in thrown.iter_mut().zip(&round.seats) {
                *thrown = self.throw(round, *seat, cells, row);
                all |= *thrown;
            }
            return all;
        };
        // Holds that are looked up together wait for memory only once.
        let mut holds = [(CardSet::EMPTY, 0); MAX_SEATS];
        for ((down, hold), (_, cells)) in holds.iter_mut().zip(&round.seats) {
            *down = cards_in(cells, row);
            *hold = strategy.hold(*down, round.left);
        }
        for (thrown, &(down, hold)) in thrown.iter_mut().zip(&holds[..round.seats.len()]) {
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
                return strategy.thrown(down, strategy.hold(down, round.left));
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
        let (plan, position) = (self.seen.plan, &self.seen.position);
        let (own, banned) = (position.held[seat].cards(), CardSet::of_suits(position.banned.0));
        let prospect = |contest: usize| {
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
        let prospects = [0, plan.contests() - 1].map(prospect);
        // A hand that keeps a banned card is dead.
        let must_go = (banned & down).lowest(round.draw.most);
        must_go | rule_of_thumb(&prospects, down - banned, round.draw.most - must_go.len())
    }
}

#[inline(always)]
fn cards_in(cells: &[usize], row: &[u8]) -> CardSet {
    cells.iter().fold(CardSet::EMPTY, |cards, &cell| cards | CardSet::of(row[cell]))
}

impl Question {
    fn next_draw(&self, seat: usize) -> Result<(&Draws, &Round, &[usize])> {
        let found = self.draws.as_ref().and_then(|draws| {
            let round = draws.rounds.first()?;
            Some((draws, round, &round.seats.iter().find(|(other, _)| *other == seat)?.1[..]))
        });
        found.ok_or_else(|| Kind::Value.error("that seat has no draw to come"))
    }

    /// What a seat throws at the next draw, from the cards that the question gives.
    pub fn throw(&self, seat: usize) -> Result<CardSet> {
        let (draws, round, cells) = self.next_draw(seat)?;
        let mut chooser = Chooser::new(self, draws);
        if cells.iter().any(|&cell| self.row[cell] == UNKNOWN) {
            chooser.strategy = None;
        }
        Ok(chooser.throw(round, seat, cells, &self.row))
    }

    /// The solved strength of seat 0 if it keeps some cards, or `None` if the draw is not solved.
    pub fn strength(&self, kept: CardSet) -> Result<Option<f64>> {
        let strategy = Chooser::new(self, self.next_draw(0)?.0).strategy;
        strategy.map(|it| it.strength(kept, self.plan.deck - self.unseen)).transpose()
    }

    /// Marks what seat 0 throws at the next draw from each row of `hands`, which has the cards
    /// that the flow has dealt it by then.
    pub fn throw_rows(
        &self,
        hands: &[u8],
        thrown: &mut [bool],
        first_row: usize,
        workers: &mut Workers,
    ) -> Result<()> {
        let (draws, round, down) = self.next_draw(0)?;
        let width = self.plan.flow.count_own_before(round.draw.step);
        if hands.len() != thrown.len() || !hands.len().is_multiple_of(width.max(1)) {
            return Err(Kind::Value.error("the arrays do not have the shape of this game's hands"));
        }
        let (rows, board) = (piece_rows(draws.cost()), self.pattern.codes(Owner::Board, true));
        let board: Vec<u8> = board.into_iter().filter(|&code| code != UNKNOWN).collect();
        let pieces = hands.chunks(rows * width).zip(thrown.chunks_mut(rows * width));
        workers.run(pieces.enumerate(), |(piece, (hands, thrown))| {
            let (mut chooser, mut row) = (Chooser::new(self, draws), self.row.clone());
            for (at, (hand, thrown)) in
                hands.chunks(width).zip(thrown.chunks_mut(width)).enumerate()
            {
                if (CardSet::of_codes(hand) & self.unseen).len() < width {
                    let fault = self.fault_of(hand, &board);
                    return Err(fault.in_row(first_row + piece * rows + at));
                }
                row[..width].copy_from_slice(hand);
                let cards = chooser.throw(round, 0, down, &row);
                thrown.iter_mut().zip(hand).for_each(|(mark, &code)| *mark = cards.has(code));
            }
            Ok(())
        })
    }

    #[cold]
    fn fault_of(&self, hand: &[u8], board: &[u8]) -> crate::error::Error {
        let cards = crate::card::distinct(&[hand, board], |group| ["the hand", "the board"][group]);
        let short = || Kind::Deal.error(format!("the hand needs all its {} cards", hand.len()));
        cards.and_then(|cards| self.plan.check_deck(cards)).err().unwrap_or_else(short)
    }
}
