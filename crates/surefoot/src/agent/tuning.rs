//! An agent's settings.

use crate::flags::named_enum;
use crate::settings::{SettingError, check_ranges, choice_setting, settings, table};

named_enum! {
    /// Who moves the body.
    pub enum Coupling {
        /// The animation does, so feet never slide. The agent only turns it and picks its speed.
        Animation = "animation",
        /// The agent does, and sets the play rate to match.
        Agent = "agent",
        /// The animation does, corrected toward the agent's motion by at most `max_correction`.
        Blend = "blend",
    }
}
choice_setting!(Coupling);

table! {
    /// Speed and turning.
    pub struct TravelTuning in "travel" {
        /// The speed to travel at. An animation that drives may not reach it.
        speed: f32 = 3.5, "m/s", 0.0, 1000.0;
        /// The most gain of speed.
        acceleration: f32 = 8.0, "m/s²", 0.01, 10000.0;
        /// The braking for corners and for the goal. Too high, and stops look like a frozen clip.
        deceleration: f32 = 5.0, "m/s²", 0.01, 10000.0;
        /// Damps changes of speed: the difference halves in this time.
        half_life: f32 = 0.06, "s", 0.0, 10.0;
        /// The fastest turn. The agent slows down wherever this would carry it wide.
        turn_degrees: f32 = 360.0, "degrees/s", 1.0, 100000.0;
        /// How fast a turn builds up and eases out. At zero it is at its fastest at once, which looks mechanical.
        /// Around 1,500 looks alive, and under 500 it must slow down a great deal for corners.
        turn_acceleration_degrees: f32 = 0.0, "degrees/s²", 0.0, 10000000.0;
        /// It does not turn while it wants to go slower than this.
        min_turn_speed: f32 = 0.05, "m/s", 0.0, 1000.0;
    }
}

table! {
    /// Following a route.
    pub struct RouteTuning in "route" {
        /// It aims for the goal itself, and settles for this when something keeps it from getting closer.
        tolerance: f32 = 0.02, "m", 0.002, 1000.0;
        /// How far short of the goal it stops, as when chasing.
        stop_distance: f32 = 0.0, "m", 0.0, 1000.0;
        /// How wide of a navmesh's corners it passes where there is room. At zero, it scrapes them.
        clearance: f32 = 0.3, "m", 0.0, 100.0;
        /// How long without getting anywhere counts as stuck.
        stuck_time: f32 = 2.0, "s", 0.05, 600.0;
        /// Whether it drops, jumps and climbs by the body's own moves, where its navmesh has links for them.
        traverse: bool = false;
    }
}

table! {
    /// The links that it takes with `route.traverse`. One that needs several moves needs them all allowed.
    pub struct LinkTuning in "links" {
        /// Whether it goes over edges with no jump.
        drop: bool = true;
        /// Whether it jumps.
        jump: bool = true;
        /// Whether it vaults.
        vault: bool = true;
        /// Whether it pulls up over edges.
        mantle: bool = true;
        /// Whether it climbs.
        climb: bool = true;
        /// Whether it takes links into, out of or through water.
        swim: bool = true;
        /// Whether it dashes.
        dash: bool = true;
        /// Whether it runs along walls.
        wall_run: bool = true;
        /// The furthest that any link may take it down.
        max_drop: f32 = 1000.0, "m", 0.0, 1000.0;
    }
}

table! {
    /// Working with the animation.
    pub struct GaitTuning in "gait" {
        /// Who moves the body: `animation`, `agent` or `blend`.
        coupling: Coupling = Coupling::Animation;
        /// In a blend, the most correction as a share of the clip's own travel.
        max_correction: f32 = 0.15, "", 0.0, 100.0;
        /// The slowest play rate. Below it, the gait is blended with idle.
        min_rate: f32 = 0.8, "", 0.01, 1.0;
        /// The fastest play rate.
        max_rate: f32 = 1.25, "", 1.0, 100.0;
        /// How soon the clips' speed is learnt: an error halves in this much running.
        learning_time: f32 = 1.0, "s", 0.5, 600.0;
    }
}

table! {
    /// Avoiding others.
    pub struct AvoidTuning in "avoid" {
        /// Whether it steers round neighbours. They are solid either way.
        enabled: bool = true;
        /// How far ahead it looks. Longer is smoother in the open, and more timid in a throng.
        horizon: f32 = 1.5, "s", 0.05, 100.0;
    }
}

settings! {
    /// How an agent travels. Start from a preset, change fields, then [`build`](Self::build).
    pub struct AgentTuning {
        /// Speed and turning.
        travel: TravelTuning,
        /// Following a route.
        route: RouteTuning,
        /// Working with the animation.
        gait: GaitTuning,
        /// Avoiding others.
        avoid: AvoidTuning,
        /// The links that it takes.
        links: LinkTuning,
    }
    builds AgentProfile;
    presets {
        "humanoid" => HUMANOID,
        "large" => LARGE,
        "combat" => COMBAT,
    }
}

impl AgentTuning {
    /// The default: 3.5 m/s, turning at 360° a second.
    pub const HUMANOID: Self = Self::DEFAULT;

    /// Ponderous: 2.5 m/s, turning at 150° a second.
    pub const LARGE: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.travel.speed = 2.5;
        tuning.travel.turn_degrees = 150.0;
        tuning.travel.half_life = 0.15;
        tuning.travel.acceleration = 3.0;
        tuning.travel.deceleration = 2.5;
        tuning.route.clearance = 0.5;
        tuning
    };

    /// Alert: 4 m/s, turning at 540° a second.
    pub const COMBAT: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.travel.speed = 4.0;
        tuning.travel.turn_degrees = 540.0;
        tuning.travel.half_life = 0.04;
        tuning.travel.acceleration = 14.0;
        tuning.travel.deceleration = 9.0;
        tuning
    };

    /// Checks every value.
    ///
    /// # Errors
    /// For the first field that is out of range.
    pub fn build(&self) -> Result<AgentProfile, SettingError> {
        check_ranges(self).map(|()| AgentProfile { tuning: *self })
    }
}

/// A checked [`AgentTuning`]. Any number of agents can share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentProfile {
    pub(super) tuning: AgentTuning,
}

impl AgentProfile {
    /// The tuning that it was built from.
    pub const fn tuning(&self) -> &AgentTuning {
        &self.tuning
    }
}
