//! Cards and scores in lanes.

use crate::card::{ALL_RANKS, CODES, CardSet, FIRST_JOKER, Holding, NO_CARD, rank_bit};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::rules::{Purity, Ranking};
use crate::score::{NO_WILDS, PURITY_BITS, SOME_WILDS, Score};

/// A `CardSet` in each lane.
#[derive(Clone, Copy)]
pub struct Sets<L>(pub [L; 4]);

impl<L: Lanes> Sets<L> {
    #[inline(always)]
    pub fn splat(cards: CardSet) -> Self {
        Self(per_suit!(suit => L::splat(cards.suit(suit))))
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self::of_ranks(L::zero())
    }

    /// One card, or none for a number that is no card's code.
    #[inline(always)]
    pub fn of(code: L) -> Self {
        Self::of_codes(&[code])
    }

    /// A card that is there twice may be lost.
    #[inline(always)]
    pub fn of_codes(codes: &[L]) -> Self {
        Self::counted(codes).0
    }

    /// As `of_codes`, with how many of the numbers are the codes of cards.
    #[inline(always)]
    pub fn counted(codes: &[L]) -> (Self, L) {
        // One lane is quicker to look up than to work out.
        if L::WIDTH == 1 {
            let cards = codes.iter().map(|code| CardSet::of(code.to_array()[0] as u8));
            let cards = cards.fold(CardSet::EMPTY, |set, card| set | card);
            return (Self::splat(cards), L::splat(cards.len() as u16));
        }
        // The ranks in any suit, in the odd suits, in the last two, and in spades.
        let (mut mixed, mut count) = ([L::zero(); 4], L::zero());
        for &code in codes {
            let is_card = code.is_below(CODES.into());
            let bit = place_in_suit(code).only(is_card);
            let (odd, late) = (bit.only(code.masked(1).is(1)), bit.only(code.masked(2).is(2)));
            mixed = [mixed[0] ^ bit, mixed[1] ^ odd, mixed[2] ^ late, mixed[3] ^ (odd & late)];
            count = count.plus_one_if(is_card);
        }
        (Self(unmixed(mixed)), count)
    }

    #[inline(always)]
    pub fn of_ranks(ranks: L) -> Self {
        Self([ranks; 4])
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(per_suit!(suit => self.0[suit] | other.0[suit]))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(per_suit!(suit => self.0[suit] & !other.0[suit]))
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self(per_suit!(suit => self.0[suit] & other.0[suit]))
    }

    #[inline(always)]
    pub fn unless(self, mask: L::Mask) -> Self {
        Self(per_suit!(suit => self.0[suit].unless(mask)))
    }

    #[inline(always)]
    pub fn any_suit(self) -> L {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub fn ranks(self) -> L {
        self.any_suit().masked(ALL_RANKS)
    }

    /// The cards of the first suit that has any.
    #[inline(always)]
    pub fn first_suit(self) -> Self {
        let [clubs, diamonds, hearts, spades] = self.0;
        Self([
            clubs,
            diamonds.only(clubs.is_zero()),
            hearts.only((clubs | diamonds).is_zero()),
            spades.only((clubs | diamonds | hearts).is_zero()),
        ])
    }

    #[inline(always)]
    pub fn is_empty(self) -> L::Mask {
        self.any_suit().is_zero()
    }

    #[inline(always)]
    pub fn len(self) -> L {
        sum(per_suit!(suit => self.0[suit].count_ones()))
    }
}

/// The four suits, by inclusion and exclusion. Diamonds and spades are odd; hearts and spades late.
#[inline(always)]
pub fn unmixed<L: Lanes>([all, odd, late, spades]: [L; 4]) -> [L; 4] {
    [all ^ odd ^ late ^ spades, odd ^ spades, late ^ spades, spades]
}

#[inline(always)]
fn place_in_suit<L: Lanes>(code: L) -> L {
    const BITS: [u8; 16] = {
        let (mut bits, mut rank) = ([0; 16], 0);
        while rank < 16 {
            bits[rank] = rank_bit(rank as u8) as u8;
            rank += 1;
        }
        bits
    };
    // A rank's upper byte is the lower byte of the rank eight from it.
    (code.shr(2).masked(15).wrapping_mul(0x0101) ^ L::splat(0x0800)).look_up(BITS)
}

/// The bit of a card's rank. A joker, or a card not known or not dealt, has none.
#[inline(always)]
pub fn rank_of<L: Lanes>(code: L) -> L {
    place_in_suit(code).only(code.is_below(FIRST_JOKER.into()))
}

/// The bit of a rank counted from the deuce. A byte above the ace's has none.
#[inline(always)]
pub fn rank_of_number<L: Lanes>(rank: L) -> L {
    rank_of(rank.shl(2))
}

/// How many of some codes are not padding.
#[inline(always)]
pub fn dealt<L: Lanes>(codes: &[L]) -> L {
    let mut count = L::zero();
    for code in codes {
        count = count.plus_one_if(!code.is(NO_CARD.into()));
    }
    count
}

#[inline(always)]
pub fn sum<L: Lanes>([clubs, diamonds, hearts, spades]: [L; 4]) -> L {
    clubs.wrapping_add(diamonds).wrapping_add(hearts.wrapping_add(spades))
}

/// The ranks that are held at least once, twice, three times and four times.
#[inline(always)]
pub fn held_at_least<L: Lanes>([a, b, c, d]: [L; 4]) -> [L; 4] {
    let (in_both_halves, twice_in_one) = ((a | b) & (c | d), (a & b) | (c & d));
    [a | b | c | d, in_both_halves | twice_in_one, in_both_halves & twice_in_one, a & b & c & d]
}

/// A set of ranks turned round for a low, so that bit 0 is the best rank there too.
#[inline(always)]
pub fn lowest_first<L: Lanes>(ranks: L, ranking: Ranking) -> L {
    if ranking.ace_is_low() {
        (ranks.reverse_bits().shr(2) | ranks.masked(1)).masked(ALL_RANKS)
    } else {
        ranks.reverse_bits().shr(3)
    }
}

/// A `Holding` in each lane, with its counts, which add up when pools are joined.
#[derive(Clone, Copy)]
pub struct Pool<L> {
    pub cards: Sets<L>,
    pub natural: Sets<L>,
    /// How many natural cards each suit has.
    pub lengths: [L; 4],
    pub wilds: L,
}

impl<L: Lanes> Pool<L> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            cards: Sets::empty(),
            natural: Sets::empty(),
            lengths: [L::zero(); 4],
            wilds: L::zero(),
        }
    }

    /// `count` is the number of `cards`. Jokers are wild whether `wild` has them or not.
    #[inline(always)]
    pub fn new(cards: Sets<L>, count: L, wild: Sets<L>) -> Self {
        Self::with_natural(cards, count, cards.without(wild.with(Sets::splat(CardSet::JOKERS))))
    }

    #[inline(always)]
    pub fn with_natural(cards: Sets<L>, count: L, natural: Sets<L>) -> Self {
        let lengths = per_suit!(suit => natural.0[suit].count_ones());
        Self { cards, natural, lengths, wilds: count.wrapping_sub(sum(lengths)) }
    }

    #[inline(always)]
    pub fn all_natural(cards: Sets<L>) -> Self {
        Self { wilds: L::zero(), ..Self::with_natural(cards, L::zero(), cards) }
    }

    /// The pool of at most one card.
    #[inline(always)]
    pub fn of_one(card: Sets<L>, wild: Sets<L>) -> Self {
        let natural = card.without(wild.with(Sets::splat(CardSet::JOKERS)));
        let lengths = per_suit!(suit => natural.0[suit].min(L::splat(1)));
        let wilds = card.without(natural).any_suit().min(L::splat(1));
        Self { cards: card, natural, lengths, wilds }
    }

    #[inline(always)]
    pub fn join(&self, other: &Self) -> Self {
        Self {
            cards: self.cards.with(other.cards),
            natural: self.natural.with(other.natural),
            lengths: per_suit!(suit => self.lengths[suit].wrapping_add(other.lengths[suit])),
            wilds: self.wilds.wrapping_add(other.wilds),
        }
    }

    #[inline(always)]
    pub fn with_wild_of_one_suit(&self, wild: Sets<L>) -> Self {
        let turned = self.natural.within(wild).any_suit().count_ones();
        Self {
            cards: self.cards,
            natural: self.natural.without(wild),
            lengths: per_suit!(suit => self.lengths[suit].wrapping_sub(turned.unless(wild.0[suit].is_zero()))),
            wilds: self.wilds.wrapping_add(turned),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> L {
        sum(self.lengths).wrapping_add(self.wilds)
    }

    /// The first lane.
    #[inline(always)]
    pub fn holding(&self) -> Holding {
        Holding {
            cards: CardSet::of_suits(per_suit!(suit => self.cards.0[suit].to_array()[0])),
            natural: CardSet::of_suits(per_suit!(suit => self.natural.0[suit].to_array()[0])),
        }
    }
}

/// A `Score` in each lane, as its upper and lower half.
#[derive(Clone, Copy)]
pub struct Scores<L> {
    pub head: L,
    pub tail: L,
}

impl<L: Lanes> Scores<L> {
    #[inline(always)]
    pub fn splat(score: Score) -> Self {
        let (head, tail) = score.halves();
        Self { head: L::splat(head), tail: L::splat(tail) }
    }

    #[inline(always)]
    pub fn none() -> Self {
        Self::splat(Score::NONE)
    }

    #[inline(always)]
    pub fn is_none(self) -> L::Mask {
        self.head.is_zero()
    }

    #[inline(always)]
    pub fn beats(self, other: Self) -> L::Mask {
        let tail_wins = !self.tail.saturating_sub(other.tail).is_zero();
        self.head.plus_one_if(tail_wins).gt(other.head)
    }

    #[inline(always)]
    pub fn ties(self, other: Self) -> L::Mask {
        self.head.eq(other.head) & self.tail.eq(other.tail)
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { head: L::select(mask, yes.head, no.head), tail: L::select(mask, yes.tail, no.tail) }
    }

    #[inline(always)]
    pub fn better(self, other: Self) -> Self {
        let head = self.head.max(other.head);
        let (own, theirs) = (self.head.eq(head), other.head.eq(head));
        Self { head, tail: self.tail.only(own).max(other.tail.only(theirs)) }
    }

    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self { head: self.head.only(mask), tail: self.tail.only(mask) }
    }

    /// As `Score::with_purity`.
    #[inline(always)]
    pub fn with_purity(self, purity: Purity) -> Self {
        let (value, bits) = (self.tail.masked(!PURITY_BITS), self.tail.masked(PURITY_BITS));
        let tail = match purity {
            Purity::Off => value,
            Purity::Fewest => self.tail,
            Purity::Natural => {
                value | L::select(bits.is(NO_WILDS), bits, bits.min(L::splat(SOME_WILDS)))
            }
        };
        Self { tail, ..self }
    }

    /// The lanes, and then zeros.
    #[inline(always)]
    pub fn to_array(self) -> [u32; MAX_WIDTH] {
        let (heads, tails) = (self.head.to_array(), self.tail.to_array());
        let mut scores = [0; MAX_WIDTH];
        for lane in 0..L::WIDTH {
            scores[lane] = Score::of_halves(heads[lane], tails[lane]).0;
        }
        scores
    }
}
