//! A baked level with its movers and placements, as a world.

use core::fmt;

use surefoot::math::Vec3;
use surefoot::world::{
    Clearing, ColliderId, Contact, Encounter, Hit, Material, Movement, OpenGround, Overlap, Ray, Region,
    Room, Surface, Sweep, Tags, Water, World,
};

use crate::format::{FormatError, NO_TRIANGLE, Parts, record, word};
use crate::index::{Index, IndexError};
use crate::mover::Mover;
use crate::nearby::with_nearby;
use crate::objects::Objects;
use crate::placement::Placement;
use crate::view::View;

/// Baked triangles, used where they lie, and any [`Mover`]s and [`Placement`]s. It only borrows, so it is cheap
/// to make afresh for each tick. By default it is empty.
///
/// Triangles are solid on both sides, except that a closed shell of water or of one-way surfaces has only an
/// outside. A shell is the triangles of one mesh that are joined by their edges.
#[derive(Clone, Copy, Default)]
pub struct Level<'a> {
    pub(crate) parts: Parts<'a>,
    pub(crate) objects: Objects<'a>,
}

impl<'a> Level<'a> {
    /// Checks baked bytes, which may lie at any address, and borrows them.
    ///
    /// # Errors
    /// If they are not a level, are from a later release, or are damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, FormatError> {
        Parts::checked(bytes).map(Self::of)
    }

    pub(crate) const fn of(parts: Parts<'a>) -> Self {
        Self { parts, objects: Objects::NONE }
    }

    /// The same triangles with these movers in place of any others. Each step looks through them once.
    #[must_use]
    pub fn with_movers(mut self, movers: &'a [Mover]) -> Self {
        self.objects.set_movers(movers);
        self
    }

    /// The same with these placements in place of any others. Each step looks through them once.
    #[must_use]
    pub fn with_placements(mut self, placements: &'a [Placement<'a>]) -> Self {
        self.objects.set_placements(placements);
        self
    }

    /// The same, with its movers and placements found through `index`. Call this last, once in each tick: it fits the
    /// index to where they are, and sorts them again if any was added, removed or put in another order. It allocates
    /// nothing.
    ///
    /// # Errors
    /// If the index is too small, or two of them share an id.
    pub fn indexed<S: AsMut<[u8]>>(mut self, index: &'a mut Index<S>) -> Result<Self, IndexError> {
        self.objects.index = Some(index.update(&self.objects)?);
        Ok(self)
    }

    /// The triangles that were kept, with their surfaces, in no particular order. Those of placements are left out.
    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], Surface)> + use<'a> {
        let parts = self.parts;
        let records = parts.packets.iter().flat_map(|packet| (0..4).map(move |lane| record(packet, lane)));
        records.filter(|record| word(record, 15) != NO_TRIANGLE).filter_map(move |record| {
            let corner =
                |corner: usize| Vec3::from([0, 5, 10].map(|row| f32::from_bits(word(record, row + corner))));
            Some(([0, 1, 2].map(corner), parts.surface(record)?.0))
        })
    }

    /// The box round those triangles, if there are any.
    pub fn bounds(&self) -> Option<Region> {
        self.parts.bounds()
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View::whole(self)
    }
}

impl fmt::Debug for Level<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("triangles", &self.parts.triangles)
            .field("movers", &self.objects.movers)
            .field("placements", &self.objects.placements)
            .finish()
    }
}

impl World for Level<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.view().sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.view().contacts(query, found);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.view().ray(query)
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.view().movement(collider)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.view().movers(query, found);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.view().material(surface, point)
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.view().water_volume(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.view().water_depth(query)
    }

    fn tags(&self) -> Tags {
        self.parts.tags | self.objects.tags()
    }

    fn stamp(&self) -> Option<u64> {
        self.objects.stamp().map(|placed| placed.wrapping_add(self.parts.checksum))
    }

    fn stamp_within(&self, region: &Region, seconds: f32) -> Option<u64> {
        self.view().stamp_within(region, seconds)
    }

    fn open_ground(&self, query: &OpenGround) -> Clearing {
        self.view().open_ground(query)
    }

    fn room(&self, query: &Room) -> f32 {
        self.view().room(query)
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        with_nearby(self, region, run);
    }
}
