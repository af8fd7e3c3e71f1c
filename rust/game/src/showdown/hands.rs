//! Every seat's best hand in each contest.

use super::batch::DealBatch;
use super::shares::Share;
use super::wilds::extreme;
use crate::deal::Deal;
use crate::plan::spec::{HandKind, Way};
use crate::plan::wilds::{Ace, Among};
use crate::plan::{MAX_CONTESTS, Plan};
use wildpoker_eval::Rows;
use wildpoker_eval::card::{CardSet, rank_bit};
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::{Pool, Scores, Sets};
use wildpoker_eval::score::{Category, Score, head, low_strength, rank_at};
use wildpoker_eval::search::{BestHands, Origin, Ranker, Subsets, needs_fives, sizes};

/// The showdown of a deal in each lane. It is kept from block to block for its buffers.
pub struct Showdown<'a, L: Lanes> {
    pub plan: &'a Plan,
    pub batch: DealBatch<L>,
    /// For each contest, each seat's best. Wild cards are counted exactly.
    pub best_hands: [Vec<BestHands<L>>; MAX_CONTESTS],
    /// The one seat to rank, if not all.
    pub only_seat: Option<usize>,
    /// Whether to find the hand with the fewest wild cards even where purity is off.
    pub explains: bool,
    /// Whether a low counts before it has five cards.
    pub partial: bool,
    /// The cards that end a deal if they were dealt up. A deal that reached its showdown has none.
    pub washouts: CardSet,
    pub(super) is_washed_out: L::Mask,
    pub fouled: Vec<L::Mask>,
    pub shares: Vec<Share<L>>,
    /// A pool for each card of a seat or a line.
    pub(super) singles: Vec<Pool<L>>,
    own_subsets: Subsets<L>,
    line_subsets: Vec<Subsets<L>>,
    line_pools: Vec<Pool<L>>,
}

impl<'a, L: Ranker> Showdown<'a, L> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, deal: &Deal) -> Self {
        let players = deal.seats.len();
        Self {
            plan,
            batch: DealBatch::new(plan, deal),
            best_hands: Default::default(),
            only_seat: None,
            explains: false,
            partial: false,
            washouts: CardSet::EMPTY,
            is_washed_out: Mask::splat(false),
            fouled: vec![Mask::splat(false); players],
            shares: Vec::new(),
            singles: Vec::new(),
            own_subsets: Subsets::new(),
            line_subsets: Vec::new(),
            line_pools: Vec::new(),
        }
    }

    /// A seat's score in a contest, as users get it.
    #[inline(always)]
    pub fn score(&self, contest: usize, seat: usize) -> Scores<L> {
        self.best_hands[contest][seat]
            .best
            .with_purity(self.plan.spec.contests[contest].rules.purity)
    }

    /// Ranks rows from `start` that have a cell for each card of the deal. `columns` is a buffer.
    #[inline(always)]
    pub fn rank_rows(&mut self, rows: &Rows, start: usize, columns: &mut [L]) {
        L::read_columns(rows, start, columns);
        self.batch.set(0.., columns.iter());
        self.batch.resolve(self.plan);
        self.rank();
    }

    /// Ranks the hands of a batch that has been resolved.
    pub fn rank(&mut self) {
        compiled!(L, {
            let (contests, players) = (&self.plan.spec.contests, self.batch.seats.len());
            for (best_hands, contest) in self.best_hands.iter_mut().zip(contests) {
                // Only one lane keeps a witness, which must not outlast its deal.
                if L::WIDTH > 1 && best_hands.len() == players {
                    for best_hand in best_hands {
                        best_hand.best = Scores::none();
                    }
                    continue;
                }
                let rules = contest.rules;
                let best_hand =
                    BestHands::new(if self.explains { rules.counting_wilds() } else { rules });
                best_hands.clear();
                best_hands.resize(players, best_hand);
            }
            let (are_set, given) = (contests.len() > 1 && self.set_hands(), self.batch.choice);
            for choice in 0..if given.is_some() { 1 } else { self.plan.rank_choices } {
                self.batch.choice = given.or(Some(choice));
                self.offer_every_way(are_set);
            }
            self.batch.choice = given;
            self.drop_hands_that_do_not_count();
            if !self.washouts.is_empty() {
                self.wash_out();
            }
        })
    }

    #[inline(always)]
    fn offer_every_way(&mut self, are_set: bool) {
        for (number, contest) in self.plan.spec.contests.iter().enumerate() {
            let takes_the_best_five = match contest.hand {
                HandKind::BestFive => true,
                HandKind::SetFive => !are_set,
                HandKind::SetTwo => false,
                HandKind::BestCard { cards, among } => {
                    self.offer_best_cards(number, cards.0, among);
                    false
                }
            };
            for (index, way) in contest.ways.iter().enumerate().filter(|_| takes_the_best_five) {
                if !needs_fives(&contest.rules, way.own) {
                    self.offer_any_five(number, index, way);
                } else if !self.try_way::<false>(number, index, way) {
                    self.try_way::<true>(number, index, way);
                }
            }
            if contest.natural_sevens {
                self.honour_natural_sevens(number, &contest.ways[0]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_ranked(&self, seat: usize) -> bool {
        self.batch.held[seat].is_in.any() && self.only_seat.is_none_or(|only| only == seat)
    }

    /// For a way that limits the five. Gives `false` if whole pools were not enough, and each
    /// five must be tried.
    #[inline(never)]
    fn try_way<const BY_FIVES: bool>(&mut self, contest: usize, index: usize, way: &Way) -> bool {
        compiled!(L, {
            let plan = self.plan;
            let for_all = self.batch.wild_for_all(plan, way);
            let rules = || way.wilds.iter().map(|&rule| &plan.spec.wilds[rule]);
            let is_personal = plan.has_personal_wilds(way);
            let board_is_personal = rules().any(|it| it.reads.is_personal() && !it.own_only);
            let (mut lines_are_ready, mut personal) = (false, None);
            for seat in 0..self.batch.seats.len() {
                if !self.is_ranked(seat) {
                    continue;
                }
                let wild = if is_personal {
                    personal.insert(self.batch.add_wild(plan, way, Some(seat), for_all))
                } else {
                    &for_all
                };
                if board_is_personal || !lines_are_ready {
                    if BY_FIVES {
                        let hand = plan.spec.contests[contest].rules.ranking.cards();
                        self.split_the_lines(way, hand, &wild.board);
                    } else {
                        self.pool_the_lines(way, &wild.board);
                    }
                    lines_are_ready = true;
                }
                if BY_FIVES {
                    self.offer_each_five(contest, index, way, seat, &wild.own);
                } else if !self.offer_whole_pools(contest, index, way, seat, &wild.own) {
                    return false;
                }
            }
            true
        })
    }

    #[inline(always)]
    fn pool_the_lines(&mut self, way: &Way, wild: &Sets<L>) {
        self.line_pools.clear();
        for line in &way.lines {
            let (cards, count) = self.batch.cards_in(line);
            self.line_pools.push(Pool::new(cards, count, *wild));
        }
    }

    #[inline(always)]
    fn offer_whole_pools(
        &mut self,
        contest: usize,
        index: usize,
        way: &Way,
        seat: usize,
        wild: &Sets<L>,
    ) -> bool {
        let (own, batch) = (self.own_pool(seat, wild), &self.batch);
        let best_hand = &mut self.best_hands[contest][seat];
        for (line, pool) in self.line_pools.iter().enumerate() {
            let is_offered = match way.own {
                Some(count) if L::WIDTH == 1 && self.explains => {
                    best_hand.origin = Origin { way: index, line };
                    let code = |lanes: L| lanes.to_array()[0] as u8;
                    let held = batch.codes[batch.seats[seat].cards.clone()].iter().copied();
                    let shared = batch.places(&way.lines[line]).map(|place| batch.card_at(place));
                    best_hand.offer_first_five(
                        [&own, pool],
                        held.map(code),
                        shared.map(code),
                        count,
                    )
                }
                _ => best_hand.offer_pools(&own, pool, way.own),
            };
            if !is_offered {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn split_the_lines(&mut self, way: &Way, hand: usize, wild: &Sets<L>) {
        if self.line_subsets.len() < way.lines.len() {
            self.line_subsets.resize(way.lines.len(), Subsets::new());
        }
        for (index, line) in way.lines.iter().enumerate() {
            self.singles.clear();
            for place in self.batch.places(line) {
                self.singles.push(Pool::of_one(Sets::of(self.batch.card_at(place)), *wild));
            }
            let sizes = sizes(hand, way.own.map(|own| hand - own), hand);
            self.line_subsets[index].fill(&self.singles, sizes);
        }
    }

    #[inline(always)]
    fn offer_each_five(
        &mut self,
        contest: usize,
        index: usize,
        way: &Way,
        seat: usize,
        wild: &Sets<L>,
    ) {
        self.pool_each_own_card(seat, wild);
        let lines = &self.line_subsets[..way.lines.len()];
        let longest = lines.iter().map(Subsets::cards).max().unwrap_or(0);
        let best_hand = &mut self.best_hands[contest][seat];
        let hand = best_hand.rules.ranking.cards();
        self.own_subsets.fill(&self.singles, sizes(hand, way.own, longest));
        for (line, subsets) in lines.iter().enumerate() {
            best_hand.origin = Origin { way: index, line };
            best_hand.offer_fives(&self.own_subsets, subsets, way.own);
        }
    }

    /// Fills `singles`, the down cards first.
    #[inline(always)]
    pub(super) fn pool_each_own_card(&mut self, seat: usize, wild: &Sets<L>) {
        self.singles.clear();
        for &code in &self.batch.codes[self.batch.seats[seat].cards.clone()] {
            self.singles.push(Pool::of_one(Sets::of(code).without(self.batch.thrown), *wild));
        }
    }

    #[inline(always)]
    fn own_pool(&self, seat: usize, wild: &Sets<L>) -> Pool<L> {
        let held = &self.batch.held[seat];
        Pool::new(held.cards(), held.count, *wild)
    }

    #[inline(never)]
    fn offer_best_cards(&mut self, contest: usize, wanted: CardSet, among: Among) {
        compiled!(L, {
            let ranking = self.plan.spec.contests[contest].rules.ranking;
            let ace = if ranking.ace_is_low() { Ace::Low } else { Ace::High };
            for (best_hand, held) in self.best_hands[contest].iter_mut().zip(&self.batch.held) {
                let cards = held.among(among).within(Sets::splat(wanted));
                let rank = extreme(cards.ranks(), !ranking.is_low(), ace);
                let card = Pool::all_natural(cards.within(Sets::of_ranks(rank)).first_suit());
                best_hand.keep(L::rank(&card, &best_hand.rules).only(!rank.is_zero()), &card);
            }
        })
    }

    #[inline(never)]
    fn honour_natural_sevens(&mut self, contest: usize, way: &Way) {
        compiled!(L, {
            let for_all = self.batch.wild_for_all(self.plan, way);
            for seat in 0..self.batch.seats.len() {
                let wild = self.batch.add_wild(self.plan, way, Some(seat), for_all);
                let own = self.own_pool(seat, &wild.own);
                let sevens = own.natural.within(Sets::of_ranks(L::splat(rank_bit(rank_at(7)))));
                let best_hand = &mut self.best_hands[contest][seat];
                best_hand.origin = Origin::default();
                best_hand.keep(
                    Scores::splat(Score::NATURAL_SEVENS.using_wilds(0)).only(sevens.len().is(2)),
                    &own,
                );
            }
        })
    }

    #[inline(never)]
    fn wash_out(&mut self) {
        compiled!(L, {
            self.is_washed_out = self.batch.has_dealt_up(self.washouts);
            for best_hands in &mut self.best_hands {
                for best_hand in best_hands {
                    best_hand.best = best_hand.best.only(!self.is_washed_out);
                }
            }
        })
    }

    #[inline(always)]
    fn drop_hands_that_do_not_count(&mut self) {
        for (best_hands, contest) in self.best_hands.iter_mut().zip(&self.plan.spec.contests) {
            let needs_five = contest.hand.cards_named().is_none() && !self.partial;
            for (best_hand, held) in best_hands.iter_mut().zip(&self.batch.held) {
                let mut counts = held.is_in & !held.dead;
                if best_hand.rules.ranking.is_lowball() && needs_five {
                    let worst_of_five =
                        head(best_hand.rules.ranking, low_strength(Category::RoyalFlush, 5));
                    counts = counts & !best_hand.best.head.is_below(worst_of_five);
                }
                best_hand.best = best_hand.best.only(counts);
            }
        }
    }
}
