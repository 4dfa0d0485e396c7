//! Takes the needless bends out of a route.
//!
//! A funnel keeps to the polygons that the search chose, so on open ground it bends at corners where nothing is in the
//! way. Each corner is dropped if a line between its neighbours is clear. Otherwise that line is wrapped round what it
//! hits, as a string would be. Every new leg has been cast along the mesh, and the cost never rises.

use surefoot::math::max;

use super::corners::{Corners, Full};
use crate::areas::ANY_OPEN;
use crate::discs::Discs;
use crate::mesh::Mesh;
use crate::plane::{TOUCH, left_of};
use crate::polygon::Place;
use crate::ray::{Raycast, Stop};

/// The most corners that may take the place of one.
const MAX_WRAP: usize = 32;
/// The most lines that are cast in wrapping one corner.
const MAX_CASTS: usize = 256;
/// The most corners that are looked at, for each that the funnel gave.
const MAX_TRIES: usize = 32;
/// Metres within which a corner is in line with its neighbours, as along a wall that many polygons share.
const IN_LINE: f32 = 0.1 * TOUCH;
/// The share of a cost that is put down to rounding.
const ROUNDING: f32 = 1e-6;

type Wrap = heapless::Vec<Place, MAX_WRAP>;

pub(super) fn straighten(mesh: &Mesh<'_>, discs: &Discs, corners: &mut Corners<'_>) -> Result<(), Full> {
    let mut index = 1;
    for _ in 0..MAX_TRIES * corners.as_mut_slice().len() {
        let Some([before, corner, after]) = corners.as_mut_slice().get(index - 1..index + 2) else {
            break;
        };
        let is_on_link = before.link.is_some() || corner.link.is_some();
        let bend = Bend { mesh, discs, from: before.place(), by: corner.place(), to: after.place() };
        match if is_on_link { None } else { bend.shortcut() } {
            Some(places) => {
                corners.replace(index, &places)?;
                index = (index - 1).max(1);
            }
            None => index += 1,
        }
    }
    Ok(())
}

/// A corner with its neighbours.
struct Bend<'a> {
    mesh: &'a Mesh<'a>,
    discs: &'a Discs,
    from: Place,
    by: Place,
    to: Place,
}

impl Bend<'_> {
    /// The corners of a better way between the neighbours, if one is found.
    fn shortcut(&self) -> Option<Wrap> {
        let length = self.from.point.distance(self.by.point) + self.by.point.distance(self.to.point);
        let mut cost = length;
        let mut ceiling = ANY_OPEN;
        if self.mesh.has_costs() {
            let legs = [(self.from, self.by), (self.by, self.to)];
            let [first, second] =
                legs.map(|(from, to)| self.mesh.raycast(from, to.point, ANY_OPEN, &Discs::none()));
            cost = first.cost + second.cost;
            ceiling = max(first.dearest, second.dearest);
        }
        let direct = self.mesh.raycast(self.from, self.to.point, ceiling, self.discs);
        if self.mesh.arrives(&direct, self.to) {
            return (direct.cost <= cost + cost * ROUNDING + TOUCH).then(Wrap::new);
        }
        let (wrap, new_cost) = self.wrap(direct, ceiling, length - length * ROUNDING)?;
        (new_cost < cost).then_some(wrap)
    }

    /// Wraps a blocked line round what is in its way, on the side of the corner, in under `limit` metres. Gives the new
    /// corners and the cost by them.
    fn wrap(&self, direct: Raycast, ceiling: f32, limit: f32) -> Option<(Wrap, f32)> {
        let on_left = left_of(self.from.point, self.to.point, self.by.point) > 0.0;
        let side = if on_left { 1.0 } else { -1.0 };
        let mut last = Reached { place: self.from, metres: 0.0, cost: 0.0 };
        let mut earlier = heapless::Vec::<Reached, MAX_WRAP>::new();
        let mut stop = direct.stop?;
        for _ in 0..MAX_CASTS {
            let aim = match stop {
                Stop::Border([left, _]) if on_left => left,
                Stop::Border([_, right]) => right,
                Stop::Disc(disc) => self.discs.get(disc).tangent(last.place.point, on_left)?,
            };
            // As in a convex hull, a corner goes if the next is further out or in line with it.
            while let Some(&before) = earlier.last() {
                let from = before.place.point;
                if side * left_of(from, last.place.point, aim) < -IN_LINE * from.distance(aim) {
                    break;
                }
                earlier.pop();
                last = before;
            }
            let metres = last.metres + last.place.point.distance(aim);
            if aim == self.by.point || metres + aim.distance(self.to.point) >= limit {
                return None;
            }
            let leg = self.mesh.raycast(last.place, aim, ceiling, self.discs);
            if let Some(next) = leg.stop {
                stop = next;
                continue;
            }
            earlier.push(last).ok()?;
            last = Reached { place: leg.end, metres, cost: last.cost + leg.cost };
            let rest = self.mesh.raycast(last.place, self.to.point, ceiling, self.discs);
            if self.mesh.arrives(&rest, self.to) {
                let corners = earlier.iter().skip(1).chain([&last]).map(|reached| reached.place);
                return Some((corners.collect(), last.cost + rest.cost));
            }
            stop = rest.stop?;
        }
        None
    }
}

/// A corner of a wrap, with the length and the cost of the wrap so far.
#[derive(Clone, Copy)]
struct Reached {
    place: Place,
    metres: f32,
    cost: f32,
}
