//! What an agent remembers, and the orders that it takes.

use glam::Vec3;

use super::drive::Estimate;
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
    }
}

/// A traveller's state. It is `Copy`, and belongs in a snapshot beside its character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    /// What it does when nothing suspends it.
    pub(super) task: Status,
    pub(super) stopped: bool,
    pub(super) helpless: bool,
    /// It has been suspended since it last planned.
    pub(super) interrupted: bool,
    pub(super) link: Option<[Vec3; 2]>,
    pub(super) goal: Option<Vec3>,
    /// It has a route, but would like a better one.
    pub(super) lost: bool,
    pub(super) patience: Cooldown,
    pub(super) progress: Progress,
    pub(super) distance_left: Option<f32>,
    pub(super) speed: f32,
    /// The radians to its right that it tries while others block it.
    pub(super) veer: f32,
    pub(super) estimate: Estimate,
    /// Where the body was in the last tick.
    pub(super) seen: Option<Vec3>,
    /// Where it last got to, and the time since.
    pub(super) milestone: Vec3,
    pub(super) since: Stopwatch,
}

impl_state!(Agent {
    task,
    stopped,
    helpless,
    interrupted,
    link,
    goal,
    lost,
    patience,
    progress,
    distance_left,
    speed,
    veer,
    estimate,
    seen,
    milestone,
    since
});

impl Default for Agent {
    fn default() -> Self {
        Self {
            task: Status::Idle,
            stopped: false,
            helpless: false,
            interrupted: false,
            link: None,
            goal: None,
            lost: false,
            patience: Cooldown::default(),
            progress: Progress::default(),
            distance_left: None,
            speed: 0.0,
            veer: 0.0,
            estimate: Estimate::default(),
            seen: None,
            milestone: Vec3::ZERO,
            since: Stopwatch::default(),
        }
    }
}

impl Agent {
    /// What it is doing.
    pub const fn status(&self) -> Status {
        if self.stopped || self.helpless || self.link.is_some() { Status::Suspended } else { self.task }
    }

    /// Whether it is on its way, and so does its share of the avoiding in a crowd.
    pub const fn is_travelling(&self) -> bool {
        matches!(self.status(), Status::Moving | Status::Stuck)
    }

    /// Sets a goal, and asks for a route to it. A goal that is not finite is unreachable.
    pub fn go_to(&mut self, goal: impl Into<[f32; 3]>) {
        (self.goal, self.distance_left) = (tame(vector(goal), 1e9), None);
        self.task = if self.goal.is_some() { Status::Pending } else { Status::Unreachable };
    }

    /// The goal to plan a route to, from where the body is, if it wants one now. Answer with
    /// [`follow`](Self::follow) or [`give_up`](Self::give_up), in this tick or a later one.
    pub fn request(&self) -> Option<Vec3> {
        self.goal.filter(|_| self.status() == Status::Pending || (self.lost && self.is_travelling()))
    }

    /// Starts from the beginning of the route that it is next shown, keeping its speed. It needs no goal.
    pub fn follow(&mut self) {
        if self.task != Status::Stuck {
            self.task = Status::Moving;
        }
        (self.progress, self.lost, self.link) = (Progress::default(), false, None);
        self.patience.start(0.5);
    }

    /// Learns that there is no route.
    pub const fn give_up(&mut self) {
        (self.task, self.lost, self.distance_left) = (Status::Unreachable, false, None);
    }

    /// Brakes and suspends planning, keeping the goal. Call it too while an action's clip moves the body.
    pub const fn stop(&mut self) {
        self.stopped = true;
    }

    /// Goes on after a [`stop`](Self::stop) or a [`link`](Self::link), from wherever the body now is.
    pub const fn resume(&mut self) {
        (self.stopped, self.link) = (false, None);
    }

    /// Forgets the goal and the route, and brakes.
    pub fn cancel(&mut self) {
        *self = Self { speed: self.speed, estimate: self.estimate, seen: self.seen, ..Self::default() };
    }

    /// The ends of the off-mesh link that it waits at. Cross it with any move, then [`resume`](Self::resume).
    pub const fn link(&self) -> Option<[Vec3; 2]> {
        self.link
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
        (self.seen, self.speed, self.interrupted) = (None, 0.0, true);
    }

    /// Follows a world that has been moved by `offset`, along with the route.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let Some(offset) = tame(vector(offset), 1e9) else { return };
        self.progress.shift_origin(offset);
        let points =
            [&mut self.goal, &mut self.seen].into_iter().flatten().chain(self.link.iter_mut().flatten());
        points.chain([&mut self.milestone]).for_each(|point| *point += offset);
    }
}
