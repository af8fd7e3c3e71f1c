//! Making one deal at a time in the order of play: some cards, a round of choices, more cards.

use super::chance::Chance;
use super::inference::Replayer;
use super::rounds::{Round, RoundKind};
use super::stock::Stock;
use super::table::{Seat, Table};
use crate::choice::{Chooser, cards_in};
use crate::odds::question::Question;
use wildpoker_eval::card::{CardSet, UNKNOWN};
use wildpoker_eval::random::Stream;
use wildpoker_game::deal::{MAX_SEATS, Owner};
use wildpoker_game::plan::flow::Choice;

/// A round, and what is dealt before it.
struct Stage<'a> {
    groups: Vec<&'a [usize]>,
    round: Option<&'a Round>,
    seats: Vec<Seat<'a>>,
    /// The down cells of them all, if it is a draw and they are few enough to exchange at once.
    all_cells: Option<Vec<usize>>,
    /// How many cards later stages must deal.
    due: usize,
}

pub struct Stages<'a> {
    question: &'a Question,
    /// The last has no round.
    stages: Vec<Stage<'a>>,
    replayers: Vec<Replayer<'a>>,
    /// As it is before any card is dealt.
    table: Table<'a>,
    /// The cards that are out of play: the cells that hold some, and how many more there are.
    mucked_cells: Vec<usize>,
    mucked: usize,
    /// The samples that wait at their first round. It is kept for its buffer.
    waiting: Vec<(Stream, Table<'a>)>,
}

impl<'a> Stages<'a> {
    pub fn new(question: &'a Question) -> Self {
        let rounds = &question.rounds;
        let stage = |round: Option<&'a Round>| {
            let moves = round.map_or(&[][..], Round::moves);
            let seat = |it: &'a super::rounds::Move| Seat {
                chooser: Chooser::new(&question.plan, &it.turn, &question.strategies),
                keep: it.keep,
                cells: &it.cells,
            };
            let is_draw = round.is_some_and(Round::is_draw);
            let all_cells: Vec<usize> =
                moves.iter().flat_map(|it| &it.turn.down).copied().collect();
            let is_at_once = is_draw && all_cells.len() <= u64::BITS as usize;
            Stage {
                groups: Vec::new(),
                round,
                seats: moves.iter().map(seat).collect(),
                all_cells: is_at_once.then_some(all_cells),
                due: 0,
            }
        };
        let mut stages: Vec<Stage> = rounds.iter().map(Some).chain([None]).map(stage).collect();
        for cells in question.open_groups() {
            stages[question.rounds_before(cells[0])].groups.push(cells);
        }
        let mut due = 0;
        for stage in stages.iter_mut().rev() {
            let takes = matches!(stage.round.and_then(Round::choice), Some(Choice::Take { .. }));
            stage.due = due;
            due += stage.groups.iter().map(|cells| cells.len()).sum::<usize>();
            due += if takes { stage.seats.len() } else { 0 };
        }
        let (mucked_cells, mucked) = question.mucked();
        Self {
            question,
            stages,
            replayers: question.histories.iter().map(|it| Replayer::new(question, it)).collect(),
            table: Table::new(question),
            mucked_cells,
            mucked,
            waiting: Vec::new(),
        }
    }

    /// Fills the start of rows of some `width` with a seed's samples from `first`.
    #[inline(always)]
    pub fn sample(&mut self, seed: u64, first: u64, rows: &mut [u8], width: usize) {
        // The table of holds is larger than a core's cache, so every deal asks for its holds before
        // any deal reads them.
        let (mut waiting, cards) = (std::mem::take(&mut self.waiting), self.question.row.len());
        waiting.resize_with(rows.len() / width, || (Stream::new(0, 0), self.table));
        let deals = rows.chunks_exact_mut(width).zip(&mut waiting);
        for ((cells, (stream, table)), index) in deals.zip(0..) {
            *stream = Stream::new(seed, first.wrapping_add(index));
            table.restart(&self.table);
            self.begin(stream, table, &mut cells[..cards]);
        }
        for (cells, (stream, table)) in rows.chunks_exact_mut(width).zip(&mut waiting) {
            self.finish(stream, table, &mut cells[..cards]);
        }
        self.waiting = waiting;
    }

    /// Fills a row with the cards at the showdown, unless the hands of ranges collide.
    #[inline(always)]
    pub fn deal(&mut self, chance: &mut impl Chance, row: &mut [u8]) -> bool {
        let mut table = self.table;
        let is_deal = self.begin(chance, &mut table, row);
        if is_deal {
            self.finish(chance, &mut table, row);
        }
        is_deal
    }

    /// Deals as far as the first round, unless the hands of ranges collide.
    #[inline(always)]
    fn begin(&mut self, chance: &mut impl Chance, table: &mut Table<'a>, row: &mut [u8]) -> bool {
        let question = self.question;
        row.copy_from_slice(&question.row);
        if let Some(ranged) = &question.ranged {
            let mut hands = [CardSet::EMPTY; MAX_SEATS];
            if !chance.pick(ranged, &mut hands) {
                return false;
            }
            ranged.for_each_card(&hands, |index, code| row[ranged.cells[index]] = code);
            table.stock = Stock::new(hands.iter().fold(question.unseen, |left, &hand| left - hand));
        }
        for replayer in &mut self.replayers {
            replayer.deal(chance, &mut table.stock, row);
        }
        self.stages[0].deal(chance, table, row);
        table.stock.mucked = self.mucked.min(table.stock.stub.len);
        table.stock.thrown |= cards_in(&self.mucked_cells, row);
        true
    }

    /// Plays each round, and deals what comes after it.
    #[inline(always)]
    fn finish(&mut self, chance: &mut impl Chance, table: &mut Table<'a>, row: &mut [u8]) {
        for (index, stage) in self.stages.iter_mut().enumerate() {
            if index > 0 {
                stage.deal(chance, table, row);
            }
            let Stage { round, seats, all_cells, due, .. } = stage;
            match round.map(|round| &round.kind) {
                None => {}
                Some(RoundKind::ExtraCards(cells)) => table.bring_cards(chance, cells, *due, row),
                Some(RoundKind::Choice(Choice::Draw { most }, _)) => {
                    table.draw(chance, seats, *most, all_cells.as_deref(), row);
                }
                Some(RoundKind::Choice(choice, _)) => table.play(chance, *choice, seats, *due, row),
            }
        }
    }
}

impl<'a> Stage<'a> {
    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance, table: &mut Table<'a>, row: &mut [u8]) {
        for cells in &self.groups {
            table.stock.fill(chance, cells, row);
        }
        if self.round.is_some_and(Round::is_draw) {
            table.find_holds(&self.seats, row);
        }
    }
}

impl Question {
    /// The cells of the folded seats' cards that are known or dealt, and how many other cards are
    /// out of play.
    fn mucked(&self) -> (Vec<usize>, usize) {
        let (pattern, outline) = (&self.pattern, &self.plan.outline);
        let first_draw = self.rounds.iter().find(|round| round.is_draw());
        let dealt_in = first_draw.map_or(0, |round| outline.count_own_before(round.step));
        let is_filled =
            |cell: &usize| self.row[*cell] != UNKNOWN || self.filled_cells().any(|it| it == *cell);
        let (mut cells, mut unknown) = (Vec::new(), self.cards_thrown);
        for seat in (0..self.players()).filter(|&seat| !pattern.is_in(seat)) {
            let is_own = |&cell: &usize| {
                pattern.cards[cell].owner == Owner::seat(seat) && pattern.cards[cell].is_held()
            };
            let own = (0..pattern.cards.len()).filter(is_own);
            let filled: Vec<_> = own.clone().filter(is_filled).collect();
            unknown += own.count().max(dealt_in) - filled.len();
            cells.extend(filled);
        }
        (cells, unknown)
    }
}
