//! One deal's showdown, with all that explains it.

use super::hands::Showdown;
use super::position::Position;
use super::settle::{Share, share_out};
use crate::card::{CardSet, UNKNOWN};
use crate::deal::{Deal, Owner};
use crate::error::Result;
use crate::hand::Hand;
use crate::plan::Plan;
use crate::pool::{Scores, Sets};
use crate::score::Score;

/// A seat's best hand in one contest, and where it came from.
#[derive(Clone, Copy)]
pub struct Played {
    pub hand: Hand,
    pub way: usize,
    pub line: usize,
}

/// The cards that a wild rule names for a seat, and the cards or the seat that decided it.
#[derive(Clone, Copy)]
pub struct Finding {
    pub cards: CardSet,
    pub causes: [u8; 2],
}

/// What the board cards have done, other than play or name a wild rank.
#[derive(Clone)]
pub struct BoardReading {
    pub is_promoted: bool,
    /// For each place, the number of the card that lies there.
    pub places: Vec<usize>,
    pub banned: CardSet,
    /// The seats that have not folded, but that a board card puts out of the hand.
    pub knocked_out: Vec<usize>,
    /// The seats still in that have an up card in the gap.
    pub in_the_gap: Vec<usize>,
}

#[derive(Clone)]
pub struct SeatReading {
    /// For each contest.
    pub hands: Vec<Option<Played>>,
    /// For each wild rule: once or, where the seat has a choice, for each contest.
    pub wild: Vec<Vec<Finding>>,
    /// Whether it gave up its hand, or has a card that is not known.
    pub mucked: bool,
    pub dead: bool,
    pub fouled: bool,
}

pub struct Reading {
    pub board: BoardReading,
    pub seats: Vec<SeatReading>,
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
    /// Each seat's parts of `POT`.
    pub parts: Vec<u16>,
}

pub(super) fn card_set(cards: Sets<u16>) -> CardSet {
    CardSet::of_suits(cards.0)
}

impl Plan {
    pub fn read_board(&self, deal: &Deal) -> BoardReading {
        Position::resolved(self, deal).read_board(self)
    }

    /// Ranks every hand. The `mucked` seats give up theirs.
    pub fn read(&self, deal: &Deal, mucked: &[usize]) -> Result<Reading> {
        let mut showdown = Showdown::explaining(self, deal)?;
        showdown.rank();
        showdown.settle();
        let mut seats: Vec<_> = (0..deal.seats.len())
            .map(|seat| {
                let is_unknown = deal.held(Owner::seat(seat)).any(|card| card.code == UNKNOWN);
                showdown.read_seat(seat, is_unknown || mucked.contains(&seat))
            })
            .collect();
        let mut contenders: Vec<_> =
            (0..seats.len()).filter(|&seat| showdown.shares[seat].contends).collect();
        if contenders.iter().any(|&seat| !seats[seat].mucked) {
            contenders.retain(|&seat| !seats[seat].mucked);
        }
        for (seat, reading) in seats.iter_mut().enumerate() {
            reading.wild = showdown.findings_as_chosen(seat);
        }
        let board = showdown.position.read_board(self);
        Ok(Reading { board, seats, contenders, is_split: self.spec.is_split })
    }
}

impl Reading {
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
            let parts: Vec<u16> = shares.iter().map(|share| share.parts).collect();
            ((0..contests).map(winners).collect::<Vec<Vec<usize>>>(), parts)
        };
        let (mut winners, mut parts) = share_without(&[]);
        let failed: Vec<usize> = seats()
            .filter(|&seat| declared(seat) == Some(BOTH))
            .filter(|&seat| winners.iter().any(|winners| *winners != [seat]))
            .collect();
        if !failed.is_empty() {
            (winners, parts) = share_without(&failed);
        }
        Award { claimants, winners, failed, parts }
    }
}

impl Position<u16> {
    fn read_board(&self, plan: &Plan) -> BoardReading {
        let seats = 0..self.seats.len();
        let mut places: Vec<usize> = (0..plan.flow.board.len()).collect();
        if let Some(promotion) = plan.flow.promotion.filter(|_| self.is_promoted) {
            places[promotion.place] = promotion.by;
        }
        let is_in_the_gap = |&seat: &usize| self.held[seat].is_in && self.is_in_the_gap(plan, seat);
        BoardReading {
            is_promoted: self.is_promoted,
            places,
            banned: card_set(self.banned),
            knocked_out: seats.clone().filter(|&seat| self.held[seat].knocked_out).collect(),
            in_the_gap: seats.filter(is_in_the_gap).collect(),
        }
    }

    pub(crate) fn findings(&self, plan: &Plan, seat: usize) -> Vec<Finding> {
        let named = plan.spec.wilds.iter().map(|rule| self.named_by(plan, rule, seat));
        let narrowed = |causes: [u16; 2]| causes.map(|cause| cause as u8);
        named.map(|it| Finding { cards: card_set(it.cards), causes: narrowed(it.causes) }).collect()
    }
}

impl<'a> Showdown<'a, u16> {
    pub(super) fn explaining(plan: &'a Plan, deal: &Deal) -> Result<Self> {
        deal.check()?;
        let mut showdown = Self::new(plan, deal);
        showdown.explains = true;
        showdown.position.resolve(plan);
        Ok(showdown)
    }

    fn read_seat(&self, seat: usize, mucked: bool) -> SeatReading {
        let played = |contest| self.played(contest, seat).filter(|_| !mucked);
        SeatReading {
            hands: (0..self.plan.contests()).map(played).collect(),
            wild: Vec::new(),
            mucked,
            dead: self.position.held[seat].dead,
            fouled: self.fouled[seat],
        }
    }

    /// It spoils the hands that have been ranked.
    fn findings_as_chosen(&mut self, seat: usize) -> Vec<Vec<Finding>> {
        let contests = if self.plan.rank_choices > 1 { self.plan.contests() } else { 1 };
        let choices = self.best_choices(seat);
        let findings = choices[..contests].iter().map(|&choice| {
            self.position.choice = Some(choice);
            self.position.findings(self.plan, seat)
        });
        findings.collect()
    }

    pub(crate) fn played(&self, contest: usize, seat: usize) -> Option<Played> {
        let (rules, judge) = (self.plan.spec.contests[contest].rules, &self.judges[contest][seat]);
        let hand = if judge.best.head == 0 {
            None
        } else if judge.best.head == Score::NATURAL_SEVENS.halves().0 {
            Hand::natural_sevens(judge.witness.holding, rules)
        } else {
            Hand::best_of(judge.witness.holding, rules)
        }?;
        Some(Played { hand, way: judge.witness.origin.way, line: judge.witness.origin.line })
    }
}
