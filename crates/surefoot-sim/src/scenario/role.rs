//! One character's part in a scenario, with its files loaded.

use std::sync::Arc;

use glam::Vec3;
use surefoot::agent::{AgentProfile, AgentTuning};
use surefoot::camera::{CameraProfile, CameraTuning};
use surefoot::intent::Blow;
use surefoot::moves::GroundLaw;
use surefoot::settings::Settings;
use surefoot::steering::{Path, Repeat};
use surefoot::{Button, Character, Intent, Profile};

use super::file::{CharacterFile, ClipFile, Held, Hit, PathFile, ScenarioFile};
use super::library::Library;
use crate::clip::Clip;
use crate::error::Error;
use crate::files::{Choice, nearest_preset};
use crate::navigation::Navigation;

#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) start: Character,
    pub(crate) profile: Arc<Profile>,
    /// Each intent with the tick from which it holds, in order.
    pub(crate) script: Vec<(u32, Intent)>,
    /// In order, and at most one to a tick.
    pub(crate) blows: Vec<(u32, Blow)>,
    /// Each clip with its strides.
    pub(crate) gaits: Vec<(Arc<Clip>, u32)>,
    /// In order.
    pub(crate) actions: Vec<(u32, Arc<Clip>)>,
    pub(crate) agent: AgentProfile,
    pub(crate) camera: Option<CameraProfile>,
    pub(crate) points: Vec<Vec3>,
    /// The radius and the ending of a path through `points`.
    path: Option<Path<'static>>,
    pub(crate) goal: Option<Vec3>,
    pub(crate) navigation: Option<Arc<Navigation>>,
}

/// With no `agent` of its own, a character travels as its tuning runs, and no faster than its gaits.
fn default_agent(profile: &Profile, gaits: &[(Arc<Clip>, u32)]) -> AgentTuning {
    let (mut agent, ground) = (AgentTuning::HUMANOID, &profile.tuning().ground);
    let fastest = gaits.iter().map(|gait| gait.0.speed()).filter(|speed| *speed > 0.05).reduce(f32::max);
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
        let mut clips = |key: &str, files: &[ClipFile]| {
            let load = |(index, clip)| {
                library.clip(clip).map_err(|error| error.under(format_args!("{key}[{index}]")))
            };
            files.iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()
        };
        let gait = |(clip, file): (Arc<Clip>, &ClipFile)| {
            let strides = file.strides.map_or(clip.strides(), |strides| strides.round() as u32);
            (clip, strides)
        };
        let gaits: Vec<_> = clips("gaits", &file.gaits)?.into_iter().zip(&file.gaits).map(gait).collect();
        let times = file.actions.iter().map(|action| scenario.tick_at(action.at.unwrap_or_default()));
        let mut actions: Vec<_> = times.zip(clips("actions", &file.actions)?).collect();
        actions.sort_by_key(|action| action.0);
        let agent = file
            .agent
            .as_ref()
            .map_or_else(|| Ok(default_agent(&profile, &gaits)), |agent| library.settings(agent));
        let camera = match &file.camera {
            None | Some(Choice::Flag(false)) => None,
            Some(Choice::Flag(true)) => {
                Some(Ok(CameraTuning::preset(nearest_preset(profile.tuning()).0).unwrap_or_default()))
            }
            Some(choice) => Some(library.settings(choice)),
        };
        Ok(Self {
            camera: camera
                .map(|camera| camera?.build().map_err(Error::new))
                .transpose()
                .map_err(|error| error.under("camera"))?,
            start,
            script: script.collect(),
            blows,
            actions,
            agent: agent
                .and_then(|agent| agent.build().map_err(Error::new))
                .map_err(|error| error.under("agent"))?,
            points: file.path.iter().flat_map(|path| &path.points).map(|point| point.0).collect(),
            path: file.path.as_ref().map(PathFile::shape),
            goal: file.goal.map(|goal| goal.0),
            navigation: None,
            gaits,
            profile,
        })
    }

    pub(crate) fn path(&self) -> Option<Path<'_>> {
        self.path.map(|shape| Path::new(&self.points).within(shape.radius).repeating(shape.repeat))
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
