//! A baked navmesh, used where its bytes lie.

use core::fmt;

use surefoot::agent::{BakedFor, NavMesh};
use surefoot::math::Vec3;
use surefoot::motor::BodyTuning;
use surefoot::traverse::Traversal;

use crate::areas::{ANY_OPEN, Areas};
use crate::discs::Discs;
use crate::format::{FormatError, NONE, Parts, StoredLink, area_of, beyond, is_in_range, island_of, point};
use crate::plane::{at_height, level};
use crate::polygon::Place;

/// Level metres by which an end of a clear line may be off the mesh. Agents keep to it about this well.
const NEARLY_ON: f32 = 0.0201;
/// The share of the body's height over and under a point that is its storey. The next is at least a height away.
const STOREY: f32 = 0.75;

/// Where one size of body can walk: convex polygons, already shrunk by its radius, and links between them.
///
/// Every point that it takes or gives is in world space.
#[derive(Clone, Copy)]
#[doc(alias("NavMesh", "NavigationMesh"))]
pub struct Mesh<'a> {
    pub(crate) parts: Parts<'a>,
    areas: Option<&'a Areas>,
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The index of the polygon.
    pub polygon: u32,
    /// The point, at the height of the ground.
    pub point: Vec3,
}

/// Where a ray along the mesh ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayEnd {
    /// The last point on the mesh.
    pub spot: Spot,
    /// Whether a border stopped it.
    pub blocked: bool,
}

/// One direction of an off-mesh link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("OffMeshLink", "OffMeshConnection"))]
pub struct Link {
    /// Where it begins.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// The metres that it costs on top of its length.
    pub cost: f32,
    /// The area by which it can be made dear or closed.
    pub area: u8,
    /// Whether another link goes back.
    pub two_way: bool,
    /// The game's own word.
    pub data: u32,
    /// How a body crosses it by its own moves. Without this, the game takes the body across.
    pub traversal: Option<Traversal>,
}

/// One of a mesh's convex polygons.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    mesh: Mesh<'a>,
    index: u32,
}

impl<'a> Polygon<'a> {
    /// Its index, as in a [`Spot`].
    pub const fn index(&self) -> u32 {
        self.index
    }

    /// Its corners, anticlockwise from above. There is one wherever a neighbour begins, so several may be in line.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec3> + use<'a> {
        let frame = self.mesh.parts.frame();
        self.mesh.parts.outline(self.index).entries.iter().map(move |edge| frame.world(point(edge, 0)))
    }

    /// The polygon beyond the edge that begins at each corner, whether open or closed.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Option<u32>> + use<'a> {
        let entries = self.mesh.parts.outline(self.index).entries;
        entries.iter().map(|edge| Some(beyond(edge)).filter(|polygon| *polygon != NONE))
    }

    /// Its area.
    pub fn area(&self) -> u8 {
        area_of(&self.mesh.parts.polygons[self.index as usize])
    }

    /// A label that it shares with all that edges and links join it to. No route leads to another label.
    pub fn island(&self) -> u32 {
        island_of(&self.mesh.parts.polygons[self.index as usize])
    }
}

impl<'a> Mesh<'a> {
    /// The level metres within which [`nearest`](Self::nearest) looks for the mesh.
    pub const REACH: f32 = 6.0;

    /// Checks all of `bytes`, and then uses them in place. They need no alignment.
    ///
    /// # Errors
    /// If they are not a whole, undamaged navmesh in a known format.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, FormatError> {
        Parts::checked(bytes).map(Self::from_parts)
    }

    pub(crate) const fn from_parts(parts: Parts<'a>) -> Self {
        Self { parts, areas: None }
    }

    /// The same mesh with these costs and closures.
    #[must_use]
    pub const fn with_areas(mut self, areas: &'a Areas) -> Self {
        self.areas = Some(areas);
        self
    }

    /// A number that differs between meshes, and between costs and closures on one mesh.
    pub fn stamp(&self) -> u64 {
        self.parts.checksum() ^ self.areas.map_or(0, Areas::stamp)
    }

    /// The body that it was made for, or the default one if the builder was given none.
    pub fn body(&self) -> BodyTuning {
        self.parts.body()
    }

    /// The [`fingerprint`](surefoot::traverse::fingerprint) of the tuning that its links were found for, if any were
    /// looked for.
    pub fn links_for(&self) -> Option<u32> {
        self.parts.links_for()
    }

    /// Which way is up.
    pub fn up(&self) -> Vec3 {
        self.parts.frame().axes[1]
    }

    /// Every polygon, whether open or closed.
    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'a>> + use<'a> {
        let mesh = *self;
        (0..self.parts.polygons.len() as u32).filter_map(move |index| mesh.polygon(index))
    }

    /// One polygon. There is none for an index that was given to corners with no area.
    pub fn polygon(&self, index: u32) -> Option<Polygon<'a>> {
        self.parts.has_corners(index).then_some(Polygon { mesh: *self, index })
    }

    /// Every link, in the order of their indices. A two-way link is listed once in each direction.
    pub fn links(&self) -> impl Iterator<Item = Link> + use<'a> {
        let mesh = *self;
        (0..self.parts.links.len() as u32).filter_map(move |index| mesh.link(index))
    }

    /// One link, by the index in a route's [`Corner`](crate::Corner).
    pub fn link(&self, index: u32) -> Option<Link> {
        let StoredLink { from, to, landing: _, cost, area, two_way, data, traversal } =
            StoredLink::read(self.parts.links.get(index as usize)?);
        let frame = self.parts.frame();
        Some(Link { from: frame.world(from), to: frame.world(to), cost, area, two_way, data, traversal })
    }

    /// The nearest open point within [`REACH`](Self::REACH), where being on another storey counts as far.
    #[doc(alias("sample_position", "find_nearest_poly"))]
    pub fn nearest(&self, point: Vec3) -> Option<Spot> {
        let frame = self.parts.frame();
        let local = frame.local(point);
        let (place, height) = self.locate(local)?;
        // Moving the point by the difference keeps its own bits when it is on the mesh already.
        let point = point + frame.world_direction(at_height(place.point, height) - local);
        Some(Spot { polygon: place.polygon, point })
    }

    /// Calls `border` for each border within `reach` metres of `spot` on its storey, with the mesh on its left.
    ///
    /// Returns false if there were over 256 polygons within reach, in which case those furthest away were left out.
    pub fn borders(&self, spot: Spot, reach: f32, mut border: impl FnMut([Vec3; 2])) -> bool {
        let frame = self.parts.frame();
        let Some(place) = self.place(spot) else { return true };
        self.flood_borders((place, frame.local(spot.point).y), reach, |[from, to]| {
            border([frame.world(from), frame.world(to)])
        })
    }

    /// Goes straight along the ground from `from` until it is over or under `to`, or meets a border. Gives nothing if
    /// `from` is no spot of this mesh or `to` is not finite.
    #[doc(alias = "raycast")]
    pub fn ray(&self, from: Spot, to: Vec3) -> Option<RayEnd> {
        let frame = self.parts.frame();
        let to = Some(frame.local(to)).filter(|to| is_in_range(*to))?;
        let cast = self.raycast(self.place(from)?, level(to), ANY_OPEN, &Discs::none());
        let spot = Spot { polygon: cast.end.polygon, point: frame.world(self.parts.on_ground(cast.end)) };
        Some(RayEnd { spot, blocked: cast.stop.is_some() })
    }

    fn place(&self, spot: Spot) -> Option<Place> {
        let local = self.parts.frame().local(spot.point);
        let is_sound = self.parts.has_corners(spot.polygon) && is_in_range(local);
        is_sound.then_some(Place { polygon: spot.polygon, point: level(local) })
    }

    /// The metres straight over or under a point from which something is on another storey.
    #[inline]
    pub(crate) fn storey(&self) -> f32 {
        STOREY * self.parts.body().height
    }

    /// The cost of a metre in an area, which is infinite if it is closed.
    #[inline(always)]
    pub(crate) fn area_rate(&self, area: u8) -> f32 {
        self.areas.map_or(1.0, |areas| areas.rate(area))
    }

    /// The same on a polygon.
    #[inline(always)]
    pub(crate) fn rate(&self, polygon: u32) -> f32 {
        self.areas.map_or(1.0, |areas| areas.rate(area_of(&self.parts.polygons[polygon as usize])))
    }

    /// The least cost of a metre anywhere on the mesh.
    pub(crate) fn least_rate(&self) -> f32 {
        let Some(areas) = self.areas else { return 1.0 };
        let mut least = Areas::MAX_COST;
        for area in (0..=u8::MAX).filter(|area| self.parts.uses_area(*area)) {
            least = surefoot::math::min(least, areas.rate(area));
            if least <= 1.0 {
                break;
            }
        }
        least
    }

    /// Whether any area may cost more than another, or be closed.
    pub(crate) fn has_costs(&self) -> bool {
        self.areas.is_some_and(|areas| areas.stamp() != 0)
    }
}

impl NavMesh for Mesh<'_> {
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        let frame = self.parts.frame();
        let local = frame.local(point);
        let (place, height) = self.locate(local)?;
        self.flood_borders((place, height), reach, |[from, to]| border([frame.world(from), frame.world(to)]));
        Some(point + frame.world_direction(at_height(place.point, height) - local))
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> Option<bool> {
        let frame = self.parts.frame();
        let on_mesh = |point: Vec3| {
            let local = frame.local(point);
            let (place, _) = self.locate(local)?;
            (place.point.distance_squared(level(local)) <= NEARLY_ON * NEARLY_ON).then_some(place)
        };
        let Some((from, to)) = on_mesh(from).zip(on_mesh(to)) else { return Some(false) };
        // A short cut over dear ground is for a search to weigh.
        let ceiling = surefoot::math::max(self.rate(from.polygon), self.rate(to.polygon));
        Some(self.arrives(&self.raycast(from, to.point, ceiling, &Discs::none()), to))
    }

    fn baked_for(&self) -> Option<BakedFor> {
        let body = self.parts.body();
        self.parts.has_body().then(|| BakedFor::new(body.radius, body.height))
    }
}

impl fmt::Debug for Mesh<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("polygons", &self.parts.polygons.len())
            .field("links", &self.parts.links.len())
            .finish_non_exhaustive()
    }
}
