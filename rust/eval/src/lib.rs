//! Ranks poker hands with wild cards, one at a time or in bulk with SIMD.
//!
//! A card is a `u8` code: four times its rank, from 0 for the deuce, plus its suit in the order
//! clubs, diamonds, hearts, spades. The codes 52 to 63 are jokers. [`parse`] reads them from text.
//!
//! ```
//! use wildpoker_eval::{CardSet, Evaluator, Rules, Score, evaluate_many, parse};
//!
//! let deuces = CardSet::of_codes(&parse("2c 2d 2h 2s")?);
//! let evaluator = Evaluator::new(Rules::default(), deuces)?;
//!
//! // One hand, with its explanation. Only a low that does not qualify is `None`.
//! let stud = parse("Ks As Kc 2d 4h 6h 6c")?;
//! let hand = evaluator.evaluate(&stud, &[])?.unwrap();
//! assert_eq!(hand.to_string(), "Full house, kings over sixes: Ks Kc 2d(K) 6h 6c");
//!
//! // Many hands, as rows of codes. The larger score wins.
//! let rows = [stud, parse("9h 9d 2c 2s Jc 4s 3d")?].concat();
//! let scores = evaluate_many(&evaluator, &rows, 7)?;
//! assert_eq!(Score(scores[0]), hand.score());
//! assert_eq!(Score(scores[1]).describe()?, "Four of a kind, nines, with a jack");
//! assert!(scores[1] > scores[0]);
//! # Ok::<(), wildpoker_eval::Error>(())
//! ```
//!
//! [`Rules`] chooses high, one of three lows, Badugi or an [`Order`] of your own, and house rules
//! such as the bug. Omaha is [`Evaluator::using`]. `examples/showdown.rs` is a whole program.
//!
//! # How it works
//!
//! No wild card is ever tried out. The best hand depends only on the natural ranks in each suit and
//! on how many wild cards of each kind there are. Each module uses only those above it:
//!
//! | Modules | Job |
//! |---|---|
//! | [`error`], [`lazy`], [`lanes`], [`workers`] | Errors, tables, SIMD and threads. |
//! | [`card`], [`text`], [`rows`], [`random`], [`combinations`] | Cards: read, dealt and counted. |
//! | [`category`], [`order`], [`rules`], [`score`] | What a hand is worth. |
//! | [`pool`] | Cards and scores in SIMD lanes. |
//! | [`lookup`] | Ranks one hand from lookup tables, under the four usual rankings. |
//! | [`kernel`] | Ranks a hand in each lane. Its documentation works one hand through. |
//! | [`search`] | The best five, where not every five may be played. |
//! | [`hand`], [`evaluator`] | One hand, with what each of its wild cards became. |
//! | [`bulk`] | Many hands. |

#[macro_use]
pub mod card;
#[macro_use]
pub mod lanes;

pub mod bulk;
pub mod category;
pub mod combinations;
pub mod error;
pub mod evaluator;
pub mod hand;
pub mod kernel;
pub mod lazy;
pub mod lookup;
pub mod order;
pub mod pool;
pub mod random;
pub mod rows;
pub mod rules;
pub mod score;
pub mod search;
pub mod text;
pub mod workers;

pub use bulk::evaluate_many;
pub use card::{CardSet, Holding, NO_CARD, UNKNOWN};
pub use error::{Error, Kind, Result};
pub use evaluator::Evaluator;
pub use hand::Hand;
pub use lanes::InstructionSet;
pub use order::{Order, OrderSpec};
pub use random::Deck;
pub use rows::Rows;
pub use rules::{Purity, Ranking, Rules};
pub use score::{Category, Score};
pub use text::parse;
pub use workers::Workers;
