//! Boxes and capsules that move. Queries are turned into each one's own frame.

use surefoot::math::{Pose, Rotation, Vec3, max};
use surefoot::world::{
    Capsule, ColliderId, Contact, Hit, Material, Movement, Overlap, Surface, Sweep, Tags, Water,
};

use crate::aabb::Aabb;
use crate::cuboid::Cuboid;
use crate::edges::{Edges, Rod};
use crate::hull;
use crate::lanes::Native;
use crate::motion::{top_speed, turned_bounds};
use crate::triangle::{Touch, closest_edge, sweep_edges};

/// Keeps the bounding sphere outside the turned box, however that is rounded.
const ROUNDED_UP: f32 = 1.001;

/// A solid that can move from tick to tick: a platform, a door, another character.
///
/// The game moves it by setting `movement`, and passes it to [`Level::with_movers`](crate::Level::with_movers).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Its pose and velocity. The pose's position is its centre.
    pub movement: Movement,
    /// Its collider, which no other mover may share, and its tags. A box tagged as water is a volume of it.
    pub surface: Surface,
    /// The layers that it is on, one to a bit.
    pub layers: u32,
    /// How it feels. The velocity is in its own axes, and turns with it.
    pub material: Material,
    /// Half the size of a box, or of a capsule's segment.
    half: Vec3,
    /// Above zero for a capsule.
    radius: f32,
    /// From its centre to its furthest point, and a little more.
    bounding_radius: f32,
}

/// Most platforms are not turned at all, which saves most of the arithmetic of a query.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn turned<const N: usize>(rotation: Rotation, vectors: [Vec3; N]) -> [Vec3; N] {
    if rotation == Rotation::IDENTITY { vectors } else { vectors.map(|vector| rotation * vector) }
}

impl Mover {
    /// A box of `size` metres with its centre at the origin.
    pub fn cuboid(collider: ColliderId, size: impl Into<[f32; 3]>) -> Self {
        let half = Vec3::from(size.into()).map(|side| max(0.5 * side.abs(), 1e-4));
        Self {
            movement: Movement::default(),
            surface: Surface::new(collider, Tags::NONE),
            layers: u32::MAX,
            material: Material::PLAIN,
            half,
            radius: 0.0,
            bounding_radius: half.length() * ROUNDED_UP,
        }
    }

    /// A capsule along its own Y axis, `height` metres from tip to tip, with its centre at the origin.
    pub fn capsule(collider: ColliderId, radius: f32, height: f32) -> Self {
        let radius = max(radius, 1e-4);
        let half = Vec3::Y * max(0.5 * height - radius, 0.0);
        Self {
            half,
            radius,
            bounding_radius: (half.y + radius) * ROUNDED_UP,
            ..Self::cuboid(collider, Vec3::ONE)
        }
    }

    /// The same with its centre at `position`.
    #[must_use]
    pub fn at(mut self, position: impl Into<[f32; 3]>) -> Self {
        self.movement.pose.position = Vec3::from(position.into());
        self
    }

    /// The same with these tags.
    #[must_use]
    pub const fn tagged(mut self, tags: Tags) -> Self {
        self.surface.tags = tags;
        self
    }

    /// The same as ice, mud, a conveyor or, if it is water, a current.
    #[must_use]
    pub const fn with_material(mut self, material: Material) -> Self {
        self.material = material;
        self
    }

    /// Whether its bounding sphere may reach into `region`. This rules out most movers without turning anything.
    #[inline]
    pub(crate) fn may_reach(&self, region: &Aabb<Native>) -> bool {
        region.overlaps(&Aabb::round(self.movement.pose.position, Vec3::splat(self.bounding_radius)))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Option<Aabb<Native>> {
        let Pose { position, rotation, .. } = self.movement.pose;
        turned_bounds(position, rotation, self.half, self.radius)
    }

    #[inline]
    pub(crate) const fn bounding_radius(&self) -> f32 {
        self.bounding_radius
    }

    #[inline]
    pub(crate) fn top_speed(&self) -> f32 {
        top_speed(&self.movement, self.bounding_radius)
    }

    /// The lower end of the capsule's segment, and the capsule from there, in this frame.
    #[inline]
    pub(crate) fn localise(&self, capsule: &Capsule) -> (Vec3, Rod) {
        let pose = self.movement.pose;
        let back = pose.rotation.inverse();
        let [from, up] = turned(back, [capsule.anchor - pose.position + capsule.offset, capsule.up]);
        let rod = Rod { up, length: capsule.length, radius: capsule.radius + self.radius };
        (from, rod)
    }

    #[inline]
    pub(crate) fn to_world(self, capsule: &Capsule, touch: Touch) -> Touch {
        let on_skin = touch.point + touch.normal * self.radius;
        let [point, normal, face] = turned(self.movement.pose.rotation, [on_skin, touch.normal, touch.face]);
        Touch { distance: touch.distance, point: capsule.anchor + (capsule.offset + point), normal, face }
    }

    fn segment(&self, from: Vec3) -> Edges<Native> {
        Edges::of([-self.half - from, self.half - from, -self.half - from])
    }

    pub(crate) fn contact(&self, query: &Overlap) -> Option<Contact> {
        let (from, rod) = self.localise(&query.capsule);
        let touch = if self.radius > 0.0 {
            closest_edge(&self.segment(from), &rod, Vec3::X)
        } else {
            Cuboid { half: self.half, from, rod }.closest_within(query.margin)?
        };
        (touch.distance < query.margin).then(|| {
            let touch = self.to_world(&query.capsule, touch);
            Contact::new(touch.distance, touch.point, touch.normal, self.surface)
        })
    }

    pub(crate) fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let (from, rod) = self.localise(&query.capsule);
        let [direction] = turned(self.movement.pose.rotation.inverse(), [query.direction]);
        let touch = if self.radius > 0.0 {
            self.sweep_capsule(from, &rod, direction, query.distance)
        } else {
            Cuboid { half: self.half, from, rod }.sweep(direction, query.distance)
        };
        let touch = self.to_world(&query.capsule, touch?);
        Some(Hit::new(touch.distance, touch.point, touch.normal, self.surface).on_edge_of(touch.face))
    }

    #[inline(never)]
    fn sweep_capsule(&self, from: Vec3, rod: &Rod, direction: Vec3, limit: f32) -> Option<Touch> {
        let segment = self.segment(from);
        let start = closest_edge(&segment, rod, Vec3::X);
        hull::sweep(start, direction, limit, || sweep_edges(&segment, rod, direction, limit, start.normal))
    }

    pub(crate) fn water_depth(&self, query: &Water) -> Option<f32> {
        let mut point = Capsule::sphere(query.point, 0.0);
        point.up = query.up;
        let (from, rod) = self.localise(&point);
        let (enter, leave) = Cuboid { half: self.half, from, rod }.span();
        (self.radius == 0.0 && enter <= 0.0 && leave >= 0.0).then_some(leave)
    }
}
