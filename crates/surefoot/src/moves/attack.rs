//! Attacks and combos.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{EventKind, Reason};
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::intent::Cues;
use crate::math::{Glide, level_unit, min};
use crate::settings::table;

table! {
    /// Attacks. One with the stick held lunges that way; one without stands.
    pub struct AttackTuning in "attack" {
        /// Whether the attack buttons do anything.
        enabled: bool = true;
        /// How long an attack lasts, unless the `action_end` cue comes first.
        duration: f32 = 0.4, "s", 0.0, 60.0;
        /// The same for a heavy attack.
        heavy_duration: f32 = 0.7, "s", 0.0, 60.0;
        /// Whether an attack outlasts its duration until the cue comes.
        wait_for_cue: bool = false;
        /// How long an attack waits for a cue that never comes.
        cue_timeout: f32 = 3.0, "s", 0.0, 60.0;
        /// The length of a lunge. Root motion replaces it.
        lunge: f32 = 1.0, "m", 0.0, 1000.0;
        /// The time that a lunge takes.
        lunge_time: f32 = 0.2, "s", 0.01, 60.0;
        /// How long a press waits in the combo queue. Too long, and mashing commits the player.
        combo_window: f32 = 1.0, "s", 0.0, 60.0;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Attack {
    /// Of the lunge, or zero.
    direction: Vec3,
    time: Stopwatch,
    heavy: bool,
}

impl_state!(Attack { direction, time, heavy });

impl BuiltIn for Attack {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        !cx.memory.combo.is_empty() && cx.tuning().attack.enabled
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let press = cx.memory.combo.pop()?;
        let direction = press.direction.and_then(|direction| level_unit(direction, cx.up()));
        cx.announce(EventKind::Attacked {
            button: press.button,
            direction,
            chain: u32::from(cx.memory.chain),
        });
        cx.memory.chain = cx.memory.chain.saturating_add(1);
        Some(Self {
            direction: direction.unwrap_or_default(),
            time: Stopwatch::default(),
            heavy: press.button != Button::Attack,
        })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let attack = &cx.tuning().attack;
        let duration = if self.heavy { attack.heavy_duration } else { attack.duration };
        let before = self.time;
        match () {
            () if !attack.enabled => return Err(Reason::Disabled),
            // A cue in the first tick belongs to the attack before.
            () if before == Stopwatch::default() => {}
            () if cx.intent.cues.contains(Cues::ACTION_END) => return Err(Reason::Finished),
            () if attack.wait_for_cue && before.has_run(attack.cue_timeout, cx.tick) => {
                return Err(Reason::TimedOut);
            }
            () if !attack.wait_for_cue && before.has_run(duration, cx.tick) => return Err(Reason::Finished),
            () => {}
        }
        self.time.advance(cx.tick);

        // The lunge slows evenly to rest.
        let left = |time: Stopwatch| 1.0 - min(time.seconds() / attack.lunge_time, 1.0);
        let (from, to, way) = (left(before), left(self.time), self.direction * attack.lunge);
        let lunge = Glide::new(way * (from * from - to * to), way * (2.0 * to / attack.lunge_time));
        let clip = if self.heavy { Cues::HEAVY_ATTACK_CLIP } else { Cues::ATTACK_CLIP };
        let awaits_clip = before == Stopwatch::default() && cx.intent.cues.contains(clip);
        let own = cx.dictated().or((way != Vec3::ZERO && !awaits_clip).then_some(lunge));
        let motion = cx.walk_or_fall(
            own.unwrap_or_else(|| cx.braking()),
            cx.dictated().unwrap_or_else(|| cx.coasting()),
        );
        Ok(Action::new(motion).facing(self.direction).committed())
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Attack
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Either
    }
}
