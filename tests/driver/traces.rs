use surefoot::math::Glide;
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::{Button, impl_state};
use surefoot_sim::tape::{Recorder, Tape};
use surefoot_sim::{Plot, Scenario, Simulation, Trace};
use surefoot_tests::assert_near;

/// Each name, with its cell as RFC 4180 and OWASP's advice on formulas would have it.
const NAMES: [(&str, &str); 9] = [
    ("skate", "skate"),
    ("a,b", "\"a,b\""),
    ("say \"hi\"", "\"say \"\"hi\"\"\""),
    ("two\nlines", "\"two\nlines\""),
    ("=SUM(1,2)", "\"'=SUM(1,2)\""),
    ("+1", "'+1"),
    (" -1", "' -1"),
    ("@cell", "'@cell"),
    ("<svg>&\u{7}", "<svg>&\u{7}"),
];

/// Follows the stick at its tuned speed, and sends an event of its own name in every tick.
#[derive(Clone, Copy)]
struct Named {
    index: u32,
}

impl_state!(Named { index });

impl Move for Named {
    type Tuning = f32;

    fn name(&self) -> &'static str {
        NAMES[self.index as usize].0
    }

    fn enter(&mut self, _: &f32, cx: &mut Context<'_>) -> bool {
        cx.held(Button::Spare1)
    }

    fn step(&mut self, speed: &f32, cx: &mut Context<'_>) -> Result<Action, Reason> {
        cx.emit(self.name(), 0.0);
        Ok(Action::new(Motion::walk(Glide::steady(cx.stick() * *speed, cx.tick().seconds()))))
    }
}

fn scenario() -> Scenario {
    let text = "format = 1
        seconds = 2
        platform = [{ size = [40, 1, 40], position = [0, -0.5, 0] }]
        character = [{ spawn = [0, 0, 0], camera = true, input = [{ at = 0, move = [1, 0, 0], hold = ['spare_1'] }] }]";
    Scenario::parse(text, "skate.toml").unwrap()
}

#[test]
fn the_names_of_a_games_moves_and_events_stay_text_in_a_trace() {
    let scenario = scenario();
    for ((_, cell), index) in NAMES.into_iter().zip(0..) {
        let mut simulation = Simulation::new(&scenario).with_move(Named { index }, &3.0);
        while simulation.step() {}
        let mut trace = Trace::new(Vec::new());
        trace.record(&simulation).unwrap();
        let text = String::from_utf8(trace.into_inner()).unwrap();
        assert!(text.contains(&format!(",1,{cell},{cell},,,,")), "{text}");
    }
}

#[test]
fn a_plot_names_a_games_move_without_taking_it_for_markup() {
    let scenario = scenario();
    let mut simulation = Simulation::new(&scenario).with_move(Named { index: 8 }, &3.0);
    let mut plot = Plot::new(&scenario);
    while simulation.step() {
        plot.record(&simulation);
    }
    let svg = plot.to_svg("skate");
    assert!(svg.contains("&lt;svg&gt;&amp;") && !svg.contains("<svg>") && !svg.contains('\u{7}'));
}

#[test]
fn a_scenario_with_a_games_move_is_followed_by_its_camera_and_replays_from_a_tape() {
    let scenario = scenario();
    let own = Named { index: 0 };
    let mut simulation = Simulation::new(&scenario).with_move(own, &3.0);
    let mut recorder = Recorder::new(Vec::new());
    while simulation.step_recorded(&mut recorder) {}
    let actor = &simulation.actors()[0];
    assert_near!(actor.position().x, 6.0, 1e-3);
    let shot = actor.shot().unwrap();
    let chest = actor.position() + glam::Vec3::Y * 1.2;
    assert!(shot.forward().angle_between(chest - shot.position) < 0.5 * shot.lens.fov);

    let mut tape = Tape::from_bytes(recorder.finish().unwrap()).unwrap();
    let replayed = tape.replay_with(own, &3.0, |_| {}).unwrap();
    assert_eq!(replayed.hash, simulation.hash());
    assert_eq!(replayed.mismatch, None);
}
