//! Tests that drive the program by scripts and keys, and need to see more than it prints.

mod parsers;

use proptest::test_runner::{Config, RngSeed};

use api::Time;
use engine::cluster::World;

fn world(seed: u64) -> World {
    World::new(seed, Time::from_seconds(1_800_000_000), 3)
}

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
fn seeded(cases: u32) -> Config {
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
