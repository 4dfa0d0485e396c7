//! What a surface is, and which surfaces a query sees.

use crate::flags::flags;
use crate::impl_state;
use crate::state::{Fields, State};

/// The host's name for a collider. It must stay the same from tick to tick and across a rollback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub u64);

impl ColliderId {
    /// What a body reports when it meets one of its intent's fences. No collider may use it.
    pub const FENCE: Self = Self(1 << 63);
}

impl State for ColliderId {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        self.0.visit(name, fields);
    }
}

flags! {
    /// What a surface allows. Sixteen [`custom`](Self::custom) tags are the game's own.
    pub struct Tags {
        /// It can be run along.
        WALL_RUN = 0, "wall_run";
        /// It can be climbed.
        CLIMB = 1, "climb";
        /// Its top edge can be grabbed.
        LEDGE = 2, "ledge";
        /// It stops a body only from above.
        ONE_WAY = 3, "one_way";
        /// It bounds a volume of water and is not solid.
        WATER = 4, "water";
        /// It is not solid.
        NO_COLLISION = 5, "no_collision";
        /// Cameras pass through it.
        CAMERA_IGNORE = 6, "camera_ignore";
    }
}

impl Tags {
    /// Every tag.
    pub const ALL: Self = Self::from_bits(u32::MAX);

    /// One of the game's own tags, such as a footstep material. `index` wraps at 16.
    pub const fn custom(index: u32) -> Self {
        Self::from_bits(1 << (16 + index % 16))
    }
}

/// What was touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Surface {
    /// The collider that it belongs to.
    pub collider: ColliderId,
    /// What it allows.
    pub tags: Tags,
}

impl_state!(Surface { collider, tags });

impl Surface {
    /// A surface of `collider`.
    pub const fn new(collider: ColliderId, tags: Tags) -> Self {
        Self { collider, tags }
    }
}

/// Collision layers, one to a bit. Two things meet if each is on a layer that the other collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("CollisionLayers", "InteractionGroups", "mask"))]
pub struct Layers {
    /// The layers that it is on.
    pub memberships: u32,
    /// The layers that it collides with.
    pub filters: u32,
}

impl Layers {
    /// On every layer, and colliding with every layer.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);

    /// From the layers that it is on, and those that it collides with.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }

    /// Whether the two collide.
    #[inline]
    pub const fn meet(self, other: Self) -> bool {
        self.memberships & other.filters != 0 && other.memberships & self.filters != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

/// Which surfaces a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// It sees surfaces on any of these layers, one to a bit.
    pub layers: u32,
    /// The layers that the asker is on, for [`meets`](Self::meets). No collider can refuse an asker that is on none.
    pub memberships: u32,
    /// It passes through surfaces with any of these tags.
    pub skip: Tags,
    /// It sees only surfaces with all of these tags.
    pub require: Tags,
    /// It passes through this collider.
    pub ignore: Option<ColliderId>,
    /// It sees this collider alone.
    pub only: Option<ColliderId>,
    /// It passes through every collider that [`World::movers`](super::World::movers) could list.
    /// [`accepts`](Self::accepts) cannot tell which those are, so the world must test this itself.
    pub skip_movers: bool,
    /// It passes through these too. A body that is being crushed lets its crushers pass.
    pub(crate) crushers: ColliderSet,
}

/// A few colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColliderSet {
    count: u8,
    ids: [ColliderId; 3],
}

impl State for ColliderSet {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        fields.open(name);
        self.count.visit("count", fields);
        self.count = self.count.min(self.ids.len() as u8);
        for id in &mut self.ids[..usize::from(self.count)] {
            id.visit("id", fields);
        }
        // What has been read over a longer set must compare equal to what was written.
        self.ids[usize::from(self.count)..].fill(ColliderId(0));
        fields.close();
    }
}

impl ColliderSet {
    pub(crate) const EMPTY: Self = Self { count: 0, ids: [ColliderId(0); 3] };

    #[inline]
    pub(crate) fn as_slice(&self) -> &[ColliderId] {
        self.ids.get(..usize::from(self.count)).unwrap_or_default()
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a collider. A full set forgets its oldest.
    pub(crate) fn insert(&mut self, id: ColliderId) {
        if self.as_slice().contains(&id) {
            return;
        }
        if usize::from(self.count) == self.ids.len() {
            self.ids.rotate_left(1);
            self.count -= 1;
        }
        self.ids[usize::from(self.count)] = id;
        self.count += 1;
    }
}

impl Filter {
    /// Every solid surface.
    pub const SOLID: Self = Self {
        layers: u32::MAX,
        memberships: 0,
        skip: Tags::WATER.with(Tags::NO_COLLISION),
        require: Tags::NONE,
        ignore: None,
        only: None,
        skip_movers: false,
        crushers: ColliderSet::EMPTY,
    };

    /// Sees only these layers.
    #[must_use]
    pub const fn on_layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

    /// Also passes through surfaces with any of `tags`.
    #[must_use]
    pub const fn skipping(mut self, tags: Tags) -> Self {
        self.skip = self.skip.with(tags);
        self
    }

    /// Sees only surfaces that also have all of `tags`.
    #[must_use]
    pub const fn requiring(mut self, tags: Tags) -> Self {
        self.require = self.require.with(tags);
        self
    }

    /// Passes through `collider`.
    #[must_use]
    pub const fn ignoring(mut self, collider: ColliderId) -> Self {
        self.ignore = Some(collider);
        self
    }

    /// Sees `collider` alone.
    #[must_use]
    pub const fn only_on(mut self, collider: ColliderId) -> Self {
        self.only = Some(collider);
        self
    }

    /// As [`accepts`](Self::accepts), for a collider that has a filter of its own.
    #[inline]
    pub fn meets(&self, surface: Surface, layers: Layers) -> bool {
        self.accepts(surface, layers.memberships)
            && (self.memberships == 0 || self.memberships & layers.filters != 0)
    }

    /// Whether the query sees `surface`, which is on `layers`.
    #[inline]
    pub fn accepts(&self, surface: Surface, layers: u32) -> bool {
        self.layers & layers != 0
            && !surface.tags.intersects(self.skip)
            && surface.tags.contains(self.require)
            && self.ignore != Some(surface.collider)
            && self.only.is_none_or(|only| only == surface.collider)
            && (self.crushers.is_empty() || !self.crushers.as_slice().contains(&surface.collider))
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::SOLID
    }
}
