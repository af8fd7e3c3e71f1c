//! Rejection sampling: pick a hand from each range, and try again if two share a card.
//!
//! Accepted deals are in proportion to the product of their weights, whichever cards are
//! `contested`. Those cards are assigned first, using a graph of all the ways to assign them, so
//! they never collide. The rest of each hand, its free cards, is then either picked from the range,
//! which may collide, or dealt from the cards left, which may miss the range.

use super::range::Range;
use crate::draws::power;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::random::Stream;

/// The limits on a graph's memory, and on the work of building it.
const MOST_EDGES: usize = 1 << 21;
const MOST_STEPS: usize = 1 << 25;

/// The hands of a range that have the same contested cards.
#[derive(Default)]
struct Group {
    contested: CardSet,
    free: usize,
    hands: Vec<CardSet>,
    /// The running totals of their weights, or none if those are all equal.
    cumulative_weights: Vec<f64>,
    weight: f64,
    heaviest: f64,
}

struct Seat {
    index: usize,
    range: Arc<Range>,
    groups: Vec<Group>,
    is_dealt: bool,
}

/// One seat's turn, after earlier seats have taken some of the contested cards.
#[derive(Default)]
struct Node {
    /// A group that it can take, and the next seat's node.
    edges: Vec<(u32, u32)>,
    /// The running totals of the weights of all the ways to go on by each edge.
    cumulative_weights: Vec<f64>,
}

pub struct RejectionSampler {
    /// In the order of their turns. Seats whose free cards are dealt come last.
    seats: Vec<Seat>,
    free_cards: Vec<CardSet>,
    nodes: Vec<Node>,
}

impl RejectionSampler {
    /// `None` if its graph is too large.
    pub fn new(ranges: &[Arc<Range>], contested: CardSet, may_deal: bool) -> Option<Self> {
        let hands = ranges.iter().flat_map(|range| &range.hands);
        let free = hands.fold(CardSet::EMPTY, |cards, &hand| cards | hand) - contested;
        let seat = |(index, range): (usize, &Arc<Range>)| Seat {
            index,
            range: Arc::clone(range),
            groups: groups(range, contested),
            is_dealt: false,
        };
        let mut seats: Vec<Seat> = ranges.iter().enumerate().map(seat).collect();
        if may_deal {
            choose_who_is_dealt(&mut seats, free.len());
        }
        let mut graph = Graph { seats: &seats, ..Graph::default() };
        graph.node(0, CardSet::EMPTY, free.len())?;
        Some(Self { nodes: graph.nodes, seats, free_cards: free.singles().collect() })
    }

    /// Whether the ranges are sure to leave no deal.
    pub fn is_impossible(&self) -> bool {
        self.nodes.last().is_none_or(|first| first.edges.is_empty())
    }

    /// Gives each range a hand. Returns false if the attempt is rejected.
    #[inline(always)]
    pub fn attempt(&self, stream: &mut Stream, hands: &mut [CardSet]) -> bool {
        let (mut node, mut taken) = (&self.nodes[self.nodes.len() - 1], CardSet::EMPTY);
        for seat in &self.seats {
            let edge =
                if node.edges.len() == 1 { 0 } else { stream.by_weight(&node.cumulative_weights) };
            let (group, next) = node.edges[edge];
            let group = &seat.groups[group as usize];
            let hand = if seat.is_dealt {
                let mut hand = group.contested;
                while hand.len() < seat.range.size {
                    hand |= self.free_cards[stream.below(self.free_cards.len())] - taken;
                }
                (stream.fraction() * group.heaviest < seat.range.weight(hand)).then_some(hand)
            } else {
                Some(group.pick(stream)).filter(|hand| !hand.meets(taken))
            };
            let Some(hand) = hand else { return false };
            (hands[seat.index], taken, node) = (hand, taken | hand, &self.nodes[next as usize]);
        }
        true
    }
}

impl Group {
    #[inline(always)]
    fn pick(&self, stream: &mut Stream) -> CardSet {
        match &self.cumulative_weights[..] {
            [] => self.hands[stream.below(self.hands.len())],
            totals => self.hands[stream.by_weight(totals)],
        }
    }

    /// Its weight if it had every hand that `free_cards` cards can make, each of weight `heaviest`.
    fn filled(&self, free_cards: usize) -> f64 {
        self.heaviest * combinations(free_cards, self.free) as f64
    }
}

fn groups(range: &Range, contested: CardSet) -> Vec<Group> {
    let (mut groups, mut indexes) = (Vec::new(), FxHashMap::default());
    for (hand, weight) in range.iter() {
        let index = *indexes.entry(hand & contested).or_insert_with(|| {
            let (contested, free) = (hand & contested, (hand - contested).len());
            groups.push(Group { contested, free, ..Group::default() });
            groups.len() - 1
        });
        let group = &mut groups[index];
        (group.weight, group.heaviest) = (group.weight + weight, group.heaviest.max(weight));
        group.hands.push(hand);
        group.cumulative_weights.push(group.weight);
    }
    if range.weights.iter().all(|&weight| weight == range.weights[0]) {
        groups.iter_mut().for_each(|group| group.cumulative_weights = Vec::new());
    }
    groups
}

/// A seat's free cards are dealt if that is likelier to hit its range than a pick from the range is
/// to avoid the cards taken.
fn choose_who_is_dealt(seats: &mut [Seat], free_cards: usize) {
    let weight = |seat: &Seat| seat.groups.iter().map(|group| group.weight).sum::<f64>();
    let hits = |seat: &Seat| {
        weight(seat) / seat.groups.iter().map(|group| group.filled(free_cards)).sum::<f64>()
    };
    seats.sort_by(|one, other| hits(one).total_cmp(&hits(other)));
    let (mut taken, mut is_dealt) = (0.0, false);
    for seat in seats {
        let free = seat.groups.iter().map(|group| group.free as f64 * group.weight);
        let free = free.sum::<f64>() / weight(seat);
        let left = f64::max(1.0 - taken / free_cards.max(1) as f64, 0.0);
        is_dealt |= hits(seat) > power(left, free.ceil() as usize);
        (seat.is_dealt, taken) = (is_dealt, taken + free);
    }
}

#[derive(Default)]
struct Graph<'a> {
    seats: &'a [Seat],
    /// The root, which is the first seat's node, is last.
    nodes: Vec<Node>,
    found: FxHashMap<(usize, CardSet), (u32, f64)>,
    edges: usize,
    steps: usize,
}

impl Graph<'_> {
    /// The node for a turn, and the total weight of all the ways to continue from it.
    fn node(&mut self, turn: usize, taken: CardSet, free_cards: usize) -> Option<(u32, f64)> {
        let groups = self.seats.get(turn).map_or(&[][..], |seat| &seat.groups);
        let key = (turn, if groups.is_empty() { CardSet::EMPTY } else { taken });
        if let Some(&found) = self.found.get(&key) {
            return Some(found);
        }
        let (mut node, mut total) = (Node::default(), f64::from(groups.is_empty()));
        for (index, group) in (0..).zip(groups) {
            if group.contested.meets(taken) || group.free > free_cards {
                continue;
            }
            let (next, onward) =
                self.node(turn + 1, taken | group.contested, free_cards - group.free)?;
            if onward > 0.0 {
                let is_dealt = self.seats[turn].is_dealt;
                total += onward * if is_dealt { group.filled(free_cards) } else { group.weight };
                node.edges.push((index, next));
                node.cumulative_weights.push(total);
            }
            // Looking up a node costs as much as testing several groups.
            self.steps += 4;
        }
        // A node takes the memory of several edges.
        self.edges += node.edges.len() + 8;
        self.steps += groups.len();
        self.nodes.push(node);
        let found = (self.nodes.len() as u32 - 1, total);
        self.found.insert(key, found);
        (self.edges <= MOST_EDGES && self.steps <= MOST_STEPS).then_some(found)
    }
}
