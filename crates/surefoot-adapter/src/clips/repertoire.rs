//! The clips of one kind of character.

use alloc::vec::Vec;

use surefoot::Button;
use surefoot::math::max;
use surefoot::root_motion::{DistanceCurve, Gait};

use super::action::{ActionClip, ActionOptions, NameHash};
use super::gait::GaitClip;
use super::role::ClipRole;
use super::root_clip::{IN_PLACE_SPEED, RootClip};

/// Which of a character's clips is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipId {
    /// What plays at rest. It has no root motion.
    Idle,
    /// A gait, counted from 0 in the order added.
    Gait(usize),
    /// An action, counted from 0 in the order added.
    Action(usize),
    /// The clip for a mode or an event.
    Role(ClipRole),
    /// A start, a stop or a turn, counted together from 0 in the order added.
    Transition(usize),
}

/// A clip that leads into the gaits or out of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transition {
    /// From standing to walking or running.
    Start,
    /// From there to standing.
    Stop,
    /// A turn on the spot, to either side. It is mirrored for the other.
    Turn,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TransitionClip {
    pub(crate) kind: Transition,
    pub(crate) clip: RootClip,
    pub(crate) curve: DistanceCurve,
    /// In m/s.
    pub(crate) top_speed: f32,
}

/// The clips that move and show one kind of character.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias("AnimationSet", "ClipSet", "AnimationLibrary"))]
pub struct Repertoire {
    gaits: Vec<GaitClip>,
    actions: Vec<ActionClip>,
    roles: Vec<(ClipRole, RootClip)>,
    transitions: Vec<TransitionClip>,
    /// The actions called `attack` and `heavy_attack`, which every tick asks for.
    attacks: [Option<u32>; 2],
}

impl Repertoire {
    /// Adds a loop of walking or running that holds `strides` strides, or with zero as many as its feet take.
    ///
    /// It may go ahead, sideways or back. One that plays in place travels at its [`speed`](RootClip::speed).
    pub fn add_gait(&mut self, clip: RootClip, strides: u32) -> ClipId {
        let mut gait = GaitClip::new(clip, strides);
        gait.offset = gait.left_down.zip(self.left_down()).map_or(0.0, |(own, shared)| own - shared);
        self.gaits.push(gait);
        ClipId::Gait(self.gaits.len() - 1)
    }

    /// Adds a clip that takes over while it plays. One called `attack` or `heavy_attack` starts with that attack, and
    /// `attack_2`, `attack_3` and so on follow it as a combo.
    ///
    /// One with the name of the game's own move does not take over. It is shown while that move lasts and then
    /// holds its last pose, and the move gets its cues. To loop it, mark its end with its own name.
    pub fn add_action(&mut self, name: &str, clip: RootClip) -> ClipId {
        self.add_action_with(name, clip, ActionOptions::default())
    }

    /// The same, with a cancel window, a part of the body, vertical motion or the limits of a warp.
    pub fn add_action_with(&mut self, name: &str, clip: RootClip, options: ActionOptions) -> ClipId {
        self.actions.push(ActionClip::new(name, clip, options));
        self.attacks = [Button::Attack, Button::HeavyAttack]
            .map(|button| self.action_named(NameHash::of(button.name())));
        ClipId::Action(self.actions.len() - 1)
    }

    /// Sets the clip that shows a mode or an event.
    pub fn add_role(&mut self, role: ClipRole, clip: RootClip) -> ClipId {
        self.roles.retain(|known| known.0 != role);
        self.roles.push((role, clip));
        ClipId::Role(role)
    }

    /// Adds a start, a stop or a turn, which plays wherever the gaits move the body. It is left out, and there is no id,
    /// if its root does not travel 5 cm or, for a turn, turn by 10°.
    pub fn add_transition(&mut self, kind: Transition, clip: RootClip) -> Option<ClipId> {
        let curve = match kind {
            Transition::Start | Transition::Stop => DistanceCurve::of_travel(&clip.track()),
            Transition::Turn => DistanceCurve::of_turn(&clip.track()),
        }?;
        let top_speed = curve.fastest_from(&clip.track(), curve.begin());
        self.transitions.push(TransitionClip { kind, clip, curve, top_speed });
        Some(ClipId::Transition(self.transitions.len() - 1))
    }

    /// Whether it has an action of this name.
    pub fn has_action(&self, name: &str) -> bool {
        self.action_named(NameHash::of(name)).is_some()
    }

    pub(crate) fn action_named(&self, name: NameHash) -> Option<u32> {
        self.actions.iter().position(|action| action.name == name).map(|index| index as u32)
    }

    pub(crate) fn attack_clip(&self, button: Button) -> Option<u32> {
        self.attacks[usize::from(button != Button::Attack)]
    }

    pub(crate) fn action(&self, index: u32) -> Option<&ActionClip> {
        self.actions.get(index as usize)
    }

    pub(crate) fn gait(&self, index: usize) -> Option<&GaitClip> {
        self.gaits.get(index)
    }

    pub(crate) fn gaits(&self) -> impl Iterator<Item = Gait<'_>> + Clone {
        self.gaits.iter().map(GaitClip::gait)
    }

    pub(crate) const fn has_gaits(&self) -> bool {
        !self.gaits.is_empty()
    }

    /// The gaits' phase at which the left foot is down, if their feet are known.
    pub(crate) fn left_down(&self) -> Option<f32> {
        self.gaits.iter().find_map(|gait| gait.left_down)
    }

    /// The speed of the fastest gait in m/s, unless there is none or none has a speed.
    pub(crate) fn top_speed(&self) -> Option<f32> {
        let fastest = self.gaits().map(|gait| gait.speed()).fold(0.0, max);
        (fastest > IN_PLACE_SPEED).then_some(fastest)
    }

    pub(crate) fn role(&self, role: ClipRole) -> Option<&RootClip> {
        self.roles.iter().find(|known| known.0 == role).map(|known| &known.1)
    }

    /// The clip for `role` or the best that stands in for it, with its own role.
    pub(crate) fn for_role(&self, role: ClipRole) -> Option<(ClipRole, &RootClip)> {
        [role].iter().chain(role.stand_ins()).find_map(|role| Some((*role, self.role(*role)?)))
    }

    /// The clip with this id, if it plays round and round.
    pub(crate) fn looped(&self, id: ClipId) -> Option<&RootClip> {
        match id {
            ClipId::Gait(index) => Some(&self.gait(index)?.clip),
            ClipId::Role(role) if role.loops() => self.role(role),
            _ => None,
        }
    }

    /// The metres by which a clip's planted feet are over the ground.
    pub(crate) fn hover(&self, id: ClipId) -> f32 {
        match id {
            ClipId::Gait(index) => self.gait(index).map_or(0.0, |gait| gait.clip.hover),
            ClipId::Transition(index) => self.transitions.get(index).map_or(0.0, |it| it.clip.hover),
            _ => 0.0,
        }
    }

    pub(crate) fn transitions(&self) -> &[TransitionClip] {
        &self.transitions
    }
}
