//! The fewest wild cards with which a holding makes its best hand, worked out from that hand.

use super::rank_tables::Tables;
use super::wilds::Wilds;
use crate::card::{ACE, CardSet, FIRST_SUIT_JOKER, Holding, rank_bit};
use crate::rules::Rules;
use crate::score::{Category, Value, rank_at};

pub fn fewest(
    tables: &Tables,
    value: &Value,
    holding: Holding,
    wilds: &Wilds,
    rules: &Rules,
) -> usize {
    let needed = value.rank_bits();
    let faces = holding.cards & CardSet::STANDARD;
    if value.category.is_flush() {
        // The aces after the first of a double-ace flush are always wild cards.
        let repeats = 5 - tables.count(needed);
        let changes = |ranks: u16| tables.missing(needed, ranks) + repeats;
        let possible =
            (0..4).filter(|&suit| changes(holding.natural.suit(suit)) <= wilds.by_suit[suit]);
        return possible.map(|suit| changes(faces.suit(suit))).min().unwrap_or(5);
    }
    if tables.count(needed) < 5 || (wilds.bugs > 0 && !value.category.is_straight()) {
        return in_groups(value, holding, wilds, rules);
    }
    let missing = tables.missing(needed, faces.ranks());
    let avoids_flushes = value.ranking.is_low() && value.ranking.has_straights_and_flushes();
    missing + usize::from(avoids_flushes && stays_suited(needed, missing, holding))
}

fn in_groups(value: &Value, holding: Holding, wilds: &Wilds, rules: &Rules) -> usize {
    let (mut changed, mut spare, mut wild_aces) = (0, wilds.free, 0);
    for group in value.heights().chunk_by(|one, other| one == other) {
        let rank = rank_bit(rank_at(group[0]));
        let held = |cards: CardSet| (cards & CardSet::of_ranks(rank)).len();
        let open = group.len().saturating_sub(held(holding.natural));
        let as_themselves = open.min(held(holding.wild()));
        changed += open - as_themselves;
        if rank == ACE {
            wild_aces = as_themselves;
        } else {
            spare = spare.saturating_sub(open);
        }
    }
    // A bug can fill only an ace's place, so a wild ace may have to leave it that place.
    let bug_may_be_king = !rules.five_of_a_kind
        && value.category == Category::FourOfAKind
        && value.heights() == [14, 14, 14, 14, 13];
    changed + if bug_may_be_king { 0 } else { wild_aces.saturating_sub(spare) }
}

/// Whether a low made with the fewest changes would be a flush, so that one more must change.
fn stays_suited(needed: u16, missing: usize, holding: Holding) -> bool {
    let played = holding.cards & CardSet::of_ranks(needed);
    let spare = holding.wild() - played;
    (0..4).any(|suit| {
        let own_joker = CardSet::of(FIRST_SUIT_JOKER + suit as u8);
        let can_break = missing > 0 && !(spare - own_joker).is_empty();
        played.suit(suit).count_ones() as usize == played.len() && !can_break
    })
}
