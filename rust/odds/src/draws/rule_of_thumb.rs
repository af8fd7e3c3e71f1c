//! What to throw where the draw is not solved.
//!
//! - For high: keep wild cards and the cards that make the category, or else four to a flush or an
//!   ace.
//! - For low: keep wild cards and different ranks up to the eight.
//! - For Badugi: keep four cards that play, or else the wild cards and those up to the eight that do.
//! - For a split pot: draw for low with four such cards and less than three of a kind, and
//!   otherwise for high.
//! - If each of several ways has a share: draw for the last, but keep the cards that make two pair
//!   or better, or an eight low, in another.

use wildpoker_eval::card::{CardSet, FIRST_JOKER, Holding};
use wildpoker_eval::kernel::rank_one;
use wildpoker_eval::score::{Category, Score, Value, rank_at};
use wildpoker_eval::{Hand, Rules};

/// A seat's `cards` in one contest, including the board's, and those that it knows to be `wild`.
pub struct Prospect {
    pub rules: Rules,
    pub cards: CardSet,
    pub wild: CardSet,
}

/// Chooses up to `most` of the `down` cards to throw, the least useful first.
pub fn rule_of_thumb(prospects: &[Prospect], down: CardSet, most: usize) -> CardSet {
    let high = prospects.iter().find(|it| !it.rules.ranking.is_low());
    let low = prospects.iter().find(|it| it.rules.ranking.is_low());
    match (high, low) {
        (Some(high), Some(low))
            if low.low_cards(down).len() >= 4
                && high.category(high.cards) < Some(Category::ThreeOfAKind) =>
        {
            low.throw_for_low(down, most)
        }
        (Some(high), _) => high.throw_for_high(down, most),
        (None, Some(low)) => low.throw_for_low(down, most),
        (None, None) => CardSet::EMPTY,
    }
}

/// Whether a hand that a seat is not drawing for is good enough not to be broken up.
pub fn is_worth_keeping(hand: &Value) -> bool {
    if hand.ranking.is_badugi() {
        hand.category == Category::Badugi
    } else if hand.ranking.is_low() {
        hand.category == Category::HighCard && matches!(hand.heights(), [..=8, _, _, _, _])
    } else {
        hand.category >= Category::TwoPair
    }
}

impl Prospect {
    fn natural(&self) -> CardSet {
        Holding::new(self.cards, self.wild).natural
    }

    fn score(&self, cards: CardSet) -> Score {
        rank_one(Holding::new(cards, self.wild), &self.rules)
    }

    fn category(&self, cards: CardSet) -> Option<Category> {
        Some(self.score(cards).value()?.category)
    }

    fn throw_for_high(&self, down: CardSet, most: usize) -> CardSet {
        let (natural, made) = (self.natural(), self.score(self.cards).strength());
        let mut spare = down & natural;
        if self.category(self.cards) == Some(Category::HighCard) {
            let suits = (0..4).map(|suit| natural & CardSet::of_suit(suit));
            let ace = (down & natural).codes().next_back().filter(|&code| code >= FIRST_JOKER - 4);
            let one_short = self.rules.ranking.fewest_suited().map(|cards| cards - 1);
            let four_flush = suits.into_iter().find(|suit| Some(suit.len()) == one_short);
            spare = spare - four_flush.or(ace.map(CardSet::of)).unwrap_or_default();
        }
        let mut thrown = CardSet::EMPTY;
        for card in spare.codes().map(CardSet::of) {
            let rest = self.cards - thrown - card;
            if thrown.len() < most && (rest.is_empty() || self.score(rest).strength() >= made) {
                thrown |= card;
            }
        }
        thrown
    }

    /// A card's rank as a number, which is 1 for a low ace.
    fn height(&self, code: u8) -> u8 {
        let is_low_ace = code / 4 == rank_at(14) && self.rules.ranking.ace_is_low();
        if is_low_ace { 1 } else { code / 4 + 2 }
    }

    /// The wild cards, and one card of each low rank, preferring cards that are not `down`.
    fn low_cards(&self, down: CardSet) -> CardSet {
        let (natural, mut low, mut may_play) = (self.natural(), CardSet::EMPTY, self.cards);
        if self.rules.ranking.is_badugi() {
            let hand = Hand::best_of(Holding::new(self.cards, self.wild), self.rules);
            let roles = hand.iter().flat_map(Hand::roles);
            may_play = roles.fold(CardSet::EMPTY, |cards, role| cards | CardSet::of(role.card));
            if may_play.len() == 4 {
                return may_play | (self.cards - natural);
            }
        }
        for code in ((natural & may_play) - down).codes().chain((natural & may_play & down).codes())
        {
            if self.height(code) <= 8 && low.ranks() & CardSet::of(code).ranks() == 0 {
                low |= CardSet::of(code);
            }
        }
        low | (self.cards - natural)
    }

    fn throw_for_low(&self, down: CardSet, most: usize) -> CardSet {
        let mut spare: Vec<u8> = (down - self.low_cards(down)).codes().collect();
        let is_paired =
            |code: u8| (self.natural() & CardSet::of_ranks(CardSet::of(code).ranks())).len() > 1;
        spare.sort_by_key(|&code| std::cmp::Reverse((is_paired(code), self.height(code))));
        CardSet::of_codes(&spare[..most.min(spare.len())])
    }
}
