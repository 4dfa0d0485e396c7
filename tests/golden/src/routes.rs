//! An agent plans in slices, past a closed door, mud and two obstacles, and walks the route. Then it plans the way back.

use surefoot::agent::{self, Agent, AgentTuning, Route, Surroundings};
use surefoot::math::Vec3;
use surefoot::state::hash;
use surefoot::{Character, Tick, Tuning};
use surefoot_level::Level;
use surefoot_nav::{Areas, Corner, Mesh, Node, Obstacle, Request, Search, Slice, Status};

const DOOR: u8 = 1;
const MUD: u8 = 2;
const BUDGET: u32 = 8;
const MAX_CORNERS: usize = 48;

pub(crate) fn play(level: &Level<'_>, mesh: &Mesh<'_>, emit: &mut dyn FnMut(u64)) -> Option<()> {
    let mut areas = Areas::new();
    let mesh = mesh.with_areas(areas.set_closed(DOOR, true).set_cost(MUD, 4.0));
    let start = Vec3::new(-58.7, 0.0, -38.9);
    let goal = Vec3::new(-44.3, 0.0, -27.6);
    let obstacles =
        [Vec3::new(-53.8, 0.0, -28.0), Vec3::new(-47.3, 0.0, -36.6)].map(|feet| Obstacle::new(feet, 0.8));
    let mut points = [Vec3::ZERO; MAX_CORNERS];
    let count = plan(&mesh, &Request::new(start, goal).avoiding(&obstacles), &mut points, emit)?;

    let body = Tuning::ADVENTURE.build().ok()?;
    let mind = AgentTuning::HUMANOID.build().ok()?;
    let tick = Tick::hz(30);
    let mut character = Character::at(start);
    let mut agent = Agent::default();
    agent.follow();
    for _ in 0..900 {
        let surroundings = Surroundings::along(Route::new(&points[..count])).on(&mesh);
        let plan = agent.plan(&mind, &character.feedback(), &surroundings, tick);
        character.step(&body, &agent.drive(&mind, &plan, None), level, tick);
        emit(hash(&(character, agent)));
        if agent.status() == agent::Status::Arrived {
            break;
        }
    }
    if character.position().distance(goal) > 0.1 {
        return None;
    }
    // The way back takes the link, and ends beside an obstacle that covers its goal.
    let taken = [Obstacle::new(start, 0.8)];
    plan(&mesh, &Request::new(goal, start).avoiding(&taken).or_nearest(), &mut points, emit).map(drop)
}

/// Emits a hash for each slice and each corner, and gives the count of corners.
fn plan(
    mesh: &Mesh<'_>,
    request: &Request<'_>,
    points: &mut [Vec3],
    emit: &mut dyn FnMut(u64),
) -> Option<usize> {
    let mut search = Search::new([Node::EMPTY; 256]);
    let mut corners = [Corner::EMPTY; MAX_CORNERS];
    let mut spent = 0;
    loop {
        emit(hash(&spent));
        match search.run(mesh, request, Slice::new(spent, BUDGET), &mut corners) {
            Status::Unfinished => spent += BUDGET,
            Status::Found(found) => {
                for (point, corner) in points.iter_mut().zip(found.corners) {
                    *point = corner.point;
                    emit(hash(&(corner.point, [corner.polygon, corner.link.unwrap_or(u32::MAX)])));
                }
                return Some(found.corners.len());
            }
            _ => return None,
        }
    }
}
