//! A hand while it is played: what a seat knows to be wild, and the best hands so far.

use super::batch::DealBatch;
use super::details::card_set;
use super::hands::Showdown;
use crate::deal::{Deal, Face, Owner};
use crate::plan::Plan;
use crate::plan::spec::Contest;
use crate::plan::wilds::WildRule;
use std::cmp::Reverse;
use wildpoker_eval::{CardSet, Evaluator, Hand, Purity, Result, Rules, UNKNOWN};

/// What someone knows to be wild. Jokers always are, and are left out.
#[derive(Default)]
pub struct WildNow {
    /// As own cards, in each contest.
    pub own: Vec<CardSet>,
    /// Of the cards on the board.
    pub board: CardSet,
}

impl DealBatch<u16> {
    /// The cards that some of a contest's rules name for a seat, in any way. No banned one is wild.
    fn wild_in(
        &self,
        plan: &Plan,
        contest: &Contest,
        seat: usize,
        counts: impl Fn(&WildRule) -> bool,
    ) -> CardSet {
        let rules = contest.ways.iter().flat_map(|way| &way.wilds).map(|&at| &plan.spec.wilds[at]);
        let named = rules.filter(|rule| counts(rule)).map(|rule| self.named_by(plan, rule, seat));
        let wild = named.fold(CardSet::EMPTY, |wild, named| wild | card_set(named.cards));
        (wild & CardSet::STANDARD) - card_set(self.banned)
    }
}

impl Plan {
    /// What is wild for a seat as it knows it or, for `None`, what all know to be wild for all.
    pub fn wild_now(&self, deal: &Deal, viewer: Option<usize>) -> WildNow {
        let mut showdown = Showdown::<u16>::new(self, deal);
        showdown.batch.resolve(self);
        (showdown.explains, showdown.partial) = (true, true);
        let viewer = viewer.filter(|&seat| seat < deal.seats.len());
        let choices = viewer.map(|seat| showdown.best_choices(seat)).unwrap_or_default();
        let (mut batch, mut wild) = (showdown.batch, WildNow::default());
        for (contest, choice) in self.spec.contests.iter().zip(choices) {
            batch.choice = Some(choice);
            let wild_in = |on_board: bool| {
                batch.wild_in(self, contest, viewer.unwrap_or(0), |rule| {
                    (viewer.is_some() || !rule.reads.is_personal()) && !(on_board && rule.own_only)
                })
            };
            wild.own.push(wild_in(false));
            wild.board |= wild_in(true);
        }
        WildNow { board: wild.board & CardSet::of_codes(&deal.codes(Owner::Board, true)), ..wild }
    }

    /// The rank that the number of players has named, counted from 0 for the deuce.
    pub fn counted_rank(&self, deal: &Deal) -> Option<u8> {
        let rule = self.spec.wilds.iter().find(|rule| rule.reads.players)?;
        let named = DealBatch::resolved(self, deal).named_by(self, rule, 0);
        card_set(named.cards).codes().next().map(|code| code / 4)
    }

    /// A seat's best hand in each contest from the cards so far. A low need not have five.
    pub fn best_so_far(&self, deal: &Deal, seat: usize) -> Result<Vec<Option<Hand>>> {
        let mut showdown = Showdown::explaining(self, deal)?;
        (showdown.partial, showdown.only_seat) = (true, Some(seat));
        showdown.rank();
        let played = |contest| deal.is_in(seat).then(|| showdown.played(contest, seat)).flatten();
        Ok((0..self.contests()).map(|contest| Some(played(contest)?.hand)).collect())
    }

    /// The seat that is in with the best hand showing, or `None` if none of them has an up card.
    /// A tie goes to the first seat.
    pub fn best_showing(&self, deal: &Deal) -> Result<Option<usize>> {
        let live = || (0..deal.seats.len()).filter(|&seat| deal.is_in(seat));
        if !live().any(|seat| deal.held(Owner::seat(seat)).any(|card| card.face.is_seen())) {
            return Ok(None);
        }
        let scores = self.scores_showing(deal)?;
        Ok(live().min_by_key(|&seat| Reverse(scores[seat])))
    }

    /// The score of each seat's up cards, which is 0 if it has none or is out.
    ///
    /// It goes by the first contest, without a qualifier or purity, and by the wild cards that all
    /// know of.
    pub fn scores_showing(&self, deal: &Deal) -> Result<Vec<u32>> {
        let (batch, contest) = (DealBatch::resolved(self, deal), &self.spec.contests[0]);
        let rules = Rules { qualifier: None, purity: Purity::Off, ..contest.rules };
        let is_known_to_all = |rule: &WildRule| !(rule.reads.down || rule.reads.choice);
        let score = |seat| {
            let seen = deal.held(Owner::seat(seat)).filter(|card| card.face.is_seen());
            let showing = seen.filter(|card| card.face != Face::Bought && card.code != UNKNOWN);
            let codes: Vec<u8> = showing.map(|card| card.code).collect();
            if codes.is_empty() || !deal.is_in(seat) {
                return Ok(0);
            }
            let wild = batch.wild_in(self, contest, seat, is_known_to_all);
            let hand = Evaluator::new(rules, wild)?.evaluate(&codes, &[])?;
            Ok(hand.map_or(0, |hand| hand.score().0))
        };
        (0..deal.seats.len()).map(score).collect()
    }
}
