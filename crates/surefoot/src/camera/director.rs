//! Choosing among rigs, and blending from one to the next.

use glam::Vec3;

use super::boom::probe;
use super::shot::{Lens, Shot};
use super::subject::Subject;
use crate::impl_state;
use crate::input::Tick;
use crate::math::{Rotation, clamp, smoothstep, tame};
use crate::world::World;

/// One rig's bid for the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The game's own number for the rig, the same from frame to frame.
    pub id: u32,
    /// The highest wins. Of equals, the one on screen stays, or else the lowest id wins.
    pub priority: i32,
    /// The seconds that a blend to it takes. Zero cuts.
    pub blend_time: f32,
    /// What it sees in this frame.
    pub shot: Shot,
}

impl Candidate {
    /// A bid with a blend of half a second.
    pub const fn new(id: u32, priority: i32, shot: Shot) -> Self {
        Self { id, priority, blend_time: 0.5, shot }
    }
}

/// Shows the rig of highest priority. Each blend starts from what was on screen, so one that is interrupted
/// does not jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("CinemachineBrain", "CameraManager"))]
pub struct Director {
    live: Option<u32>,
    shown: Shot,
    /// What was on screen as the blend began, with its position and turn measured from the new rig's.
    from: Shot,
    /// From the feet to the pivot that was shown.
    lift: Vec3,
    /// From 0 to 1.
    progress: f32,
}

impl_state!(Director { live, shown, from, lift, progress });

impl Director {
    /// The id of the rig that is on screen, or is being blended to.
    pub const fn live(&self) -> Option<u32> {
        self.live
    }

    /// The shot for one frame. With no candidates it is the last one again.
    pub fn step(
        &mut self,
        candidates: &[Candidate],
        subject: &Subject,
        world: &dyn World,
        tick: Tick,
    ) -> Shot {
        let rank = |bid: &&Candidate| (bid.priority, self.live == Some(bid.id), !bid.id);
        let Some(&Candidate { id, blend_time, shot, .. }) = candidates.iter().max_by_key(rank) else {
            return self.shown;
        };
        let feet = subject.body.position;
        match self.live.replace(id) {
            None => self.progress = 1.0,
            Some(old) if old == id => {}
            Some(_) => {
                let position =
                    tame((self.shown.position - self.shown.pivot + self.lift) - (shot.position - feet), 1e6)
                        .unwrap_or_default();
                self.from =
                    Shot { position, rotation: self.shown.rotation * shot.rotation.inverse(), ..self.shown };
                self.progress = 0.0;
            }
        }
        self.progress =
            if blend_time > 0.0 { clamp(self.progress + tick.seconds() / blend_time, 0.0, 1.0) } else { 1.0 };
        let old = 1.0 - smoothstep(self.progress);
        let from = self.from;
        let mix = |from: f32, to: f32| to + (from - to) * old;
        self.shown = shot;
        if old > 0.0 {
            let way = shot.position - shot.pivot + from.position * old;
            // Both ends of a blend are clear, but the way between them may not be.
            let (start, free) = if shot.clearance > 0.0 {
                probe(world, subject.filter, shot.pivot, way, shot.clearance)
            } else {
                (shot.pivot, 1.0)
            };
            self.shown = Shot {
                position: start + (shot.pivot + way - start) * free,
                rotation: Rotation::IDENTITY.toward(from.rotation, old) * shot.rotation,
                lens: Lens {
                    fov: mix(from.lens.fov, shot.lens.fov),
                    near: mix(from.lens.near, shot.lens.near),
                },
                effects: from.effects.combine(shot.effects, mix),
                ..shot
            };
        }
        self.lift = tame(shot.pivot - feet, 1e6).unwrap_or_default();
        self.shown
    }
}
