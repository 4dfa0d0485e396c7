//! Dividing a tile's pieces into regions that have no holes and do not lie over themselves.
//!
//! rerecast's own division may leave a hole in a region, and it then fails or paves over the obstacle. Here a
//! region is monotone: it has one run of pieces in each row.

use super::pieces::Pieces;

/// The sides toward the neighbour in the same row and toward the one in the row before.
const LEFT: usize = 0;
const BACK: usize = 3;

/// How a run meets the runs of a neighbouring row.
#[derive(Clone, Copy, PartialEq)]
enum Meets {
    Nothing,
    /// One, in an unbroken line that ends at this column.
    One(usize, i32),
    Several,
}

impl Meets {
    /// `is_joined` says whether the mesh has the point between this column and the last.
    fn add(&mut self, run: usize, column: i32, is_joined: bool) {
        let is_unbroken = *self == Self::Nothing || (is_joined && *self == Self::One(run, column - 1));
        *self = if is_unbroken { Self::One(run, column) } else { Self::Several };
    }
}

#[derive(Clone, Copy)]
struct Run {
    before: Meets,
    after: Meets,
}

/// The region of each piece, counted from zero.
pub(super) fn assign(pieces: &Pieces) -> Vec<usize> {
    let mut run_of = Vec::with_capacity(pieces.all.len());
    let mut runs: Vec<Run> = Vec::new();
    for piece in &pieces.all {
        let run_across = |side: usize| {
            let other = pieces.across(piece, side).filter(|other| pieces.all[*other].area == piece.area)?;
            Some(run_of[other])
        };
        let run = run_across(LEFT).unwrap_or(runs.len());
        if run == runs.len() {
            runs.push(Run { before: Meets::Nothing, after: Meets::Nothing });
        }
        if let Some(back) = run_across(BACK) {
            let is_joined = piece.nodes[0].is_some();
            runs[run].before.add(back, piece.cell.x, is_joined);
            runs[back].after.add(run, piece.cell.x, is_joined);
        }
        run_of.push(run);
    }
    let mut regions = Vec::with_capacity(runs.len());
    let mut count = 0;
    for run in &runs {
        regions.push(match run.before {
            Meets::One(back, _) if runs[back].after != Meets::Several => regions[back],
            _ => {
                count += 1;
                count - 1
            }
        });
    }
    run_of.into_iter().map(|run| regions[run]).collect()
}
