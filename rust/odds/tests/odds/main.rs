//! The crate's integration tests, as one binary so that they are linked once.

mod frequencies;
mod instruction_sets;

/// The quick size of a test, or the full one under `scripts/test --long`.
fn effort<T>(quick: T, long: T) -> T {
    if std::env::var("WILDPOKER_LONG_TESTS").is_ok_and(|it| it == "1") { long } else { quick }
}
