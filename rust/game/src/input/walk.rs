//! Walking the flow with a seat's listed up cards.
//!
//! The input has those in order, but not the step at which each came. That is in doubt once a card
//! may have been bought up, exposed, shown or thrown away, so the walk forks at every such choice.

use super::resolver::SeatResolver;
use crate::deal::{Dealt, Face, Fate, Owner};
use crate::plan::outline::OwnCard;
use wildpoker_eval::{CardSet, NO_CARD, UNKNOWN};

/// Past this many ways for one seat, its input tells too little.
const MOST_WAYS: usize = 4096;

/// A walk through the flow, up to the step `stop`.
#[derive(Clone, Default)]
pub struct Walk {
    pub up: Vec<Dealt>,
    pub counts: Counts,
    pub stop: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counts {
    /// Of the listed up cards, and of the flow's own cards.
    pub listed: usize,
    pub dealt: usize,
    pub dealt_down: usize,
    pub bought: usize,
    pub exposed: usize,
    pub shown: usize,
    pub forfeited: usize,
    pub thrown_up: usize,
    /// The extra cards that it may have had, and those that came unasked if the deck had them.
    pub possible_extras: usize,
    pub free_extras: usize,
    /// How many of the listed up cards it had at the exit step. Walks that differ in it stay apart.
    pub at_exit: Option<usize>,
    pub has_not_shown_all: bool,
    pub is_out_of_order: bool,
}

impl Counts {
    /// The down cards that it holds, but for extra cards and banned ones.
    pub fn down(&self) -> usize {
        self.down_with(0)
    }

    /// The same with some extra cards, which may be the ones that it forfeited.
    pub fn down_with(&self, extras: usize) -> usize {
        (self.dealt_down + extras).saturating_sub(self.shown + self.forfeited)
    }
}

impl SeatResolver<'_> {
    /// The walks that use all the listed up cards. As a last resort, exposures come `at_any_step`.
    pub fn walks(&self, at_any_step: bool) -> Option<Vec<Walk>> {
        let (plan, outline) = (self.resolver.plan, &self.resolver.plan.outline);
        let end = plan.end();
        let (mut open, mut next, mut stopped) = (vec![Walk::default()], Vec::new(), Vec::new());
        let may_expose = !outline.may_be_exposed.is_empty() && !self.faces.by_column;
        // Otherwise a walk that stops later, with the same cards, tells nothing new.
        let each_stop_matters = self.folded || outline.ban.is_some();
        let mut has_moved = true;
        for step in 0..=end {
            let ends_a_street = || {
                step == end
                    || outline.rounds.contains(&step)
                    || outline.optional_rounds.contains(&step)
            };
            if may_expose && (at_any_step || ends_a_street()) {
                self.expose(&mut open, step.saturating_sub(1), at_any_step);
            }
            let is_past_exit = outline.exit_step().is_some_and(|exit| exit < step);
            let may_stop = self.folded || !self.resolver.is_complete || is_past_exit;
            if step == end || (may_stop && (has_moved || open.len() > 1 || each_stop_matters)) {
                let done = open.iter().filter(|walk| self.can_stop(walk, step));
                stopped.extend(done.map(|walk| Walk { stop: step, ..walk.clone() }));
            }
            has_moved = open.len() > 1 || self.moves_walks(step);
            if !has_moved {
                continue;
            }
            for walk in open.drain(..) {
                self.take_step(walk, step, &mut next);
            }
            if next.len() > 1 && !self.resolver.order_matters {
                next.sort_by_key(|walk| walk.counts);
                next.dedup_by_key(|walk| walk.counts);
            }
            if next.len() + stopped.len() > MOST_WAYS {
                return None;
            }
            std::mem::swap(&mut open, &mut next);
        }
        Some(stopped)
    }

    fn can_stop(&self, walk: &Walk, step: u8) -> bool {
        let has_met_the_ban = self.resolver.plan.outline.ban.is_some_and(|ban| ban.step < step);
        walk.counts.listed == self.faces.up.len() && (walk.counts.thrown_up == 0 || has_met_the_ban)
    }

    /// Whether `take_step` may do more than pass a walk on.
    fn moves_walks(&self, step: u8) -> bool {
        let outline = &self.resolver.plan.outline;
        self.resolver.own().iter().any(|card| card.step == step)
            || outline.shows.iter().any(|(at, _)| *at == step)
            || outline.forfeits.contains(&step)
            || outline.exit_step() == Some(step)
    }

    /// Adds to `next` each way in which a walk can go through a step.
    fn take_step(&self, mut walk: Walk, step: u8, next: &mut Vec<Walk>) {
        let outline = &self.resolver.plan.outline;
        if let Some(card) = self.resolver.own().iter().find(|card| card.step == step) {
            walk.counts.dealt += 1;
            if card.face == Face::Up {
                return self.deal_up(walk, card, Face::Up, next);
            }
            if card.may_buy_up && !self.faces.by_column {
                let mut buyer = walk.clone();
                buyer.counts.bought += 1;
                self.deal_up(buyer, card, Face::Bought, next);
            }
            walk.counts.dealt_down += 1;
        } else if let Some(&(_, count)) = outline.shows.iter().find(|(at, _)| *at == step) {
            for _ in 0..count {
                let can_show = walk.counts.listed < self.faces.up.len() && walk.counts.down() > 0;
                let lacks = !(self.faces.down.is_empty() || self.faces.by_column);
                let mut stopping = walk.clone();
                stopping.counts.has_not_shown_all |= lacks;
                next.push(stopping);
                if !can_show {
                    return;
                }
                self.take_listed(&mut walk, Face::Shown, step);
                walk.counts.shown += 1;
            }
        } else if outline.forfeits.contains(&step) && self.may_be_in_the_gap(&walk, step) {
            let mut forfeiting = walk.clone();
            forfeiting.counts.forfeited += 1;
            next.push(forfeiting);
        } else if outline.exit_step() == Some(step) {
            walk.counts.at_exit = Some(walk.counts.listed);
        }
        next.push(walk);
    }

    /// The card dealt up is the next one listed, or a banned one that was thrown away.
    fn deal_up(&self, mut walk: Walk, card: &OwnCard, face: Face, next: &mut Vec<Walk>) {
        let listed = self.faces.up.get(walk.counts.listed).copied();
        let may_be_thrown = !self.faces.by_column || listed.is_none_or(|code| code == NO_CARD);
        if let Some(&code) =
            self.resolver.unlisted.get(walk.counts.thrown_up).filter(|_| may_be_thrown)
        {
            let mut throwing = walk.clone();
            let thrown = Dealt::new(code, Owner::seat(self.seat), face, card.step);
            throwing.up.push(Dealt { fate: Fate::Gone, ..thrown });
            throwing.counts.thrown_up += 1;
            throwing.counts.listed += usize::from(listed == Some(NO_CARD));
            self.count_extra_card(&mut throwing, card, code);
            next.push(throwing);
        }
        if let Some(code) = listed.filter(|&code| code != NO_CARD) {
            if let Some(downs_before) = &self.faces.downs_before {
                let Counts { listed, dealt_down, possible_extras, .. } = walk.counts;
                let possible = dealt_down..=dealt_down + possible_extras;
                walk.counts.is_out_of_order |= !possible.contains(&downs_before[listed]);
            }
            self.take_listed(&mut walk, face, card.step);
            self.count_extra_card(&mut walk, card, code);
            next.push(walk);
        }
    }

    fn take_listed(&self, walk: &mut Walk, face: Face, step: u8) {
        let code = self.faces.up[walk.counts.listed];
        walk.up.push(Dealt::new(code, Owner::seat(self.seat), face, step));
        walk.counts.listed += 1;
    }

    fn count_extra_card(&self, walk: &mut Walk, card: &OwnCard, code: u8) {
        let outline = &self.resolver.plan.outline;
        if !card.is_chosen && self.may_be_among(code, outline.bring_cards()) {
            let may_have_left_first = self.folded && outline.costly.has(code);
            let is_free = outline.bring_free_cards.has(code) && !may_have_left_first;
            walk.counts.possible_extras += 1;
            walk.counts.free_extras += usize::from(is_free);
        }
    }

    /// Adds the walks that go on to expose one or more of the next listed cards.
    fn expose(&self, walks: &mut Vec<Walk>, step: u8, even_unknown: bool) {
        let exposable = self.resolver.plan.outline.may_be_exposed;
        let mut index = 0;
        while index < walks.len() {
            let code = self.faces.up.get(walks[index].counts.listed);
            let may_be =
                |&code| self.may_be_among(code, exposable) || (even_unknown && code == UNKNOWN);
            if code.is_some_and(may_be) {
                let mut exposing = walks[index].clone();
                self.take_listed(&mut exposing, Face::Exposed, step);
                exposing.counts.exposed += 1;
                walks.push(exposing);
            }
            index += 1;
        }
    }

    /// A live seat's unknown card is one that odds will deal, so it has set nothing off yet.
    pub fn may_be_among(&self, code: u8, cards: CardSet) -> bool {
        cards.has(code) || (code == UNKNOWN && self.is_over() && !cards.is_empty())
    }

    pub fn may_be_in_the_gap(&self, walk: &Walk, step: u8) -> bool {
        let gap = self.resolver.gaps.iter().find(|(at, _)| *at == step);
        gap.is_some_and(|&(_, gap)| {
            self.had_up(walk, step).any(|it| self.may_be_among(it.code, gap))
        })
    }

    pub fn had_up<'w>(&self, walk: &'w Walk, step: u8) -> impl Iterator<Item = &'w Dealt> {
        walk.up.iter().filter(move |card| card.face.is_up() && card.step < step)
    }

    pub fn is_put_out(&self, walk: &Walk) -> bool {
        let Some(exit) = self.resolver.plan.outline.exit_step() else { return false };
        self.had_up(walk, exit).any(|it| it.is_held() && self.resolver.exit_cards.has(it.code))
    }
}
