//! The points that characters chase and face.

use std::collections::BTreeMap;

use glam::Vec3;
use surefoot::moves::Move;
use surefoot::steering::Ring;

use crate::actor::Actor;
use crate::navigation::Navigation;
use crate::scenario::{Role, Target};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aims {
    pub(crate) chase: Option<Vec3>,
    pub(crate) face: Option<Vec3>,
}

/// Those who aim at something, by their indices. All see the others as they stand before any has stepped, so their
/// order changes nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aimers {
    all: Vec<usize>,
    /// For each quarry and radius, those who share that ring.
    rings: BTreeMap<(usize, u32), Vec<usize>>,
    positions: Vec<Vec3>,
}

impl Aimers {
    pub(crate) fn among(roles: &[Role]) -> Self {
        let mut aimers = Self::default();
        for (index, role) in roles.iter().enumerate() {
            if role.quarry.is_some() || role.face.is_some() {
                aimers.all.push(index);
            }
            if let Some((quarry, radius)) = role.quarry.zip(role.ring) {
                aimers.rings.entry((quarry, radius.to_bits())).or_default().push(index);
            }
        }
        aimers
    }

    /// Sets the aims of `actors`, who play all of `roles` or only one.
    pub(crate) fn aim<M: Move>(&mut self, actors: &mut [Actor<'_, M>], roles: &[Role], up: Vec3) {
        // Where one plays alone, the others stay at their spawns.
        let feet = |actors: &[Actor<'_, M>], index: usize| {
            if actors.len() == roles.len() {
                actors[index].character().position()
            } else {
                roles[index].start.position()
            }
        };
        for &index in &self.all {
            let role = actors[index].role;
            let chase = role.quarry.map(|quarry| feet(actors, quarry));
            let face = role.face.map(|target| match target {
                Target::Point(point) => point.0,
                Target::Character(quarry) => feet(actors, quarry.index()),
            });
            actors[index].aims = Aims { chase, face };
        }
        for (&(quarry, radius), sharers) in &self.rings {
            let centre = feet(actors, quarry);
            let ring = Ring::new(centre, f32::from_bits(radius), up);
            self.positions.clear();
            self.positions.extend(sharers.iter().map(|index| actors[*index].character().position()));
            for (place, &index) in sharers.iter().enumerate() {
                let place = ring.place(&self.positions, place);
                // A place behind a wall is brought to the quarry's side of it.
                let mesh = actors[index].role.navigation.as_deref().map(Navigation::mesh);
                let end = mesh.and_then(|mesh| mesh.ray(mesh.nearest(centre)?, place));
                actors[index].aims.chase = Some(end.map_or(place, |end| end.spot.point));
            }
        }
    }
}
