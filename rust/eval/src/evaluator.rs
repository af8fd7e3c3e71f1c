//! Ranking one hand under fixed rules and wild cards.

use crate::card::{self, ALL_RANKS, CardSet, Holding, MAX_CARDS, NO_CARD};
use crate::error::{Kind, Result};
use crate::hand::Hand;
use crate::pool::{Pool, Sets, rank_of_number};
use crate::rows::tally;
use crate::rules::Rules;
use crate::search::{BestHands, Subsets, needs_fives};

/// What errors call a hand's own cards and its board.
pub const PLACES: [&str; 2] = ["the cards", "the board"];

/// Ranks hands under one set of rules and wild cards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evaluator {
    pub(crate) rules: Rules,
    pub(crate) wild: CardSet,
    /// Exactly this many own cards are played, and the rest of the five from the board.
    pub(crate) own: Option<usize>,
    /// The natural cards that the deck lacks.
    pub(crate) outside: CardSet,
    /// Whether a bad row among many scores 0, and is no error.
    pub(crate) coerces: bool,
}

/// For a hand's own cards and its board, kept from hand to hand.
#[derive(Default)]
pub(crate) struct Buffers {
    singles: [Vec<Pool<u16>>; 2],
    subsets: [Subsets<u16>; 2],
}

impl Evaluator {
    /// Jokers are wild whether `wild` has them or not.
    pub fn new(rules: Rules, wild: CardSet) -> Result<Self> {
        Ok(Self { rules: rules.checked()?, wild, ..Self::default() })
    }

    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub fn wild(&self) -> CardSet {
        self.wild
    }

    /// The natural cards that it takes.
    pub fn deck(&self) -> CardSet {
        CardSet::STANDARD - self.outside
    }

    /// The same, refusing any card but these and the jokers. A wild card may still become any.
    pub fn with_deck(self, deck: CardSet) -> Self {
        Self { outside: CardSet::STANDARD - deck, ..self }
    }

    /// The same with exactly `own` of the five from a hand's own cards, as Omaha has two.
    #[inline]
    pub fn using(self, own: Option<usize>) -> Result<Self> {
        match (own, self.rules.ranking.cards()) {
            (Some(own), most) if own > most => {
                Err(Kind::Rules.error(format!("use must be 0 to {most}, not {own}")))
            }
            _ => Ok(Self { own, ..self }),
        }
    }

    /// The same, giving a bad row among many the score 0 if it `coerces`.
    #[inline]
    pub fn coercing(self, coerces: bool) -> Self {
        Self { coerces, ..self }
    }

    /// The same, with the exact count of wild cards used in every score.
    pub fn counting_wilds(self) -> Self {
        Self { rules: self.rules.counting_wilds(), ..self }
    }

    /// The same with one more wild rank, counted from the deuce. A larger number adds none.
    #[inline]
    pub fn with_wild_rank(self, rank: u8) -> Self {
        Self { wild: self.wild | CardSet::of_ranks(rank_of_number(u16::from(rank))), ..self }
    }

    /// The best hand of some cards and a board, or `None` for a low that does not qualify.
    ///
    /// A bad code, a repeated card, one outside the deck, or not 1 to 16 cards is an error.
    #[inline]
    pub fn evaluate(&self, cards: &[u8], board: &[u8]) -> Result<Option<Hand>> {
        let all = self.check(cards, board)?;
        if !needs_fives(&self.rules, self.own) {
            return Ok(Hand::best_of(Holding::new(all, self.wild), self.rules));
        }
        let five = self.best_five([cards, board], ALL_RANKS, &mut Buffers::default());
        Ok(Hand::best_of(five, self.rules))
    }

    /// Tries each five of good codes. It is the quicker, the fewer `ranks` the best may have.
    pub(crate) fn best_five(
        &self,
        codes: [&[u8]; 2],
        ranks: u16,
        buffers: &mut Buffers,
    ) -> Holding {
        let Buffers { singles, subsets } = buffers;
        for (pools, codes) in singles.iter_mut().zip(codes) {
            let pool_of = |&code| Pool::of_one(Sets::of(u16::from(code)), Sets::splat(self.wild));
            pools.clear();
            pools.extend(codes.iter().filter(|&&code| code != NO_CARD).map(pool_of));
        }
        let mut best_hand = BestHands { ranks, ..BestHands::new(self.rules.counting_wilds()) };
        best_hand.offer_fives_of(&singles[0], &singles[1], self.own, subsets);
        best_hand.witness.holding
    }

    /// Whether `check` would pass them, with no time spent on saying why not.
    #[inline]
    pub fn takes(&self, cards: &[u8], board: &[u8]) -> bool {
        let ((own, held), (line, shared)) = (tally(cards), tally(board));
        let has_enough = |own| held >= own && own + shared >= self.rules.ranking.cards();
        (((own | line) - self.outside).len() == held + shared)
            & (1..=MAX_CARDS).contains(&(held + shared))
            & self.own.is_none_or(has_enough)
    }

    /// The cards of a hand and its board, if they can be ranked.
    #[inline]
    pub fn check(&self, cards: &[u8], board: &[u8]) -> Result<CardSet> {
        let all = card::distinct(&[cards, board], |group| PLACES[group])?;
        let count = all.len();
        if !(1..=MAX_CARDS).contains(&count) {
            let fault = if count == 0 { "there are no cards" } else { "too many cards" };
            let message = format!("{fault}: a hand takes 1 to {MAX_CARDS}, not {count}");
            return Err(Kind::Card.error(message));
        }
        card::check_deck(all, self.deck() | CardSet::JOKERS)?;
        if let Some(own) = self.own {
            let held = CardSet::of_codes(cards).len();
            check_enough(own, "own", own, held)?;
            check_enough(own, "board", self.rules.ranking.cards() - own, count - held)?;
        }
        Ok(all)
    }
}

fn check_enough(own: usize, kind: &str, needed: usize, given: usize) -> Result<()> {
    const NUMBERS: [&str; 6] = ["none", "one", "two", "three", "four", "five"];
    if given >= needed {
        return Ok(());
    }
    let cards = if needed == 1 { "card is" } else { "cards are" };
    let verb = if given == 1 { "is" } else { "are" };
    let (needed, given) = (NUMBERS[needed], NUMBERS[given]);
    Err(Kind::Card
        .error(format!("with use={own}, {needed} {kind} {cards} needed, but there {verb} {given}")))
}
