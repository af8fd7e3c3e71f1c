//! The ways in which the flow can have given a seat the cards that it lists.
//!
//! A listing has a seat's up cards in order, but not the step at which each came. That is in doubt
//! once a card may have been bought up, exposed, shown or thrown away, so the flow is walked with
//! every such choice, and the walks that account for the cards are kept.

use super::{Deal, Dealt, Face, Fate, Listing, Owner};
use crate::card::{CardSet, NO_CARD, UNKNOWN};
use crate::plan::Plan;
use crate::plan::flow::OwnCard;
use crate::showdown::position::Position;
use std::cmp::Reverse;

/// Past this many ways for one seat, its listing tells too little.
const MOST_WAYS: usize = 4096;

/// A seat's listed cards by face.
#[derive(Default)]
pub struct Faces {
    pub down: Vec<u8>,
    /// In the order they came, with `NO_CARD` where one is known to have been thrown away.
    pub up: Vec<u8>,
    /// Whether the cards were listed in the order of the flow, which leaves no room for choices.
    pub by_column: bool,
    /// How many down cards were listed before each up card, if that order was meant.
    pub downs_before: Option<Vec<usize>>,
}

impl Faces {
    pub fn cards(&self) -> impl Iterator<Item = u8> {
        self.down.iter().chain(&self.up).copied().filter(|&code| code != NO_CARD)
    }
}

/// One way in which a seat came by its cards.
#[derive(PartialEq)]
pub struct Placement {
    pub cards: Vec<Dealt>,
    pub left_at: Option<u8>,
    pub is_knocked_out: bool,
    /// Whether it lacks the cards that come after the knockout.
    pub stops_early: bool,
    /// How many banned cards it must have thrown away without listing them.
    pub thrown: usize,
    /// Whether it has just the number of down cards that it lists.
    pub is_exact: bool,
}

/// A walk through the flow, up to the step `stop`.
#[derive(Clone, Default)]
struct Walk {
    up: Vec<Dealt>,
    counts: Counts,
    stop: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Counts {
    /// Of the listed up cards, and of the flow's own cards.
    listed: usize,
    dealt: usize,
    dealt_down: usize,
    bought: usize,
    exposed: usize,
    shown: usize,
    forfeited: usize,
    thrown_up: usize,
    /// The extra cards that it may have had, and those that came unasked if the deck had them.
    possible_extras: usize,
    free_extras: usize,
    /// How many of the listed up cards it had at the knockout, once that has come.
    at_knockout: Option<usize>,
    has_not_shown_all: bool,
    is_out_of_order: bool,
}

impl Counts {
    /// The down cards that it holds, but for extra cards and banned ones.
    fn down(&self) -> usize {
        self.dealt_down.saturating_sub(self.shown + self.forfeited)
    }
}

/// What a listing's board, and its other seats, tell about every seat.
pub struct Placer<'a> {
    pub plan: &'a Plan,
    pub is_complete: bool,
    /// Whether a wild rank follows the order of the deal, and has not been given.
    pub order_matters: bool,
    pub has_common_card: bool,
    pub banned: CardSet,
    /// The banned cards that nobody lists, the dead ones first.
    pub unlisted: Vec<u8>,
    knockout: CardSet,
    /// The steps that ask who is in the gap, with the cards that are in it by then.
    gaps: Vec<(u8, CardSet)>,
    /// The first step that turns a board card which is not listed.
    board_ends: u8,
    last_round: u8,
    spares_every_extra_card: bool,
}

impl<'a> Placer<'a> {
    /// `board` is a deal with only the listing's board in it.
    pub fn new(plan: &'a Plan, listing: &Listing, board: &Deal, listed: CardSet) -> Self {
        let (flow, position) = (&plan.flow, Position::resolved(plan, board));
        let gap_at = |&step: &u8| {
            let mut then = board.clone();
            then.cards.retain(|card| card.step < step);
            let ranks = flow.gap.map(|gap| Position::resolved(plan, &then).gap(gap));
            (step, CardSet::of_ranks(ranks.unwrap_or(0)))
        };
        let (banned, dead) =
            (CardSet::of_suits(position.banned.0), CardSet::of_codes(listing.dead));
        let rounds_if_promoted = flow.rounds_if_promoted.iter().filter(|_| position.is_promoted);
        let follows = plan.reads().any(|reads| reads.follows_the_deal());
        let mut unlisted: Vec<u8> = (banned - listed).codes_by_suit().collect();
        unlisted.sort_by_key(|&code| !dead.has(code));
        if plan.may_reshuffle(listing.seats.len()) {
            // A card that was thrown away may have been dealt again, and thrown away again.
            unlisted.extend(banned.codes_by_suit().collect::<Vec<_>>().repeat(listing.seats.len()));
        }
        Self {
            plan,
            is_complete: listing.is_complete,
            order_matters: follows && listing.wild_rank.is_none(),
            has_common_card: position.has_common_card,
            banned,
            unlisted,
            knockout: CardSet::of_ranks(position.knockout_ranks(plan)),
            gaps: flow.forfeits.iter().chain(&flow.gap_fees).map(gap_at).collect(),
            board_ends: flow.board.get(listing.board.len()).copied().unwrap_or(u8::MAX),
            last_round: flow.rounds.iter().chain(rounds_if_promoted).copied().max().unwrap_or(0),
            spares_every_extra_card: plan.surely_spares(flow.extra, listing.seats.len()),
        }
    }

    /// The flow's own cards, less the last if a common card took its place.
    pub fn own(&self) -> &'a [OwnCard] {
        let own = &self.plan.flow.own;
        &own[..own.len() - usize::from(self.has_common_card)]
    }
}

/// One seat of a listing.
pub struct SeatPlacer<'a> {
    pub placer: &'a Placer<'a>,
    pub seat: usize,
    pub faces: &'a Faces,
    pub folded: bool,
}

impl SeatPlacer<'_> {
    /// Every way that fits best, or `None` if there are too many.
    ///
    /// Those that give the seat just the down cards listed fit better than those that need some
    /// left out, or known early.
    pub fn placements(&self) -> Option<Vec<Placement>> {
        let mut walks = self.walks(false)?;
        let is_exact = walks.iter().any(|walk| self.fits_exactly(walk));
        if !is_exact && !walks.iter().any(|walk| self.fits_loosely(walk)) {
            walks = self.walks(true)?;
        }
        walks.retain(
            |walk| if is_exact { self.fits_exactly(walk) } else { self.fits_loosely(walk) },
        );
        if walks.iter().all(|walk| self.lists_all_that_it_was_dealt(walk)) {
            keep_least(&mut walks, |counts| counts.is_out_of_order);
        }
        if !self.is_over() {
            // With cards to come, a seat has got as far as its cards allow, with fewest surprises.
            keep_least(&mut walks, |it| {
                let choices = if is_exact { 0 } else { it.bought + it.exposed + it.forfeited };
                let owed = (it.down() + it.free_extras).saturating_sub(self.faces.down.len());
                (it.thrown_up, choices, Reverse(it.dealt), owed * usize::from(is_exact), it.exposed)
            });
        }
        let mut placements = Vec::new();
        for walk in &walks {
            for left_at in self.steps_left_at(walk, is_exact) {
                let placement = self.placement(walk, left_at, is_exact);
                if !placements.contains(&placement) {
                    placements.push(placement);
                }
            }
        }
        Some(placements)
    }

    /// Whether the seat will get no more cards.
    fn is_over(&self) -> bool {
        self.folded || self.placer.is_complete
    }

    /// The walks that use all the listed up cards. Exposures may come `at_any_step`.
    fn walks(&self, at_any_step: bool) -> Option<Vec<Walk>> {
        let (plan, flow) = (self.placer.plan, &self.placer.plan.flow);
        let end = plan.spec.steps.len() as u8;
        let (mut open, mut next, mut stopped) = (vec![Walk::default()], Vec::new(), Vec::new());
        for step in 0..=end {
            let ends_a_street = step == end
                || flow.rounds.contains(&step)
                || flow.rounds_if_promoted.contains(&step);
            if ends_a_street || at_any_step {
                self.expose(&mut open, step.saturating_sub(1));
            }
            let is_past_knockout = flow.knockout.is_some_and(|it| it.step < step);
            if step == end || self.folded || !self.placer.is_complete || is_past_knockout {
                let done = open.iter().filter(|walk| self.can_stop(walk, step));
                stopped.extend(done.map(|walk| Walk { stop: step, ..walk.clone() }));
            }
            for walk in open.drain(..) {
                self.take_step(walk, step, &mut next);
            }
            if next.len() > 1 && !self.placer.order_matters {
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
        let has_met_the_ban = self.placer.plan.flow.ban.is_some_and(|ban| ban.step < step);
        walk.counts.listed == self.faces.up.len() && (walk.counts.thrown_up == 0 || has_met_the_ban)
    }

    /// Adds to `next` each way in which a walk can go through a step.
    fn take_step(&self, mut walk: Walk, step: u8, next: &mut Vec<Walk>) {
        let flow = &self.placer.plan.flow;
        if let Some(card) = self.placer.own().iter().find(|card| card.step == step) {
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
        } else if let Some(&(_, count)) = flow.shows.iter().find(|(at, _)| *at == step) {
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
        } else if flow.forfeits.contains(&step) && self.may_be_in_the_gap(&walk, step) {
            let mut forfeiting = walk.clone();
            forfeiting.counts.forfeited += 1;
            next.push(forfeiting);
        } else if flow.knockout.is_some_and(|it| it.step == step) {
            walk.counts.at_knockout = Some(walk.counts.listed);
        }
        next.push(walk);
    }

    /// The card dealt up is the next one listed, or a banned one that was thrown away.
    fn deal_up(&self, mut walk: Walk, card: &OwnCard, face: Face, next: &mut Vec<Walk>) {
        let listed = self.faces.up.get(walk.counts.listed).copied();
        let may_be_thrown = !self.faces.by_column || listed.is_none_or(|code| code == NO_CARD);
        if let Some(&code) =
            self.placer.unlisted.get(walk.counts.thrown_up).filter(|_| may_be_thrown)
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
        let flow = &self.placer.plan.flow;
        if !card.is_chosen && self.may_be_among(code, flow.bring_cards()) {
            let may_have_left_first = self.folded && flow.costly.has(code);
            let is_free = flow.bring_free_cards.has(code) && !may_have_left_first;
            walk.counts.possible_extras += 1;
            walk.counts.free_extras += usize::from(is_free);
        }
    }

    /// Adds the walks that go on to expose one or more of the next listed cards.
    fn expose(&self, walks: &mut Vec<Walk>, step: u8) {
        let exposable = self.placer.plan.flow.may_be_exposed;
        let mut index = 0;
        while index < walks.len() && !exposable.is_empty() && !self.faces.by_column {
            let code = self.faces.up.get(walks[index].counts.listed);
            if code.is_some_and(|&code| code == UNKNOWN || exposable.has(code)) {
                let mut exposing = walks[index].clone();
                self.take_listed(&mut exposing, Face::Exposed, step);
                exposing.counts.exposed += 1;
                walks.push(exposing);
            }
            index += 1;
        }
    }

    /// A live seat's unknown card is one that odds will deal, so it has set nothing off yet.
    fn may_be_among(&self, code: u8, cards: CardSet) -> bool {
        cards.has(code) || (code == UNKNOWN && self.is_over() && !cards.is_empty())
    }

    fn may_be_in_the_gap(&self, walk: &Walk, step: u8) -> bool {
        let gap = self.placer.gaps.iter().find(|(at, _)| *at == step);
        gap.is_some_and(|&(_, gap)| {
            self.had_up(walk, step).any(|it| self.may_be_among(it.code, gap))
        })
    }

    fn had_up<'w>(&self, walk: &'w Walk, step: u8) -> impl Iterator<Item = &'w Dealt> {
        walk.up.iter().filter(move |card| card.face.is_up() && card.step < step)
    }

    fn shows_the_knockout(&self, walk: &Walk) -> bool {
        let Some(knockout) = self.placer.plan.flow.knockout else { return false };
        self.had_up(walk, knockout.step).any(|it| it.is_held() && self.placer.knockout.has(it.code))
    }

    /// How many of its down cards it may have thrown away as banned.
    fn may_have_thrown(&self, walk: &Walk) -> usize {
        let has_met_the_ban = self.placer.plan.flow.ban.is_some_and(|ban| ban.step < walk.stop);
        let left = self.placer.unlisted.len() - walk.counts.thrown_up;
        if has_met_the_ban && self.is_over() { left } else { 0 }
    }

    fn fits_exactly(&self, walk: &Walk) -> bool {
        let (counts, listed) = (&walk.counts, self.faces.down.len());
        let are_sure = self.is_over() && self.placer.spares_every_extra_card;
        let least = counts.down() + if are_sure { counts.free_extras } else { 0 };
        !counts.has_not_shown_all
            && walk.stop <= self.placer.board_ends
            && listed + self.may_have_thrown(walk) >= least
            && listed <= counts.down() + counts.possible_extras
    }

    fn fits_loosely(&self, walk: &Walk) -> bool {
        let (counts, listed) = (&walk.counts, self.faces.down.len());
        let banned_brings = !(self.placer.banned & self.placer.plan.flow.bring_cards()).is_empty();
        let thrown_brought = counts.thrown_up * usize::from(banned_brings);
        let extras = (self.most_extra_cards() + thrown_brought).saturating_sub(counts.exposed);
        if self.folded {
            self.faces.cards().count() <= self.placer.plan.flow.own.len() + self.most_extra_cards()
        } else if self.placer.is_complete {
            listed + self.may_have_thrown(walk) >= counts.down() && listed <= counts.down() + extras
        } else {
            listed <= self.down_at_the_end(counts) + extras
        }
    }

    /// For text without brackets it is not known which of the cards were up, so all of them count.
    pub fn most_extra_cards(&self) -> usize {
        let flow = &self.placer.plan.flow;
        let brings = |&code: &u8| code == UNKNOWN || flow.bring_cards().has(code);
        if self.folded {
            flow.extra
        } else {
            flow.extra.min(self.faces.cards().filter(brings).count())
        }
    }

    fn down_at_the_end(&self, counts: &Counts) -> usize {
        let down = self.placer.own().iter().filter(|card| card.face == Face::Down).count();
        down.saturating_sub(counts.bought + counts.shown + counts.forfeited)
    }

    fn lists_all_that_it_was_dealt(&self, walk: &Walk) -> bool {
        let counts = &walk.counts;
        counts.exposed + counts.shown + counts.forfeited + counts.thrown_up == 0
            && self.faces.down.len() >= counts.dealt_down
    }

    /// The steps at which the seat may have left, as far as a count of the players can tell them.
    ///
    /// A folded seat is taken to have been in for the last round if it has that round's cards.
    fn steps_left_at(&self, walk: &Walk, is_exact: bool) -> Vec<Option<u8>> {
        if !self.folded {
            return vec![None];
        }
        let (flow, round) = (&self.placer.plan.flow, self.placer.last_round);
        let (early, late) = (Some(0), Some(round));
        let due = self.placer.own().partition_point(|card| card.step < round);
        let had = if is_exact { walk.counts.dealt } else { self.faces.cards().count() };
        let Some(last) = due.checked_sub(1).map(|index| &flow.own[index]) else {
            return vec![early];
        };
        let mut rounds = flow.rounds.iter().chain(&flow.rounds_if_promoted);
        let round_has_cards = !rounds.any(|step| (last.step..round).contains(step));
        let knockout = flow.knockout.filter(|it| it.step < round);
        if had < due || (knockout.is_some() && self.shows_the_knockout(walk)) {
            return vec![early];
        }
        if had > due && due < self.placer.own().len() {
            return vec![late];
        }
        if !round_has_cards {
            return vec![early];
        }
        let owed_a_fee = |card: &Dealt| {
            card.step == last.step
                && flow.sets_off_triggers(card)
                && self.may_be_among(card.code, flow.costly)
        };
        let mut gap_fees = flow.gap_fees.iter().filter(|step| (last.step..round).contains(step));
        let may_have_left = walk.up.iter().any(owed_a_fee)
            || gap_fees.any(|&step| self.may_be_in_the_gap(walk, step))
            || knockout
                .is_some_and(|it| self.had_up(walk, it.step).any(|card| card.code == UNKNOWN));
        if may_have_left && self.placer.is_complete { vec![late, early] } else { vec![late] }
    }

    /// The seat's cards in the order of the flow, with any others last.
    fn placement(&self, walk: &Walk, left_at: Option<u8>, is_exact: bool) -> Placement {
        let (flow, counts, owner) = (&self.placer.plan.flow, &walk.counts, Owner::seat(self.seat));
        let listed = self.faces.down.len();
        let extras = counts.possible_extras.min(listed.saturating_sub(counts.down()));
        let (dealt, extra) = self.faces.down.split_at(listed - extras);
        let given_up = std::iter::repeat_n((UNKNOWN, Fate::Gone), counts.shown + counts.forfeited);
        let mut down = given_up.chain(dealt.iter().map(|&code| (code, Fate::Held)));
        let mut cards = Vec::with_capacity(listed + walk.up.len());
        for own in self.placer.own() {
            if let Some(card) =
                walk.up.iter().find(|it| it.step == own.step && it.face.is_dealt_up())
            {
                cards.push(*card);
            } else if let Some((code, fate)) =
                (own.face == Face::Down).then(|| down.next()).flatten()
            {
                cards.push(Dealt { fate, ..Dealt::new(code, owner, Face::Down, own.step) });
            }
        }
        cards.extend(walk.up.iter().filter(|card| !card.face.is_dealt_up()));
        cards.sort_by_key(|card| card.step);
        let brought_by = |bringers: CardSet| {
            walk.up.iter().filter(|it| flow.sets_off_triggers(it) && bringers.has(it.code)).count()
        };
        let extra: Vec<u8> = down.map(|(code, _)| code).chain(extra.iter().copied()).collect();
        let unasked = brought_by(flow.bring_free_cards);
        let bought = brought_by(flow.bring_bought_cards).min(extra.len().saturating_sub(unasked));
        for (index, code) in extra.into_iter().enumerate() {
            let face = if index < bought { Face::Down } else { Face::Extra };
            cards.push(Dealt::new(code, owner, face, flow.own[0].step));
        }
        let thrown_down = if self.is_over() { counts.down().saturating_sub(listed) } else { 0 };
        Placement {
            cards,
            left_at,
            is_knocked_out: self.shows_the_knockout(walk),
            stops_early: self.placer.is_complete
                && !self.folded
                && counts.dealt < self.placer.own().len(),
            thrown: counts.thrown_up + if self.folded && !is_exact { 0 } else { thrown_down },
            is_exact,
        }
    }
}

fn keep_least<Key: Ord>(walks: &mut Vec<Walk>, key: impl Fn(&Counts) -> Key) {
    if let Some(least) = walks.iter().map(|walk| key(&walk.counts)).min() {
        walks.retain(|walk| key(&walk.counts) == least);
    }
}
