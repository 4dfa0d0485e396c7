//! Sweeps, contacts and rays over baked triangles. Bounds and planes are tested in lanes, and few triangles
//! survive.
//!
//! No answer depends on the order in which triangles are met, so none depends on the shape of the tree.
//! [`FirstHit`](crate::first_hit::FirstHit) gives the rules that keep it so.

mod contacts;
mod nearest;
mod open_ground;
mod ray;
mod sweep;
mod water;

pub(crate) use contacts::contacts;
pub(crate) use nearest::mesh_at;
pub(crate) use open_ground::open_ground;
pub(crate) use ray::{Skin, ray, region_of_ray};
pub(crate) use sweep::{bounds_of_sweep, sweep, sweep_within};
pub(crate) use water::water;

/// The furthest that a query goes, in metres. An infinite distance would make its bounds NaN.
pub(crate) const FURTHEST: f32 = 1e9;

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use std::format;
    use std::vec::Vec;

    use proptest::array::uniform3;
    use proptest::prelude::*;
    use surefoot::math::Vec3;
    use surefoot::world::{Capsule, Overlap, Ray, Sweep, Tags};

    use super::*;
    use crate::LevelBuilder;
    use crate::format::Parts;
    use crate::lanes::{Lanes, Native, Scalar};

    /// Debug output round-trips floats, and tells the two zeros apart.
    fn answers<L: Lanes>(parts: &Parts<'_>, query: &Sweep) -> std::string::String {
        let mut found = Vec::new();
        contacts::<L>(parts, None, &Overlap::new(query.capsule, 0.5), &mut |contact| found.push(contact));
        let shot =
            ray::<L>(parts, None, &Ray::new(query.capsule.anchor, query.direction, 9.0), Skin::Outside);
        format!("{:?} {found:?} {shot:?}", sweep::<L>(parts, None, query))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn simd_lanes_and_the_scalar_twin_give_the_same_bits(
            // Whole numbers make the parallel and coincident cases, where NaN and signed zeros arise.
            triangles in prop::collection::vec(uniform3(uniform3(prop_oneof![-3.0f32..3.0, (-2i8..3).prop_map(f32::from)])), 1..24),
            feet in uniform3(prop_oneof![-3.0f32..3.0, Just(0.0)]),
            direction in uniform3(prop_oneof![-1.0f32..1.0, Just(0.0)]),
            height in 0.0f32..2.0,
        ) {
            let mut builder = LevelBuilder::new();
            builder.add_mesh(triangles, Tags::NONE);
            let baked = builder.build().unwrap();
            let parts = Parts::checked(baked.as_bytes()).unwrap();
            let direction = Vec3::from(direction).normalize_or(Vec3::X);
            let query = Sweep::new(Capsule::standing(feet, Vec3::Y, 0.3, height), direction, 4.0);
            prop_assert_eq!(answers::<Native>(&parts, &query), answers::<Scalar>(&parts, &query));
        }
    }
}
