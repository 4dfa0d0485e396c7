//! Route search beside landmass, on the same polygons and the same queries.

use std::error::Error;
use std::hint::black_box;

use glam::Vec3;
use surefoot::agent::NavMesh;
use surefoot::motor::BodyTuning;
use surefoot_nav::{Corner, Mesh, Node, Request, Search, Slice, Status};
use surefoot_sim::Navigation;

use crate::characters::Venue;
use crate::oracle::Oracle;
use crate::timing::{Lap, Race, time};

const QUERIES: usize = 2_000;

pub(crate) fn races(venues: &[Venue], wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Race>, Box<dyn Error>> {
    let mut races = Vec::new();
    for venue in venues {
        let scene = format!("routes, {}", venue.name);
        if wanted(&scene) {
            let navigation = Navigation::bake(&venue.geometry, &BodyTuning::DEFAULT, Vec3::Y, None)?;
            races.push(race(scene, &navigation.mesh())?);
        }
    }
    Ok(races)
}

/// Pairs of polygons' middles that are on one island, and that landmass also finds a route between.
fn queries(mesh: &Mesh<'_>, oracle: &Oracle) -> Vec<[Vec3; 2]> {
    let places: Vec<_> = mesh
        .polygons()
        .filter_map(|polygon| {
            let middle = polygon.corners().sum::<Vec3>() / polygon.corners().len() as f32;
            Some((mesh.survey(middle, 0.0, &mut |_| {})?, polygon.island()))
        })
        .collect();
    let pick =
        |seed: u32| places.get((surefoot::state::hash(&[seed, 3, 7]) >> 33) as usize % places.len().max(1));
    (0..100 * QUERIES as u32)
        .filter_map(|seed| pick(2 * seed).zip(pick(2 * seed + 1)))
        .filter(|(from, to)| from.1 == to.1 && from.0 != to.0 && oracle.route(from.0, to.0).is_some())
        .map(|(from, to)| [from.0, to.0])
        .take(QUERIES)
        .collect()
}

/// Metres from above, since the two sides give their corners different heights.
fn length(from: Vec3, corners: impl Iterator<Item = Vec3>) -> f64 {
    let legs =
        corners.scan(from, |last, next| Some((next - std::mem::replace(last, next)).with_y(0.0).length()));
    f64::from(legs.sum::<f32>())
}

fn lap(queries: &[[Vec3; 2]], mut route: impl FnMut(Vec3, Vec3) -> Option<f64>) -> Lap {
    let mut metres = 0.0;
    let mut found = 0.0;
    let ns = time(|| {
        for length in queries.iter().filter_map(|[from, to]| route(black_box(*from), black_box(*to))) {
            metres += length;
            found += 1.0;
        }
    });
    let count = queries.len() as f64;
    Lap { ns: ns / count, work: vec![("metres", metres / found), ("found", found / count)] }
}

fn race(scene: String, mesh: &Mesh<'_>) -> Result<Race, Box<dyn Error>> {
    let oracle = Oracle::new(mesh);
    let queries = queries(mesh, &oracle);
    if queries.is_empty() {
        return Err(format!("{scene} has no two places that are connected").into());
    }
    let edges: usize = mesh.polygons().map(|polygon| polygon.corners().len()).sum();
    let mut search = Search::new(vec![Node::EMPTY; edges]);
    let mut corners = vec![Corner::EMPTY; edges];
    let mut ours = |from, to| match search.run(mesh, &Request::new(from, to), Slice::WHOLE, &mut corners) {
        Status::Found(found) => Some(length(from, found.corners.iter().map(|corner| corner.point))),
        _ => None,
    };
    let theirs = |from, to| oracle.route(from, to).map(|corners| length(from, corners.into_iter()));
    Ok(Race::run(scene, || lap(&queries, &mut ours), || lap(&queries, theirs)))
}
