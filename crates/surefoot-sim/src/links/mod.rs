//! Finding a navmesh's links by playing them.
//!
//! The body sets off from [`starts`] along the mesh's borders, and each [`trial`] suggests [`candidates`]. They are gone
//! through from the simplest to the most daring. One is kept if the [`shortcuts`] so far do not make it needless, and it
//! works with a [`margin`].

mod candidates;
mod margin;
mod shortcuts;
mod starts;
mod trial;

use candidates::Candidate;
use rayon::prelude::*;
use shortcuts::Shortcuts;
use surefoot::Tuning;
use surefoot::world::World;
use surefoot_nav::{BakedMesh, Mesh, MeshBuilder};
use trial::LinkTester;

use crate::error::{Error, refuse};

/// How many starts, or candidates, are tried side by side. It is fixed, so that the threads cannot change the result.
const BATCH: usize = 256;
/// The shares of the progress that go to finding candidates and to verifying them.
const FINDING_SHARE: f32 = 0.6;
const VERIFYING_SHARE: f32 = 0.4;

/// The same navmesh with links that a body with `tuning` crosses by its own moves, in place of any earlier ones.
///
/// `world` is the level that the mesh was baked from. `progress` is told the share that is done, from 0 to 1. It works on
/// all the threads of rayon's pool, and the bytes are the same however many there are.
///
/// ```
/// use surefoot::Tuning;
/// use surefoot::traverse::LinkKinds;
/// use surefoot_sim::{Geometry, NavBaker, find_links};
///
/// let mut yard = Geometry::default();
/// yard.add_box("floor", [-6.0, -1.0, -6.0], [6.0, 0.0, 6.0]).add_box("block", [-2.0, 0.0, -2.0], [2.0, 1.2, 2.0]);
/// let tuning = Tuning::ADVENTURE;
/// let walks = NavBaker::new(&tuning.body).add_geometry(&yard, |_| 0).bake()?;
/// let linked = find_links(&walks.mesh(), &yard.bake()?, &tuning, &|_| {})?;
/// assert!(linked.mesh().links().any(|link| link.traversal.is_some_and(|it| it.kinds == LinkKinds::JUMP)));
/// # Ok::<(), surefoot_sim::Error>(())
/// ```
///
/// # Errors
/// If the tuning does not build, or the mesh was baked for a body of another size.
#[doc(alias("GenerateLinks", "NavMeshLink", "jump_links"))]
pub fn find_links(
    mesh: &Mesh<'_>,
    world: &(dyn World + Sync),
    tuning: &Tuning,
    progress: &dyn Fn(f32),
) -> Result<BakedMesh, Error> {
    let baked = mesh.body();
    let body = tuning.body;
    if (baked.radius, baked.height) != (body.radius, body.height) {
        refuse!(
            "the navmesh is for a body {} m in radius and {} m tall, but the tuning's is {} m and {} m: bake it for that one",
            baked.radius,
            baked.height,
            body.radius,
            body.height
        );
    }
    let tester = LinkTester::new(*mesh, world, tuning.build().map_err(Error::new)?);
    let mut shortcuts = Shortcuts::new(mesh, tuning);

    let starts = starts::along_borders(&tester);
    let mut candidates = Vec::new();
    for (nth, batch) in starts.chunks(BATCH).enumerate() {
        let from_start = |start| candidates::from_start(&tester, start);
        candidates
            .par_extend(batch.par_iter().flat_map_iter(from_start).filter(|it| shortcuts.is_needed(it)));
        progress(FINDING_SHARE * (nth * BATCH + batch.len()) as f32 / starts.len() as f32);
    }
    candidates.sort_by_key(Candidate::rank);

    let mut links = Vec::new();
    // A link that needs a halt is kept only where none that is taken in stride will do.
    let rounds = [false, true].map(|halts| candidates.chunks(BATCH).map(move |batch| (batch, halts)));
    let batches = 2 * candidates.len().div_ceil(BATCH);
    for (nth, (batch, halts)) in rounds.into_iter().flatten().enumerate() {
        let needed = batch.par_iter().filter(|it| shortcuts.is_needed(it));
        let sure: Vec<_> = needed.filter_map(|it| margin::verify(&tester, it, halts)).collect();
        for link in sure {
            // An earlier one of this batch may have made it needless.
            if shortcuts.is_needed(&link) {
                shortcuts.add(&link);
                links.push(([link.from.point, link.to.point], link.traversal));
            }
        }
        progress(FINDING_SHARE + VERIFYING_SHARE * (nth + 1) as f32 / batches as f32);
    }
    MeshBuilder::from_mesh(mesh).traversals(tuning, links).build().map_err(Error::new)
}
