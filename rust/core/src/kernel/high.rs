//! The best high hand in each lane.

use super::{Attempt, Scope, Vector, descending_from, filled, holds, lowest_bits, place_code};
use crate::card::{self, ACE, ALL_RANKS};
use crate::lanes::Mask;
use crate::pool::{Pool, Scores, Sets, held_at_least, sum};
use crate::rules::{Purity, Ranking, Rules};
use crate::score::{Category, Category::*, NO_WILDS, head, high_strength};
use crate::shapes::{SINGLES, STRENGTHS, WITH_PAIR};

/// A hand before its single ranks are cut to their number.
#[derive(Clone, Copy)]
struct Draft<V> {
    head: V,
    singles: V,
    keep: V,
}

/// Where a straight or flush is looked for: in one suit, or in the ranks of all.
#[derive(Clone, Copy)]
struct Field<V: Vector> {
    natural: V,
    /// The natural cards with the wild ones at face value.
    faces: V,
    wilds: V,
    is_suit: V::Mask,
}

/// The best hand that is no straight or flush.
struct Groups<V> {
    draft: Draft<V>,
    rank: V,
    size: V,
}

#[inline(always)]
pub fn attempt<V: Vector>(pool: &Pool<V>, rules: &Rules, scope: Scope) -> Attempt<V> {
    let has_limited = scope.has_limited_jokers;
    let mut at_least = held_at_least(pool.natural.0);
    let mut field = Field {
        natural: at_least[0],
        faces: pool.cards.ranks(),
        wilds: pool.wilds,
        is_suit: Mask::splat(false),
    };
    let (mut free, mut is_hard) = (pool.wilds, V::Mask::splat(false));
    if rules.bug {
        let mut bugs = V::zero();
        for code in card::FIRST_JOKER..card::RED_JOKER {
            bugs = bugs.wrapping_add(holds(pool.cards, code));
        }
        // One bug is the ace's bit, and it counts as one more natural ace.
        let most = u16::from(rules.purity == Purity::Off);
        is_hard = bugs.wrapping_add(at_least[3] & bugs).is_above(most) | pool.wilds.is_above(3);
        let [one, two, three, four] = at_least;
        at_least = [one | bugs, two | (one & bugs), three | (two & bugs), four | (three & bugs)];
        free = free.wrapping_sub(bugs);
    }
    let groups = groups(at_least, free);
    is_hard = is_hard | (groups.rank.is_zero());
    if !rules.five_of_a_kind {
        is_hard = is_hard | groups.size.is_above(4);
    }

    let limited = if has_limited { Some(wilds_by_suit(pool)) } else { None };
    let suit_wilds = limited.as_ref();
    if !scope.has_over_five && !has_limited && rules.purity == Purity::Off {
        // A flush takes all five cards, so its ranks are those of all the suits.
        let [clubs, diamonds, hearts, spades] = pool.lengths;
        field.is_suit =
            clubs.max(diamonds).max(hearts.max(spades)).wrapping_add(pool.wilds).is_above(4);
        return Attempt { scores: better_of(&groups, &field, pool, rules, scope), is_hard };
    }
    // A flush beats a straight, so one search serves for both.
    let mut has_two_suits = V::Mask::splat(false);
    for suit in per_suit!(suit => Field::of_suit(pool, 3 - suit, suit_wilds)) {
        has_two_suits = has_two_suits | (field.is_suit & suit.is_suit);
        field = Field {
            natural: V::select(suit.is_suit, suit.natural, field.natural),
            faces: V::select(suit.is_suit, suit.faces, field.faces),
            wilds: if has_limited {
                V::select(suit.is_suit, suit.wilds, field.wilds)
            } else {
                field.wilds
            },
            is_suit: field.is_suit | suit.is_suit,
        };
    }
    let mut scores = better_of(&groups, &field, pool, rules, scope);
    let lanes = has_two_suits & groups.size.is_below(5);
    if lanes.any() {
        let mut has_earlier = Field::of_suit(pool, 0, suit_wilds).is_suit;
        for suit in 1..4 {
            let suit = Field::of_suit(pool, suit, suit_wilds);
            if (lanes & has_earlier & suit.is_suit).any() {
                scores =
                    scores.better(better_of(&groups, &suit, pool, rules, scope).only(suit.is_suit));
            }
            has_earlier = has_earlier | suit.is_suit;
        }
    }
    Attempt { scores, is_hard }
}

impl<V: Vector> Field<V> {
    #[inline(always)]
    fn of_suit(pool: &Pool<V>, suit: usize, wilds: Option<&[V; 4]>) -> Self {
        let wilds = wilds.map_or(pool.wilds, |wilds| wilds[suit]);
        let (natural, faces) = (pool.natural.0[suit], pool.cards.0[suit]);
        Self { natural, faces, wilds, is_suit: pool.lengths[suit].wrapping_add(wilds).is_above(4) }
    }
}

#[inline(always)]
fn wilds_by_suit<V: Vector>(pool: &Pool<V>) -> [V; 4] {
    let own = per_suit!(suit => holds(pool.cards, card::FIRST_SUIT_JOKER + suit as u8));
    let (red, black) = (holds(pool.cards, card::RED_JOKER), holds(pool.cards, card::BLACK_JOKER));
    let others = pool.wilds.wrapping_sub(sum(own));
    per_suit!(suit => others.wrapping_add(own[suit]).wrapping_sub(if card::may_take_suit(card::RED_JOKER, suit as u8) { black } else { red }))
}

#[inline(always)]
fn groups<V: Vector>([one, two, three, four]: [V; 4], wilds: V) -> Groups<V> {
    // No group is larger than five, so with more wild cards a higher rank of fewer cards wins.
    let (mut best, mut size) =
        (one | V::splat(ACE).only(wilds.is_above(4)), wilds.wrapping_add(V::splat(1)));
    for (held, ranks) in [(2, two), (3, three), (4, four)] {
        let is_used = ranks.is_above(0) & wilds.is_below(6 - held);
        (best, size) = (V::select(is_used, ranks, best), size.plus_one_if(is_used));
    }
    let (rank, size) = (best.lowest_bit(), size.min(V::splat(5)));
    let group = rank.only(size.is_above(1));
    let pair = (two & !rank).lowest_bit().only(size.is_below(4));
    let shape = size | V::splat(WITH_PAIR).only(pair.is_above(0));
    let heights = const { descending_from(14) };
    let head = shape.look_up(STRENGTHS).shl(8)
        | place_code(group, heights).shl(4)
        | place_code(pair, heights);
    Groups {
        draft: Draft { head, singles: one & !(group | pair), keep: shape.look_up(SINGLES) },
        rank,
        size,
    }
}

#[inline(always)]
fn head_of<V: Vector>(category: Category) -> V {
    V::splat(head(Ranking::High, high_strength(category)))
}

/// The top card of the highest straight that up to three wild cards complete, or 0.
#[inline(always)]
fn straight<V: Vector>(ranks: V, wilds: V) -> V {
    // Each bit counts the five ranks from it down, as `odd` and two carries that are worth two.
    let ranks = ranks | ranks.shl(13);
    let (partial, carry) = add_bits(ranks, ranks.shr(1), ranks.shr(2));
    let (odd, other_carry) = add_bits(partial, ranks.shr(3), ranks.shr(4));
    let odd = odd | V::zero().wrapping_sub(wilds.masked(1));
    let (four, two) = (carry & other_carry, carry | other_carry);
    V::select(wilds.is_above(1), four | (two & odd), four & odd).masked(0x3ff).lowest_bit()
}

#[inline(always)]
fn add_bits<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// The better of the groups and the field's straight or flush.
#[inline(always)]
fn better_of<V: Vector>(
    groups: &Groups<V>,
    field: &Field<V>,
    pool: &Pool<V>,
    rules: &Rules,
    scope: Scope,
) -> Scores<V> {
    let top = straight(field.natural, field.wilds);
    let lacks_straight = top.is_zero();
    // Three wild cards make four of a kind, unless one is a bug.
    let mut flush = filled(field.natural, field.wilds, 2);
    if rules.bug {
        flush = flush | flush.plus_one_if(field.wilds.is_above(2));
    }
    let mut run = Draft {
        head: V::select(
            lacks_straight,
            head_of::<V>(Flush).only(field.is_suit),
            V::select(field.is_suit, head_of(StraightFlush), head_of(Straight)),
        ),
        singles: V::select(lacks_straight, flush, top),
        keep: V::splat(5),
    };
    if rules.double_ace_flush {
        let aces = field.natural.masked(ACE).wrapping_add(field.wilds);
        let is_double = field.is_suit & lacks_straight & aces.is_above(1) & aces.is_below(4);
        run.head = V::select(is_double, head_of::<V>(DoubleAceFlush) | aces.shl(4), run.head);
        run.singles = V::select(is_double, field.natural.masked(!ACE), run.singles);
        run.keep = run.keep.wrapping_sub(aces.only(is_double));
    }
    let is_run = run.head.gt(groups.draft.head);
    let mut singles = V::select(is_run, run.singles, groups.draft.singles);
    if scope.has_over_five {
        singles = lowest_bits(singles, V::select(is_run, run.keep, groups.draft.keep));
    }
    let mut tail = singles.reverse_bits();
    if rules.purity != Purity::Off {
        let sequence = top.times(0b11111);
        let aces = V::splat(ACE).only(run.keep.is_below(5) | sequence.is_above(ALL_RANKS));
        let needed = (singles | sequence | aces).masked(ALL_RANKS);
        let in_group = pool.cards.within(Sets::of_ranks(groups.rank)).0;
        let of_the_rank = sum(per_suit!(suit => in_group[suit].min(V::splat(1))));
        let used = V::select(
            is_run,
            V::splat(5).wrapping_sub((needed & field.faces).count_ones()),
            groups.size.saturating_sub(of_the_rank),
        );
        tail = tail | V::splat(NO_WILDS).wrapping_sub(used);
    }
    Scores { head: run.head.max(groups.draft.head), tail }
}
