//! Fields that a body's snapshots once held. They are read and dropped.

use glam::Vec3;

use crate::impl_state;
use crate::state::{Fields, State};
use crate::world::Surface;

/// A cache of free space ahead, from simulation revision 1. Snapshots find fields by these names.
#[derive(Clone, Copy, Default)]
struct Leeway {
    metres: f32,
    stamp: u32,
    wait: u8,
    is_clear: bool,
    is_cut: bool,
    run: Run,
    arc: Arc,
}

#[derive(Clone, Copy, Default)]
struct Run {
    metres: f32,
    heading: Vec3,
    walls: [Wall; 2],
}

#[derive(Clone, Copy, Default)]
struct Wall {
    normal: Vec3,
    height: f32,
    surface: Surface,
}

#[derive(Clone, Copy, Default)]
struct Arc {
    seconds: f32,
    chord: Vec3,
    lift: f32,
    headroom: f32,
}

impl_state!(Leeway { metres, stamp, wait, is_clear, is_cut, run, arc });
impl_state!(Run { metres, heading, walls });
impl_state!(Wall { normal, height, surface });
impl_state!(Arc { seconds, chord, lift, headroom });

pub(super) fn free_space_cache(fields: &mut dyn Fields) {
    Leeway::default().visit("leeway", fields);
}
