//! One character's part in a scenario, with its files loaded.

use std::sync::Arc;

use glam::Vec3;
use surefoot::agent::{AgentProfile, AgentTuning, Route};
use surefoot::camera::{CameraProfile, CameraTuning};
use surefoot::intent::Blow;
use surefoot::moves::GroundLaw;
use surefoot::steering::{Path, Repeat};
use surefoot::{Button, Character, Intent, Profile};
use surefoot_adapter::{Errand, Repertoire};

use super::clips::Clips;
use super::file::{CharacterFile, Held, Hit, PathFile, ScenarioFile};
use super::library::Library;
use super::target::Target;
use crate::error::{Error, refuse};
use crate::files::{Choice, nearest_preset};
use crate::navigation::Navigation;

/// What never changes about one character. An `Actor` holds what does, as the scenario plays.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) start: Character,
    pub(crate) profile: Arc<Profile>,
    /// Each intent with the tick from which it holds, in order.
    pub(crate) script: Vec<(u32, Intent)>,
    /// In order, and at most one to a tick.
    pub(crate) blows: Vec<(u32, Blow)>,
    /// Its gaits and actions, if it has any.
    pub(crate) clips: Option<Repertoire>,
    /// Each action's name among those, with the tick at which it starts, in order.
    actions: Vec<(u32, String)>,
    pub(crate) agent: AgentProfile,
    pub(crate) camera: Option<CameraProfile>,
    points: Vec<Vec3>,
    /// The radius and the ending of a path through `points`.
    path: Option<Path<'static>>,
    /// For a chase, it is where the quarry starts.
    pub(crate) goal: Option<Vec3>,
    /// The index of the character that it chases.
    pub(crate) quarry: Option<usize>,
    /// The radius of the ring round that one on which it takes a place.
    pub(crate) ring: Option<f32>,
    pub(crate) face: Option<Target>,
    /// Where that is at the start.
    pub(crate) first_faced: Option<Vec3>,
    pub(crate) navigation: Option<Arc<Navigation>>,
}

/// With no `agent` of its own, a character travels as its tuning runs, and no faster than its gaits.
fn default_agent(profile: &Profile, fastest: Option<f32>) -> AgentTuning {
    let mut agent = AgentTuning::HUMANOID;
    let ground = &profile.tuning().ground;
    agent.travel.speed = fastest.filter(|fastest| ground.speed > 1.2 * fastest).unwrap_or(ground.speed);
    if fastest.is_none() {
        let rates = match ground.law {
            GroundLaw::Proportional => [ground.response, ground.drag].map(|rate| 0.5 * rate * ground.speed),
            _ => [ground.acceleration, ground.deceleration],
        };
        [agent.travel.acceleration, agent.travel.deceleration] = rates.map(|rate| rate.clamp(0.01, 1e4));
        agent.travel.half_life = 0.02;
    }
    agent
}

impl PathFile {
    fn shape(&self) -> Path<'static> {
        let repeat = match (self.looping, self.back_and_forth) {
            (true, _) => Repeat::Loop,
            (_, true) => Repeat::BackAndForth,
            _ => Repeat::Once,
        };
        self.radius.into_iter().fold(Path::new(&[]).repeating(repeat), Path::within)
    }
}

impl Role {
    pub(super) fn new(
        file: &CharacterFile,
        scenario: &ScenarioFile,
        library: &mut Library<'_>,
    ) -> Result<Self, Error> {
        let mut start = Character::at(file.spawn.0);
        start.set_up(scenario.up());
        start.set_facing(file.facing.unwrap_or_default().0);
        start.lock_to_plane(file.plane.unwrap_or_default().0);
        let default = Choice::Named("adventure".to_owned());
        let profile = library
            .profile(file.tuning.as_ref().unwrap_or(&default))
            .map_err(|error| error.under("tuning"))?;

        // The buttons count presses, so one that is held for less than a tick still acts.
        let mut buttons = Intent::IDLE.buttons;
        let script = file.input.iter().flatten().map(|input| {
            Button::ALL.iter().for_each(|&button| buttons.set(button, input.hold.contains(&Held(button))));
            let intent =
                Intent::toward(input.stick.0).with_buttons(buttons).aiming(input.aim.unwrap_or_default().0);
            (scenario.tick_at(input.at), intent)
        });

        let blow = |hit: &Hit| hit.stun.into_iter().fold(Blow::new(hit.velocity.0), Blow::stunning);
        let mut blows: Vec<_> = file.hits.iter().map(|hit| (scenario.tick_at(hit.at), blow(hit))).collect();
        blows.sort_by_key(|blow| blow.0);
        blows.dedup_by(|later, earlier| {
            if later.0 == earlier.0 {
                earlier.1.velocity += later.1.velocity;
            }
            later.0 == earlier.0
        });
        let clips = Clips::load(file, scenario, library)?;
        let agent = file
            .agent
            .as_ref()
            .map_or_else(|| Ok(default_agent(&profile, clips.top_speed)), |agent| library.settings(agent));
        let camera = match &file.camera {
            None | Some(Choice::Flag(false)) => None,
            Some(Choice::Flag(true)) => {
                let is_parkour = matches!(nearest_preset(profile.tuning()).0, "parkour" | "freerun");
                Some(Ok(if is_parkour { CameraTuning::PARKOUR } else { CameraTuning::default() }))
            }
            Some(choice) => Some(library.settings(choice)),
        };
        let at_first = |target: Target| match target {
            Target::Point(point) => point.0,
            Target::Character(other) => scenario.character[other.index()].spawn.0,
        };
        let quarry = file.goal.and_then(Target::quarry);
        Ok(Self {
            camera: camera
                .map(|camera| camera?.build().map_err(Error::new))
                .transpose()
                .map_err(|error| error.under("camera"))?,
            start,
            script: script.collect(),
            blows,
            clips: clips.repertoire,
            actions: clips.actions,
            agent: agent
                .and_then(|agent| match agent.route.traverse && file.plane.is_some() {
                    true => refuse!(
                        "links leave a `plane`, so the two cannot be used together: remove `route.traverse`"
                    ),
                    false => agent.build().map_err(Error::new),
                })
                .map_err(|error| error.under("agent"))?,
            points: file.path.iter().flat_map(|path| &path.points).map(|point| point.0).collect(),
            path: file.path.as_ref().map(PathFile::shape),
            goal: file.goal.map(at_first),
            first_faced: file.face.map(at_first),
            quarry: quarry.map(|quarry| quarry.index()),
            ring: quarry.and_then(|quarry| quarry.ring),
            face: file.face,
            navigation: None,
            profile,
        })
    }

    /// Whether a goal or a path drives it.
    pub(crate) const fn has_errand(&self) -> bool {
        self.goal.is_some() || self.path.is_some()
    }

    pub(crate) fn errand(&self) -> Option<Errand<'_>> {
        if let Some(goal) = self.goal {
            return Some(if self.quarry.is_some() { Errand::Chase(goal) } else { Errand::Go(goal) });
        }
        let shape = self.path?;
        if self.points.is_empty() {
            return Some(Errand::Rest);
        }
        let path = Path::new(&self.points).within(shape.radius).repeating(shape.repeat);
        Some(if self.agent.tuning().route.traverse {
            Errand::Patrol(path)
        } else {
            Errand::Follow(Route::along(path))
        })
    }

    /// The places that it finds its way to over a navmesh, in turn.
    pub(crate) fn stops(&self) -> Vec<Vec3> {
        match self.errand() {
            // A loop comes back to its first point.
            Some(Errand::Patrol(path)) => {
                (0..=self.points.len() as u32).map_while(|nth| path.point(nth)).collect()
            }
            _ => self.goal.into_iter().collect(),
        }
    }

    /// The name of the action that starts in the step that follows `tick`. Of several, the last listed does.
    pub(crate) fn action_at(&self, tick: u32) -> Option<&str> {
        let begun = &self.actions[..self.actions.partition_point(|action| action.0 <= tick)];
        let (start, name) = begun.last()?;
        (*start == tick).then_some(name)
    }

    /// What the script and the hits ask for in the step that follows `tick`.
    pub(crate) fn scripted(&self, tick: u32) -> Intent {
        let mut intent = self.script[..self.script.partition_point(|entry| entry.0 <= tick)]
            .last()
            .map_or(Intent::IDLE, |entry| entry.1);
        intent.blow =
            self.blows.binary_search_by_key(&tick, |blow| blow.0).ok().map(|index| self.blows[index].1);
        intent
    }
}
