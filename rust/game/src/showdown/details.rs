//! One deal's showdown, with the details that an explanation needs.

use super::batch::DealBatch;
use super::hands::Showdown;
use super::shares::{Share, share_out};
use crate::deal::{Deal, Owner};
use crate::plan::Plan;
use wildpoker_eval::pool::{Scores, Sets};
use wildpoker_eval::{CardSet, Hand, Result, Score, UNKNOWN};

/// A seat's best hand in one contest, and where it came from.
#[derive(Clone, Copy)]
pub struct PlayedHand {
    pub hand: Hand,
    pub way: usize,
    pub line: usize,
}

/// The cards that a wild rule names for a seat, and the cards or the seat that decided it.
#[derive(Clone, Copy)]
pub struct WildCause {
    pub cards: CardSet,
    pub causes: [u8; 2],
}

/// What the board cards have done, other than play or name a wild rank.
#[derive(Clone)]
pub struct BoardEffects {
    /// For each place, the number of the card that lies there.
    pub places: Vec<usize>,
    pub banned: CardSet,
    /// The seats that have not folded, but that a board card puts out of the hand.
    pub put_out: Vec<usize>,
    /// The seats still in that have an up card in the gap.
    pub in_the_gap: Vec<usize>,
}

#[derive(Clone)]
pub struct SeatDetails {
    /// For each contest.
    pub hands: Vec<Option<PlayedHand>>,
    /// For each wild rule: once or, where the seat has a choice, for each contest.
    pub wild: Vec<Vec<WildCause>>,
    /// Whether it gave up its hand, or has a card that is not known.
    pub mucked: bool,
    pub dead: bool,
    pub fouled: bool,
}

pub struct ShowdownDetails {
    pub board: BoardEffects,
    pub seats: Vec<SeatDetails>,
    /// The seats that may win the main pot.
    pub contenders: Vec<usize>,
    is_split: bool,
}

/// How one pot is shared.
pub struct Award {
    /// For each contest, the seats that compete in it, and those that win it.
    pub claimants: Vec<Vec<usize>>,
    pub winners: Vec<Vec<usize>>,
    /// The seats that declared for every contest and did not win them all outright.
    pub failed: Vec<usize>,
    /// Each seat's share, of `POT_UNITS`.
    pub units: Vec<u16>,
}

pub(super) fn card_set(cards: Sets<u16>) -> CardSet {
    CardSet::of_suits(cards.0)
}

impl Plan {
    pub fn board_effects(&self, deal: &Deal) -> BoardEffects {
        DealBatch::resolved(self, deal).board_effects(self)
    }

    /// Ranks every hand. The `mucked` seats give up theirs.
    pub fn showdown(&self, deal: &Deal, mucked: &[usize]) -> Result<ShowdownDetails> {
        let mut showdown = Showdown::explaining(self, deal)?;
        showdown.rank();
        showdown.settle();
        let mut seats: Vec<_> = (0..deal.seats.len())
            .map(|seat| {
                let is_unknown = deal.held(Owner::seat(seat)).any(|card| card.code == UNKNOWN);
                showdown.seat_details(seat, is_unknown || mucked.contains(&seat))
            })
            .collect();
        let mut contenders: Vec<_> =
            (0..seats.len()).filter(|&seat| showdown.shares[seat].contends).collect();
        if contenders.iter().any(|&seat| !seats[seat].mucked) {
            contenders.retain(|&seat| !seats[seat].mucked);
        }
        for (seat, details) in seats.iter_mut().enumerate() {
            details.wild = showdown.wild_causes_as_chosen(seat);
        }
        let board = showdown.batch.board_effects(self);
        Ok(ShowdownDetails { board, seats, contenders, is_split: self.spec.is_split })
    }
}

impl ShowdownDetails {
    /// Settles a pot that only `contenders` may win.
    ///
    /// A seat may have `declared` 0 for high, 1 for low or 2 for both.
    pub fn award(&self, contenders: &[usize], declared: &[Option<usize>]) -> Award {
        const BOTH: usize = 2;
        let contests = self.seats[0].hands.len();
        let declared = |seat: usize| declared.get(seat).copied().flatten();
        let seats = || (0..self.seats.len()).filter(|seat| contenders.contains(seat));
        let competes =
            |seat, contest| declared(seat).is_none_or(|half| half == contest % 2 || half == BOTH);
        let claimants: Vec<Vec<usize>> = (0..contests)
            .map(|contest| seats().filter(|&seat| competes(seat, contest)).collect())
            .collect();
        let share_without = |failed: &[usize]| {
            let mut shares = vec![Share::<u16>::none(); self.seats.len()];
            seats().for_each(|seat| shares[seat].contends = true);
            for (contest, claimants) in claimants.iter().enumerate() {
                for &seat in claimants.iter().filter(|seat| !failed.contains(seat)) {
                    let played = self.seats[seat].hands[contest];
                    let score = played.map_or(Score::NONE, |played| played.hand.score());
                    shares[seat].claims[contest] = Scores::splat(score);
                }
            }
            share_out(&mut shares, contests, self.is_split);
            let winners = |contest| seats().filter(|&seat| shares[seat].wins[contest]).collect();
            let units: Vec<u16> = shares.iter().map(|share| share.units).collect();
            ((0..contests).map(winners).collect::<Vec<Vec<usize>>>(), units)
        };
        let (mut winners, mut units) = share_without(&[]);
        let failed: Vec<usize> = seats()
            .filter(|&seat| declared(seat) == Some(BOTH))
            .filter(|&seat| winners.iter().any(|winners| *winners != [seat]))
            .collect();
        if !failed.is_empty() {
            (winners, units) = share_without(&failed);
        }
        Award { claimants, winners, failed, units }
    }
}

impl DealBatch<u16> {
    fn board_effects(&self, plan: &Plan) -> BoardEffects {
        let seats = 0..self.seats.len();
        let is_in_the_gap = |&seat: &usize| self.held[seat].is_in && self.is_in_the_gap(plan, seat);
        BoardEffects {
            places: self.cards_by_place(plan),
            banned: card_set(self.banned),
            put_out: seats.clone().filter(|&seat| self.held[seat].is_put_out).collect(),
            in_the_gap: seats.filter(is_in_the_gap).collect(),
        }
    }

    pub fn wild_causes(&self, plan: &Plan, seat: usize) -> Vec<WildCause> {
        let named = plan.spec.wilds.iter().map(|rule| self.named_by(plan, rule, seat));
        let narrowed = |causes: [u16; 2]| causes.map(|cause| cause as u8);
        named
            .map(|it| WildCause { cards: card_set(it.cards), causes: narrowed(it.causes) })
            .collect()
    }
}

impl<'a> Showdown<'a, u16> {
    pub(super) fn explaining(plan: &'a Plan, deal: &Deal) -> Result<Self> {
        deal.check()?;
        let mut showdown = Self::new(plan, deal);
        showdown.explains = true;
        showdown.batch.resolve(plan);
        Ok(showdown)
    }

    fn seat_details(&self, seat: usize, mucked: bool) -> SeatDetails {
        let played = |contest| self.played(contest, seat).filter(|_| !mucked);
        SeatDetails {
            hands: (0..self.plan.contests()).map(played).collect(),
            wild: Vec::new(),
            mucked,
            dead: self.batch.held[seat].dead,
            fouled: self.fouled[seat],
        }
    }

    /// It ranks the seat again, and so overwrites the hands that have been ranked.
    fn wild_causes_as_chosen(&mut self, seat: usize) -> Vec<Vec<WildCause>> {
        let contests = if self.plan.rank_choices > 1 { self.plan.contests() } else { 1 };
        let choices = self.best_choices(seat);
        let wild_causes = choices[..contests].iter().map(|&choice| {
            self.batch.choice = Some(choice);
            self.batch.wild_causes(self.plan, seat)
        });
        wild_causes.collect()
    }

    pub fn played(&self, contest: usize, seat: usize) -> Option<PlayedHand> {
        let (rules, best_hand) =
            (self.plan.spec.contests[contest].rules, &self.best_hands[contest][seat]);
        let hand = if best_hand.best.head == 0 {
            None
        } else if best_hand.best.head == Score::NATURAL_SEVENS.halves().0 {
            Hand::natural_sevens(best_hand.witness.holding, rules)
        } else {
            Hand::best_of(best_hand.witness.holding, rules)
        }?;
        Some(PlayedHand {
            hand,
            way: best_hand.witness.origin.way,
            line: best_hand.witness.origin.line,
        })
    }
}
