//! What a game tells a performer on every tick.

use surefoot::Profile;
use surefoot::agent::{AgentProfile, Route};
use surefoot::math::Vec3;
use surefoot::steering::{Neighbours, Path};

use crate::clips::Repertoire;
use crate::planner::Planner;

/// The nodes that are searched in a tick by default, which take about a millisecond.
pub(crate) const SEARCH_BUDGET: u32 = 4096;

/// What a [`Performer`](crate::Performer) works from in one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[doc(alias("StepInput", "StepContext", "Config"))]
pub struct Brief<'a> {
    /// How it moves.
    pub profile: &'a Profile,
    /// Its clips.
    pub repertoire: Option<&'a Repertoire>,
    /// How it travels and where to. Without one, the given intent steers it.
    pub errand: Option<(&'a AgentProfile, Errand<'a>)>,
    /// The navmesh. Without one, it goes straight.
    pub planner: Option<&'a dyn Planner>,
    /// Those whom it cannot enter.
    pub neighbours: Option<&'a Neighbours<'a>>,
    /// With this, the gaits' root motion moves a body that a stick steers over the ground, so its feet do not
    /// slide. A full tilt asks for `travel.speed`, within the play rates of `gait`. Without it, the moves carry
    /// the body and the gaits keep up.
    pub stick_root_motion: Option<&'a AgentProfile>,
    /// The seconds between searches for a goal that is unreachable, 1 by default. With `None`, it searches again
    /// only when the goal moves or after an interruption.
    pub retry_time: Option<f32>,
    /// A point to face, whichever way the errand or the stick takes it, and also at rest.
    #[doc(alias("look_at", "strafe"))]
    pub face: Option<Vec3>,
    /// The most nodes that it searches in one tick. In a crowd, a [`Throng`](crate::Throng) shares out its own.
    pub search_budget: u32,
}

impl<'a> Brief<'a> {
    /// A lone character with no clips and no errand.
    pub const fn new(profile: &'a Profile) -> Self {
        Self {
            profile,
            repertoire: None,
            errand: None,
            planner: None,
            neighbours: None,
            stick_root_motion: None,
            retry_time: Some(1.0),
            face: None,
            search_budget: SEARCH_BUDGET,
        }
    }

    /// The point to face, unless that is not finite.
    pub(crate) fn finite_face(&self) -> Option<Vec3> {
        self.face.filter(|point| point.is_finite())
    }
}

/// What an agent is to do. The game states it afresh on every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("Task", "Order", "Destination"))]
pub enum Errand<'a> {
    /// Brake, and stand.
    Rest,
    /// Go to a place. Once that moves, it is a [`Chase`](Self::Chase), and if it leaps over 2 m it is another place.
    Go(Vec3),
    /// Visit a path's points. After another errand, it goes on to the point that it was heading for.
    Patrol(Path<'a>),
    /// Follow a route that the game keeps, exactly as it is and with no search. It starts from the beginning
    /// after another errand, and whenever the count of points changes or either end moves.
    Follow(Route<'a>),
    /// Keep up with a point, such as another character's feet, `route.stop_distance` behind it. One that cannot be
    /// reached is approached as far as the mesh goes.
    Chase(Vec3),
}
