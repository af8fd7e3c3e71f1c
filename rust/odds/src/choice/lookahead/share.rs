//! The tables for one share of the pot: the contests that are played with the same cards.

use super::always_wild;
use super::finish::Finish;
use super::flushes::{Chances, StraightFlushes, ToCome};
use super::induction::{Induction, Solved};
use super::moves::{DOWN, Move, Refill, Sizes, UP};
use super::multisets::{Alphabet, MAX_SIZE, Multisets, SYMBOLS};
use crate::choice::turn::Turn;
use std::time::Instant;
use wildpoker_eval::card::CardSet;
use wildpoker_eval::error::Result;
use wildpoker_eval::workers::Workers;
use wildpoker_game::deal::Face;
use wildpoker_game::plan::Plan;
use wildpoker_game::plan::flow::Choice;
use wildpoker_game::plan::spec::Contest;
use wildpoker_game::plan::swaps::Role;
use wildpoker_game::plan::wilds::{Source, WildRule};

const BOARD: usize = UP + 1;
/// Omaha hands are about as hard to beat as so many hands of two cards: the first, and each other.
const PAIRS_TO_BEAT: [usize; 2] = [18, 3];

/// A hand's mean share of the pot, without a flush and with one.
pub type Value = [f32; 2];

pub struct Share {
    /// Its part of the pot.
    pub weight: f32,
    /// An Omaha hand has too many states, so its tables are of two own cards.
    pub is_by_pairs: bool,
    /// By step, for those that have a choice.
    tables: Vec<Option<Tables>>,
}

/// What serves the choice at one step.
pub struct Tables {
    /// Those of the states that the choice is made in.
    pub sizes: Sizes,
    /// How many multisets there are of each size.
    pub multisets: [usize; MAX_SIZE + 1],
    /// The places of each pile of board cards that have been turned, and how many are in all.
    board: Vec<Vec<usize>>,
    turned: usize,
    /// As in `Move::masks` and `Solved`.
    pub masks: Vec<u8>,
    pub best: Vec<u8>,
    /// For the mask of the cards of a long suit, the `masks` that may be better than the best.
    pub for_a_flush: Vec<Vec<u8>>,
    /// These three are by how many cards are thrown. The last is empty unless wild cards make
    /// straight flushes common enough to play for.
    pub values: Vec<Vec<Value>>,
    pub flushes: Vec<Chances>,
    pub straight_flushes: Vec<StraightFlushes>,
    /// Where a card is taken, the mean of the values over the down cards.
    pub showing: Vec<Value>,
    /// Where a card is rolled or taken, as in `Multisets`, for the up cards.
    pub up_with_one_more: Vec<[u32; SYMBOLS]>,
    pub is_refilled: bool,
    /// Whether later steps give the seat cards, and whether they take any.
    pub gets_more: bool,
    pub throws_more: bool,
}

impl Share {
    /// `None` if it has too many states.
    pub fn solve(
        game: &Plan,
        contests: &[Contest],
        alphabet: &Alphabet,
        opponents: usize,
        workers: &mut Workers,
    ) -> Result<Option<Self>> {
        let mut plan = game.clone();
        plan.spec.contests = contests.to_vec();
        let board = piles_of_the_board(&plan);
        let (steps, moves): (Vec<u8>, Vec<Move>) = moves(&plan, &board).into_iter().unzip();
        let is_omaha = plan.ways().all(|way| way.own == Some(2) && !plan.has_personal_wilds(way))
            && plan.outline.count_own(Face::Up) == 0
            && plan.outline.dealt.len() <= MAX_SIZE;
        let of_a_pair = of_a_pair(&moves);
        let new = |moves| Induction::new(alphabet, BOARD + board.len(), moves);
        let whole = new(&moves);
        let is_by_pairs = whole.is_none();
        let Some(induction) = whole.or_else(|| new(&of_a_pair).filter(|_| is_omaha)) else {
            return Ok(None);
        };
        let pairs = PAIRS_TO_BEAT[0] + PAIRS_TO_BEAT[1] * opponents.saturating_sub(1);
        let hands = if is_by_pairs { pairs } else { opponents };
        let start = Step { plan: &plan, board: &board, step: 0, sizes: &Vec::new(), later: &moves };
        let in_a_suit = if is_by_pairs {
            0.0
        } else {
            start.to_come(plan.outline.dealt.len(), 0).chances()[0][0]
        };
        let no_flush = f64::from(1.0 - in_a_suit).powi(4);
        let finish = Finish::new(&plan, &induction, &board, hands, no_flush, workers.instructions)?;
        let mut polled = Instant::now();
        let solved = induction.solve(&finish, || workers.poll(&mut polled))?;

        let mut solved =
            solved.into_iter().zip(induction.sizes).filter(|(it, _)| !it.values.is_empty());
        let (mut tables, mut sizes) = (Vec::new(), vec![0; BOARD + board.len()]);
        tables.resize_with(plan.end().into(), || None);
        for (at, (&step, choice)) in steps.iter().zip(&moves).enumerate() {
            if choice.is_a_choice()
                && let Some((solved, solved_sizes)) = solved.next()
            {
                let step = Step {
                    plan: &plan,
                    board: &board,
                    step,
                    sizes: &sizes,
                    later: &moves[at + 1..],
                };
                let made = step.tables(choice, solved, solved_sizes, alphabet, is_by_pairs);
                tables[usize::from(step.step)] = Some(made);
            }
            sizes = choice.after(&sizes);
        }
        Ok(Some(Self {
            weight: contests.len() as f32 / game.contests() as f32,
            is_by_pairs,
            tables,
        }))
    }

    pub fn bytes(&self) -> usize {
        let values = |it: &Tables| it.values.iter().map(|it| size_of_val(&it[..])).sum::<usize>();
        self.tables.iter().flatten().map(|it| it.best.len() + values(it)).sum()
    }

    #[inline(always)]
    pub fn tables(&self, turn: &Turn) -> Option<&Tables> {
        self.tables.get(usize::from(turn.step))?.as_ref()
    }
}

impl Tables {
    /// The number of the board's state and its cards, if the seat sees just those that it should.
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
struct Step<'a> {
    plan: &'a Plan,
    board: &'a [Vec<usize>],
    step: u8,
    sizes: &'a Sizes,
    later: &'a [Move],
}

impl Step<'_> {
    fn tables(
        &self,
        choice: &Move,
        solved: Solved,
        sizes: Sizes,
        alphabet: &Alphabet,
        is_by_pairs: bool,
    ) -> Tables {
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
            plain.into_iter().zip(flush).map(Value::from).collect()
        };
        let values: Vec<Vec<Value>> =
            solved.values.into_iter().zip(solved.with_flush).map(both).collect();
        let mean = |values: &[Value]| {
            [0, 1].map(|at| values.iter().map(|it| it[at]).sum::<f32>() / values.len() as f32)
        };
        let masks = choice.masks(self.sizes[DOWN]);
        let by_up_cards = values[0].chunks(alphabet.multisets(sizes[DOWN]));
        Tables {
            multisets: std::array::from_fn(|size| alphabet.multisets(size)),
            board: self.board.iter().map(turned_of).collect(),
            turned,
            for_a_flush: self.holds_for_a_flush(&masks),
            masks,
            best: solved.best,
            showing: by_up_cards
                .filter(|_| matches!(choice, Move::Deal { .. }))
                .map(mean)
                .collect(),
            up_with_one_more: match choice {
                Move::Throw { .. } => Vec::new(),
                Move::Deal { .. } | Move::Roll => {
                    Multisets::new(alphabet.cards.len(), sizes[UP] + 1)
                        .with_one_more
                        .swap_remove(sizes[UP])
                }
            },
            sizes,
            values,
            flushes: to_come.iter().map(ToCome::chances).collect(),
            straight_flushes: to_come
                .iter()
                .flat_map(|it| self.straight_flushes(it, solved.with_straight_flush))
                .collect(),
            is_refilled,
            gets_more: later > 0,
            throws_more: self.later.iter().any(|it| matches!(it, Move::Throw { .. })),
        }
    }

    /// Those that keep as much of the suit as they can. With few masks each is worth trying; and
    /// any card breaks a flush that would spoil a low.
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
        let wild = always_wild(plan).len() + 3 * ranks_made_wild;
        let is_high = matches!(&plan.spec.contests[..], [only] if !only.rules.ranking.is_low());
        (wild > 0 && is_high && to_come.plays_own.is_none())
            .then(|| to_come.straight_flushes(wild, value))
    }

    fn to_come(&self, own: usize, turned: usize) -> ToCome {
        let plan = self.plan;
        let to_come = self.board.iter().flatten().filter(|&&place| place >= turned);
        let picks = self.later.iter().any(|it| matches!(it, Move::Deal { best_of: 2.., .. }));
        let wild_on_board = to_come.clone().filter(|&&place| is_wild(plan, place)).count();
        ToCome {
            own,
            board: to_come.count() - wild_on_board,
            wild_on_board,
            // A pick among cards finds a suit about as often as a card from half as many would.
            unseen: (plan.deck.len() - self.sizes.iter().sum::<usize>())
                / if picks { 2 } else { 1 },
            // The other three cards of a wild card's rank are taken to be wild too.
            suit: (CardSet::of_suit(0) | always_wild(plan)).len() + 3 * wild_on_board,
            plays_own: plan.spec.contests[0].ways[0].own,
        }
    }
}

/// Whether the board card at a place plays as a wild card, whatever it is.
fn is_wild(plan: &Plan, place: usize) -> bool {
    let names_it = |rule: &WildRule| match rule.source {
        Source::BoardRank { place: named } | Source::BoardCard { place: named } => named == place,
        _ => false,
    };
    plan.spec.wilds.iter().any(|rule| names_it(rule) && !rule.own_only)
        && plan.ways().flat_map(|way| &way.lines).any(|line| line.contains(&place))
}

/// The places of the board cards that can matter, those that are interchangeable together.
fn piles_of_the_board(plan: &Plan) -> Vec<Vec<usize>> {
    let mut piles: Vec<(Role, Vec<usize>)> = Vec::new();
    for place in 0..plan.outline.board.len() {
        let role = plan.role_on_the_board(place, place);
        match piles.iter_mut().find(|(other, _)| *other == role) {
            Some((_, places)) => places.push(place),
            None if matches!(&role, Role::Board(lists) if !lists.contains(&true)) => {}
            None => piles.push((role, vec![place])),
        }
    }
    piles.into_iter().map(|(_, places)| places).collect()
}

/// What happens to one seat's piles, with the step of each move.
fn moves(plan: &Plan, board: &[Vec<usize>]) -> Vec<(u8, Move)> {
    let (outline, deal) = (&plan.outline, |pile| Move::Deal { pile, best_of: 1 });
    let mut moves = Vec::new();
    for (pile, places) in board.iter().enumerate() {
        moves.extend(places.iter().map(|&place| (outline.board[place], deal(BOARD + pile))));
    }
    for card in outline.dealt.iter().filter(|card| !card.is_chosen) {
        moves.push((card.step, deal(if card.face == Face::Up { UP } else { DOWN })));
    }
    for &(step, choice) in &outline.choices {
        let throw = |count, refill| (step, Move::Throw { count, refill });
        match choice {
            Choice::Draw { most } => moves.push(throw(0..=most, Refill::Drawn)),
            Choice::Pass { count } => moves.push(throw(count..=count, Refill::Passed)),
            Choice::Discard { count } => moves.push(throw(count..=count, Refill::None)),
            Choice::Roll => moves.extend([(step, deal(DOWN)), (step, Move::Roll)]),
            Choice::Take { offered } => {
                moves.push((step, Move::Deal { pile: UP, best_of: offered }))
            }
            Choice::Forfeit | Choice::Exchange | Choice::Expose | Choice::ThrowBanned => {}
        }
    }
    moves.sort_by_key(|&(step, _)| step);
    moves
}

/// The moves as they are for two of the down cards, either of which may be thrown and replaced.
fn of_a_pair(moves: &[Move]) -> Vec<Move> {
    let mut down = 0;
    let for_a_pair = |step: &Move| match step {
        Move::Deal { pile: DOWN, .. } => {
            down += 1;
            (down <= 2).then(|| step.clone())
        }
        Move::Throw { .. } => Some(Move::Throw { count: 0..=2, refill: Refill::Drawn }),
        Move::Deal { .. } | Move::Roll => Some(step.clone()),
    };
    moves.iter().filter_map(for_a_pair).collect()
}

/// About how many chances at a card of some suit a move gives.
fn own_cards_of(step: &Move) -> usize {
    match step {
        Move::Deal { pile: DOWN | UP, .. } => 1,
        Move::Throw { count, .. } if step.is_refilled() => (*count.start()).max(1),
        Move::Deal { .. } | Move::Throw { .. } | Move::Roll => 0,
    }
}
