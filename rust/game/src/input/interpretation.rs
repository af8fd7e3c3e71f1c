//! The ways in which the flow can have given a seat the cards that it lists: those walks that
//! account for its down cards too.

use super::resolver::SeatResolver;
use super::walk::{Counts, Walk};
use crate::deal::{Dealt, Face, Fate, Owner};
use wildpoker_eval::{CardSet, UNKNOWN};

/// One way in which a seat came by its cards.
#[derive(PartialEq)]
pub struct Interpretation {
    pub cards: Vec<Dealt>,
    pub left_at: Option<u8>,
    pub is_put_out: bool,
    /// Whether it lacks the cards that come after the exit step.
    pub stops_early: bool,
    /// How many banned cards it must have thrown away without listing them.
    pub thrown: usize,
    /// Whether it has just the number of down cards that it lists.
    pub is_exact: bool,
    /// How many of the flow's own cards it has had.
    pub dealt: usize,
    /// How many extra cards it is owed and does not list, and how many it exposed or bought up.
    pub owed: usize,
    pub choices: usize,
}

impl SeatResolver<'_> {
    /// Every way that fits best, or `None` if there are too many.
    ///
    /// Those that give the seat just the down cards listed fit better than those that need some
    /// left out, or known early.
    pub fn interpretations(&self) -> Option<Vec<Interpretation>> {
        let mut walks = self.walks(false)?;
        let is_exact = walks.iter().any(|walk| self.fits_exactly(walk));
        if !is_exact && !walks.iter().any(|walk| self.fits_loosely(walk)) {
            walks = self.walks(true)?;
        }
        walks.retain(
            |walk| if is_exact { self.fits_exactly(walk) } else { self.fits_loosely(walk) },
        );
        if walks.iter().all(|walk| self.lists_all_that_it_was_dealt(walk)) {
            keep_least(&mut walks, |walk| walk.counts.is_out_of_order);
        }
        if !self.is_over() {
            keep_least(&mut walks, |Walk { counts, .. }| {
                (counts.thrown_up, if is_exact { 0 } else { counts.forfeited })
            });
        }
        let mut interpretations = Vec::new();
        for walk in &walks {
            for left_at in self.steps_left_at(walk, is_exact) {
                let interpretation = self.interpretation(walk, left_at, is_exact);
                if !interpretations.contains(&interpretation) {
                    interpretations.push(interpretation);
                }
            }
        }
        Some(interpretations)
    }

    /// How many of its down cards it may have thrown away as banned.
    fn may_have_thrown(&self, walk: &Walk) -> usize {
        let has_met_the_ban =
            self.resolver.plan.outline.ban.is_some_and(|ban| ban.step < walk.stop);
        let left = self.resolver.unlisted.len() - walk.counts.thrown_up;
        if has_met_the_ban && self.is_over() { left } else { 0 }
    }

    /// How many of its down cards it would have dropped, had it not folded first.
    fn undropped(&self, walk: &Walk) -> usize {
        if self.folded { self.resolver.plan.outline.count_to_drop(walk.stop) } else { 0 }
    }

    fn fits_exactly(&self, walk: &Walk) -> bool {
        let counts = &walk.counts;
        let Some(listed) = self.faces.down.len().checked_sub(self.undropped(walk)) else {
            return false;
        };
        let are_sure = self.is_over() && self.resolver.spares_every_extra_card;
        let least = counts.down_with(if are_sure { counts.free_extras } else { 0 });
        !counts.has_not_shown_all
            && walk.stop <= self.resolver.board_ends
            && listed + self.may_have_thrown(walk) >= least
            && listed <= counts.down_with(counts.possible_extras)
    }

    fn fits_loosely(&self, walk: &Walk) -> bool {
        let (counts, listed) = (&walk.counts, self.faces.down.len());
        let banned_brings =
            !(self.resolver.banned & self.resolver.plan.outline.bring_cards()).is_empty();
        let thrown_brought = counts.thrown_up * usize::from(banned_brings);
        let extras = (self.most_extra_cards() + thrown_brought).saturating_sub(counts.exposed);
        if self.folded {
            self.faces.cards().count() <= self.most_cards()
        } else if self.resolver.is_complete {
            listed + self.may_have_thrown(walk) >= counts.down() && listed <= counts.down() + extras
        } else if self.faces.by_column {
            listed <= self.down_at_the_end(counts) + extras
        } else {
            // Brackets round more cards than a street has down may have been meant otherwise.
            let unknown_up = self.faces.up.iter().filter(|&&code| code == UNKNOWN).count();
            listed <= counts.down_with(counts.possible_extras) + extras.min(unknown_up)
        }
    }

    pub fn most_cards(&self) -> usize {
        let outline = &self.resolver.plan.outline;
        outline.own.len()
            + self.most_extra_cards()
            + if self.folded { outline.dropped.len() } else { 0 }
    }

    /// For text without brackets it is not known which of the cards were up, so all of them count.
    pub fn most_extra_cards(&self) -> usize {
        let outline = &self.resolver.plan.outline;
        let brings = |&code: &u8| code == UNKNOWN || outline.bring_cards().has(code);
        if self.folded || outline.may_trigger(Face::Down) {
            outline.extra
        } else {
            outline.extra.min(self.faces.cards().filter(brings).count())
        }
    }

    fn down_at_the_end(&self, counts: &Counts) -> usize {
        let down = self.resolver.own().iter().filter(|card| card.face == Face::Down).count();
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
        let (outline, round) = (&self.resolver.plan.outline, self.resolver.last_round);
        let (early, late) = (Some(0), Some(round));
        let due = self.resolver.own().partition_point(|card| card.step < round);
        let had = if is_exact { walk.counts.dealt } else { self.faces.cards().count() };
        let Some(last) = due.checked_sub(1).map(|index| &outline.own[index]) else {
            return vec![early];
        };
        let mut rounds = outline.rounds.iter().chain(&outline.optional_rounds);
        let round_has_cards = !rounds.any(|step| (last.step..round).contains(step));
        let exit = outline.exit_step().filter(|&exit| exit < round);
        if had < due || (exit.is_some() && self.is_put_out(walk)) {
            return vec![early];
        }
        if had > due && due < self.resolver.own().len() {
            return vec![late];
        }
        if !round_has_cards {
            // Without up cards, as in a draw or with a board, a folded seat is by rule not counted.
            let is_stud = outline.count_own(Face::Up) > 0;
            return if is_stud && self.resolver.is_complete {
                vec![early, late]
            } else {
                vec![early]
            };
        }
        let owed_a_fee = |card: &Dealt| {
            card.step == last.step
                && outline.sets_off_triggers(card)
                && self.may_be_among(card.code, outline.costly)
        };
        let mut gap_fees = outline.gap_fees.iter().filter(|step| (last.step..round).contains(step));
        let may_have_left = walk.up.iter().any(owed_a_fee)
            || gap_fees.any(|&step| self.may_be_in_the_gap(walk, step))
            || exit.is_some_and(|exit| self.had_up(walk, exit).any(|card| card.code == UNKNOWN));
        if may_have_left && self.resolver.is_complete { vec![late, early] } else { vec![late] }
    }

    /// The seat's cards in the order of the flow, with any others last.
    fn interpretation(&self, walk: &Walk, left_at: Option<u8>, is_exact: bool) -> Interpretation {
        let (outline, counts, owner) =
            (&self.resolver.plan.outline, &walk.counts, Owner::seat(self.seat));
        let listed = self.faces.down.len();
        let extras = counts.possible_extras.min(listed.saturating_sub(counts.down()));
        let (dealt, extra) = self.faces.down.split_at(listed - extras);
        let given_up = std::iter::repeat_n((UNKNOWN, Fate::Gone), counts.shown + counts.forfeited);
        let mut down = given_up.chain(dealt.iter().map(|&code| (code, Fate::Held)));
        let mut cards = Vec::with_capacity(listed + walk.up.len());
        for own in self.resolver.own() {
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
            walk.up
                .iter()
                .filter(|it| outline.sets_off_triggers(it) && bringers.has(it.code))
                .count()
        };
        let extra: Vec<_> = down.chain(extra.iter().map(|&code| (code, Fate::Held))).collect();
        let unasked = brought_by(outline.bring_free_cards);
        let bought =
            brought_by(outline.bring_bought_cards).min(extra.len().saturating_sub(unasked));
        for (index, (code, fate)) in extra.into_iter().enumerate() {
            let face = if index < bought { Face::Down } else { Face::Extra };
            cards.push(Dealt { fate, ..Dealt::new(code, owner, face, outline.own[0].step) });
        }
        let due = counts.down() + self.undropped(walk);
        let thrown_down = if self.is_over() { due.saturating_sub(listed) } else { 0 };
        Interpretation {
            cards,
            left_at,
            is_put_out: self.is_put_out(walk),
            stops_early: self.resolver.is_complete
                && !self.folded
                && counts.dealt < self.resolver.own().len(),
            thrown: counts.thrown_up + if self.folded && !is_exact { 0 } else { thrown_down },
            is_exact,
            dealt: counts.dealt,
            owed: counts.down_with(counts.free_extras).saturating_sub(listed),
            choices: counts.exposed + counts.bought,
        }
    }
}

pub fn keep_least<T, Key: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    if let Some(least) = items.iter().map(&key).min() {
        items.retain(|item| key(item) == least);
    }
}
