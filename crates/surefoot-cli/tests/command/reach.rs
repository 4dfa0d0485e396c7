//! `surefoot reach`.

use serde_json::{Value, json};
use surefoot_sim::Geometry;

use crate::desk::{Desk, near};
use crate::links::gap;

/// Asks, and plays the proof if there is one.
#[track_caller]
fn reach(desk: &Desk, [x, y, z]: [f32; 3], flags: &str) -> Value {
    let line = format!("reach level.obj --from -6,0,0 --to {x},{y},{z} --out way.toml {flags}");
    let answer = desk.json(&line);
    if answer["reachable"] == true {
        let end = desk.json("run way.toml")["characters"][0]["position"].take();
        let parts = [x, y, z];
        let lack =
            parts.iter().zip(end.as_array().unwrap()).map(|(a, b)| (a - b.as_f64().unwrap() as f32).powi(2));
        assert!(lack.sum::<f32>().sqrt() < 0.5, "{end}");
    }
    answer
}

#[test]
fn a_plain_jump_crosses_nine_tenths_of_the_widest_gap_and_no_more_than_all_of_it() {
    let plain = "sprint.enabled = false\ndash.enabled = false\nledge.enabled = false\nwall_slide.enabled = false\nwall_run.enabled = false\nslide.enabled = false\nvault.enabled = false";
    let slow = format!("{plain}\nground.acceleration = 3");
    for (preset, more) in [
        ("adventure", plain),
        ("adventure", &slow),
        ("platformer", plain),
        ("parkour", plain),
        ("precision", plain),
    ] {
        let desk = Desk::new().with("t.toml", format!("format = 1\npreset = '{preset}'\n{more}"));
        let widest = desk.json("feel t.toml")["max_gap"].as_f64().unwrap() as f32;
        let mut desk = desk;
        for (share, is_reachable) in [(0.9, true), (1.03, false)] {
            desk = desk.with("level.obj", gap(share * widest, 1.5).to_obj());
            let answer = reach(&desk, [share * widest + 2.0, 0.0, 0.0], "--tuning t.toml");
            assert_eq!(answer["reachable"], is_reachable, "{preset} {share}");
        }
    }
}

#[test]
fn a_yes_names_its_moves_and_its_time() {
    let mut level = gap(2.0, 2.0);
    level.add_box("climb", [8.0, 0.0, -2.0], [12.0, 6.0, 2.0]);
    let desk = Desk::new().with("level.obj", level.to_obj());
    let answer = reach(&desk, [10.0, 6.0, 0.0], "--plot way.svg");
    assert!(
        ["run", "jump", "climb"]
            .iter()
            .all(|name| answer["moves"].as_array().unwrap().contains(&json!(name))),
        "{answer}"
    );
    near(
        answer["seconds"].as_f64().unwrap() as f32,
        desk.json("run way.toml")["ticks"].as_f64().unwrap() as f32 / 60.0,
        1e-3,
    );
    assert!(desk.read("way.svg").contains("climb"));
}

#[test]
fn it_crawls_swims_and_lands_on_posts() {
    let mut tunnel = gap(0.0, 1.0);
    tunnel.add_box("lintel", [-1.0, 1.2, -9.0], [3.0, 9.0, 9.0]);
    let mut sump = gap(9.0, 1.0);
    sump.add_box("water", [0.0, -6.0, -1.0], [9.0, -0.3, 1.0]).add_box(
        "wall",
        [4.0, -2.5, -20.0],
        [5.0, 9.0, 20.0],
    );
    let mut posts = gap(14.0, 1.0);
    for x in [3.0, 6.5, 10.0] {
        posts.add_box("post", [x, -9.0, x / 4.0], [x + 0.6, 0.0, x / 4.0 + 0.6]);
    }
    for (level, mode) in [(tunnel, "crouch"), (sump, "swim"), (posts, "jump")] {
        let desk = Desk::new()
            .with("level.obj", level.to_obj())
            .with("t.toml", "format = 1\ndash.enabled = false\nsprint.enabled = false");
        let answer = reach(&desk, [if mode == "crouch" { 6.0 } else { 17.0 }, 0.0, 0.0], "--tuning t.toml");
        assert!(answer["moves"].as_array().unwrap().contains(&json!(mode)), "{mode}: {answer}");
    }
}

#[test]
fn it_walks_where_it_can_and_dashes_back_to_a_shelf_under_the_floor() {
    let mut level = gap(50.0, 2.0);
    let desk =
        Desk::new().with("level.obj", level.add_box("shelf", [-6.0, -7.0, -2.0], [-3.5, -6.0, 2.0]).to_obj());
    assert_eq!(reach(&desk, [-1.0, 0.0, 1.0], "--tuning adventure")["moves"], json!(["run"]));
    assert_eq!(reach(&desk, [-4.5, -6.0, 0.0], "--tuning adventure")["reachable"], true);
    let inside = desk.run("reach level.obj --from -6,-1.5,0 --to 0,0,0 --steps 100");
    assert!(String::from_utf8_lossy(&inside.stderr).contains("the start is inside `near`"));
}

#[test]
fn a_no_says_where_it_came_nearest_and_expect_sets_the_status() {
    let mut level = gap(0.0, 2.0);
    let desk = Desk::new()
        .with("level.obj", level.add_box("keep", [2.0, 0.0, -2.0], [12.0, 3.0, 2.0]).to_obj())
        .with("springy.toml", "format = 1\njump.height = 3.2");
    let answer = reach(&desk, [3.0, 3.0, 0.0], "--plot no.svg");
    assert_eq!(
        [&answer["reachable"], &answer["seconds"], &answer["moves"]],
        [&json!(false), &Value::Null, &json!([])]
    );
    near(answer["nearest"][0].as_f64().unwrap() as f32, 1.6, 0.5);
    assert!(desk.read("no.svg").contains("nearest") && !desk.path("way.toml").exists());
    for (flags, status) in [
        ("--expect unreachable", 0),
        ("--expect reachable", 1),
        ("--expect unreachable --tuning springy.toml", 1),
        ("--expect reachable --tuning springy.toml", 0),
        ("--expect unreachable --steps 100", 1),
    ] {
        assert_eq!(
            desk.run(&format!("reach level.obj --from -6,0,0 --to 3,3,0 {flags}")).status.code(),
            Some(status),
            "{flags}"
        );
    }
    assert!(desk.refusal("reach level.obj --from 0,0,90 --to 3,3,0").contains("nobody can stand"));
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new().with("level.obj", gap(9.0, 2.0).to_obj());
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = desk.command("reach level.obj --from -6,0,0 --to 12,0,1 --out way.toml");
        (command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout, desk.read("way.toml"))
    });
    assert_eq!(one, three);
}

#[test]
fn soak_calls_no_pit_a_trap_that_can_be_left_by_a_narrow_way() {
    // A yard over a deep pit, in one corner of which is a ladder that bots seldom find.
    let pit = |ladder: &str| {
        let mut level = Geometry::default();
        level.add_box("yard", [-6.0, -12.0, -8.0], [0.0, 0.0, 8.0]).add_box(
            "pit",
            [0.0, -13.0, -8.0],
            [12.0, -12.0, 8.0],
        );
        level.add_box(ladder, [0.0, -12.0, 7.0], [0.05, 0.0, 7.5]);
        for (min, max) in [
            ([-7.0, -9.0], [-6.0, 9.0]),
            ([12.0, -9.0], [13.0, 9.0]),
            ([-7.0, -9.0], [13.0, -8.0]),
            ([-7.0, 8.0], [13.0, 9.0]),
        ] {
            level.add_box("wall", [min[0], -13.0, min[1]], [max[0], 9.0, max[1]]);
        }
        Desk::new()
            .with("level.obj", level.to_obj())
            .run("soak level.obj --spawn -3,0,0 --steps 40000")
            .status
            .code()
    };
    assert_eq!([pit("climb"), pit("pipe")], [Some(0), Some(1)]);
}
