//! The vocabulary of Surefoot's tests and benchmarks: stages, scenes, bots and an independent check.

pub mod bot;
pub mod brute;
pub mod company;
mod host;
pub mod mannequin;
pub mod model;
mod noisy;
pub mod patrol_yard;
pub mod rooms;
pub mod routes;
mod scene;
mod stage;
pub mod throng;
pub mod town;
pub mod walker;

#[doc(hidden)]
pub use approx;
pub use host::{BuiltIn, Host, Solid};
pub use noisy::Noisy;
pub use scene::{Frame, Scene};
pub use stage::{Stage, StageOn, heading, quad};

/// The tick rates at which motion must agree.
pub const RATES: [u32; 7] = [30, 50, 60, 64, 72, 144, 240];

/// Settings for a seeded property test of `cases` cases.
#[cfg(feature = "proptest")]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    // PROPTEST_CASES still overrides the count, for a longer search.
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|text| text.parse().ok()).unwrap_or(cases);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Asserts that `value` is within `tolerance` of `expected`, with an optional note on the case.
#[macro_export]
macro_rules! assert_near {
    ($value:expr, $expected:expr, $tolerance:expr $(, $($note:tt)+)?) => {{
        let (value, expected): (f32, f32) = ($value, $expected);
        // approx's own assertion has no room for a note, so only its comparison is used.
        let is_near = $crate::approx::abs_diff_eq!(value, expected, epsilon = $tolerance);
        let note: &[String] = &[$(format!($($note)+))?];
        assert!(is_near, "{} is {value}, not {expected} ± {} {note:?}", stringify!($value), $tolerance);
    }};
}

/// The examples in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/getting-started.md")]
#[doc = include_str!("../../docs/own-moves.md")]
#[doc = include_str!("../../docs/worlds.md")]
#[doc = include_str!("../../docs/moving-world.md")]
#[doc = include_str!("../../docs/testing.md")]
#[doc = include_str!("../../docs/agents.md")]
#[doc = include_str!("../../docs/animation.md")]
#[doc = include_str!("../../docs/crowds.md")]
#[doc = include_str!("../../docs/navmesh.md")]
#[doc = include_str!("../../docs/baking.md")]
#[doc = include_str!("../../docs/links.md")]
#[doc = include_str!("../../docs/netplay.md")]
#[doc = include_str!("../../docs/camera.md")]
#[doc = include_str!("../../docs/moves.md")]
#[doc = include_str!("../../docs/tuning.md")]
#[doc = include_str!("../../docs/determinism.md")]
#[doc = include_str!("../../docs/embedding.md")]
pub struct Manual;
