//! Finding whether a washout is turned up in no-peek, where seats turn cards only until they lead.

use crate::query::EquityQuery;
use wildpoker_eval::{CardSet, Evaluator, NO_CARD, Purity, Rules};
use wildpoker_game::Owner;

/// The code of the first washout that is turned in a row, or `NO_CARD`.
pub fn washout_turned(query: &EquityQuery, row: &[u8]) -> u8 {
    if !CardSet::of_codes(row).meets(query.washouts) {
        return NO_CARD;
    }
    let mut deal = query.pattern.clone();
    deal.cards.iter_mut().zip(row).for_each(|(card, &code)| card.code = code);
    let rules = Rules { qualifier: None, purity: Purity::Off, ..query.plan.spec.contests[0].rules };
    let Ok(evaluator) = Evaluator::new(rules, query.plan.wild_now(&deal, None).own[0]) else {
        return NO_CARD;
    };
    let score = |cards: &[u8]| evaluator.evaluate(cards, &[]).ok().flatten().map(|it| it.score());
    let pile = |seat| {
        let mut cards: Vec<_> =
            deal.held(Owner::seat(seat)).filter(|it| it.code != NO_CARD).collect();
        cards.sort_by_key(|card| !card.face.is_seen());
        let turned = cards.iter().filter(|card| card.face.is_seen()).count();
        (cards.iter().map(|card| card.code).collect::<Vec<u8>>(), turned)
    };
    let mut piles: Vec<_> =
        (0..query.players()).filter(|&seat| deal.is_in(seat)).map(pile).collect();
    let mut scores: Vec<_> = piles.iter().map(|(cards, turned)| score(&cards[..*turned])).collect();
    let (mut seat, mut idle) = (0, 0);
    while idle < piles.len() {
        let (cards, turned) = &mut piles[seat];
        let leads = (0..scores.len()).all(|other| other == seat || scores[other] < scores[seat]);
        if leads || *turned == cards.len() {
            (seat, idle) = ((seat + 1) % scores.len(), idle + 1);
        } else if query.washouts.has(cards[*turned]) {
            return cards[*turned];
        } else {
            *turned += 1;
            (scores[seat], idle) = (score(&cards[..*turned]), 0);
        }
    }
    NO_CARD
}
