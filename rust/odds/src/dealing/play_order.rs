//! Making one deal at a time in the order of play: some cards, a round of choices, more cards.

use super::card_source::CardSource;
use super::deal_state::{ActingSeat, DealState};
use super::deck::DeckState;
use super::hidden_cards::HiddenCardSampler;
use crate::choices::{ChoiceRule, cards_in};
use crate::query::{EquityQuery, Round, RoundKind, SeatMove};
use wildpoker_eval::random::Stream;
use wildpoker_eval::{CardSet, UNKNOWN};
use wildpoker_game::{Choice, MAX_SEATS, Owner};

/// A round, and the groups of cells that are dealt before it.
struct PreparedRound<'a> {
    groups: Vec<&'a [usize]>,
    round: Option<&'a Round>,
    seats: Vec<ActingSeat<'a>>,
    /// The down cells of all its seats, if it is a draw and they are few enough to exchange at
    /// once.
    all_cells: Option<Vec<usize>>,
    /// How many cards must be dealt after it.
    due: usize,
}

/// Makes the deals of one query. `tests/odds/test_as_played.py` checks them against hands of
/// `Play`.
pub struct PlayOrderDealer<'a> {
    query: &'a EquityQuery,
    /// The last has only cards to deal, and no round.
    rounds: Vec<PreparedRound<'a>>,
    hidden_cards: Vec<HiddenCardSampler<'a>>,
    /// The state before any card is dealt.
    state: DealState<'a>,
    /// The cards that are out of play: the cells that hold some, and the number of unknown others.
    mucked_cells: Vec<usize>,
    mucked: usize,
    /// A buffer for the samples that have been dealt up to their first round.
    waiting: Vec<(Stream, DealState<'a>)>,
}

impl<'a> PlayOrderDealer<'a> {
    pub fn new(query: &'a EquityQuery) -> Self {
        let rounds = &query.rounds;
        let prepared = |round: Option<&'a Round>| {
            let moves = round.map_or(&[][..], Round::moves);
            let seat = |it: &'a SeatMove| ActingSeat {
                rule: ChoiceRule::new(&query.plan, &it.turn, &query.strategies),
                keep: it.keep,
                cells: &it.cells,
            };
            let is_draw = round.is_some_and(Round::is_draw);
            let all_cells: Vec<usize> =
                moves.iter().flat_map(|it| &it.turn.down).copied().collect();
            let is_at_once = is_draw && all_cells.len() <= u64::BITS as usize;
            PreparedRound {
                groups: Vec::new(),
                round,
                seats: moves.iter().map(seat).collect(),
                all_cells: is_at_once.then_some(all_cells),
                due: 0,
            }
        };
        let mut rounds: Vec<PreparedRound> =
            rounds.iter().map(Some).chain([None]).map(prepared).collect();
        for cells in query.open_groups() {
            rounds[query.rounds_before(cells[0])].groups.push(cells);
        }
        let mut due = 0;
        for prepared in rounds.iter_mut().rev() {
            let takes = matches!(prepared.round.and_then(Round::choice), Some(Choice::Take { .. }));
            prepared.due = due;
            due += prepared.groups.iter().map(|cells| cells.len()).sum::<usize>();
            due += if takes { prepared.seats.len() } else { 0 };
        }
        let (mucked_cells, mucked) = query.mucked();
        Self {
            query,
            rounds,
            hidden_cards: query
                .histories
                .iter()
                .map(|it| HiddenCardSampler::new(query, it))
                .collect(),
            state: DealState::new(query),
            mucked_cells,
            mucked,
            waiting: Vec::new(),
        }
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

    /// Fills a row with the cards at the showdown, unless the hands of ranges collide.
    ///
    /// It is large and uses no lanes, so inlining would only repeat it for each type of lanes.
    #[inline(never)]
    pub fn deal(&mut self, source: &mut impl CardSource, row: &mut [u8]) -> bool {
        let mut state = self.state;
        let is_deal = self.deal_to_the_first_round(source, &mut state, row);
        if is_deal {
            self.play_rounds(source, &mut state, row);
        }
        is_deal
    }

    /// Deals as far as the first round, unless the hands of ranges collide.
    #[inline(always)]
    fn deal_to_the_first_round(
        &mut self,
        source: &mut impl CardSource,
        state: &mut DealState<'a>,
        row: &mut [u8],
    ) -> bool {
        let query = self.query;
        row.copy_from_slice(&query.row);
        if let Some(range_seats) = &query.range_seats {
            let mut hands = [CardSet::EMPTY; MAX_SEATS];
            if !source.pick(range_seats, &mut hands) {
                return false;
            }
            range_seats.for_each_card(&hands, |index, code| row[range_seats.cells[index]] = code);
            state.deck = DeckState::new(hands.iter().fold(query.unseen, |left, &hand| left - hand));
        }
        for sampler in &mut self.hidden_cards {
            sampler.deal(source, &mut state.deck, row);
        }
        self.rounds[0].deal(source, state, row);
        state.deck.mucked = self.mucked.min(state.deck.stub.len);
        state.deck.thrown |= cards_in(&self.mucked_cells, row);
        true
    }

    /// Plays each round, and deals what comes after it.
    #[inline(always)]
    fn play_rounds(
        &mut self,
        source: &mut impl CardSource,
        state: &mut DealState<'a>,
        row: &mut [u8],
    ) {
        for (index, prepared) in self.rounds.iter_mut().enumerate() {
            if index > 0 {
                prepared.deal(source, state, row);
            }
            let PreparedRound { round, seats, all_cells, due, .. } = prepared;
            match round.map(|round| &round.kind) {
                None => {}
                Some(RoundKind::ExtraCards(cells)) => state.bring_cards(source, cells, *due, row),
                Some(RoundKind::Choice(Choice::Draw { most }, _)) => {
                    state.draw(source, seats, *most, all_cells.as_deref(), row);
                }
                Some(RoundKind::Choice(choice, _)) => state.play(source, *choice, seats, *due, row),
            }
        }
    }
}

impl<'a> PreparedRound<'a> {
    #[inline(always)]
    fn deal(&self, source: &mut impl CardSource, state: &mut DealState<'a>, row: &mut [u8]) {
        for cells in &self.groups {
            state.deck.fill(source, cells, row);
        }
        if self.round.is_some_and(Round::is_draw) {
            state.find_holds(&self.seats, row);
        }
    }
}

impl EquityQuery {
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
