//! A deal with a cell for each card that may still come.

use super::pending::PendingChoices;
use wildpoker_eval::card::{CODES, MAX_CARDS, NO_CARD, UNKNOWN};
use wildpoker_game::{Choice, Deal, Dealt, Face, Owner, Plan};

/// The deal as it will be at the showdown, with an unknown card for each that the flow has yet to
/// deal, and empty cells for extra and exposed cards. `seats` has each seat's pending choices.
pub fn showdown_pattern(
    plan: &Plan,
    deal: &Deal,
    has_common_card: bool,
    seats: &[PendingChoices],
) -> Deal {
    let (outline, end) = (&plan.outline, plan.end());
    let (cells, wild_rank) = (Vec::with_capacity(CODES.into()), deal.wild_rank);
    let mut showdown_pattern =
        Deal { cards: cells, seats: deal.seats.clone(), step: end, wild_rank };
    let (put_out, mut cards) = (put_out(plan, deal), Vec::with_capacity(MAX_CARDS));
    for (seat, pending) in seats.iter().enumerate() {
        let owner = Owner::seat(seat);
        cards.extend(deal.had(owner));
        if deal.is_in(seat) && !put_out.contains(&seat) {
            for own in outline.own_cards(has_common_card) {
                provide_for(&mut cards, Dealt::new(UNKNOWN, owner, own.face, own.step));
            }
            for card in outline.dropped.iter().filter(|it| pending.discards_at(it.dropped_at)) {
                provide_for(&mut cards, Dealt::new(UNKNOWN, owner, Face::Down, card.dealt_at));
            }
            let had = cards.iter().filter(|card| card.face == Face::Extra).count();
            let room = outline.bring_free_cards.len().saturating_sub(had);
            cards.extend(vec![Dealt::new(NO_CARD, owner, Face::Extra, end); room]);
            if pending.ahead.iter().any(|&(_, choice)| choice == Choice::Expose) {
                // A card that is exposed after the exit step puts nobody out.
                for step in [0].into_iter().chain(outline.exit_step().map(|_| end)) {
                    let room = Dealt::new(NO_CARD, owner, Face::Exposed, step);
                    cards.extend(vec![room; outline.may_be_exposed.len()]);
                }
            }
        }
        cards.sort_by_key(|card| (card.face == Face::Extra, card.code == NO_CARD, card.step));
        showdown_pattern.cards.append(&mut cards);
    }
    showdown_pattern.cards.extend(deal.held(Owner::Board));
    let due = plan.cards_due(deal, Owner::Board) + usize::from(has_common_card);
    plan.turn_board(&mut showdown_pattern, &vec![UNKNOWN; due]);
    showdown_pattern
}

/// The seats that the board has put out, or is sure to.
pub fn put_out(plan: &Plan, deal: &Deal) -> Vec<usize> {
    match plan.outline.exit_step() {
        Some(_) => plan.board_effects(&Deal { step: plan.end(), ..deal.clone() }).put_out,
        None => Vec::new(),
    }
}

/// Adds a card that the flow deals, unless the seat has already had it.
fn provide_for(cards: &mut Vec<Dealt>, due: Dealt) {
    let at_the_step = |card: &Dealt| card.step == due.step && card.face != Face::Extra;
    let is_its_face = |card: &Dealt| card.face == due.face || card.face.is_dealt_up();
    if cards.iter().any(|card| at_the_step(card) && is_its_face(card)) {
        return;
    }
    // If a seat has yet to roll, the card just dealt to it goes in the cell of its up card.
    let just_dealt =
        |card: &&mut Dealt| at_the_step(card) && card.face == Face::Down && card.is_held();
    match cards.iter_mut().find(just_dealt) {
        Some(card) => card.face = Face::Up,
        None => cards.push(due),
    }
}

/// The step at which a cell's card is dealt. An extra card counts as dealt before every draw.
pub fn step_of(pattern: &Deal, cell: usize) -> u8 {
    let card = &pattern.cards[cell];
    if card.face == Face::Extra { 0 } else { card.step }
}
