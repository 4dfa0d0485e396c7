//! Sharing out the places round each target that agents surround.

use alloc::vec::Vec;

use surefoot::math::Vec3;
use surefoot::steering::Ring;

/// One who surrounds turns to its target within this many metres of its circle.
const FACING_RANGE: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
struct Member {
    target: u64,
    index: usize,
    radius: f32,
    feet: Vec3,
}

/// Where one who surrounds a target is to go in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RingPlace {
    /// For [`Errand::Chase`](crate::Errand::Chase).
    pub point: Vec3,
    /// For [`Brief::face`](crate::Brief::face): the target, once it is near.
    pub face: Option<Vec3>,
}

/// The [`Ring`]s round any number of targets, with storage that is kept from tick to tick.
///
/// In each tick, let everyone who surrounds something [`join`](Self::join), and then [`share_out`](Self::share_out).
#[derive(Clone, Debug, Default)]
pub struct Rings {
    members: Vec<Member>,
    feet: Vec<Vec3>,
    places: Vec<Option<RingPlace>>,
}

impl Rings {
    /// The performer at `index` of a roster wants to stand `radius` metres from `target`, which is any number that the
    /// game knows it by.
    pub fn join(&mut self, index: usize, feet: impl Into<[f32; 3]>, target: u64, radius: f32) {
        self.members.push(Member { target, index, radius, feet: feet.into().into() });
    }

    /// Spaces evenly those who have joined since the last call. `centre_of` says where a target is, if it still exists.
    pub fn share_out(&mut self, up: impl Into<[f32; 3]>, centre_of: impl Fn(u64) -> Option<Vec3>) {
        let up = up.into();
        self.places.clear();
        self.places.resize(self.members.iter().map(|member| member.index + 1).max().unwrap_or(0), None);
        self.members.sort_unstable_by_key(|member| (member.target, member.index));
        for ring in self.members.chunk_by(|a, b| a.target == b.target) {
            let Some(centre) = centre_of(ring[0].target) else { continue };
            self.feet.clear();
            self.feet.extend(ring.iter().map(|member| member.feet));
            for (nth, member) in ring.iter().enumerate() {
                let point = Ring::new(centre, member.radius, up).place(&self.feet, nth);
                let is_near = centre.distance(member.feet) < member.radius + FACING_RANGE;
                self.places[member.index] = Some(RingPlace { point, face: is_near.then_some(centre) });
            }
        }
        self.members.clear();
    }

    /// The place of the performer at `index`, if it joined and its target exists.
    pub fn place_of(&self, index: usize) -> Option<RingPlace> {
        self.places.get(index).copied().flatten()
    }
}
