//! The settings of every property test.

use proptest::test_runner::{Config, RngSeed};

pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(9328),
        failure_persistence: None,
        ..Config::default()
    }
}
