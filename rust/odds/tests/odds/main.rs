//! The crate's integration tests, as one binary so that they are linked once.

mod frequencies;
mod instruction_sets;
