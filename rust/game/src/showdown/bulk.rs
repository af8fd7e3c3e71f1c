//! Checking and settling many deals.

use super::batch::DealBatch;
use super::hands::Showdown;
use super::results::{Results, Writer};
use crate::deal::{Deal, Face, place_name};
use crate::plan::Plan;
use wildpoker_eval::card::{self, MAX_CARDS, NO_CARD};
use wildpoker_eval::lanes::{Lanes, Mask, prefetch};
use wildpoker_eval::pool::{Sets, dealt};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::workers::{Workers, chunk_rows};
use wildpoker_eval::{Error, Kind, Result, Rows};

/// Each row of `hands` holds the cards of all the seats, one seat after another.
#[derive(Clone, Copy)]
pub struct Deals<'a> {
    pub hands: Rows<'a>,
    pub boards: Rows<'a>,
    pub players: usize,
}

impl Plan {
    /// Settles each deal with cards speaking. An error names the first bad row, from `first_row`.
    /// Without that, a bad row gets scores of 0 and shares that are NaN.
    pub fn settle_rows(
        &self,
        deals: Deals,
        out: Results,
        first_row: Option<usize>,
        workers: &mut Workers,
    ) -> Result<()> {
        let players = deals.players;
        let pattern = &self.pattern(players, self.may_turn_common_card(players))?;
        let sizes_fit = out.scores.iter().all(|scores| scores.len() == out.shares.len());
        if out.scores.len() != self.reported_contests() || !sizes_fit {
            return Err(Kind::Value.error("there must be an array of scores for each contest"));
        }
        for (place, width) in
            [("a seat", deals.hands.width / players), ("the board", deals.boards.width)]
        {
            if width > MAX_CARDS {
                return Err(
                    Kind::Deal.error(format!("{place} has at most {MAX_CARDS} cards, not {width}"))
                );
            }
        }
        let (rows, instructions) = (chunk_rows(self.cost(players)), workers.instructions);
        let items = rows * players;
        let mut scores: Vec<_> = out.scores.into_iter().map(|all| all.chunks_mut(items)).collect();
        let chunks = out.shares.chunks_mut(items).map(|shares| Results {
            scores: scores.iter_mut().flat_map(Iterator::next).collect(),
            shares,
        });
        workers.run(chunks.enumerate(), |(chunk, out)| {
            let start = chunk * rows;
            let deals =
                Deals { hands: deals.hands.from(start), boards: deals.boards.from(start), players };
            let first_row = first_row.map(|row| row + start);
            Chunk { plan: self, pattern, deals, out, first_row }.run_on(instructions)
        })
    }
}

struct Chunk<'a> {
    plan: &'a Plan,
    pattern: &'a Deal,
    deals: Deals<'a>,
    out: Results<'a>,
    /// `None` if a bad row is no error.
    first_row: Option<usize>,
}

impl Task for Chunk<'_> {
    type Output = Result<()>;

    fn run<L: Ranker>(self) -> Result<()> {
        compiled!(L, {
            let Self { plan, pattern, deals, out, first_row } = self;
            let (players, rows) = (deals.players, out.shares.len() / deals.players);
            let mut showdown = Showdown::<L>::new(plan, pattern);
            let mut columns = Columns {
                plan,
                players,
                codes: vec![L::zero(); deals.hands.width + deals.boards.width],
                seat_width: deals.hands.width / players,
            };
            let mut writer = Writer::new(out, players);
            for start in (0..rows).step_by(L::WIDTH) {
                let (hands, board) = columns.codes.split_at_mut(deals.hands.width);
                L::read_columns(&deals.hands, start, hands);
                L::read_columns(&deals.boards, start, board);
                columns.lay_out(&mut showdown.batch);
                let lanes = L::WIDTH.min(rows - start);
                let is_bad = columns.is_bad(&showdown.batch);
                let bad = u64::from(is_bad.bits()) & ((1 << lanes) - 1);
                if bad != 0 {
                    if let Some(first_row) = first_row {
                        let lane = bad.trailing_zeros() as usize;
                        let fault = columns.lane(lane).fault(pattern);
                        return Err(fault.in_row(first_row + start + lane));
                    }
                    columns.empty(is_bad, &mut showdown.batch);
                }
                // Work on one block lasts long enough to hide the wait for the next.
                for rows in [deals.hands, deals.boards] {
                    prefetch(rows.from(start + L::WIDTH).bytes.as_ptr(), L::WIDTH * rows.stride);
                }
                let items = start * players..(start + lanes) * players;
                writer.prefetch(items.clone());
                showdown.rank();
                showdown.settle();
                writer.write(&showdown.shares, items);
                writer.void(start, bad, players);
            }
            Ok(())
        })
    }
}

/// A block of rows as the caller gave them: each seat's columns, and then the board's.
struct Columns<'a, L> {
    plan: &'a Plan,
    players: usize,
    seat_width: usize,
    codes: Vec<L>,
}

/// The first `count` columns, or as many as there are.
fn leading<L>(codes: &[L], count: usize) -> &[L] {
    &codes[..count.min(codes.len())]
}

impl<'a, L: Lanes> Columns<'a, L> {
    fn seat(&self, seat: usize) -> &[L] {
        &self.codes[seat * self.seat_width..][..self.seat_width]
    }

    fn board(&self) -> &[L] {
        &self.codes[self.players * self.seat_width..]
    }

    #[inline(always)]
    fn lay_out(&self, batch: &mut DealBatch<L>) {
        let most = self.plan.outline.own.len() + self.plan.outline.extra;
        for seat in 0..self.players {
            batch.set(seat * most.., leading(self.seat(seat), most).iter());
            batch.seats[seat].folded = dealt(self.seat(seat)).is_zero();
        }
        batch.codes[..self.board().len()].copy_from_slice(self.board());
        batch.resolve(self.plan);
    }

    /// Takes all the cards from some lanes, whose counts might not agree with their cards.
    #[inline(never)]
    fn empty(&mut self, lanes: L::Mask, batch: &mut DealBatch<L>) {
        compiled!(L, {
            for code in &mut self.codes {
                *code = *code | L::splat(NO_CARD.into()).unless(!lanes);
            }
            self.lay_out(batch);
        })
    }

    #[inline(always)]
    fn is_bad(&self, batch: &DealBatch<L>) -> L::Mask {
        let outline = &self.plan.outline;
        let mut cards = batch.board.0;
        for (seat, held) in batch.held.iter().enumerate() {
            // What the seat holds lacks the cards that it threw away.
            let is_whole = outline.ban.is_none();
            cards =
                cards.with(if is_whole { held.cards() } else { Sets::of_codes(self.seat(seat)) });
        }
        let count = cards.within(Sets::splat(self.plan.deck)).len();
        // Most often every column is a card that the flow deals.
        let is_usual_shape =
            (self.seat_width, self.board().len()) == (outline.own.len(), outline.board.len());
        if is_usual_shape && !(!count.is(self.codes.len() as u16)).any() {
            return Mask::splat(false);
        }
        let (mut fits, mut has_a_seat) = (self.board_fits(), L::Mask::splat(false));
        for seat in 0..self.players {
            fits = fits & self.seat_fits(batch, seat);
            has_a_seat = has_a_seat | !batch.seats[seat].folded;
        }
        !(fits & has_a_seat & count.eq(dealt(&self.codes)))
    }

    /// Whether the board has one card more than the flow's, in place of each seat's last.
    #[inline(always)]
    fn has_common_card(&self) -> L::Mask {
        match self.board().get(self.plan.outline.board.len()) {
            Some(code) if self.plan.may_turn_common_card(self.players) => !code.is(NO_CARD.into()),
            _ => Mask::splat(false),
        }
    }

    #[inline(always)]
    fn board_fits(&self) -> L::Mask {
        let needed = self.plan.outline.board.len();
        let in_all = L::splat(needed as u16).plus_one_if(self.has_common_card());
        dealt(leading(self.board(), needed)).is(needed as u16) & dealt(self.board()).eq(in_all)
    }

    #[inline(always)]
    fn seat_fits(&self, batch: &DealBatch<L>, seat: usize) -> L::Mask {
        let (outline, codes) = (&self.plan.outline, self.seat(seat));
        let (own, count) = (outline.own.len(), dealt(codes));
        let has_no_more = dealt(leading(codes, own + outline.extra)).eq(count);
        let mut fits = self.has_enough(batch, seat, own) & has_no_more;
        if batch.has_common_card {
            let common = self.has_common_card();
            let lacks_the_last = dealt(leading(codes, own - 1)).eq(count);
            let fits_with_it = self.has_enough(batch, seat, own - 1) & lacks_the_last;
            fits = (common & fits_with_it) | (!common & fits);
        }
        count.is_zero() | fits
    }

    /// Whether a seat has the first `due` cards of the flow, but for those that a rule takes.
    #[inline(always)]
    fn has_enough(&self, batch: &DealBatch<L>, seat: usize, due: usize) -> L::Mask {
        let (outline, codes) = (&self.plan.outline, self.seat(seat));
        // A seat may have thrown away all four cards of a banned rank.
        let may_lack = if outline.ban.is_some() { 4 } else { 0 };
        let held = dealt(leading(codes, due));
        let mut has_enough = !held.is_below(due.saturating_sub(may_lack) as u16);
        if let Some(exit) = outline.exit_step() {
            let by_then = outline.count_own_before(exit).min(due);
            let had_enough =
                !dealt(leading(codes, by_then)).is_below(by_then.saturating_sub(may_lack) as u16);
            has_enough = has_enough | (had_enough & batch.held[seat].is_put_out);
        }
        if !outline.forfeits.is_empty() {
            let mut has_forfeited = batch.is_in_the_gap(self.plan, seat)
                & !held.is_below(due.saturating_sub(outline.forfeits.len()) as u16);
            for (column, card) in outline.own.iter().enumerate() {
                if card.face == Face::Up {
                    let code = codes.get(column..=column).unwrap_or_default();
                    has_forfeited = has_forfeited & dealt(code).is(1);
                }
            }
            has_enough = has_enough | has_forfeited;
        }
        has_enough
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Columns<'a, u16> {
        let mut codes = Vec::new();
        for column in &self.codes {
            codes.push(column.to_array()[lane]);
        }
        Columns { plan: self.plan, players: self.players, seat_width: self.seat_width, codes }
    }
}

impl Columns<'_, u16> {
    /// What is wrong with a row that `is_bad`.
    #[cold]
    fn fault(&self, pattern: &Deal) -> Error {
        let narrowed = |codes: &[u16]| codes.iter().map(|&code| code as u8).collect::<Vec<_>>();
        let seats = (0..self.players).map(|seat| self.seat(seat));
        let groups: Vec<Vec<u8>> = seats.chain([self.board()]).map(narrowed).collect();
        let groups: Vec<&[u8]> = groups.iter().map(Vec::as_slice).collect();
        let cards = card::distinct(&groups, |group| place_name(group, self.players));
        if let Err(error) = cards.and_then(|cards| card::check_deck(cards, self.plan.deck)) {
            return error;
        }
        let outline = &self.plan.outline;
        if !self.board_fits() {
            let (needed, given) = (outline.board.len(), dealt(self.board()));
            return Kind::Deal.error(format!(
                "the board must have {needed} cards, with no gap, but it has {given}"
            ));
        }
        let mut batch = DealBatch::new(self.plan, pattern);
        self.lay_out(&mut batch);
        let Some(seat) = (0..self.players).find(|&seat| !self.seat_fits(&batch, seat)) else {
            return Kind::Deal.error("every seat is empty");
        };
        let least = outline.own_cards(self.has_common_card()).len();
        let needed = if outline.extra > 0 {
            format!("{least} to {}", least + outline.extra)
        } else {
            least.to_string()
        };
        let given = dealt(self.seat(seat));
        let fault = format!("must have {needed} cards, with no gap, or none, but it has {given}");
        Kind::Deal.error(format!("seat {seat} {fault}")).of_seat(seat)
    }
}
