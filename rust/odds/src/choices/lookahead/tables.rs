//! The solved tables for the choice at one step.

use super::flushes::{Chances, StraightFlushes, ToCome};
use super::induction::SolvedMove;
use super::moves::{DOWN, Move, Sizes, UP, own_cards_of};
use super::multisets::{Alphabet, MAX_SIZE, SYMBOLS};
use crate::choices::turn::Turn;
use wildpoker_eval::{CardSet, Ranking};
use wildpoker_game::Plan;

/// A hand's mean share of the pot, without a flush and with one.
pub type ValuePair = [f32; 2];

/// Everything needed to make the choice at one step.
pub struct StepTables {
    /// The sizes of the piles when the choice is made.
    pub sizes: Sizes,
    /// How many multisets there are of each size.
    pub multisets: [usize; MAX_SIZE + 1],
    /// The places of the turned cards in each pile of the board, and their total number.
    board: Vec<Vec<usize>>,
    turned: usize,
    /// As in `Move::masks` and `SolvedMove`.
    pub masks: Vec<u8>,
    pub best: Vec<u8>,
    /// Indexed by the mask of a long suit's cards: the `masks` that may beat the best by ranks.
    pub for_a_flush: Vec<Vec<u8>>,
    /// These three are indexed by the number of cards thrown. The last is empty unless wild cards
    /// make straight flushes common enough to play for.
    pub values: Vec<Vec<ValuePair>>,
    pub flushes: Vec<Chances>,
    pub straight_flushes: Vec<StraightFlushes>,
    /// If a card is taken: the values averaged over the down cards.
    pub showing: Vec<ValuePair>,
    /// If a card is rolled or taken: `States::with_one_more` for the up cards.
    pub up_with_one_more: Vec<[u32; SYMBOLS]>,
    pub is_refilled: bool,
    /// Whether later steps give the seat cards, and whether they take any away.
    pub gets_more: bool,
    pub throws_more: bool,
}

impl StepTables {
    /// The index of the board's state and its cards, or `None` if the seat sees a different number
    /// of board cards than expected.
    #[inline(always)]
    pub fn board(&self, alphabet: &Alphabet, turn: &Turn, row: &[u8]) -> Option<(usize, CardSet)> {
        let (mut number, mut all) = (0, CardSet::EMPTY);
        for pile in self.board.iter().rev() {
            let card = |&place: &usize| turn.board.get(place).map(|&cell| CardSet::of(row[cell]));
            let cards = pile.iter().filter_map(card).fold(CardSet::EMPTY, |set, card| set | card);
            number = number * self.multisets[pile.len()] + alphabet.number_of(cards, pile.len())?;
            all |= cards;
        }
        (turn.board.len() == self.turned).then_some((number, all))
    }
}

/// A step that has a choice, with the `sizes` of the seat's piles and the moves after it.
pub struct ChoiceStep<'a> {
    pub plan: &'a Plan,
    pub board: &'a [Vec<usize>],
    pub alphabet: &'a Alphabet,
    pub step: u8,
    pub sizes: &'a [usize],
    pub later: &'a [Move],
}

impl ChoiceStep<'_> {
    pub fn tables(
        &self,
        choice: &Move,
        solved: SolvedMove,
        straight_flush: f32,
        is_by_pairs: bool,
    ) -> StepTables {
        let (alphabet, sizes) = (self.alphabet, solved.sizes.clone());
        let turned = self.plan.outline.board.partition_point(|&turned| turned < self.step);
        let turned_of =
            |pile: &Vec<usize>| pile.iter().copied().filter(|&it| it < turned).collect();
        let is_refilled = choice.is_refilled();
        let later = self.later.iter().map(own_cards_of).sum::<usize>();
        let own = |thrown| match is_by_pairs {
            true => thrown,
            false => later + if is_refilled { thrown } else { 0 },
        };
        let to_come: Vec<_> =
            (0..solved.values.len()).map(|thrown| self.to_come(own(thrown), turned)).collect();
        let both = |(plain, flush): (Vec<f32>, Vec<f32>)| {
            plain.into_iter().zip(flush).map(ValuePair::from).collect()
        };
        let values: Vec<Vec<ValuePair>> =
            solved.values.into_iter().zip(solved.with_flush).map(both).collect();
        let mean = |values: &[ValuePair]| {
            [0, 1].map(|at| values.iter().map(|it| it[at]).sum::<f32>() / values.len() as f32)
        };
        let masks = choice.masks(self.sizes[DOWN]);
        let by_up_cards = values[0].chunks(alphabet.multisets(sizes[DOWN]));
        let showing = by_up_cards.filter(|_| matches!(choice, Move::Deal { .. })).map(mean);
        let up_with_one_more = match choice {
            Move::Throw { .. } => Vec::new(),
            Move::Deal { .. } | Move::Roll => solved.states.with_one_more[sizes[UP]].clone(),
        };
        let straight_flushes = |it| self.straight_flushes(it, straight_flush);
        StepTables {
            multisets: std::array::from_fn(|size| alphabet.multisets(size)),
            board: self.board.iter().map(turned_of).collect(),
            turned,
            for_a_flush: self.holds_for_a_flush(&masks),
            masks,
            best: solved.best,
            showing: showing.collect(),
            up_with_one_more,
            sizes,
            values,
            flushes: to_come.iter().map(ToCome::chances).collect(),
            straight_flushes: to_come.iter().flat_map(straight_flushes).collect(),
            is_refilled,
            gets_more: later > 0,
            throws_more: self.later.iter().any(|it| matches!(it, Move::Throw { .. })),
        }
    }

    /// For each set of suited cards, the masks that keep as many of them as possible. All masks are
    /// tried if they are few, or if a flush would spoil a low, since any card can break it.
    fn holds_for_a_flush(&self, masks: &[u8]) -> Vec<Vec<u8>> {
        let mut rankings = self.plan.spec.contests.iter().map(|it| it.rules.ranking);
        let spoils = rankings.any(|it| it.is_low() && it.has_straights_and_flushes());
        let (tries_all, whole) =
            (spoils || masks.len() <= self.sizes[DOWN], (1u16 << self.sizes[DOWN]) - 1);
        let for_a_suit = |suited: u8| {
            let keeps_it =
                |&thrown: &u8| tries_all || thrown & suited == 0 || thrown | suited == whole as u8;
            masks.iter().copied().filter(keeps_it).collect()
        };
        (0..=whole as u8).map(for_a_suit).collect()
    }

    fn straight_flushes(&self, to_come: &ToCome, value: f32) -> Option<StraightFlushes> {
        let plan = self.plan;
        let ranks_made_wild = plan.spec.wilds.iter().filter(|it| !it.reads.is_nothing()).count();
        let wild = self.alphabet.wild.len() + 3 * ranks_made_wild;
        let is_high =
            matches!(&plan.spec.contests[..], [only] if only.rules.ranking == Ranking::High);
        (wild > 0 && is_high && to_come.plays_own.is_none())
            .then(|| to_come.straight_flushes(wild, value))
    }

    pub fn to_come(&self, own: usize, turned: usize) -> ToCome {
        let plan = self.plan;
        let to_come = self.board.iter().flatten().filter(|&&place| place >= turned);
        let picks = self.later.iter().any(|it| matches!(it, Move::Deal { best_of: 2.., .. }));
        let wild_on_board = to_come.clone().filter(|&&place| is_wild(plan, place)).count();
        ToCome {
            own,
            board: to_come.count() - wild_on_board,
            wild_on_board,
            // A choice among cards hits a suit about as often as one card from half the deck would.
            unseen: (plan.deck.len() - self.sizes.iter().sum::<usize>())
                / if picks { 2 } else { 1 },
            // The other three cards of a wild card's rank are taken to be wild too.
            suit: (CardSet::of_suit(0) & plan.deck | self.alphabet.wild).len() + 3 * wild_on_board,
            plays_own: plan.spec.contests[0].ways[0].own,
        }
    }
}

/// Whether the board card at a place plays as a wild card, whatever it is.
fn is_wild(plan: &Plan, place: usize) -> bool {
    plan.spec.wilds.iter().any(|rule| rule.source.wild_place() == Some(place) && !rule.own_only)
        && plan.ways().flat_map(|way| &way.lines).any(|line| line.contains(&place))
}
