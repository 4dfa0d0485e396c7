//! Cutting an outing down to what shows its fault.

use glam::Vec3;

use super::graph::PatchGraph;
use super::outing::{Arena, Outing};
use super::{FaultKind, NEAR};
use crate::episode::{Episode, Press};

/// Ticks that a shortened outing may take beyond the original, since it starts from rest.
const GRACE: u32 = 60;

/// `shows` gives the ticks that an outing needs to show the fault, if it does.
fn shorten(arena: &Arena<'_>, mut best: Episode, shows: impl Fn(&Outing) -> Option<u32>) -> Episode {
    let attempt = |mut episode: Episode| {
        episode.ticks = shows(&arena.replay(&Episode { ticks: episode.ticks + GRACE, ..episode.clone() }))?;
        episode.presses.retain(|press| press.tick < episode.ticks);
        Some(episode)
    };
    let from = |&(tick, start): &(u32, Vec3)| {
        let presses =
            &best.presses[best.presses.partition_point(|press| press.tick <= tick).saturating_sub(1)..];
        let presses =
            presses.iter().map(|press| Press { tick: press.tick.saturating_sub(tick), ..press.clone() });
        attempt(Episode { start, presses: presses.collect(), ticks: best.ticks - tick })
    };
    // A start a little way back shows the approach as well.
    let later = arena.replay(&best).footprints.iter().rev().skip(15).step_by(5).find_map(from);
    best = later.unwrap_or(best);
    for index in (0..best.presses.len()).rev() {
        let simplifications: [fn(&mut Vec<Press>, usize); 2] =
            [|presses, index| presses[index].held.clear(), |presses, index| drop(presses.remove(index))];
        for simplify in simplifications {
            let mut simpler = best.clone();
            if index < simpler.presses.len() {
                simplify(&mut simpler.presses, index);
                best = attempt(simpler).unwrap_or(best);
            }
        }
    }
    best
}

/// Shortens an outing that has a fault of `kind`, and moves `position` to where the shorter one has it.
pub(super) fn fault(arena: &Arena<'_>, kind: FaultKind, position: &mut Vec3, episode: &mut Episode) {
    let first_seen = *position;
    let same = |outing: &Outing| {
        outing.fault.filter(|(found, place)| *found == kind && place.distance(first_seen) < 0.5 * NEAR)
    };
    *episode = shorten(arena, episode.clone(), |outing| same(outing).map(|_| outing.episode.ticks));
    *position = same(&arena.replay(episode)).map_or(first_seen, |found| found.1);
}

/// A short outing from outside a trap that ends inside it, and where.
pub(super) fn way_in(arena: &Arena<'_>, graph: &PatchGraph, region: &[usize]) -> (Vec3, Episode) {
    let is_inside =
        |point: Vec3| graph.patch_at(point).is_some_and(|patch| region.binary_search(&patch).is_ok());
    let entry = |outing: &Outing| {
        outing
            .footprints
            .iter()
            .copied()
            .find(|(_, feet)| is_inside(*feet))
            .filter(|_| !is_inside(outing.episode.start))
    };
    let first = &graph.patches[region[0]];
    let whole = Episode { ticks: first.discovery.1, ..(*first.discovery.0).clone() };
    let episode = shorten(arena, whole, |outing| entry(outing).map(|(tick, _)| tick));
    (entry(&arena.replay(&episode)).map_or(first.place, |(_, feet)| feet), episode)
}
