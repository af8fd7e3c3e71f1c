//! Making one deal at a time in the order of play: some cards, a round of choices, more cards.

use super::card_source::CardSource;
use super::deal_state::{ActingSeat, ActiveRound, DealState};
use super::deck::DeckState;
use super::hidden_cards::HiddenCardSampler;
use crate::choices::{ChoiceRule, cards_in, cells_held};
use crate::query::{EquityQuery, Round, SeatMove};
use wildpoker_eval::random::Stream;
use wildpoker_eval::{CardSet, UNKNOWN};
use wildpoker_game::{Choice, MAX_SEATS, Owner};

/// The end of a deal, where nothing happens to the last cards dealt.
static LAST: Round = Round { step: u8::MAX, choice: None, moves: Vec::new(), watched: Vec::new() };

/// Makes the deals of one query. `tests/odds/test_as_played.py` checks them against `Play`.
pub struct PlayOrderDealer<'a> {
    query: &'a EquityQuery,
    rounds: Vec<ActiveRound<'a>>,
    hidden_cards: Vec<HiddenCardSampler<'a>>,
    /// The row and the state before any card is dealt.
    row: Vec<u8>,
    state: DealState<'a>,
    /// The cards that are out of play: the cells that hold some, and the number of unknown others.
    mucked_cells: Vec<usize>,
    mucked: usize,
    /// A buffer for the samples that have been dealt up to their first round.
    waiting: Vec<(Stream, DealState<'a>)>,
}

impl<'a> PlayOrderDealer<'a> {
    pub fn new(query: &'a EquityQuery) -> Self {
        let seat = |it: &'a SeatMove| ActingSeat {
            rule: ChoiceRule::new(&query.plan, &it.turn, &query.strategies),
            keep: it.keep,
            cells: &it.cells,
        };
        let mut rounds = Vec::new();
        for round in query.rounds.iter().chain([&LAST]) {
            let cells: Vec<_> = round.moves.iter().flat_map(|it| &it.turn.down).copied().collect();
            let all_cells = (cells.len() <= u64::BITS as usize).then_some(cells);
            let seats = round.moves.iter().map(seat).collect();
            rounds.push(ActiveRound { groups: Vec::new(), round, seats, all_cells, due: 0 });
        }
        for cells in query.open_groups() {
            rounds[query.rounds_before(cells[0])].groups.push(cells);
        }
        let mut due = 0;
        for active in rounds.iter_mut().rev() {
            let takes = matches!(active.round.choice, Some(Choice::Take { .. }));
            active.due = due;
            due += active.groups.iter().map(|cells| cells.len()).sum::<usize>();
            due += if takes { active.seats.len() } else { 0 };
        }
        let (mucked_cells, mucked) = query.mucked();
        let histories = query.histories.iter();
        let hidden_cards = histories.map(|it| HiddenCardSampler::new(query, it)).collect();
        let (row, state) = (query.row.clone(), DealState::new(query));
        Self { query, rounds, hidden_cards, row, state, mucked_cells, mucked, waiting: Vec::new() }
    }

    pub(super) fn set_known_cards(&mut self, row: &[u8], unseen: CardSet) {
        self.row.copy_from_slice(row);
        self.state.deck = DeckState::new(unseen);
    }

    /// Writes a seed's samples from `first` to the beginning of each row of `width` cells.
    #[inline(always)]
    pub fn sample(&mut self, seed: u64, first: u64, rows: &mut [u8], width: usize) {
        // The table of holds is larger than a core's cache, so every deal prefetches its holds
        // before any deal reads them.
        let (mut waiting, cards) = (std::mem::take(&mut self.waiting), self.query.row.len());
        waiting.resize_with(rows.len() / width, || (Stream::new(0, 0), self.state));
        let deals = rows.chunks_exact_mut(width).zip(&mut waiting);
        for ((cells, (stream, state)), index) in deals.zip(0..) {
            *stream = Stream::new(seed, first.wrapping_add(index));
            state.restart(&self.state);
            self.deal_to_the_first_round(stream, state, &mut cells[..cards]);
        }
        for (cells, (stream, state)) in rows.chunks_exact_mut(width).zip(&mut waiting) {
            self.play_rounds(stream, state, &mut cells[..cards]);
        }
        self.waiting = waiting;
    }

    /// Fills a row with the cards at the showdown. Returns the weight, as `CardSource::pick` does.
    ///
    /// It is large and uses no lanes, so inlining would only repeat it for each type of lanes.
    #[inline(never)]
    pub fn deal(&mut self, source: &mut impl CardSource, row: &mut [u8]) -> Option<f64> {
        let mut state = self.state;
        let weight = self.deal_to_the_first_round(source, &mut state, row)?;
        self.play_rounds(source, &mut state, row);
        Some(weight)
    }

    #[inline(always)]
    fn deal_to_the_first_round(
        &mut self,
        source: &mut impl CardSource,
        state: &mut DealState<'a>,
        row: &mut [u8],
    ) -> Option<f64> {
        let (query, mut weight) = (self.query, 1.0);
        row.copy_from_slice(&self.row);
        if let Some(range_seats) = &query.range_seats {
            let mut hands = [CardSet::EMPTY; MAX_SEATS];
            weight = source.pick(range_seats, &mut hands)?;
            range_seats.for_each_card(&hands, |index, code| row[range_seats.cells[index]] = code);
            state.deck = DeckState::new(hands.iter().fold(query.unseen, |left, &hand| left - hand));
        }
        for sampler in &mut self.hidden_cards {
            sampler.deal(source, &mut state.deck, row);
        }
        state.deal(source, &self.rounds[0], row);
        state.deck.mucked = self.mucked.min(state.deck.stub.len);
        state.deck.thrown |= cards_in(&self.mucked_cells, row);
        Some(weight)
    }

    /// Plays each round, and deals what comes after it.
    #[inline(always)]
    fn play_rounds(
        &mut self,
        source: &mut impl CardSource,
        state: &mut DealState<'a>,
        row: &mut [u8],
    ) {
        for (index, round) in self.rounds.iter_mut().enumerate() {
            if index > 0 {
                state.deal(source, round, row);
            }
            state.play(source, round, row);
        }
    }
}

impl EquityQuery {
    /// The cells of folded seats' cards that are known or dealt, and how many others are mucked.
    fn mucked(&self) -> (Vec<usize>, usize) {
        let (pattern, outline) = (&self.pattern, &self.plan.outline);
        let first_draw = self.rounds.iter().find(|round| round.is_draw());
        let dealt_in = first_draw.map_or(0, |round| outline.count_own_before(round.step));
        let is_filled =
            |cell: &usize| self.row[*cell] != UNKNOWN || self.filled_cells().any(|it| it == *cell);
        let (mut cells, mut unknown) = (Vec::new(), self.cards_thrown);
        for seat in (0..self.players()).filter(|&seat| !pattern.is_in(seat)) {
            let own = cells_held(pattern, Owner::seat(seat), |_| true);
            let filled: Vec<_> = own.iter().copied().filter(is_filled).collect();
            unknown += own.len().max(dealt_in) - filled.len();
            cells.extend(filled);
        }
        (cells, unknown)
    }
}
