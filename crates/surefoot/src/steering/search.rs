//! The k nearest neighbours of a member, in a uniform grid. A search guesses a radius from the density, and widens it
//! until it holds enough. The result depends only on positions and ids.
//!
//! The "place" of a slot is its index among the crowd's sorted slots.

use glam::Vec2;

use super::crowd::{Crowd, Slot};
use super::lanes::ROUNDER;
use super::neighbours::MOST;
use crate::math::{clamp, min, sqrt};

/// The columns and the rows of cells in one range. A row's cells lie together, so narrow columns cost little.
const CELLS: Vec2 = Vec2::new(4.0, 2.0);

/// The candidates that one search can rank. Their index takes the low bits of a key.
const CANDIDATES: usize = 32;
const INDEX: i32 = CANDIDATES as i32 - 1;

/// A spatial hash, whose columns and rows are powers of two. It wraps round, so it has no edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    per_metre: Vec2,
    columns: u32,
    rows: u32,
}

/// Past two million cells from the origin, all share the last.
#[inline]
fn nearest_whole(cells: f32) -> i32 {
    (clamp(cells, -2e6, 2e6) + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
}

impl Grid {
    /// With at most `cells`, and at least one.
    pub(super) fn new(range: f32, cells: usize) -> Self {
        let bits = cells.max(1).ilog2().min(24);
        let across = bits.min(bits / 2 + 1);
        Self { per_metre: CELLS / range, columns: 1 << across, rows: 1 << (bits - across) }
    }

    pub(super) const fn cells(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline]
    pub(super) fn coordinates(&self, at: Vec2) -> (i32, i32) {
        (nearest_whole(at.x * self.per_metre.x), nearest_whole(at.y * self.per_metre.y))
    }

    #[inline]
    fn cell(&self, column: i32, row: i32) -> usize {
        ((row as u32 & (self.rows - 1)) * self.columns + (column as u32 & (self.columns - 1))) as usize
    }

    /// Each cell that may hold a point within `reach` of `at`, once.
    pub(super) fn cells_near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let (left, low) = self.coordinates(at - reach);
        let (right, high) = self.coordinates(at + reach);
        // The grid wraps round, so a search that is wider than it stops after one lap.
        let columns = left..=right.min(left + self.columns as i32 - 1);
        let rows = low..=high.min(low + self.rows as i32 - 1);
        rows.flat_map(move |row| columns.clone().map(move |column| self.cell(column, row)))
    }

    #[inline]
    pub(super) fn cell_at(&self, at: Vec2) -> usize {
        let (column, row) = self.coordinates(at);
        self.cell(column, row)
    }
}

/// Slots, each with a key that sorts by distance and then by the order of finding.
struct Found {
    keys: [i32; CANDIDATES],
    places: [u32; CANDIDATES],
    count: usize,
    /// The greatest key that is of use.
    limit: i32,
}

/// Counts how many come before each of the first `count` keys, which are at most `N`. It compiles to SIMD only if it is
/// not inlined.
#[inline(never)]
fn rank<const N: usize>(keys: &mut [i32; CANDIDATES], count: usize, all: &mut [u32; CANDIDATES]) {
    let own: [i32; N] = core::array::from_fn(|index| keys[index] & !INDEX | index as i32);
    keys[..N].copy_from_slice(&own);
    keys[count % CANDIDATES] = -1;
    let mut ranks = [0u32; N];
    // Ending at a mark keeps the compiler's lanes on the ranks.
    for other in keys.iter().take_while(|key| **key >= 0) {
        (0..N).for_each(|index| ranks[index] += u32::from(*other < own[index]));
    }
    all[..N].copy_from_slice(&ranks);
}

impl Found {
    #[inline(always)]
    fn offer(&mut self, apart: Vec2, place: u32, counts: bool) {
        let key = apart.length_squared().to_bits() as i32;
        (self.keys[self.count % CANDIDATES], self.places[self.count % CANDIDATES]) = (key, place);
        self.count += usize::from((key <= self.limit) & counts);
    }

    /// The places, nearest first. Ranking by counting has no branch to mispredict.
    #[inline(always)]
    fn ranked(&mut self) -> [u32; CANDIDATES] {
        let mut ranks = [0; CANDIDATES];
        match self.count {
            ..=12 => rank::<12>(&mut self.keys, self.count, &mut ranks),
            13..=16 => rank::<16>(&mut self.keys, self.count, &mut ranks),
            17..=24 => rank::<24>(&mut self.keys, self.count, &mut ranks),
            _ => rank::<CANDIDATES>(&mut self.keys, self.count, &mut ranks),
        }
        let mut places = [0; CANDIDATES];
        for (rank, place) in ranks.iter().zip(&self.places).take(self.count) {
            places[*rank as usize % CANDIDATES] = *place;
        }
        places
    }

    /// Keeps only the nearest, in order.
    #[cold]
    fn prune(&mut self) {
        let mut all: [_; CANDIDATES] =
            core::array::from_fn(|index| (self.keys[index] & !INDEX | index as i32, self.places[index]));
        all[..self.count.min(CANDIDATES)].sort_unstable();
        for (index, entry) in all.into_iter().take(MOST + 1).enumerate() {
            (self.keys[index], self.places[index]) = entry;
        }
        self.count = MOST + 1;
        self.limit = self.keys[MOST] | INDEX;
    }
}

impl Crowd<'_> {
    /// Fills `picks` with the places of the slots nearest to `me`, and gives their number.
    #[inline]
    pub(super) fn search(&self, me: &Slot, picks: &mut [u32; MOST]) -> usize {
        let mut found = Found { keys: [0; _], places: [0; _], count: 0, limit: 0 };
        let mut reach = self.likely_reach(me.at);
        loop {
            found.count = 0;
            found.limit = (reach * reach).to_bits() as i32 | INDEX;
            self.gather(me, reach, &mut found);
            // The member finds itself too.
            if found.count > MOST || reach >= self.range {
                break;
            }
            reach = min(reach * sqrt(18.0 / found.count as f32), self.range);
        }
        let mut nearest = found.ranked();
        // It is the nearest to itself, unless another is in the same place.
        let is_own = |place: &u32| self.slots.get(*place as usize).is_some_and(|slot| slot.index == me.index);
        if !is_own(&nearest[0]) {
            let own = nearest[..MOST].iter().position(is_own).unwrap_or(MOST);
            nearest[..=own].rotate_right(1);
        }
        picks.copy_from_slice(&nearest[1..=MOST]);
        found.count.saturating_sub(1).min(MOST)
    }

    /// The radius of a circle that should hold about fifteen, going by a square one range wide round `at`.
    #[inline(always)]
    fn likely_reach(&self, at: Vec2) -> f32 {
        let grid = &self.grid;
        let (column, row) = grid.coordinates(at - 0.25 * self.range);
        let width = grid.columns.min(CELLS.x as u32);
        let first = (column as u32 & (grid.columns - 1)).saturating_sub(1).min(grid.columns - width) as i32;
        let count = |row: i32| {
            let cell = grid.cell(first, row);
            self.starts[cell + width as usize] - self.starts[cell]
        };
        self.range * min(2.15 / sqrt((count(row) + count(row + 1)) as f32), 1.0)
    }

    #[inline(always)]
    fn gather(&self, me: &Slot, reach: f32, found: &mut Found) {
        let grid = &self.grid;
        let wide = reach * 1.0001 + 2e-7 * (me.at.x.abs() + me.at.y.abs());
        let ((left, low), (right, high)) = (grid.coordinates(me.at - wide), grid.coordinates(me.at + wide));
        let (right, high) = (right.min(left + 31), high.min(low + 12));
        let width = (right - left + 1) as u32;
        let wraps =
            (left as u32 & (grid.columns - 1)) + width > grid.columns || (high - low) as u32 >= grid.rows;
        let is_plain = self.storey.is_none() && !self.is_layered;
        for row in low..high + 1 {
            let cell = grid.cell(left, row);
            let ends = self.starts.get(cell..=cell + width as usize).filter(|_| !wraps && is_plain);
            match ends {
                Some(&[start, .., end]) if found.count + ((end - start) as usize) < CANDIDATES => {
                    let slots = self.slots[start as usize..end as usize].iter().zip(start..end);
                    slots.for_each(|(slot, place)| found.offer(slot.at - me.at, place, true));
                }
                _ => self.gather_row_slowly(me, row, left..right + 1, found),
            }
        }
    }

    /// For a row that wraps round the grid, is crammed, or may hold members on other storeys or layers.
    #[inline(never)]
    fn gather_row_slowly(&self, me: &Slot, row: i32, mut columns: core::ops::Range<i32>, found: &mut Found) {
        let grid = &self.grid;
        // In a grid narrower than the search, one cell stands for several, and each slot must count once.
        let is_folded = columns.len() > grid.columns as usize || grid.rows < 16;
        while !columns.is_empty() {
            let run = (columns.len() as u32).min(grid.columns - (columns.start as u32 & (grid.columns - 1)));
            let (cell, part) = (grid.cell(columns.start, row), columns.start..columns.start + run as i32);
            let (start, end) = (self.starts[cell], self.starts[cell + run as usize]);
            for (slot, place) in self.slots[start as usize..end as usize].iter().zip(start..end) {
                let is_here = |(column, at): (i32, i32)| at == row && part.contains(&column);
                let is_near = self.storey.is_none_or(|storey| (slot.feet - me.feet).abs() < storey);
                let counts = is_near & self.meet(me, slot);
                found.offer(
                    slot.at - me.at,
                    place,
                    counts & (!is_folded || is_here(grid.coordinates(slot.at))),
                );
                if found.count == CANDIDATES {
                    found.prune();
                }
            }
            columns.start = part.end;
        }
    }
}
