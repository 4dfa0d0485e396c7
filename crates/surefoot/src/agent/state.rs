//! What an agent remembers, and the orders that it takes.

use glam::Vec3;

use super::drive::Estimate;
use super::headway::{Headway, retired_milestone};
use super::manners::Manners;
use super::quarry::Quarry;
use super::swivel::Swivel;
use crate::flags::named_enum;
use crate::impl_state;
use crate::input::{Cooldown, Stopwatch};
use crate::math::{tame, vector};
use crate::steering::Progress;

named_enum! {
    /// What an agent is doing.
    pub enum Status {
        /// It has nowhere to go.
        Idle = "idle",
        /// It has a goal and waits for a route.
        Pending = "pending",
        /// It follows a route.
        Moving = "moving",
        /// It was stopped, has lost control of its body, or waits for a move to cross a link.
        Suspended = "suspended",
        /// It is at rest at its goal.
        Arrived = "arrived",
        /// There is no route, or it has come to the end of a partial one.
        Unreachable = "unreachable",
        /// It has a route but gets nowhere. It goes on trying.
        Stuck = "stuck",
        /// It is at rest as near to its goal as other bodies allow, and goes on when they leave.
        Blocked = "blocked",
    }
}

/// The least seconds between two requests for a better route.
const REPLAN_TIME: f32 = 0.25;

/// A traveller's state. It is `Copy`, and belongs in a snapshot beside its character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("NavMeshAgent", "NavigationAgent"))]
pub struct Agent {
    /// What it does when nothing suspends it.
    pub(super) task: Status,
    /// The game has called [`stop`](Self::stop).
    pub(super) stopped: bool,
    /// The body does not follow its intent, as in a stun or a launch.
    pub(super) helpless: bool,
    /// It has been suspended since it last planned.
    pub(super) interrupted: bool,
    /// The start and the landing of the link that it waits at.
    pub(super) link: Option<[Vec3; 2]>,
    /// Something else steers the body over a link.
    pub(super) crossing: bool,
    pub(super) goal: Option<Vec3>,
    /// It has a route, but would like a better one.
    pub(super) lost: bool,
    /// Runs after each new route. Until it is over, the agent does not ask for a better one.
    pub(super) patience: Cooldown,
    pub(super) progress: Progress,
    pub(super) distance_left: Option<f32>,
    /// The m/s at which it means to go, whatever the body achieves.
    pub(super) speed: f32,
    /// The radians to its right that it tries while others block it.
    pub(super) veer: f32,
    pub(super) estimate: Estimate,
    /// Where the body was in the last tick.
    pub(super) seen: Option<Vec3>,
    /// Two places where it lately stood on the mesh, the older first.
    pub(super) footholds: Option<[Vec3; 2]>,
    pub(super) headway: Headway,
    /// Its right of way, and how long others have held it up.
    pub(super) manners: Manners,
    /// How its goal moves, in a chase.
    pub(super) quarry: Quarry,
    /// The way that it goes, while that is not the way that it faces.
    pub(super) heading: Option<Vec3>,
    /// It has been at this goal, and may since have stepped aside.
    pub(super) has_arrived: bool,
    /// The time that it has spent off its goal since then, or beside one that is taken.
    pub(super) displaced: Stopwatch,
    /// It has seen someone else on this goal.
    pub(super) found_taken: bool,
    /// Bodies that stand leave it no plain way past.
    pub(super) hindered: bool,
    /// It has left the mesh's borders aside to get past something, and is not yet back.
    pub(super) squeezing: bool,
    /// The points of its route have changed since it last planned.
    pub(super) mended: bool,
    /// The turn of its heading, and that of its facing while the two differ.
    pub(super) swivel: Swivel,
    pub(super) face_swivel: Swivel,
}

impl_state!(Agent {
    task,
    stopped,
    helpless,
    interrupted,
    link,
    crossing,
    goal,
    lost,
    patience,
    progress,
    distance_left,
    speed,
    veer,
    estimate,
    seen,
    footholds,
    headway,
    manners,
    quarry,
    heading,
    has_arrived,
    displaced,
    found_taken,
    hindered,
    squeezing,
    mended,
    swivel,
    face_swivel
} retired retired_milestone);

impl Default for Agent {
    fn default() -> Self {
        Self {
            task: Status::Idle,
            stopped: false,
            helpless: false,
            interrupted: false,
            link: None,
            crossing: false,
            goal: None,
            lost: false,
            patience: Cooldown::default(),
            progress: Progress::default(),
            distance_left: None,
            speed: 0.0,
            veer: 0.0,
            estimate: Estimate::default(),
            seen: None,
            footholds: None,
            headway: Headway::default(),
            manners: Manners::default(),
            quarry: Quarry::default(),
            heading: None,
            has_arrived: false,
            displaced: Stopwatch::default(),
            found_taken: false,
            hindered: false,
            squeezing: false,
            mended: false,
            swivel: Swivel::default(),
            face_swivel: Swivel::default(),
        }
    }
}

impl Agent {
    /// What it is doing.
    pub const fn status(&self) -> Status {
        let is_held = self.stopped || self.helpless || self.link.is_some();
        if is_held && !self.crossing { Status::Suspended } else { self.task }
    }

    /// Whether it is on its way, and so does its share of the avoiding in a crowd.
    pub const fn is_travelling(&self) -> bool {
        matches!(self.status(), Status::Moving | Status::Stuck)
    }

    /// Sets a goal, and asks for a route to it. A goal that is not finite is unreachable.
    pub fn go_to(&mut self, goal: impl Into<[f32; 3]>) {
        self.goal = tame(vector(goal), 1e9);
        self.distance_left = None;
        self.task = if self.goal.is_some() { Status::Pending } else { Status::Unreachable };
        self.quarry = Quarry::default();
        self.manners = Manners::default();
        self.has_arrived = false;
        self.found_taken = false;
        self.hindered = false;
    }

    /// Moves the goal a little way, as a chase does on every tick. The agent keeps its route and its speed, and
    /// learns the goal's pace. [`mend`](Self::mend) or replace the route to match.
    #[doc(alias = "chase")]
    pub fn move_goal(&mut self, goal: impl Into<[f32; 3]>) {
        match (self.goal, tame(vector(goal), 1e9)) {
            (Some(old), Some(new)) => {
                self.quarry.note(new - old);
                self.goal = Some(new);
            }
            (_, new) => self.go_to(new.unwrap_or(Vec3::NAN)),
        }
    }

    /// Goes on along a route whose later points have changed, and which has lost `dropped` of those that were passed.
    /// An agent at rest sets off if there is now somewhere to go.
    pub const fn mend(&mut self, dropped: u32) {
        self.progress.forget(dropped);
        self.mended = true;
    }

    /// Whether bodies that stand leave it no plain way past. A planner that can go round them should then be asked,
    /// and the route that it gives shown with its [`Passage`](super::Passage).
    pub const fn is_hindered(&self) -> bool {
        matches!(self.status(), Status::Blocked) || (self.hindered && self.is_travelling())
    }

    /// The goal to plan a route to, from where the body is, if it wants one now. Answer with
    /// [`follow`](Self::follow) or [`give_up`](Self::give_up), in this tick or a later one.
    pub fn request(&self) -> Option<Vec3> {
        self.goal.filter(|_| self.status() == Status::Pending || (self.lost && self.is_travelling()))
    }

    /// Starts from the beginning of the route that it is next shown, keeping its speed. It needs no goal.
    pub fn follow(&mut self) {
        // With a goal, another route is still the same journey.
        self.has_arrived &= self.goal.is_some();
        if self.task != Status::Stuck {
            self.task = Status::Moving;
        }
        self.progress = Progress::default();
        self.lost = false;
        self.link = None;
        // A way round those who held it up is a fresh start. Another try at the same way is not.
        if core::mem::take(&mut self.hindered) {
            self.headway = Headway::default();
        }
        self.headway.change_route();
        self.patience.start(REPLAN_TIME);
    }

    /// Learns that there is no route.
    pub const fn give_up(&mut self) {
        self.task = Status::Unreachable;
        self.lost = false;
        self.distance_left = None;
    }

    /// Brakes and suspends planning, keeping the goal. Call it too while an action's clip moves the body.
    pub const fn stop(&mut self) {
        self.stopped = true;
    }

    /// Goes on after a [`stop`](Self::stop) or a [`link`](Self::link), from wherever the body now is.
    pub const fn resume(&mut self) {
        self.stopped = false;
        self.link = None;
    }

    /// Forgets the goal and the route, and brakes.
    pub fn cancel(&mut self) {
        let Self { speed, estimate, seen, heading, swivel, face_swivel, .. } = *self;
        *self = Self { speed, estimate, seen, heading, swivel, face_swivel, ..Self::default() };
    }

    /// The ends of the off-mesh link that it waits at. Cross it with any move, then [`resume`](Self::resume).
    /// A body that comes down at the far end or beyond goes on by itself.
    pub const fn link(&self) -> Option<[Vec3; 2]> {
        self.link
    }

    /// Leaves the body to a [`Crossing`](crate::traverse::Crossing) of that link. It still counts as moving, and others
    /// keep out of its way.
    pub const fn begin_crossing(&mut self) {
        self.link = None;
        self.crossing = true;
        self.footholds = None;
        self.task = Status::Moving;
    }

    /// Takes the body back, at the speed that it has, and asks for a route from wherever it is.
    pub const fn end_crossing(&mut self) {
        self.crossing = false;
        self.heading = None;
        if self.goal.is_some() {
            self.task = Status::Pending;
        }
    }

    /// The level metres along the route to its end, as of the last plan. Without a route there is no answer.
    pub const fn distance_left(&self) -> Option<f32> {
        self.distance_left
    }

    /// How far along its route it is.
    pub const fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The speed of the animation at full blend and its own rate, in m/s, once the agent has seen enough of it.
    pub fn clip_speed(&self) -> Option<f32> {
        self.estimate.settled()
    }

    /// Learns that the game has moved the body on purpose, and goes on from there.
    pub const fn teleported(&mut self) {
        self.seen = None;
        self.speed = 0.0;
        self.interrupted = true;
        self.footholds = None;
    }

    /// Follows a world that has been moved by `offset`, along with the route.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let Some(offset) = tame(vector(offset), 1e9) else { return };
        self.progress.shift_origin(offset);
        self.footholds = self.footholds.map(|places| places.map(|place| place + offset));
        let points =
            [&mut self.goal, &mut self.seen].into_iter().flatten().chain(self.link.iter_mut().flatten());
        points.for_each(|point| *point += offset);
    }
}
