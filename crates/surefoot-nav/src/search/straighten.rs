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
use crate::plane::{TOUCH, left_of, passes_within};
use crate::polygon::Place;
use crate::ray::{Cast, Stop};

/// The most corners that may take the place of one.
const MAX_WRAP: usize = 32;
/// The most lines that are cast in wrapping one corner.
const MAX_CASTS: usize = 256;
/// The most corners that are looked at, for each that the funnel gave.
const MAX_TRIES: usize = 32;
/// Metres past a corner at which a line is aimed, to tell whether it goes into the border there at a shallow angle.
const PAST: f32 = 1.0;
/// The share of a cost that is put down to rounding.
const ROUNDING: f32 = 1e-6;

type Wrap = heapless::Vec<Place, MAX_WRAP>;

pub(super) fn straighten(mesh: &Mesh<'_>, discs: &Discs, corners: &mut Corners<'_>) -> Result<(), Full> {
    let mut index = 1;
    for _ in 0..MAX_TRIES * corners.as_mut_slice().len() {
        let Some([before, corner, after]) = corners.as_mut_slice().get_mut(index - 1..index + 2) else {
            break;
        };
        let is_on_link = before.link.is_some() || corner.link.is_some();
        let bend = Bend { mesh, discs, from: before.place(), by: corner.place(), to: after.place() };
        match if is_on_link { None } else { bend.shortcut(corner.is_taut) } {
            Some(places) => {
                before.is_taut = false;
                after.is_taut = false;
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
    fn shortcut(&self, is_taut: bool) -> Option<Wrap> {
        let length = self.from.point.distance(self.by.point) + self.by.point.distance(self.to.point);
        let mut cost = length;
        let mut ceiling = ANY_OPEN;
        if self.mesh.has_costs() {
            let legs = [(self.from, self.by), (self.by, self.to)];
            let [first, second] =
                legs.map(|(from, to)| self.mesh.cast(from, to.point, ANY_OPEN, &Discs::none()));
            cost = first.cost + second.cost;
            ceiling = max(first.dearest, second.dearest);
        }
        let direct = self.mesh.cast(self.from, self.to.point, ceiling, self.discs);
        if self.mesh.arrives(&direct, self.to) {
            return (direct.cost <= cost + cost * ROUNDING + TOUCH).then(Wrap::new);
        }
        if is_taut {
            return None;
        }
        let (wrap, new_cost) = self.wrap(direct, ceiling, length - length * ROUNDING)?;
        (new_cost < cost).then_some(wrap)
    }

    /// Wraps a blocked line round what is in its way, on the side of the corner, within `spare` metres. Gives the new
    /// corners and the cost by them.
    fn wrap(&self, direct: Cast, ceiling: f32, mut spare: f32) -> Option<(Wrap, f32)> {
        let on_left = left_of(self.from.point, self.to.point, self.by.point) > 0.0;
        let mut wrap = Wrap::new();
        let mut cost = 0.0;
        let mut last = self.from;
        let mut stop = direct.stop?;
        for _ in 0..MAX_CASTS {
            let aim = match stop {
                Stop::Border([left, _]) if on_left => left,
                Stop::Border([_, right]) => right,
                Stop::Disc(disc) => self.discs.get(disc).tangent(last.point, on_left)?,
            };
            let reach = last.point.distance(aim);
            if reach < TOUCH || aim == self.by.point || reach + aim.distance(self.to.point) >= spare {
                return None;
            }
            let leg = self.mesh.cast(last, aim, ceiling, self.discs);
            if let Some(next) = leg.stop.or_else(|| self.border_ahead(last, leg.end, ceiling)) {
                stop = next;
                continue;
            }
            self.add(&mut wrap, leg.end)?;
            cost += leg.cost;
            spare -= reach;
            last = leg.end;
            let rest = self.mesh.cast(last, self.to.point, ceiling, self.discs);
            if self.mesh.arrives(&rest, self.to) {
                return Some((wrap, cost + rest.cost));
            }
            stop = rest.stop?;
        }
        None
    }

    /// The border, if the line from `from` cannot go on past `corner`. The wrap must then go further round.
    fn border_ahead(&self, from: Place, corner: Place, ceiling: f32) -> Option<Stop> {
        let past = corner.point + (corner.point - from.point).normalize_or_zero() * PAST;
        let cast = self.mesh.cast(corner, past, ceiling, &Discs::none());
        cast.stop.filter(|_| cast.end.point.distance(corner.point) <= TOUCH)
    }

    /// Adds a corner, in place of the last one if that is in line, as along a wall that many polygons share.
    fn add(&self, wrap: &mut Wrap, place: Place) -> Option<()> {
        if let Some((last, earlier)) = wrap.split_last() {
            let before = earlier.last().unwrap_or(&self.from);
            if passes_within(before.point, place.point, last.point, 0.1 * TOUCH) {
                wrap.pop();
            }
        }
        wrap.push(place).ok()
    }
}
