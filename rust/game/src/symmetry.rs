//! Suit isomorphism: the relabellings of cards that change nothing, and the classes of hands that
//! they give.

use crate::plan::Plan;
use wildpoker_eval::card::{BLACK_JOKER, CardSet, RED_JOKER, may_take_suit};
use wildpoker_eval::combinations::{combinations, hands_of};

const COLOURED_JOKERS: CardSet = CardSet(CardSet::of(RED_JOKER).0 | CardSet::of(BLACK_JOKER).0);

/// A permutation of the suits: what each becomes. A joker of a suit or a colour follows its suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitOrder([u8; 4]);

impl SuitOrder {
    pub const SAME: Self = Self([0, 1, 2, 3]);

    pub fn swapping(one: usize, other: usize) -> Self {
        let mut suits = Self::SAME.0;
        suits.swap(one, other);
        Self(suits)
    }

    pub fn inverse(self) -> Self {
        let mut suits = [0; 4];
        (0..).zip(self.0).for_each(|(old, new)| suits[usize::from(new)] = old);
        Self(suits)
    }

    #[inline(always)]
    pub fn apply(self, cards: CardSet) -> CardSet {
        let suited = cards & (CardSet::STANDARD | CardSet::SUIT_JOKERS);
        let moved = (0..4).map(|suit| u64::from(suited.suit(suit)) << (16 * self.0[suit]));
        let renamed = CardSet(moved.sum()) | (cards - suited);
        if (cards & COLOURED_JOKERS).is_empty() { renamed } else { self.recolour(renamed) }
    }

    /// A permutation that mixes the colours drops the coloured jokers, so it never preserves them.
    fn recolour(self, cards: CardSet) -> CardSet {
        let becomes_red = |suit: usize| may_take_suit(RED_JOKER, self.0[suit]);
        match (becomes_red(1), becomes_red(2)) {
            (true, true) => cards,
            (false, false) if cards.has(RED_JOKER) == cards.has(BLACK_JOKER) => cards,
            (false, false) => CardSet(cards.0 ^ COLOURED_JOKERS.0),
            (true, false) | (false, true) => cards - COLOURED_JOKERS,
        }
    }
}

/// The cards that are `alike` are interchangeable. Any of `orders` may be applied to the others.
#[derive(Clone, PartialEq, Eq)]
pub struct Symmetry {
    pub orders: Vec<SuitOrder>,
    pub alike: CardSet,
}

/// The canonical hand of a class, and how many hands the class has.
#[derive(Clone, Copy)]
pub struct SuitClass {
    pub hand: CardSet,
    pub size: u32,
}

/// One canonical hand for all that have the same ranks and as many plain jokers.
pub fn canonical_by_ranks(hand: CardSet) -> CardSet {
    let ranks = (0..13).map(|rank| CardSet::of_ranks(1 << rank));
    let firsts = ranks.chain([CardSet::PLAIN_JOKERS]).map(|it| it.lowest((it & hand).len()));
    firsts.fold(CardSet::EMPTY, |first, cards| first | cards)
}

/// The symmetry of a game, given some cards that are known to be interchangeable.
pub fn symmetry(plan: &Plan, alike: CardSet) -> Symmetry {
    plan.cards_named().fold(Symmetry::new(alike).preserving(plan.deck), Symmetry::preserving)
}

impl Symmetry {
    pub fn new(alike: CardSet) -> Self {
        let lists = (0..=u8::MAX).map(|digits| [6, 4, 2, 0].map(|place| digits >> place & 3));
        let orders = lists.filter(|suits| (0..4).all(|suit| suits.contains(&suit)));
        Self { orders: orders.map(SuitOrder).collect(), alike }
    }

    pub fn none() -> Self {
        Self { orders: vec![SuitOrder::SAME], alike: CardSet::EMPTY }
    }

    /// Keeps only the permutations that leave a set unchanged.
    pub fn preserving(mut self, cards: CardSet) -> Self {
        let distinct = cards - self.alike;
        self.orders.retain(|order| order.apply(distinct) == distinct);
        self
    }

    /// Visits each hand of the class of `hand`, some more than once, with the order that gives it.
    #[inline(always)]
    pub fn for_each_in_class(
        &self,
        hand: CardSet,
        deck: CardSet,
        mut visit: impl FnMut(CardSet, SuitOrder),
    ) {
        let distinct = hand - self.alike;
        for alike in hands_of(deck & self.alike, (hand & self.alike).len()) {
            for &order in &self.orders {
                visit(order.apply(distinct) | alike, order);
            }
        }
    }

    /// The canonical hand of the class of `hand`: the one with the lowest bits.
    pub fn canonical(&self, hand: CardSet, deck: CardSet) -> CardSet {
        let renamed = self.orders.iter().map(|order| order.apply(hand - self.alike).0);
        let alike = (deck & self.alike).lowest((hand & self.alike).len());
        CardSet(renamed.min().unwrap_or_default()) | alike
    }

    /// The classes of a deck's hands, in order.
    pub fn classes(&self, deck: CardSet, size: usize) -> Vec<SuitClass> {
        let (all_alike, lowering) = (deck & self.alike, SuitOrder::SAME);
        let mut search = ClassSearch { symmetry: self, all_alike, lowering, found: Vec::new() };
        match size {
            0 => search.offer(CardSet::EMPTY),
            _ => search.complete(CardSet::EMPTY, deck, size),
        }
        search.found
    }
}

/// Finds the canonical hands, which no permutation lowers, choosing their cards from the highest.
struct ClassSearch<'a> {
    symmetry: &'a Symmetry,
    all_alike: CardSet,
    /// The order that lowered the previous hand. It is tried first, as successive hands are alike.
    lowering: SuitOrder,
    found: Vec<SuitClass>,
}

impl ClassSearch<'_> {
    /// Tries each way to add `wanted` of the `lower` cards to `chosen`.
    fn complete(&mut self, chosen: CardSet, lower: CardSet, wanted: usize) {
        for card in lower.singles().skip(wanted - 1) {
            let (chosen, lower) = (chosen | card, CardSet(lower.0 & (card.0 - 1)));
            if wanted == 1 {
                self.offer(chosen);
            } else if self.count_renamings(chosen | lower, chosen).is_some() {
                // Otherwise some permutation lowers these cards, whichever others are added.
                self.complete(chosen, lower, wanted - 1);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, hand: CardSet) {
        let alike = hand & self.all_alike;
        let swaps = match alike.is_empty() {
            true => 1,
            false if alike != self.all_alike.lowest(alike.len()) => return,
            false => combinations(self.all_alike.len(), alike.len()) as u32,
        };
        if let Some(unchanged) = self.count_renamings(hand, hand) {
            let size = self.symmetry.orders.len() as u32 / unchanged * swaps;
            self.found.push(SuitClass { hand, size });
        }
    }

    /// How many orders turn `cards` into `target`, or `None` if one makes them lower than it.
    #[inline(always)]
    fn count_renamings(&mut self, cards: CardSet, target: CardSet) -> Option<u32> {
        let (cards, target) = (cards - self.all_alike, target - self.all_alike);
        if self.lowering.apply(cards).0 < target.0 {
            return None;
        }
        let mut count = 0;
        for &order in &self.symmetry.orders {
            let renamed = order.apply(cards);
            if renamed.0 < target.0 {
                self.lowering = order;
                return None;
            }
            count += u32::from(renamed == target);
        }
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(jokers: CardSet, alike: CardSet, size: usize) -> usize {
        let deck = CardSet::STANDARD | jokers;
        let symmetry = Symmetry::new(alike).preserving(deck);
        let classes = symmetry.classes(deck, size);
        let hands: u64 = classes.iter().map(|class| u64::from(class.size)).sum();
        assert_eq!(hands, combinations(deck.len(), size));
        assert!(classes.iter().all(|class| symmetry.canonical(class.hand, deck) == class.hand));
        assert!(classes.is_sorted_by(|one, next| one.hand.0 < next.hand.0));
        classes.len()
    }

    #[test]
    fn the_classes_are_as_many_as_is_known() {
        let (none, deuces) = (CardSet::EMPTY, CardSet::of_codes(&[0, 1, 2, 3]));
        assert_eq!([2, 4, 5].map(|size| count(none, none, size)), [169, 16_432, 134_459]);
        assert_eq!(count(none, deuces, 5), 102_359);
        // A joker goes with a card of its own suit or colour or of another, or with a joker.
        assert_eq!(count(CardSet::SUIT_JOKERS, none, 2), 169 + 26 + 1);
        assert_eq!(count(COLOURED_JOKERS, none, 2), 13 * 2 + 78 * 3 + 26 + 1);
    }
}
