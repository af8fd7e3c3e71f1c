//! The cards of a spot, and the scores that they give.

use crate::cards::hands::Hands;
use std::time::Instant;
use wildpoker_eval::card::{CardSet, UNKNOWN};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::{Kind, Result, Workers};
use wildpoker_game::plan::MAX_CONTESTS;
use wildpoker_game::symmetry::{SuitOrder, Symmetry, symmetry};
use wildpoker_game::{Deal, Owner, Plan, Showdown};

/// About how many hands are ranked between two looks for Ctrl-C.
pub const HANDS_IN_A_CHUNK: usize = 1 << 13;

/// A hand's score in each contest, or 0 where it has no claim.
pub type Scores = [u32; MAX_CONTESTS];

/// Two seats' ranges, and the cards that are known or still to come.
pub struct Spot {
    pub hands: [Hands; 2],
    /// How many board cards are turned at the start of each street but the first.
    pub street_sizes: Vec<usize>,
    pub(crate) plan: Plan,
    deal: Deal,
    /// The cards that the board may get.
    pub(crate) unseen: CardSet,
    /// How many of those the two seats hold.
    hidden: usize,
    pub(crate) symmetry: Symmetry,
}

/// What each of a seat's hands has made so far.
pub struct MadeHands {
    /// For each hand, its score in each contest.
    pub scores: Vec<u32>,
    /// How many of its down cards are wild.
    pub wild: Vec<u8>,
}

impl Spot {
    /// `deal` has two seats, with all their down cards. Those that are `UNKNOWN` are a hand of the
    /// seat's range, and then any cards.
    ///
    /// `steps` has how many cards each step turns. Where their order matters, each gets a street
    /// of its own. No suit is swapped with another if that would change one of the `fixed` cards.
    pub fn new(
        plan: &Plan,
        deal: &Deal,
        dead: CardSet,
        ranges: [&[(CardSet, f64)]; 2],
        steps: &[usize],
        fixed: CardSet,
        workers: &mut Workers,
    ) -> Result<Self> {
        let on_board = deal.held(Owner::Board).count();
        let to_come = steps.iter().sum::<usize>();
        if deal.seats.len() != 2 || on_board + to_come != plan.outline.board.len() {
            return Err(Kind::Deal.error("a spot has two seats, and ends with the whole board"));
        }
        let known: Vec<u8> = deal.cards.iter().map(|card| card.code).collect();
        let unseen = plan.deck - CardSet::of_codes(&known) - dead;
        let hidden = known.iter().filter(|&&code| code == UNKNOWN).count();
        if unseen.len() < hidden + to_come {
            return Err(Kind::Deal.error("too few cards are left in the deck to finish the hand"));
        }
        let mut hands_of = |seat: usize| {
            let down = deal.codes(Owner::seat(seat), false);
            Hands::new(CardSet::of_codes(&down), ranges[seat], down.len(), unseen, workers)
                .map_err(|error| error.at(format_args!("seat {seat}")).of_seat(seat))
        };
        let hands = [hands_of(0)?, hands_of(1)?];
        let symmetry = symmetry_of(plan, deal, unseen & CardSet::PLAIN_JOKERS).preserving(dead);
        let mut symmetry = fixed.singles().fold(symmetry, Symmetry::preserving);
        symmetry.orders.retain(|&order| {
            order == SuitOrder::SAME
                || hands.iter().all(|it| it.is_preserved_by(|hand| order.apply(hand)))
        });
        let jokers: Vec<_> = symmetry.alike.singles().collect();
        let swapped = |hand: CardSet, two: CardSet| {
            if (hand & two).len() == 1 { CardSet(hand.0 ^ two.0) } else { hand }
        };
        if !jokers.windows(2).all(|two| {
            hands.iter().all(|it| it.is_preserved_by(|hand| swapped(hand, two[0] | two[1])))
        }) {
            return Err(Kind::Deal.error("a range tells plain jokers apart, but they are alike"));
        }
        let street_sizes = street_sizes(plan, on_board, steps);
        Ok(Self {
            hands,
            street_sizes,
            plan: plan.clone(),
            deal: deal.clone(),
            unseen,
            hidden,
            symmetry,
        })
    }

    /// In how many ways the cards of a street can come, once both seats' hands are given.
    pub(crate) fn ways_to_turn(&self, turn: usize) -> u64 {
        let earlier = self.street_sizes[..turn].iter().sum::<usize>();
        combinations(self.unseen.len() - self.hidden - earlier, self.street_sizes[turn])
    }

    /// Whether the seats differ in their down cards alone, so that the same cards would tie.
    pub(crate) fn has_alike_seats(&self) -> bool {
        let shows_nothing = |seat| self.deal.codes(Owner::seat(seat), true).is_empty();
        self.hands[0].size == self.hands[1].size && shows_nothing(0) && shows_nothing(1)
    }

    /// The seat's hands that can be held once some cards have been `turned`.
    pub fn hands_left(&self, seat: usize, turned: &[u8]) -> impl Iterator<Item = (usize, CardSet)> {
        self.hands[seat].apart_from(CardSet::of_codes(turned))
    }

    /// The index and the scores of each of the `hands_left`. Before the board is whole, they are
    /// of the best hand so far.
    pub(crate) fn scores(
        &self,
        seat: usize,
        turned: &[u8],
        workers: &mut Workers,
    ) -> Result<Vec<(usize, Scores)>> {
        let (deal, hands) = (self.deal_with(turned), &self.hands[seat].cards);
        let cells = down_cells(&deal, seat);
        let mut scored: Vec<_> =
            self.hands_left(seat, turned).map(|(index, _)| (index, [0; MAX_CONTESTS])).collect();
        workers.run(scored.chunks_mut(HANDS_IN_A_CHUNK), |chunk| {
            let mut showdown = Showdown::<u16>::new(&self.plan, &deal);
            showdown.only_seat = Some(seat);
            showdown.partial = turned.len() < self.street_sizes.iter().sum();
            for (index, scores) in chunk {
                let codes = hands[*index].codes_by_suit().map(u16::from);
                showdown.batch.set(cells.iter().copied(), codes);
                showdown.batch.resolve(&self.plan);
                showdown.rank();
                for (contest, score) in scores.iter_mut().enumerate().take(self.plan.contests()) {
                    *score = showdown.score(contest, seat).to_array()[0];
                }
            }
            Ok(())
        })?;
        Ok(scored)
    }

    /// What each of the `hands_left` has made.
    pub fn made_hands(
        &self,
        seat: usize,
        turned: &[u8],
        workers: &mut Workers,
    ) -> Result<MadeHands> {
        let (mut deal, mut polled) = (self.deal_with(turned), Instant::now());
        let cells = down_cells(&deal, seat);
        let mut made = MadeHands { scores: Vec::new(), wild: Vec::new() };
        for (index, scores) in self.scores(seat, turned, workers)? {
            workers.poll(&mut polled)?;
            let (hand, mut wild) = (self.hands[seat].cards[index], CardSet::JOKERS);
            if !self.plan.spec.wilds.is_empty() {
                for (&cell, code) in cells.iter().zip(hand.codes_by_suit()) {
                    deal.cards[cell].code = code;
                }
                self.plan.wild_now(&deal, Some(seat)).own.into_iter().for_each(|it| wild |= it);
            }
            made.scores.extend(&scores[..self.plan.contests()]);
            made.wild.push((hand & wild).len() as u8);
        }
        Ok(made)
    }

    fn deal_with(&self, turned: &[u8]) -> Deal {
        let mut deal = Deal { step: self.plan.end(), ..self.deal.clone() };
        self.plan.turn_board(&mut deal, turned);
        deal
    }
}

fn down_cells(deal: &Deal, seat: usize) -> Vec<usize> {
    let is_down = |&cell: &usize| {
        let card = deal.cards[cell];
        card.owner == Owner::seat(seat) && card.is_held() && !card.face.is_seen()
    };
    (0..deal.cards.len()).filter(is_down).collect()
}

/// The swaps of suits that change neither the game nor the cards that are known.
fn symmetry_of(plan: &Plan, deal: &Deal, alike: CardSet) -> Symmetry {
    let cards = deal.cards.iter().enumerate();
    let roles: Vec<_> =
        cards.map(|(cell, card)| ((plan.role(deal, cell), card.face), card.code)).collect();
    let sets = roles.iter().map(|(role, _)| {
        let same = roles.iter().filter(|(other, _)| other == role);
        same.fold(CardSet::EMPTY, |set, &(_, code)| set | CardSet::of(code))
    });
    sets.fold(symmetry(plan, alike), Symmetry::preserving)
}

fn street_sizes(plan: &Plan, mut place: usize, steps: &[usize]) -> Vec<usize> {
    let (mut street_sizes, role) = (Vec::new(), |place| plan.role_on_the_board(place, place));
    for &count in steps {
        if (place..place + count).all(|other| role(other) == role(place)) {
            street_sizes.push(count);
        } else {
            street_sizes.extend(std::iter::repeat_n(1, count));
        }
        place += count;
    }
    street_sizes
}
