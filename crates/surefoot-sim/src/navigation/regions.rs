//! Dividing walkable cells into regions that have no holes.
//!
//! rerecast's own division may leave a hole in a region, and it then fails or paves over the obstacle. Here a
//! region has one run of cells in each row, and stays within a tile so that its polygons are not slivers.

use rerecast::{AreaType, CompactHeightfield, RegionId};

use crate::error::{Error, refuse};

/// Cells along a side of a tile.
const TILE: u16 = 64;
/// The directions of the neighbour in the same row and of the one in the row before.
const LEFT: u8 = 0;
const BACK: u8 = 3;

/// How a run meets the runs of a neighbouring row.
#[derive(Clone, Copy, PartialEq)]
enum Meets {
    Nothing,
    /// One, in an unbroken line that ends at this column.
    One(usize, u16),
    Several,
}

impl Meets {
    fn add(&mut self, run: usize, column: u16) {
        let unbroken = *self == Self::Nothing || *self == Self::One(run, column.wrapping_sub(1));
        *self = if unbroken { Self::One(run, column) } else { Self::Several };
    }
}

pub(super) fn assign(field: &mut CompactHeightfield) -> Result<(), Error> {
    let mut run_of = vec![usize::MAX; field.spans.len()];
    // For each run, how it meets the row before and the row after.
    let mut runs: Vec<(Meets, Meets)> = Vec::new();
    for (z, x) in (0..field.height).flat_map(|z| (0..field.width).map(move |x| (z, x))) {
        for span in
            field.cell_at(x, z).index_range().filter(|span| field.areas[*span] != AreaType::NOT_WALKABLE)
        {
            let run_toward = |direction: u8, line: u16| {
                let layer = field.spans[span].con(direction).filter(|_| !line.is_multiple_of(TILE))?;
                Some(run_of[field.con_indices(x.into(), z.into(), direction, layer).2])
                    .filter(|run| *run != usize::MAX)
            };
            let (run, back) = (run_toward(LEFT, x).unwrap_or(runs.len()), run_toward(BACK, z));
            runs.resize(runs.len().max(run + 1), (Meets::Nothing, Meets::Nothing));
            run_of[span] = run;
            if let Some(back) = back {
                runs[run].0.add(back, x);
                runs[back].1.add(run, x);
            }
        }
    }
    let (mut regions, mut count) = (Vec::with_capacity(runs.len()), 0u16);
    for (before, _) in &runs {
        regions.push(match *before {
            Meets::One(back, _) if runs[back].1 != Meets::Several => regions[back],
            _ if count == 0x7fff => {
                refuse!("the level is too intricate for one navmesh: raise `navmesh.cell_size`")
            }
            _ => {
                count += 1;
                count
            }
        });
    }
    for (span, run) in field.spans.iter_mut().zip(run_of) {
        span.region = RegionId::from(regions.get(run).copied().unwrap_or(0));
    }
    field.max_region = RegionId::from(count);
    Ok(())
}
