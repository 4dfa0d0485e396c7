//! A player and a guard. W A S D moves, Space jumps and the mouse looks. The guard's walk moves it along its beat,
//! and it gives chase when the player comes near.
//!
//! Everything here can be set in the editor instead.

mod props;

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::CameraBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use props::at;
use surefoot_fyrox::{
    AgentScript, CameraScript, CharacterScript, Happening, PathFollowerScript, SurefootPlugin,
};

#[derive(Clone, Debug, Default, Reflect, Visit)]
struct Game {
    scene: Handle<Scene>,
    player: Handle<Node>,
    guard: Handle<Node>,
}

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let navmesh = props::yard(graph);

        let (mut player, (model, animations)) =
            (CharacterScript::default(), props::figure(graph, Color::opaque(40, 90, 200)));
        (*player.player, *player.animations) = (true, animations);
        self.player =
            PivotBuilder::new(at(0.0, 0.0, 0.0).with_child(model).with_script(player)).build(graph).to_base();
        CameraBuilder::new(BaseBuilder::new().with_script(CameraScript::following(self.player))).build(graph);

        let mut beat = BaseBuilder::new();
        for (number, (x, z)) in [(-5.0, 7.0), (5.0, 7.0), (0.0, 17.0)].into_iter().enumerate() {
            beat = beat.with_child(
                PivotBuilder::new(at(x, 0.0, z).with_name(format!("Stop {number}"))).build(graph),
            );
        }
        let (mut guard, (model, animations)) =
            (CharacterScript::default(), props::figure(graph, Color::opaque(190, 40, 30)));
        let (mut agent, mut follower) = (AgentScript::default(), PathFollowerScript::default());
        (*guard.animations, *guard.debug_lines) = (animations, true);
        (*agent.navmesh, agent.tuning.travel.speed) = (navmesh, 2.0);
        *follower.path = PivotBuilder::new(beat).build(graph).to_base();
        let scripted =
            at(-5.0, 0.0, 7.0).with_child(model).with_script(guard).with_script(agent).with_script(follower);
        self.guard = PivotBuilder::new(scripted).build(graph).to_base();
        self.scene = context.scenes.add(scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &mut context.scenes[self.scene].graph;
        // Where a game would play its sounds.
        let player = graph.try_get_script_of::<CharacterScript>(self.player)?;
        for happening in player.happenings() {
            let at = player.position();
            match happening {
                Happening::Jumped { .. } => {
                    Log::info(format!("the hero jumps at [{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z))
                }
                Happening::Attacked { .. } => Log::info("the hero attacks"),
                _ => {}
            }
        }
        let way: Vector3<f32> = graph[self.player].global_position() - graph[self.guard].global_position();
        let agent = graph.try_get_script_of_mut::<AgentScript>(self.guard)?;
        (*agent.target, agent.tuning.route.stop_distance) =
            if way.norm() < 5.0 { (self.player, 1.5) } else { (Handle::NONE, 0.0) };
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut executor = Executor::new(Some(EventLoop::new()?));
    executor.add_plugin(SurefootPlugin::default());
    executor.add_plugin(Game::default());
    executor.run();
    Ok(())
}
