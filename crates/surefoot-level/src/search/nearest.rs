//! The mesh that a point lies on.

use core::cmp::Reverse;

use surefoot::math::{Vec3, max};
use surefoot::world::{Capsule, Filter, Tags};

use crate::format::{Node, Packet, Parts, mesh_index, record};
use crate::lanes::{Lanes, Native, each};
use crate::probe::{Probe, region_of};
use crate::tree::{Seeker, walk};

/// The metres from a mesh within which a point can be on it.
const REACH: f32 = 0.05;

/// Meshes within this many metres of the point are a tie. The one that was added last wins, as it does in a sweep.
const FLUSH: f32 = 1e-3;

struct NearestSearch<'a> {
    parts: &'a Parts<'a>,
    probe: Probe<'a, Native>,
    tags: Tags,
    /// The bits of the gap, which sort as it does, and the mesh.
    best: Option<(u32, Reverse<u32>)>,
}

impl Seeker<'_> for NearestSearch<'_> {
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node)
    }

    fn visit(&mut self, packet: &Packet) {
        let on_plane = self.probe.planes(packet).height.abs().lt(Native::splat(REACH));
        for lane in each(self.probe.bounds.overlap(packet) & Native::bits(on_plane)) {
            let mesh = mesh_index(record(packet, lane));
            if self.parts.mesh(mesh).is_none_or(|(surface, _)| surface.tags != self.tags) {
                continue;
            }
            let gap = self.probe.triangle(packet, lane).closest(&self.probe.rod()).distance;
            let rank = (max(gap, FLUSH).to_bits(), Reverse(mesh));
            if gap < REACH && self.best.is_none_or(|best| rank < best) {
                self.best = Some(rank);
            }
        }
    }
}

/// The index of the mesh with just these tags that `point` lies on.
pub(crate) fn mesh_at(parts: &Parts<'_>, point: Vec3, tags: Tags) -> Option<u32> {
    let point = Capsule::sphere(point, 0.0);
    let probe = Probe::new(parts, &point, &Filter::SOLID, &region_of(&point, REACH));
    let mut search = NearestSearch { parts, probe, tags, best: None };
    walk(parts, &mut search);
    search.best.map(|(_, Reverse(mesh))| mesh)
}
