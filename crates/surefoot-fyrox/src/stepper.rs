//! One update of every script in a scene.

use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::script::ScriptTrait;
use surefoot::input::FixedStep;
use surefoot::math::{Pose, Vec3};
use surefoot::world::ColliderId;
use surefoot::{Profile, Report, Tick};
use surefoot_adapter::{Brief, Hosted, NavPlanner, Performer, Rings, Roster, Throng};

use crate::animation::{Baked, Drawing};
use crate::character::Live;
use crate::dynamics::Bodies;
use crate::navigation::{NavmeshFiles, Navmeshes};
use crate::pen::Pen;
use crate::space::{self, convert};
use crate::{AgentScript, CameraScript, CharacterScript, Colliders, Controls, Happening, PathFollowerScript};
use crate::{camera, colliders, placement, travel};

/// Steps one scene's scripts in fixed ticks, whatever the length of its updates. The plugin keeps one for each scene.
#[derive(Clone, Debug)]
pub struct Stepper {
    clock: FixedStep,
    colliders: Colliders,
    navmeshes: Navmeshes,
    navmesh_files: NavmeshFiles,
    throng: Throng,
    rings: Rings,
    pen: Pen,
}

/// A character's state, out of its node while the graph is being queried.
struct Stepped {
    node: Handle<Node>,
    live: Box<Live>,
    controls: Controls,
    mass: f32,
    is_pushable: bool,
    acceleration: Vec3,
}

/// Every character, in the order of their handles.
struct Everyone<'a>(&'a mut [Stepped]);

impl Roster for Everyone<'_> {
    type Move = ();

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        let live = &mut *self.0[index].live;
        (&mut live.hosted.performer, live.tuning.profile())
    }
}

impl Default for Stepper {
    fn default() -> Self {
        Self::hz(60)
    }
}

fn with<S: ScriptTrait>(graph: &Graph) -> Vec<Handle<Node>> {
    let active = graph.pair_iter().filter(|(_, node)| node.has_script::<S>() && node.is_globally_enabled());
    active.map(|(handle, _)| handle).collect()
}

impl Stepper {
    /// Steps `rate` times a second.
    pub fn hz(rate: u32) -> Self {
        let mut clock = FixedStep::hz(rate);
        // With all but a tick in hand, updates at the same rate are drawn with no delay.
        clock.advance(clock.tick().seconds() - 1e-6);
        Self {
            clock,
            colliders: Colliders::default(),
            navmeshes: Navmeshes::default(),
            navmesh_files: NavmeshFiles::default(),
            throng: Throng::default(),
            rings: Rings::default(),
            pen: Pen::default(),
        }
    }

    /// Lets `seconds` pass. Call it after the scene's own update.
    pub fn update(&mut self, scene: &mut Scene, seconds: f32) {
        let (graph, tick) = (&mut scene.graph, self.clock.tick());
        // Characters pause with the physics.
        let is_paused = !*graph.physics.enabled;
        let played = if is_paused { 0.0 } else { seconds };
        self.colliders.survey(graph, played);
        let mut characters: Vec<_> =
            with::<CharacterScript>(graph).into_iter().filter_map(|node| take(graph, node)).collect();
        let (cameras, mut flyers) = (with::<CameraScript>(graph), with::<PathFollowerScript>(graph));
        flyers.retain(|node| !graph[*node].has_script::<CharacterScript>());
        let mut bodies = Bodies::default();
        for one in characters.iter_mut().filter(|_| is_paused) {
            one.live.hosted.performer.adopt_buttons(one.controls.buttons);
        }
        for _ in 0..self.clock.advance(played) {
            self.step(graph, &mut characters, tick);
            for one in characters.iter_mut().filter(|one| one.is_pushable) {
                self.exchange(graph, &mut bodies, one, tick);
            }
            for (one, report) in
                characters.iter().filter_map(|one| Some((one, one.live.hosted.performer.report()?)))
            {
                if !one.is_pushable {
                    push(graph, &self.colliders, report, one.mass);
                }
                for camera in &cameras {
                    let watching = graph[*camera]
                        .try_get_script_mut::<CameraScript>()
                        .filter(|it| *it.target == one.node);
                    watching.into_iter().for_each(|camera| camera.feel(report));
                }
            }
        }
        self.pen.erase(&mut scene.drawing_context);
        characters.into_iter().for_each(|one| self.show(graph, one, played));
        self.pen.publish(&mut scene.drawing_context);
        for flyer in flyers {
            travel::fly(graph, flyer, Tick::new(played));
        }
        for camera in cameras {
            camera::follow(graph, camera, &self.colliders, Tick::new(seconds));
        }
    }

    fn step(&mut self, graph: &Graph, characters: &mut [Stepped], tick: Tick) {
        let world = self.colliders.world(graph);
        for Stepped { node, live, acceleration, controls, .. } in characters.iter_mut() {
            let character = &mut live.hosted.performer.character;
            live.before = (character.position(), character.facing());
            character.add_acceleration(*acceleration);
            live.hosted.prepare(&mut controls.buttons, live.tuning.profile(), &world, tick);
            let clips = live.clips.as_ref().map(|clips| &clips.repertoire);
            if let Some(action) = live.hosted.refuse_unknown_action(clips) {
                Log::warn(format!("`{}` has no action called `{action}`", graph[*node].name()));
            }
        }
        for (index, one) in characters.iter().enumerate() {
            if let Some((target, radius)) = travel::surrounded(&graph[one.node]) {
                self.rings.join(index, one.live.before.0, colliders::id(target).0, radius);
            }
        }
        self.rings.share_out(Vec3::Y, |target| travel::place_of(graph, colliders::node(ColliderId(target))));
        // Fyrox's usual up. A character that has another keeps it.
        let crowd = self.throng.begin_tick(&mut Everyone(characters), &world, Vec3::Y, tick);
        for (index, Stepped { node, live, controls, .. }) in characters.iter_mut().enumerate() {
            let (node, near, mut points) =
                (&graph[*node], crowd.as_ref().map(|it| it.neighbours(index)), Vec::new());
            let mut brief = Brief::new(live.tuning.profile());
            let on_ring = self.rings.place_of(index);
            brief.errand = travel::errand(graph, node, on_ring, &mut points)
                .map(|errand| (live.agent.profile(), errand));
            let script = node.try_get_script::<AgentScript>();
            let baked = script.and_then(|it| self.navmesh_files.mesh(&it.navmesh_file));
            let baked = baked.map(|mesh| NavPlanner::new(mesh).walking_in(&world));
            brief.planner = match &baked {
                Some(planner) => Some(planner),
                None => script.and_then(|it| self.navmeshes.planner(graph, *it.navmesh)),
            };
            (brief.repertoire, brief.neighbours) =
                (live.clips.as_ref().map(|clips| &clips.repertoire), near.as_ref());
            let faced = travel::faced(graph, node).or(on_ring.and_then(|place| place.face));
            brief.face = controls.face.map(convert).or(faced);
            live.hosted.step(&brief, controls.take_intent(), &world, tick);
            for happening in live.hosted.performer.happenings(|collider| Some(colliders::node(collider))) {
                if let Happening::Mistakes(mistakes) = happening {
                    Log::warn(format!("the agent of `{}` reports {mistakes:?}", node.name()));
                }
                live.happenings.push(happening);
            }
        }
    }

    /// Shares momentum between a character that has just stepped and the dynamic bodies round it.
    fn exchange(&self, graph: &mut Graph, bodies: &mut Bodies, one: &mut Stepped, tick: Tick) {
        let Live { hosted: Hosted { coupling, performer, .. }, tuning, happenings, .. } = &mut *one.live;
        let Some(report) = performer.report().cloned() else { return };
        coupling.mass = one.mass;
        coupling.gravity = graph.physics.gravity.norm();
        let exchange = coupling.exchange(
            &mut performer.character,
            tuning.profile(),
            &report,
            &self.colliders.world(graph),
            &bodies.in_scene(graph, &self.colliders),
            tick,
        );
        bodies.apply(graph, &exchange);
        happenings.extend(Happening::of_exchange(&exchange, |collider| Some(colliders::node(collider))));
    }

    /// Draws a character between its last two ticks, and gives its state back to its script.
    fn show(&mut self, graph: &mut Graph, Stepped { node, mut live, controls, .. }: Stepped, seconds: f32) {
        let (body, blend) = (*live.hosted.performer.character.body(), self.clock.blend());
        let turn =
            space::looking(live.before.1, body.up()).toward(space::looking(body.facing(), body.up()), blend);
        space::place(
            graph,
            node,
            *live.drawn.insert(Pose::at(live.before.0.lerp(body.position(), blend)).turned(turn)),
        );
        if let Some(clips) = &mut live.clips {
            let drawing = Drawing {
                profile: live.tuning.profile(),
                colliders: &self.colliders,
                facing: turn * Vec3::Z,
                lag: (1.0 - blend) * self.clock.tick().seconds(),
                seconds,
            };
            clips.show(graph, &live.hosted.performer, &drawing);
        }
        if let Some(script) = graph[node].try_get_script_mut::<CharacterScript>() {
            if *script.debug_lines {
                live.hosted.performer.draw(live.tuning.profile(), &mut self.pen);
            }
            (script.live, script.controls) = (live, controls);
        }
    }
}

/// Takes a character's state, with whatever the game or the editor has changed.
fn take(graph: &mut Graph, node: Handle<Node>) -> Option<Stepped> {
    let script = graph[node].try_get_script_mut::<CharacterScript>()?;
    let (mut live, controls, mass) = (std::mem::take(&mut script.live), script.controls, *script.mass);
    let is_pushable = *script.pushable;
    let checked = live.tuning.update(&script.tuning);
    let animations =
        Some(&*script.animations).filter(|now| live.clips.as_ref().is_none_or(|old| old.source != **now));
    if let Some(animations) = animations.filter(|it| it.player.is_some()).cloned() {
        live.clips = Baked::new(graph, node, &animations, live.clips.as_ref());
    }
    let agent =
        graph[node].try_get_script::<AgentScript>().map_or(Ok(()), |agent| live.agent.update(&agent.tuning));
    if let Err(why) = checked.and(agent) {
        Log::warn(format!("`{}` keeps its last good tuning: {why}", graph[node].name()));
    }
    placement::take_up(graph, node, &mut live);
    live.happenings.clear();
    live.unsolved.update(graph, node, is_pushable);
    let acceleration = std::mem::take(&mut live.acceleration);
    Some(Stepped { node, live, controls, mass, is_pushable, acceleration })
}

fn push(graph: &mut Graph, colliders: &Colliders, report: &Report, own_mass: f32) {
    for touch in report.outcome.touches() {
        let Ok(parent) = graph.try_get_node(colliders::node(touch.surface.collider)).map(|it| it.parent())
        else {
            continue;
        };
        let body = graph.try_get_of_type::<RigidBody>(parent).ok();
        // The touch has the velocity of the very point, with what a spin adds to it.
        let impulse = body
            .filter(|body| body.body_type() == RigidBodyType::Dynamic)
            .map(|body| touch.impulse(own_mass, colliders.mass(graph, body), touch.surface_velocity));
        if let Some((impulse, body)) = impulse.zip(graph.try_get_mut_of_type::<RigidBody>(parent).ok()) {
            body.wake_up();
            body.apply_impulse_at_point(convert(impulse), convert(touch.point));
        }
    }
}
