//! Tests that drive a cluster by scripts, and need to see more of it than the commands print.

mod control_plane;
mod deployment;
mod faults;
mod parsers;
mod workloads;

use proptest::test_runner::{Config, RngSeed};

use api::{Store, Time};
use engine::cluster::World;
use engine::timeline::Timeline;
use engine::trace::Step;
use kubeloop_shell::{Environment, Folder, Job, Mode, Output, Progress, Script};

fn world(seed: u64) -> World {
    World::new(seed, Time::from_seconds(1_800_000_000), 3)
}

/// The commands that apply a manifest and wait for it.
fn apply(manifest: &str) -> String {
    format!("kubectl apply -f - <<'EOF'\n{manifest}EOF\nsettle\n")
}

/// Runs a script, and shows `inspect` each controller's step with the store before and after it.
fn drive(
    timeline: &mut Timeline,
    script: &str,
    mut inspect: impl FnMut(&Step, &Store, &Timeline),
) -> Output {
    let mut job = Job::new(Script::parse(script).unwrap(), Mode::KeepGoing);
    let (mut folder, mut environment) = (Folder::default(), Environment::default());
    let mut output = Output::new();
    while let Progress::Waiting(until) =
        job.poll(timeline, &mut folder, &mut environment, &mut output)
    {
        let before = timeline.view().objects.clone();
        if timeline.advance(until) {
            inspect(timeline.view().steps.back().unwrap(), &before, timeline);
        }
    }
    assert!(!output.iter().any(|(_, text)| text.contains("did not come to rest")));
    output
}

fn fingerprint(timeline: &Timeline) -> String {
    format!("{:?}", timeline.cluster())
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
