//! The course of one search: what is settled before any node, the loop of A*, and the route at its end.

use surefoot::math::Vec3;

use super::Ending;
use super::corners::{Corner, Corners, Full};
use super::expand::Expansion;
use super::fallback::Fallback;
use super::funnel;
use super::nodes::{Key, Known, Node, Nodes, Usage, Visit};
use super::sight::Sight;
use super::straighten::straighten;
use crate::discs::Discs;
use crate::format::{NONE, is_in_range, island_of};
use crate::mesh::Mesh;
use crate::plane::{TOUCH, level};
use crate::polygon::Place;
use crate::request::{LinkRules, Request};

/// The most metres that a route goes out of its way for a nearer place at the rim of the obstacles that cover its goal.
/// With no such bound, every taken goal would cost a search of the whole island.
const DETOUR: f32 = 30.0;

/// The end of a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    /// The node from which it is in sight, or [`NONE`] if it is in sight of the start.
    node: u32,
    place: Place,
    pub(super) ending: Ending,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Stage {
    Searching,
    Found(End),
    #[default]
    NoWay,
    Overflowed,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    stage: Stage,
    /// The nodes of work so far. One among obstacles counts as several.
    work: u32,
    usage: Usage,
    discs: Discs,
    least_rate: f32,
    links: LinkRules,
    start: Place,
    /// The goal as it was asked for, in the mesh's own axes.
    wanted: Vec3,
    /// The place that is searched for, and how a route to it ends.
    goal: Place,
    ending: Option<Ending>,
    /// The best end so far, if the route may fall short.
    fallback: Option<Fallback>,
    /// If obstacles cover the goal, the metres from `wanted` within which their rim lies.
    cluster: Option<f32>,
}

impl Progress {
    pub(super) fn begin(&mut self, mesh: &Mesh<'_>, request: &Request<'_>, room: &mut [Node]) {
        self.work = 0;
        self.usage = Usage::default();
        self.stage = self.first_stage(mesh, request).unwrap_or(Stage::NoWay);
        if matches!(self.stage, Stage::Searching) {
            let start = Visit::pinned(Key::Start, NONE, self.start, 0.0);
            Nodes { room, usage: &mut self.usage }.offer(Known::New(NONE), start, 0.0);
        }
    }

    fn first_stage(&mut self, mesh: &Mesh<'_>, request: &Request<'_>) -> Option<Stage> {
        let frame = mesh.parts.frame();
        self.wanted = Some(frame.local(request.to)).filter(|wanted| is_in_range(*wanted))?;
        self.start = mesh.locate(frame.local(request.from))?.0;
        let island = |place: Place| island_of(&mesh.parts.polygons[place.polygon as usize]);
        let ending;
        (self.goal, ending) = match mesh.locate(self.wanted) {
            Some((goal, _)) if island(goal) == island(self.start) => {
                let is_on_mesh = goal.point.distance(level(self.wanted)) <= TOUCH;
                (goal, if is_on_mesh { Ending::AtGoal } else { Ending::BesideGoal })
            }
            _ if request.may_fall_short => {
                (mesh.locate_on_island(self.wanted, island(self.start), self.start), Ending::Short)
            }
            _ => return None,
        };
        self.ending = Some(ending);
        self.links = LinkRules::of(request);
        self.least_rate = mesh.least_rate();
        self.discs.set(mesh, request.obstacles, self.start);

        let cast = mesh.raycast(self.start, self.goal.point, self.least_rate, &self.discs);
        if mesh.arrives(&cast, self.goal) && cast.dearest <= self.least_rate {
            return Some(Stage::Found(End { node: NONE, place: self.goal, ending }));
        }
        let off_by = mesh.parts.on_ground(self.goal).distance(self.wanted);
        self.cluster = self.discs.cluster_over(mesh, self.goal).map(|reach| reach + off_by);
        self.fallback = request.may_fall_short.then(|| {
            let gap = mesh.parts.on_ground(self.start).distance(self.wanted);
            Fallback { node: NONE, place: self.start, gap, cost: 0.0 }
        });
        (self.cluster.is_none() || request.may_fall_short).then_some(Stage::Searching)
    }

    /// Searches on until `allowed` nodes of work are done in all. The last node may go over, which the next slice pays
    /// for, so the state depends on `allowed` alone.
    pub(super) fn advance(&mut self, mesh: &Mesh<'_>, room: &mut [Node], allowed: u32) -> Stage {
        while matches!(self.stage, Stage::Searching) {
            if self.usage.overflowed {
                self.stage = Stage::Overflowed;
            } else if self.work < allowed || allowed == u32::MAX {
                self.stage = self.step(mesh, room);
            } else {
                break;
            }
        }
        self.stage
    }

    #[inline]
    fn step(&mut self, mesh: &Mesh<'_>, room: &mut [Node]) -> Stage {
        let mut nodes = Nodes { room, usage: &mut self.usage };
        let Some((node, estimate)) = nodes.pop() else { return self.fall_short() };
        let mut visit = *nodes.visit(node);
        if let (Key::Goal, Some(ending)) = (visit.key, self.ending) {
            return Stage::Found(End { node: visit.parent, place: self.goal, ending });
        }
        if let (Some(best), Some(cluster)) = (self.fallback, self.cluster)
            && best.gap <= cluster
            && estimate > best.cost + (best.gap + DETOUR) * self.least_rate
        {
            return self.fall_short();
        }
        let near = self.discs.touching(mesh, visit.place.polygon);
        if near != 0 {
            // Only lines from the very point are checked against the discs, so the funnel must not move it.
            nodes.pin(node);
            visit.gate = NONE;
            visit.sight = Sight::all_round(visit.place.point, visit.cost);
        }
        self.work = self.work.saturating_add(1 + near.count_ones());
        let expansion = Expansion {
            mesh,
            discs: &self.discs,
            near,
            goal: self.goal,
            least_rate: self.least_rate,
            links: &self.links,
            node,
            visit,
        };
        expansion.offer_successors(&mut nodes);
        if let Some(fallback) = &mut self.fallback {
            fallback.improve(&expansion, self.wanted);
        }
        Stage::Searching
    }

    fn fall_short(&self) -> Stage {
        self.fallback.map_or(Stage::NoWay, |Fallback { node, place, .. }| {
            Stage::Found(End { node, place, ending: Ending::Short })
        })
    }

    /// The corners after the start, in world space.
    pub(super) fn route<'a>(
        &mut self,
        mesh: &Mesh<'_>,
        room: &mut [Node],
        end: End,
        mut corners: Corners<'a>,
    ) -> Result<&'a [Corner], Full> {
        if end.node == NONE {
            corners.push(Corner::at(self.start))?;
            corners.push(Corner::at(end.place))?;
        } else {
            funnel::pull(mesh, &Nodes { room, usage: &mut self.usage }, end.node, end.place, &mut corners)?;
            straighten(mesh, &self.discs, &mut corners)?;
        }
        let frame = mesh.parts.frame();
        let after_start = &mut corners.into_slice()[1..];
        for corner in &mut *after_start {
            corner.point = frame.world(mesh.parts.on_ground(corner.place()));
        }
        Ok(after_start)
    }
}
