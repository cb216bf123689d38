//! The settings of every property test, in whichever package.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    let from_env = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { from_env.cases } else { cases },
        rng_seed: if from_env.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            from_env.rng_seed
        },
        failure_persistence: None,
        max_shrink_iters: 200,
        ..from_env
    }
}
