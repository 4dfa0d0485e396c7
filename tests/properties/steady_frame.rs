//! Law 2: give a whole scene one velocity, and the motion within it stays the same.

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::world::Tags;
use surefoot::{Intent, Tuning};
use surefoot_sim::strategies;
use surefoot_tests::company::{Block, Company};
use surefoot_tests::seeded;

/// A closed carriage 12 m square, with furniture of every kind away from the places at its middle.
pub(crate) fn carriage() -> impl Strategy<Value = Vec<Block>> {
    let tags =
        vec![Tags::NONE, Tags::WALL_RUN | Tags::LEDGE, Tags::CLIMB, Tags::LEDGE, Tags::WATER, Tags::ONE_WAY];
    let height = prop_oneof![0.1f32..0.35, 0.35f32..3.0];
    let piece = (-6.0f32..5.0, -6.0f32..5.0, (0.1f32..4.0, height, 0.1f32..4.0), prop::sample::select(tags));
    (prop::collection::vec(piece, 0..8), 0.01f32..0.5).prop_map(|(pieces, thickness)| {
        let (near, far) = (6.0, 6.0 + thickness);
        let mut blocks = vec![
            Block::new([-far, -thickness, -far], [far, 0.0, far]),
            Block::new([-far, 6.0, -far], [far, 6.0 + thickness, far]),
            Block::new([-far, 0.0, -far], [-near, 6.0, far]).tagged(Tags::WALL_RUN),
            Block::new([near, 0.0, -far], [far, 6.0, far]).tagged(Tags::WALL_RUN),
            Block::new([-far, 0.0, -far], [far, 6.0, -near]).tagged(Tags::CLIMB),
            Block::new([-far, 0.0, near], [far, 6.0, far]),
        ];
        for (x, z, (width, height, depth), tags) in pieces {
            if x > 1.5 || x + width < -1.5 || z > 1.5 || z + depth < -1.5 {
                blocks.push(Block::new([x, 0.0, z], [x + width, height, z + depth]).tagged(tags));
            }
        }
        blocks
    })
}

pub(crate) const PLACES: [[f32; 3]; 5] =
    [[0.0; 3], [0.9, 0.0, 0.3], [-0.9, 0.0, -0.2], [0.1, 0.0, 1.0], [-0.2, 0.0, -1.0]];

pub(crate) fn tuning() -> impl Strategy<Value = Tuning> {
    prop::sample::select(vec![
        Tuning::ADVENTURE,
        Tuning::PLATFORMER,
        Tuning::PARKOUR,
        surefoot_sim::course::TUNING,
    ])
}

fn velocity() -> impl Strategy<Value = Vec3> {
    (uniform3(-1.0f32..1.0), prop_oneof![0.5f32..10.0, 10.0f32..100.0])
        .prop_map(|(direction, speed)| Vec3::from(direction).normalize_or(Vec3::X) * speed)
}

/// How one scene played at rest and under way.
struct Comparison {
    /// The steps up to the first that ended over a millimetre from where it did at rest.
    steps: u32,
    /// The most metres between a body and its twin.
    apart: f32,
    deepest: [f32; 3],
}

fn compare(
    blocks: &[Block],
    velocity: Vec3,
    tuning: &Tuning,
    rate: u32,
    plays: &[Vec<Intent>],
) -> Comparison {
    let [mut still, mut moving] = [Vec3::ZERO, velocity].map(|velocity| {
        let blocks: Vec<_> = blocks.iter().map(|block| block.clone().in_frame(velocity)).collect();
        Company::tuned(blocks, &PLACES[..plays.len()], tuning, rate)
    });
    let mut comparison = Comparison { steps: 0, apart: 0.0, deepest: [0.0; 3] };
    // Longer, and the carriage would be so far out that rounding alone is a millimetre.
    for tick in 0..3 * rate as usize {
        for company in [&mut still, &mut moving] {
            company.intents = plays.iter().map(|play| play[tick % play.len()]).collect();
            company.tick();
        }
        let origin = velocity * moving.time();
        let apart =
            (0..plays.len()).map(|index| still.position(index).distance(moving.position(index) - origin));
        let apart = apart.fold(0.0, f32::max);
        // Past a millimetre the two are no longer in the same state, and nothing more follows from the law.
        if comparison.apart < 1e-3 {
            comparison.steps += 1;
        }
        comparison.apart = comparison.apart.max(apart);
    }
    comparison.deepest = [moving.in_level, moving.in_mover, moving.in_each_other];
    comparison
}

#[test]
fn a_steady_frame_is_a_still_one() {
    let plays = prop::collection::vec(strategies::play(), 1..=PLACES.len());
    let scene = (carriage(), velocity(), tuning(), prop::sample::select(vec![30, 60, 144]), plays);
    let mut runner = proptest::test_runner::TestRunner::new(seeded(150));
    let outcomes = std::cell::RefCell::new(Vec::new());
    let run = runner.run(&scene, |(blocks, velocity, tuning, rate, plays)| {
        let comparison = compare(&blocks, velocity, &tuning, rate, &plays);
        prop_assert!(comparison.deepest.iter().all(|depth| *depth < 0.03), "{:?}", comparison.deepest);
        outcomes.borrow_mut().push(comparison);
        Ok(())
    });
    run.unwrap();
    let outcomes = outcomes.into_inner();
    let steps: u32 = outcomes.iter().map(|outcome| outcome.steps).sum();
    let parted = outcomes.iter().filter(|outcome| outcome.apart > 1e-3).count();
    // A graze, or a jump that ends exactly with a tick, can go either way on the last bit. A scene is then another scene.
    let is_rare = parted * 1000 < steps as usize && parted * 8 < outcomes.len();
    assert!(is_rare, "{parted} of {} scenes parted, in {steps} steps", outcomes.len());
}
