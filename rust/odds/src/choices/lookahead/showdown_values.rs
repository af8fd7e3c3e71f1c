//! What each final state of the backward induction is worth, against opponents with the same board.

use super::moves::{DOWN, UP};
use super::multisets::{SYMBOLS, symbols_of};
use super::states::States;
use crate::draws::{ContestChance, power, share_of_the_pot};
use wildpoker_eval::kernel::rank_one;
use wildpoker_eval::lanes::{InstructionSet, MAX_WIDTH};
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::{CardSet, Category, Holding, NO_CARD, Ranking, Result, Rules, Score};
use wildpoker_game::{Deal, Dealt, Face, Owner, Plan, Showdown};

/// K-J-9-6-4 of one suit.
const USUAL_FLUSH: CardSet = CardSet(0b101_0010_1010);

pub struct ShowdownValues {
    pub contests: Vec<ScoresByBoard>,
    pub opponents: usize,
    /// The chance that an opponent has no flush, which the states leave out.
    pub no_flush: f64,
}

/// One contest's distinct scores for each board in turn, from the worst.
pub struct ScoresByBoard {
    ranking: Ranking,
    /// The score of `USUAL_FLUSH`.
    flush: u32,
    scores: Vec<u32>,
    /// Where each board's scores start, and where the last end.
    starts: Vec<usize>,
    /// For each state, the index of its score.
    levels: Vec<u32>,
}

/// Each contest's scores. `board` has the places of each pile of board cards.
pub fn rank_states(
    plan: &Plan,
    states: &States,
    sizes: &[usize],
    board: &[Vec<usize>],
    instructions: InstructionSet,
) -> Result<Vec<ScoresByBoard>> {
    let mut deal = Deal::new(1)?;
    deal.step = plan.end();
    for (face, count) in [(Face::Down, sizes[DOWN]), (Face::Up, sizes[UP])] {
        deal.cards.extend(vec![Dealt::new(NO_CARD, Owner::seat(0), face, 0); count]);
    }
    let own = deal.cards.len();
    plan.turn_board(&mut deal, &vec![NO_CARD; plan.outline.board.len()]);
    let cells = (0..own).chain(board.iter().flatten().map(|place| own + place)).collect();
    let scores = RankStates { plan, deal, cells, states, sizes }.run_on(instructions);
    let (hands, contests) = (states.count(&sizes[..=UP]), scores.iter().zip(&plan.spec.contests));
    Ok(contests.map(|(scores, it)| ScoresByBoard::new(scores, hands, it.rules.ranking)).collect())
}

impl ShowdownValues {
    /// Each state's share of the pot, with or without a flush, given the chance that an opponent
    /// finishes in each state.
    pub fn values(&self, finished: &[f32], has_flush: bool) -> Vec<f32> {
        let claims = self.contests.iter().map(|it| self.claims(it, finished, has_flush));
        let claims: Vec<_> = claims.collect();
        let value = |state: usize| {
            let contests = self.contests.iter().zip(&claims);
            share_of_the_pot(contests.map(|(it, claims)| claims[it.levels[state] as usize])) as f32
        };
        (0..finished.len()).map(value).collect()
    }

    /// The value of a straight flush in the first contest, where only five of a kind beats it.
    pub fn value_of_a_straight_flush(&self, finished: &[f32]) -> f32 {
        let (contest, five) = (&self.contests[0], Score::high(Category::FiveOfAKind, [0, 0], 0));
        let is_beaten = |&(&level, _): &(&u32, _)| contest.scores[level as usize] < five.0;
        let beaten = contest.levels.iter().zip(finished).filter(is_beaten);
        power(beaten.map(|(_, &chance)| f64::from(chance)).sum(), self.opponents) as f32
    }

    fn claims(&self, contest: &ScoresByBoard, finished: &[f32], flush: bool) -> Vec<ContestChance> {
        let mut chances = vec![0.0; contest.scores.len()];
        for (&level, &chance) in contest.levels.iter().zip(finished) {
            chances[level as usize] += f64::from(chance);
        }
        let mut claims = Vec::with_capacity(chances.len());
        for ends in contest.starts.windows(2) {
            let (scores, chances) = (&contest.scores[ends[0]..ends[1]], &chances[ends[0]..ends[1]]);
            let whole: f64 = chances.iter().sum();
            let mut no_better = 0.0;
            for (&score, chance) in scores.iter().zip(chances) {
                let chance = chance / whole.max(f64::MIN_POSITIVE);
                no_better += chance;
                let is_open = !contest.ranking.is_low() && score < contest.flush;
                let beats = if is_open { self.no_flush } else { 1.0 } * (no_better - chance / 2.0);
                claims.push(if score == 0 && self.contests.len() > 1 {
                    ContestChance::NobodyHas(power(chance, self.opponents))
                } else {
                    ContestChance::Wins(power(beats, self.opponents))
                });
            }
            if flush {
                contest.add_a_flush(&mut claims[ends[0]..], scores);
            }
        }
        claims
    }
}

impl ScoresByBoard {
    fn new(of_states: &[u32], hands: usize, ranking: Ranking) -> Self {
        let (mut scores, mut starts, mut levels) = (Vec::new(), vec![0], Vec::new());
        for board in of_states.chunks(hands) {
            let mut sorted = board.to_vec();
            sorted.sort_unstable();
            sorted.dedup();
            let level = |score| (scores.len() + sorted.partition_point(|it| it < score)) as u32;
            levels.extend(board.iter().map(level));
            scores.extend(sorted);
            starts.push(scores.len());
        }
        let flush = Holding::new(USUAL_FLUSH, CardSet::EMPTY);
        let flush = rank_one(flush, &Rules { ranking, ..Rules::USUAL }).0;
        Self { ranking, flush, scores, starts, levels }
    }

    /// Changes the chances of one board's scores to those of the same ranks in one suit.
    fn add_a_flush(&self, claims: &mut [ContestChance], scores: &[u32]) {
        if !self.ranking.is_low() {
            let worse = scores.partition_point(|&score| score < self.flush);
            let of_a_flush = claims.get(worse).copied().unwrap_or(ContestChance::Wins(1.0));
            claims[..worse].fill(of_a_flush);
        } else if self.ranking.has_straights_and_flushes() {
            claims.fill(ContestChance::Wins(0.0));
        }
    }
}

/// Ranks one hand of each state, whose suits are spread so as to make no flush.
struct RankStates<'a> {
    plan: &'a Plan,
    deal: Deal,
    /// The cells of each pile in turn.
    cells: Vec<usize>,
    states: &'a States<'a>,
    sizes: &'a [usize],
}

impl RankStates<'_> {
    /// A symbol that has run out gives no card. No deal reaches such a state.
    fn fill(&self, mut state: u32, row: &mut [u8]) {
        let (mut taken, mut cells) = ([0u16; SYMBOLS], self.cells.iter().enumerate());
        for pile in self.sizes.iter().map(|&size| &self.states.counts[size]) {
            let multiset = pile[(state % pile.len() as u32) as usize];
            state /= pile.len() as u32;
            for (symbol, (count, &cell)) in symbols_of(multiset).zip(&mut cells) {
                let cards = &self.states.alphabet.cards[symbol];
                let left = !taken[symbol] & ((1 << cards.len().min(15)) - 1);
                let later = left & (u16::MAX << (count % 4));
                let place = (if later == 0 { left } else { later }).trailing_zeros();
                taken[symbol] |= 1 << (place % 16);
                row[cell] = if left == 0 { NO_CARD } else { cards[place as usize] };
            }
        }
    }
}

impl Task for RankStates<'_> {
    type Output = Vec<Vec<u32>>;

    fn run<L: Ranker>(self) -> Self::Output {
        let (states, width) = (self.states.count(self.sizes), self.deal.cards.len());
        let mut rows = vec![NO_CARD; (MAX_WIDTH + SLACK) * width];
        let mut scores = vec![Vec::with_capacity(states); self.plan.contests()];
        compiled!(L, {
            let (mut showdown, mut columns) =
                (Showdown::<L>::new(self.plan, &self.deal), vec![L::zero(); width]);
            for done in (0..states).step_by(L::WIDTH) {
                let lanes = L::WIDTH.min(states - done);
                for (state, row) in (done..done + lanes).zip(rows.chunks_exact_mut(width)) {
                    self.fill(state as u32, row);
                }
                showdown.rank_rows(&Rows::one_after_another(&rows, width), 0, &mut columns);
                for (contest, scores) in scores.iter_mut().enumerate() {
                    scores.extend(&showdown.score(contest, 0).to_array()[..lanes]);
                }
            }
        });
        scores
    }
}
