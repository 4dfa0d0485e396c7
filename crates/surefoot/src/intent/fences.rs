//! Limits on one tick's motion that the world knows nothing of.

use glam::Vec3;

use crate::math::{clamp, unit, vector};
use crate::state::{Fields, State};

const CAPACITY: usize = 12;

/// A plane that the body may not cross in one tick. It slides along it as along a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence {
    pub(crate) normal: Vec3,
    pub(crate) gap: f32,
}

impl Fence {
    const UNUSED: Self = Self { normal: Vec3::ZERO, gap: 0.0 };

    /// Lets the body move at most `gap` metres against `normal`. A fence never pushes, so a negative gap
    /// counts as zero. There is no fence without a direction.
    pub fn new(normal: impl Into<[f32; 3]>, gap: f32) -> Option<Self> {
        unit(vector(normal)).map(|normal| Self { normal, gap: clamp(gap, 0.0, 1e9) })
    }

    /// The unit direction away from the fence.
    pub const fn normal(&self) -> Vec3 {
        self.normal
    }

    /// The metres to it.
    pub const fn gap(&self) -> f32 {
        self.gap
    }
}

/// The fences of one tick. When there are too many it keeps the nearest, and the step's report says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fences {
    planes: [Fence; CAPACITY],
    count: u8,
    overflowed: bool,
}

impl Fences {
    /// No limits.
    pub const NONE: Self = Self { planes: [Fence::UNUSED; CAPACITY], count: 0, overflowed: false };

    /// Adds a fence.
    #[inline]
    pub fn push(&mut self, fence: Fence) {
        if let Some(free) = self.planes.get_mut(usize::from(self.count)) {
            *free = fence;
            self.count += 1;
            return;
        }
        self.overflowed = true;
        let farthest = self.planes.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap));
        if let Some(farthest) = farthest.filter(|farthest| farthest.gap > fence.gap) {
            *farthest = fence;
        }
    }

    /// The fences.
    #[inline]
    pub fn as_slice(&self) -> &[Fence] {
        &self.planes[..usize::from(self.count).min(CAPACITY)]
    }

    pub(crate) const fn overflowed(&self) -> bool {
        self.overflowed
    }
}

impl Default for Fences {
    fn default() -> Self {
        Self::NONE
    }
}

impl Extend<Fence> for Fences {
    fn extend<I: IntoIterator<Item = Fence>>(&mut self, fences: I) {
        fences.into_iter().for_each(|fence| self.push(fence));
    }
}

impl State for Fences {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        fields.open(name);
        self.count.visit("count", fields);
        self.overflowed.visit("overflowed", fields);
        self.count = self.count.min(CAPACITY as u8);
        for Fence { normal, gap } in &mut self.planes[..usize::from(self.count)] {
            normal.visit("normal", fields);
            gap.visit("gap", fields);
        }
        // What has been read over more fences must compare equal to what was written.
        self.planes[usize::from(self.count)..].fill(Fence::UNUSED);
        fields.close();
    }
}
