//! The greedy rule: choose whatever leaves the best hand so far. It works in any game.

use super::turn::Turn;
use crate::draws::{Prospect, is_worth_keeping, rule_of_thumb};
use rustc_hash::FxHashMap;
use std::ops::Range;
use wildpoker_eval::{CardSet, Category, NO_CARD, Score};
use wildpoker_game::plan::{MAX_CONTESTS, Plan, spec::Contest};
use wildpoker_game::{Choice, Dealt, Face, Owner, Showdown};

/// Ranks the cards that a seat can see. It is reused across deals, to keep its buffers.
pub struct GreedyRule<'a> {
    turn: &'a Turn,
    showdown: Showdown<'a, u16>,
    /// The cells for the seat's down cards and new up cards, after those of the face-up cards.
    down: Range<usize>,
    new_up: Range<usize>,
    /// The face-up cards that were read last, and the cards picked while they lay so: by the down
    /// cards and those that may be turned up. Replaying a history asks the same again and again.
    face_up: Vec<u8>,
    picked: FxHashMap<[CardSet; 2], CardSet>,
}

/// What a hand is worth in all the contests together and, to break ties, its score in each.
type Worth = (u32, [u32; MAX_CONTESTS]);

const STRENGTH_OF_AN_EXTRA_CARD: u32 = 35;
/// These take about three megabytes.
const MOST_PICKS_KEPT: usize = 100_000;

impl<'a> GreedyRule<'a> {
    pub fn new(plan: &'a Plan, turn: &'a Turn) -> Self {
        let (outline, mut deal) = (&plan.outline, turn.seen.clone());
        let mut add = |face, count| {
            let (first, owner) = (deal.cards.len(), Owner::seat(turn.seat));
            deal.cards.resize(first + count, Dealt::new(NO_CARD, owner, face, turn.step));
            first..first + count
        };
        let dealt = outline.dealt.iter().filter(|it| it.face == Face::Down && it.step <= turn.step);
        let down = add(Face::Down, dealt.count() + outline.extra);
        let turned = match turn.choice {
            Choice::Roll | Choice::Take { .. } => 1,
            Choice::Expose => outline.extra,
            _ => 0,
        };
        let new_up = add(Face::Up, turned);
        let mut showdown = Showdown::new(plan, &deal);
        (showdown.only_seat, showdown.partial) = (Some(turn.seat), true);
        showdown.batch.all_stay = true;
        Self { turn, showdown, down, new_up, face_up: Vec::new(), picked: FxHashMap::default() }
    }

    /// Reads the face-up cards of a deal.
    pub fn look(&mut self, row: &[u8]) {
        let codes = self.turn.face_up.iter().map(|&cell| row[cell]);
        if !codes.clone().eq(self.face_up.iter().copied()) {
            self.face_up.splice(.., codes.clone());
            self.picked.clear();
        }
        let batch = &mut self.showdown.batch;
        batch.set(0.., codes.map(u16::from));
        batch.resolve(self.showdown.plan);
    }

    pub fn is_in(&self) -> bool {
        self.showdown.batch.held[self.turn.seat].is_in
    }

    pub fn is_in_the_gap(&self) -> bool {
        self.showdown.batch.is_in_the_gap(self.showdown.plan, self.turn.seat)
    }

    pub fn banned(&self) -> CardSet {
        let is_past = self.showdown.plan.outline.ban.is_some_and(|ban| ban.step < self.turn.step);
        if is_past { CardSet::of_suits(self.showdown.batch.banned.0) } else { CardSet::EMPTY }
    }

    /// Gives the seat some cards, except those that it will throw away as banned.
    fn hold(&mut self, down: CardSet, new_up: CardSet) {
        let banned = CardSet::of_suits(self.showdown.batch.banned.0);
        let codes = |cards: CardSet| {
            (cards - banned).codes_by_suit().chain(std::iter::repeat(NO_CARD)).map(u16::from)
        };
        let batch = &mut self.showdown.batch;
        batch.set(self.down.clone(), codes(down));
        batch.set(self.new_up.clone(), codes(new_up));
        batch.resolve(self.showdown.plan);
        batch.held[self.turn.seat].dead = false;
    }

    fn worth(&mut self, down: CardSet, new_up: CardSet) -> Worth {
        self.hold(down, new_up);
        self.showdown.rank();
        let (mut total, mut scores) = (0, [0; MAX_CONTESTS]);
        let contests = &self.showdown.plan.spec.contests;
        for (index, contest) in contests.iter().enumerate() {
            let score = self.showdown.score(index, self.turn.seat);
            scores[index] = Score::of_halves(score.head, score.tail).0;
            if contests.len() > 1 {
                // Squared, because one good hand wins more than two fair ones.
                total += strength(scores[index], contest).pow(2);
            }
        }
        (total, scores)
    }

    /// The seat's score in the first contest, with what it has so far.
    pub fn score(&mut self, down: CardSet) -> u32 {
        self.worth(down, CardSet::EMPTY).1[0]
    }

    /// Chooses `count` cards to discard, each time the one whose loss leaves the best hand.
    pub fn discard(&mut self, down: CardSet, count: usize) -> CardSet {
        let mut kept = down;
        for _ in 0..count {
            let least = self.pick([kept, CardSet::EMPTY], |rule| {
                let cards = kept.codes_from_the_highest().map(CardSet::of);
                cards.max_by_key(|&card| rule.worth(kept - card, CardSet::EMPTY))
            });
            kept = kept - least;
        }
        down - kept
    }

    /// The best of `cards` to have face up. Ties go to the better card, since a wild rank is more
    /// often set by the worst down card.
    pub fn turn_up(&mut self, down: CardSet, cards: CardSet) -> CardSet {
        let is_low = self.showdown.plan.spec.contests[0].rules.ranking.is_low();
        if cards.is_empty() {
            return cards;
        }
        self.pick([down, cards], |rule| {
            let key = |&code: &u8| {
                let card = CardSet::of(code);
                (rule.worth(down - card, card), if is_low { !code } else { code })
            };
            cards.codes_by_suit().max_by_key(key).map(CardSet::of)
        })
    }

    /// The card that `find` gives, unless it is known for this `key`.
    fn pick(
        &mut self,
        key: [CardSet; 2],
        find: impl FnOnce(&mut Self) -> Option<CardSet>,
    ) -> CardSet {
        if let Some(&card) = self.picked.get(&key) {
            return card;
        }
        let card = find(self).unwrap_or_default();
        if self.picked.len() < MOST_PICKS_KEPT {
            self.picked.insert(key, card);
        }
        card
    }

    /// Which of `cards` to expose: those worth less face down than the extra card that each earns.
    pub fn expose(&mut self, down: CardSet, cards: CardSet) -> CardSet {
        let (hidden, plan) = (self.worth(down, CardSet::EMPTY).1, self.showdown.plan);
        cards.codes_by_suit().fold(CardSet::EMPTY, |exposed, code| {
            let more = exposed | CardSet::of(code);
            let scores = hidden.into_iter().zip(self.worth(down - more, more).1);
            let mut contests = plan.spec.contests.iter().zip(scores);
            let is_worth_it = contests.all(|(it, (down, up))| {
                strength(down, it) <= strength(up, it) + STRENGTH_OF_AN_EXTRA_CARD
            });
            if is_worth_it { more } else { exposed }
        })
    }

    /// The cards to throw at a draw, by the rule of thumb.
    pub fn draw(&mut self, down: CardSet, most: usize) -> CardSet {
        let seat = self.turn.seat;
        self.hold(down, CardSet::EMPTY);
        // Draw for the last way, which usually relies on the fewest board cards.
        let contests = &self.showdown.plan.spec.contests;
        let last = contests.iter().rposition(|it| it.hand.cards_named().is_none()).unwrap_or(0);
        let first = last.saturating_sub(self.showdown.plan.spec.is_split.into());
        let kept = self.cards_of_good_hands(0..first);
        let choices = self.showdown.best_choices(seat);
        let (plan, batch) = (self.showdown.plan, &mut self.showdown.batch);
        let (own, banned) = (batch.held[seat].cards(), CardSet::of_suits(batch.banned.0));
        let prospect = |contest: usize| {
            batch.choice = Some(choices[contest]);
            let Contest { rules, ref ways, .. } = plan.spec.contests[contest];
            let (mut cards, mut wild) = (own, batch.wild_for(plan, &ways[0], seat));
            for way in ways {
                wild = wild.with(batch.wild_for(plan, way, seat));
                cards = way.lines.iter().fold(cards, |all, it| all.with(batch.cards_in(it).0));
            }
            Prospect { rules, cards: CardSet::of_suits(cards.0), wild: CardSet::of_suits(wild.0) }
        };
        let prospects = [first, last].map(prospect);
        batch.choice = None;
        // A hand that keeps a banned card is dead.
        let must_go = (banned & down).lowest(most);
        must_go | rule_of_thumb(&prospects, down - banned - kept, most - must_go.len())
    }

    /// The cards that the seat plays in any of `contests` where its hand is worth keeping.
    fn cards_of_good_hands(&mut self, contests: Range<usize>) -> CardSet {
        if contests.is_empty() {
            return CardSet::EMPTY;
        }
        self.showdown.rank();
        let played = contests.filter_map(|contest| self.showdown.played(contest, self.turn.seat));
        let good = played.map(|it| it.hand).filter(|hand| is_worth_keeping(&hand.value()));
        let roles = good.flat_map(|hand| hand.roles());
        roles.fold(CardSet::EMPTY, |cards, role| cards | CardSet::of(role.card))
    }
}

/// Roughly what percentage of hands a score beats, so that contests can be compared.
fn strength(score: u32, contest: &Contest) -> u32 {
    let Some(value) = Score(score).value() else { return 0 };
    let (top, is_one_card) = (u32::from(value.heights()[0]), contest.hand.cards_named().is_some());
    match (value.ranking.is_low(), value.category) {
        (false, _) if is_one_card => 100 - 7 * (14 - top),
        (true, _) if is_one_card => 107 - 7 * top,
        (true, Category::HighCard) => (140 - 9 * top).min(100),
        (true, Category::Badugi) => (135 - 5 * top).min(100),
        (true, Category::ThreeCard) => 70 - 5 * top,
        (true, _) => 5,
        (false, Category::HighCard) => top,
        (false, Category::OnePair) => 15 + 2 * top,
        (false, Category::TwoPair) => 50 + top,
        (false, Category::ThreeOfAKind) => 70 + top,
        (false, category) => 80 + 2 * category as u32,
    }
}
