//! A region's outline: traced, straightened, and cut into convex polygons by rerecast.

use glam::{IVec2, Vec2};
use rerecast::{Contour, ContourSet};

use super::convex::edges;
use super::grid::{DIRECTIONS, Grid, opposite};
use super::pieces::{Piece, Pieces, onward};
use super::survey::Survey;

/// The parts of a cell in which an outline's corners are given, so that they are whole numbers.
pub(super) const PARTS: i32 = 16;
/// The most corners of a polygon. The mesh allows more, which leaves room for an area's box to cut it.
const MOST_CORNERS: u16 = 8;

/// What lies beyond a stretch of an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Beyond {
    Nothing,
    Region(usize),
    /// The next tile in a direction.
    Tile(usize),
}

/// A node, or the border's crossing in a direction from it.
type Name = (u32, Option<usize>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    from: Name,
    to: Name,
    beyond: Beyond,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// In parts of a cell, from the tile's corner.
    pub(super) place: IVec2,
    pub(super) height: f32,
    is_narrow: bool,
    /// Of the stretch that begins here.
    beyond: Beyond,
}

/// Adds the stretches of a piece's outline that are also its region's.
pub(super) fn add_stretches(pieces: &Pieces, regions: &[usize], index: usize, found: &mut Vec<Stretch>) {
    let piece: &Piece = &pieces.all[index];
    let mut exit = None;
    let mut entry = None;
    for side in 0..4 {
        let (from, to) = match (piece.nodes[side], piece.nodes[(side + 1) % 4]) {
            (Some(from), Some(to)) => ((from, None), (to, None)),
            (Some(from), None) => ((from, None), *exit.insert((from, Some(onward(side))))),
            (None, Some(to)) => (*entry.insert((to, Some(opposite(onward(side))))), (to, None)),
            (None, None) => continue,
        };
        let beyond =
            pieces.across(piece, side).map_or(Beyond::Tile(side), |other| Beyond::Region(regions[other]));
        if beyond != Beyond::Region(regions[index]) {
            found.push(Stretch { from, to, beyond });
        }
    }
    found.extend(exit.zip(entry).map(|(from, to)| Stretch { from, to, beyond: Beyond::Nothing }));
}

/// Puts a region's stretches end to end.
pub(super) fn trace(survey: &Survey<'_>, stretches: &mut [Stretch]) -> Vec<Corner> {
    stretches.sort_by_key(|stretch| stretch.from);
    let next = |stretch: &&Stretch| {
        stretches.binary_search_by_key(&stretch.to, |next| next.from).ok().map(|index| &stretches[index])
    };
    let corner = |stretch: &Stretch| {
        let (index, direction) = stretch.from;
        let node = &survey.nodes[index as usize];
        let mut corner = Corner {
            place: node.point * PARTS,
            height: node.height,
            is_narrow: false,
            beyond: stretch.beyond,
        };
        if let Some(direction) = direction {
            let crossing = survey.crossing(index as usize, direction);
            corner.place += DIRECTIONS[direction] * (crossing.share * PARTS as f32).round() as i32;
            corner.is_narrow = crossing.is_narrow;
        }
        corner
    };
    std::iter::successors(stretches.first(), next).take(stretches.len()).map(corner).collect()
}

/// How far a straightened outline may be from the true one.
#[derive(Clone, Copy)]
struct Tolerance {
    /// In parts of a cell: where a border gains ground, and where it gives some up.
    gain: f32,
    loss: f32,
    /// The same either way, between two areas.
    between_areas: f32,
    /// In metres.
    height: f32,
}

impl Tolerance {
    /// How many times too far `corner` is from a straight line.
    fn excess(&self, from: &Corner, to: &Corner, corner: &Corner) -> f32 {
        /// A border that is too narrow to lose anything still has the noise of being rounded to a part.
        const ROUNDING: f32 = 1.0;
        let span = (to.place - from.place).as_vec2();
        let offset = (corner.place - from.place).as_vec2();
        let share = (offset.dot(span) / span.length_squared().max(1.0)).clamp(0.0, 1.0);
        let allowed = match from.beyond {
            Beyond::Nothing if offset.perp_dot(span) > 0.0 => self.gain,
            Beyond::Nothing if corner.is_narrow => self.loss.min(ROUNDING),
            Beyond::Nothing => self.loss,
            _ => self.between_areas,
        };
        let rise = corner.height - (from.height + (to.height - from.height) * share);
        (Vec2::distance(offset, span * share) / allowed.max(0.01)).max(rise.abs() / self.height)
    }

    /// Douglas and Peucker's method. It adds the corners that are kept, but not the last.
    fn straighten(&self, line: &[Corner], kept: &mut Vec<Corner>) {
        let [from, between @ .., to] = line else { return };
        // Two regions straighten the line between them from opposite ends, and must agree.
        let (first, last) = if from.place.to_array() < to.place.to_array() || from.beyond == Beyond::Nothing {
            (*from, *to)
        } else {
            (Corner { beyond: from.beyond, ..*to }, *from)
        };
        let excesses =
            between.iter().zip(1..).map(|(corner, index)| (self.excess(&first, &last, corner), index));
        let order = |index: usize| line[index].place.to_array();
        match excesses.max_by(|a, b| a.0.total_cmp(&b.0).then_with(|| order(a.1).cmp(&order(b.1)))) {
            Some((excess, worst)) if excess > 1.0 => {
                self.straighten(&line[..=worst], kept);
                self.straighten(&line[worst..], kept);
            }
            _ => kept.push(*from),
        }
    }

    /// Keeps each corner at which the neighbour changes, and straightens the lines between them.
    fn simplify(&self, outline: &[Corner]) -> Vec<Corner> {
        let count = outline.len();
        let is_change = |index: &usize| outline[*index].beyond != outline[(index + count - 1) % count].beyond;
        let mut fixed: Vec<usize> = (0..count).filter(is_change).collect();
        if fixed.is_empty() {
            let order = |index: &usize| outline[*index].place.element_sum();
            fixed.extend((0..count).min_by_key(order).into_iter().chain((0..count).max_by_key(order)));
        }
        let mut kept = Vec::new();
        for (start, end) in edges(&fixed) {
            let length = (end + count - start) % count + 1;
            let line: Vec<Corner> = outline.iter().cycle().skip(start).take(length).copied().collect();
            self.straighten(&line, &mut kept);
        }
        kept
    }
}

/// By the shoelace formula. It is positive if the outline is anticlockwise.
pub(super) fn twice_area(outline: &[Corner]) -> i32 {
    edges(outline).map(|(from, to)| to.place.perp_dot(from.place)).sum()
}

/// Whether an outline is anticlockwise and does not meet itself.
fn is_simple(outline: &[Corner]) -> bool {
    let places: Vec<IVec2> = outline.iter().map(|corner| corner.place).collect();
    let sides: Vec<(IVec2, IVec2)> = edges(&places).collect();
    let straddles = |(a, b): (IVec2, IVec2), (c, d): (IVec2, IVec2)| {
        (c - a).perp_dot(b - a).signum() * (d - a).perp_dot(b - a).signum() <= 0
            && a.min(b).cmple(c.max(d)).all()
    };
    let meets_later = |index: usize| {
        let end = if index == 0 { sides.len() - 1 } else { sides.len() };
        (index + 2..end)
            .any(|other| straddles(sides[index], sides[other]) && straddles(sides[other], sides[index]))
    };
    twice_area(outline) > 0 && !(0..sides.len()).any(meets_later)
}

fn cut(outline: &[Corner]) -> Option<Vec<Vec<Corner>>> {
    // rerecast only carries a corner's height along, so that can hold its number.
    let vertex =
        |(corner, index): (&Corner, u16)| ([corner.place.x as u16, index, corner.place.y as u16].into(), 0);
    let contour = Contour { vertices: outline.iter().zip(0..).map(vertex).collect(), ..Contour::default() };
    let mesh = ContourSet { contours: vec![contour], ..ContourSet::default() }
        .into_polygon_mesh(MOST_CORNERS)
        .ok()?;
    let corner = |index: u16| outline[usize::from(mesh.vertices[usize::from(index)].y)];
    Some(mesh.polygons().map(|polygon| polygon.map(corner).collect()).collect())
}

/// A region's convex polygons. A line between two areas is straightened only if `is_smooth`, since both must agree,
/// and there is no answer if that makes the outline cross itself.
pub(super) fn polygons(grid: &Grid, outline: &[Corner], is_smooth: bool) -> Option<Vec<Vec<Corner>>> {
    let inset = PARTS as f32 * grid.inset() / grid.cell;
    // Straightening a thin region's outline may make it cross itself, and then a closer one is needed.
    [1.0, 0.5, 0.25, 0.0].into_iter().find_map(|share| {
        let tolerance = Tolerance {
            gain: share * inset.max(1.0),
            loss: share * 0.75 * PARTS as f32,
            between_areas: if is_smooth { PARTS as f32 } else { 0.0 },
            height: grid.height_error(),
        };
        let simple = tolerance.simplify(outline);
        is_simple(&simple).then(|| cut(&simple))?
    })
}
