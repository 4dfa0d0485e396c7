//! `feel`, `soak` and `replay`.

use serde_json::Value;
use surefoot_sim::Geometry;

use crate::desk::{Desk, WALK, near};

fn figure(json: &Value, key: &str) -> f32 {
    json[key].as_f64().unwrap() as f32
}

#[test]
fn feel_agrees_with_the_closed_forms_at_any_rate() {
    for rate in [30, 64, 240] {
        let feel = Desk::new().json(&format!("feel platformer --rate {rate} --against parkour"));
        let expected = [
            ("top_speed", 10.0),
            ("time_to_top_speed", 0.2),
            ("stop_distance", 1.25),
            ("time_to_reverse", 0.4),
            ("jump_height", 3.75),
            ("tap_height", 0.9375),
            ("time_to_apex", 0.5),
            ("air_time", 1.0),
            ("dash_length", 5.0),
        ];
        expected.into_iter().for_each(|(key, value)| near(figure(&feel, key), value, 0.003));
        // The round bottom reaches a little past each edge.
        near(figure(&feel, "max_gap_without_coyote"), 10.3, 0.4);
        near(figure(&feel, "max_gap") - figure(&feel, "max_gap_without_coyote"), 0.9, 0.3);
        near(figure(&feel["against"], "time_to_top_speed"), 0.3, 0.003);
        near(figure(&feel["against"], "slide_length"), (24.0 * 24.0 - 1.5 * 1.5) / 24.0, 0.1);
        assert!(feel["slide_length"].is_null());
    }
}

#[test]
fn feel_measures_the_parkour_moves_at_any_rate() {
    for rate in [30, 64, 240] {
        let feel = Desk::new().json(&format!("feel freerun --rate {rate} --against precision"));
        // A ramp of one in three gives a rise of 12 / √10 m/s.
        let launch_height = 14.4 / (2.0 * surefoot::Tuning::FREERUN.air.gravity);
        // The round foot leaves with its sole up to 2 cm under the lip.
        near(figure(&feel, "launch_height"), launch_height - 0.01, 0.011);
        let expected = [
            ("vault_height", 1.2),
            ("vault_speed", 12.0),
            ("wall_run_length", 24.0),
            ("wall_slide_speed", 2.5),
            ("wall_jump_height", 1.5),
            ("slip_speed", 12.0),
        ];
        expected.into_iter().for_each(|(key, value)| near(figure(&feel, key), value, 0.02 * value));
        near(figure(&feel["against"], "jump_height"), 3.0, 0.003);
        near(figure(&feel["against"], "time_to_apex"), 0.42, 0.003);
        assert!(feel["against"]["vault_height"].is_null());
    }
}

#[test]
fn feel_fails_on_a_broken_expectation_and_refuses_a_wrong_one() {
    let desk = Desk::new().with("moon.toml", "format = 1\nair.gravity = 1.6");
    let status = |bound: &str| {
        desk.run(&format!("feel moon.toml --plot f.svg --expect jump_height>=2 --expect {bound}"))
            .status
            .code()
    };
    assert_eq!(
        ["air_time>3", "air_time<2", "slide_length>0", "jump_height>2", "hieght>1", "air_time"].map(status),
        [0, 1, 1, 1, 2, 2].map(Some)
    );
    assert!(desk.read("f.svg").contains("moon.toml"));
}

#[test]
fn a_tape_replays_with_no_other_file_to_the_hash_of_its_run() {
    let crowd = "hits = [{ at = 1, velocity = [0, 5, 2] }]\n[[character]]\nspawn = [6, 0, 0]\ngoal = [0, 0, 0]\n[[platform]]\nsize = [2, 1, 2]\nposition = [3, 0, 4]\nvelocity = [0, 0, -2]";
    let desk = Desk::new().with("s.toml", format!("{WALK}{crowd}"));
    let run = desk.json("run s.toml --record r.tape");
    assert_eq!(run["hash"], desk.json("run s.toml")["hash"]);
    let tape = std::fs::read(desk.path("r.tape")).unwrap();
    let elsewhere = Desk::new().with("r.tape", &tape).with("cut.tape", &tape[..tape.len() - 9]);
    let replay = elsewhere.json("replay r.tape");
    assert_eq!((&replay["hash"], &replay["ticks"]), (&run["hash"], &run["ticks"]));
    assert!(
        elsewhere.refusal("replay cut.tape").contains("damaged")
            && elsewhere.refusal("replay level.obj").contains("not a whole Surefoot tape")
    );
}

/// A walled yard of 4 m tiles with a platform to jump on. Two tiles can be a hole and a deep pit.
pub fn yard(planted: bool) -> String {
    let mut level = Geometry::default();
    for (x, z) in (-3..3).flat_map(|x| (-3..3).map(move |z| (4.0 * x as f32, 4.0 * z as f32))) {
        match (x, z) {
            (4.0, 4.0) if planted => &mut level,
            (-8.0, -8.0) if planted => level.add_box("pit", [x, -6.0, z], [x + 4.0, -5.0, z + 4.0]),
            _ => level.add_box("tile", [x, -6.0, z], [x + 4.0, 0.0, z + 4.0]),
        };
    }
    for side in [-13.0, 12.0] {
        level.add_box("wall", [side, -6.0, -13.0], [side + 1.0, 9.0, 13.0]).add_box(
            "wall",
            [-13.0, -6.0, side],
            [13.0, 9.0, side + 1.0],
        );
    }
    level.add_box("roof to crawl under", [-9.0, 1.2, 3.0], [-5.0, 1.4, 7.0]);
    level.add_box("platform", [3.0, 0.0, -9.0], [7.0, 1.5, -5.0]).to_obj()
}

#[test]
fn soak_passes_a_sound_level_and_finds_a_hole_and_a_trap_on_any_number_of_threads() {
    let desk = Desk::new().with("sound.obj", yard(false)).with("planted.obj", yard(true));
    assert_eq!(desk.json("soak sound.obj --steps 100000")["faults"], Value::Array(Vec::new()));

    let [one, three] = ["1", "3"].map(|threads| {
        desk.command("soak planted.obj --steps 100000 --spawn -1,0,0 --json")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
    });
    assert_eq!((one.status.code(), &one.stdout), (Some(1), &three.stdout));
    let faults = serde_json::from_slice::<Value>(&one.stdout).unwrap()["faults"].take();
    let [trap, fall] = &faults.as_array().unwrap()[..] else { panic!("{faults}") };
    for (fault, kind, middle, depth) in [(trap, "trap", -6.0, -4.99), (fall, "fall", 6.0, -10.0)] {
        let end = desk.json(&format!("run {}", fault["scenario"].as_str().unwrap()));
        assert!(
            fault["kind"] == kind
                && end["ticks"].as_u64() < Some(200)
                && end["characters"][0]["position"][1].as_f64() < Some(depth),
            "{fault} {end}"
        );
        [0, 2]
            .into_iter()
            .for_each(|axis| near(fault["position"][axis].as_f64().unwrap() as f32, middle, 2.0));
    }
    assert!(
        desk.read("surefoot-soak/map.svg").contains("trap")
            && desk.refusal("soak sound.obj --spawn 99,0,0").contains("nobody can stand")
    );
}
