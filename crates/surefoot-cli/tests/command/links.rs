//! Agents that drop, jump and climb by their own moves.

use surefoot_sim::Geometry;

use crate::desk::{Desk, Row, near};

const TRAVERSE: &str = "agent = { route.traverse = true }";

fn floor() -> Geometry {
    let mut level = Geometry::default();
    level.add_box("floor", [-8.0, -1.0, -5.0], [12.0, 0.0, 5.0]);
    level
}

/// Two floors with nothing between them.
pub fn gap(width: f32, depth: f32) -> Geometry {
    let mut level = Geometry::default();
    level.add_box("near", [-12.0, -1.0, -depth], [0.0, 0.0, depth]).add_box(
        "far",
        [width, -1.0, -depth],
        [width + 12.0, 0.0, depth],
    );
    level
}

fn play(level: &Geometry, rate: u32, seconds: u32, characters: &str) -> Vec<Row> {
    let scenario =
        format!("format = 1\nrate = {rate}\nseconds = {seconds}\nlevel.file = 'level.obj'\n{characters}");
    Desk::new().with("level.obj", level.to_obj()).trace(&scenario)
}

fn trip(level: &Geometry, [from, to]: [[f32; 3]; 2], settings: &str) -> Vec<Row> {
    play(level, 60, 14, &format!("[[character]]\nspawn = {from:?}\ngoal = {to:?}\n{settings}"))
}

fn status(rows: &[Row]) -> &str {
    rows.last().unwrap().text("status")
}

fn uses(rows: &[Row], mode: &str) -> bool {
    rows.iter().any(|row| row.text("mode") == mode)
}

#[test]
fn it_comes_down_from_a_block_only_if_it_may() {
    let mut level = floor();
    level.add_box("block", [0.0, 0.0, -2.0], [4.0, 1.2, 2.0]);
    let down = [[2.0, 1.2, 0.0], [8.0, 0.0, 0.0]];
    let rows = trip(&level, down, TRAVERSE);
    assert!(status(&rows) == "arrived" && uses(&rows, "fall") && !uses(&rows, "jump"));
    for forbidding in ["", "agent = { route.traverse = true, links.max_drop = 1 }"] {
        assert_eq!(status(&trip(&level, down, forbidding)), "unreachable");
    }
    assert_eq!(
        status(&trip(&level, [down[1], down[0]], "agent = { route.traverse = true, links.jump = false }")),
        "unreachable"
    );
}

#[test]
fn it_jumps_a_gap_without_stopping_at_any_rate() {
    for rate in [30, 60, 144] {
        let rows = play(
            &gap(3.0, 3.0),
            rate,
            8,
            &format!("[[character]]\nspawn = [-9, 0, 1]\ngoal = [12, 0, 1]\n{TRAVERSE}"),
        );
        assert_eq!(status(&rows), "arrived");
        assert_eq!(rows.iter().filter(|row| row.text("events").contains("jumped")).count(), 1);
        for row in rows.iter().filter(|row| (-6.0..8.0).contains(&row.get("x"))) {
            assert!(
                row.get("vx").hypot(row.get("vz")) > 2.0 && row.get("y") > -0.2,
                "at x = {}",
                row.get("x")
            );
        }
    }
}

#[test]
fn each_move_takes_it_where_only_that_one_can() {
    let on_top = |name: &str, height: f32| {
        let mut level = floor();
        level.add_box(name, [2.0, 0.0, -2.0], [6.0, height, 2.0]);
        (level, [4.0, height, 0.0])
    };
    let across = |width: f32, extra: Option<(&str, [f32; 3], [f32; 3])>| {
        let mut level = gap(width, 2.0);
        extra.iter().for_each(|(name, min, max)| _ = level.add_box(name, *min, *max));
        (level, [width + 6.0, 0.0, 0.0])
    };
    let moat = Some(("water", [0.0, -9.0, -2.0], [16.0, -0.3, 2.0]));
    let wall = Some(("wall_run", [-3.0, -3.0, 2.0], [14.0, 7.0, 3.0]));
    for (mode, (level, goal), tuning) in [
        ("mantle", on_top("ledge", 3.2), "dash.enabled = false"),
        ("climb", on_top("climb", 7.0), "dash.enabled = false"),
        ("vault", on_top("block", 1.0), "jump.enabled = false, vault.enabled = true"),
        ("dash", across(10.0, None), "dash.enabled = true"),
        ("swim", across(16.0, moat), "dash.enabled = false"),
        ("wall_run", across(11.0, wall), "dash.enabled = false, wall_run.enabled = true"),
        ("jump", on_top("block", 3.2), "jump.air_jumps = 1"),
    ] {
        let rows = trip(&level, [[-5.0, 0.0, 0.0], goal], &format!("tuning = {{ {tuning} }}\n{TRAVERSE}"));
        assert!(status(&rows) == "arrived" && uses(&rows, mode), "{mode}: {}", status(&rows));
        near(rows.last().unwrap().get("y"), goal[1], 0.05);
    }
}

#[test]
fn it_does_not_try_a_gap_that_is_too_wide() {
    let rows = trip(&gap(20.0, 2.0), [[-5.0, 0.0, 0.0], [25.0, 0.0, 0.0]], TRAVERSE);
    assert!(status(&rows) == "unreachable" && rows.iter().all(|row| row.get("y") > -0.1));
}

#[test]
fn it_walks_round_what_is_no_quicker_to_jump() {
    let mut level = floor();
    level.add_box("post", [0.0, 0.0, -0.5], [1.0, 1.0, 0.5]);
    let rows = trip(&level, [[-5.0, 0.0, 0.0], [6.0, 0.0, 0.0]], TRAVERSE);
    assert!(status(&rows) == "arrived" && !uses(&rows, "jump"));
}

#[test]
fn crowds_from_both_sides_take_turns_and_none_falls() {
    for (rate, depth) in [(30, 1.5), (60, 1.5), (60, 4.0), (144, 2.5)] {
        let character = |nth: u8| {
            let (row, z) = (f32::from(nth / 4), [-0.8, 0.8][usize::from(nth / 2 % 2)]);
            let [from, to] = if nth.is_multiple_of(2) {
                [-3.0 - 1.5 * row, 14.0 - 1.5 * row]
            } else {
                [6.0 + 1.5 * row, -11.0 + 1.5 * row]
            };
            format!("[[character]]\nspawn = [{from}, 0, {z}]\ngoal = [{to}, 0, {z}]\n{TRAVERSE}\n")
        };
        let rows = play(&gap(3.0, depth), rate, 60, &(0..10).map(character).collect::<String>());
        assert!(rows.iter().all(|row| row.get("y") > -0.5), "{rate} Hz, {depth} m");
        let ends: Vec<_> =
            rows[rows.len() - 10..].iter().map(|row| (row.text("status"), row.get("x"))).collect();
        assert!(ends.iter().all(|end| end.0 == "arrived"), "{rate} Hz, {depth} m: {ends:?}");
    }
}

#[test]
fn one_that_is_knocked_off_a_ladder_climbs_it_again() {
    let mut level = floor();
    level.add_box("climb", [2.0, 0.0, -2.0], [6.0, 7.0, 2.0]);
    let rows = trip(
        &level,
        [[0.0; 3], [4.0, 7.0, 0.0]],
        &format!("{TRAVERSE}\nhits = [{{ at = 2, velocity = [-3, 2, 0] }}]"),
    );
    assert!(rows[119].text("mode") == "climb" && uses(&rows, "launched") && status(&rows) == "arrived");
}

#[test]
fn a_player_who_jumps_a_gap_is_followed() {
    let player = "[[character]]\nspawn = [-3, 0, 0]\ninput = [{ at = 0, move = [1, 0, 0] }, { at = 0.6, move = [1, 0, 0], hold = ['jump'] }, { at = 2.4 }]\n";
    let enemy = "[[character]]\nspawn = [-9, 0, 0]\ngoal = { character = 0 }\nagent = { route.traverse = true, route.stop_distance = 1.2 }";
    let rows = play(&gap(3.0, 3.0), 60, 9, &format!("{player}{enemy}"));
    let [.., player, enemy] = &rows[..] else { panic!() };
    near((player.get("x") - enemy.get("x")).hypot(player.get("z") - enemy.get("z")), 1.2, 0.1);
    assert!(enemy.get("x") > 3.0);
}

#[test]
fn links_are_the_same_on_any_number_of_threads() {
    let mut level = gap(3.0, 3.0);
    let desk =
        Desk::new().with("level.obj", level.add_box("block", [5.0, 0.0, -1.0], [7.0, 1.2, 1.0]).to_obj());
    let [one, three] = ["1", "3"].map(|threads| {
        assert!(
            desk.command("bake level.obj --navmesh n")
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        std::fs::read(desk.path("n")).unwrap()
    });
    assert!(one == three);
    let count = |line: &str| desk.json(line)["navmesh"]["links"].as_u64().unwrap();
    // Each way over the gap, and on and off the block.
    assert!((4..20).contains(&count("bake level.obj")) && count("bake level.obj --no-links") == 0);
}

#[test]
fn an_agent_gets_round_the_course_by_its_own_moves() {
    let runner = Desk::new().json("demo --agent")["characters"][0].take();
    assert!(
        ["jump", "fall", "mantle", "climb"].iter().all(|mode| runner["seconds_in"][mode].is_number()),
        "{runner}"
    );
    near(runner["position"][2].as_f64().unwrap() as f32, 4.0, 0.02);
    assert!(runner["events"]["arrived"] == 1 && runner["warnings"] == serde_json::json!([]), "{runner}");
}

#[test]
fn every_preset_crosses_stepping_stones_both_ways_whatever_its_cooldown() {
    let mut level = gap(16.0, 2.0);
    for x in [2.0, 5.5, 9.0, 12.5] {
        level.add_box("stone", [x, -1.0, -0.75], [x + 1.5, 0.0, 0.75]);
    }
    let presets = ["adventure", "platformer", "parkour", "precision", "freerun"]
        .map(|name| format!("preset = '{name}'"));
    for tuning in presets.iter().map(String::as_str).chain(["jump.cooldown = 1.5"]) {
        for (rate, [from, to]) in [(30, [-5, 21]), (60, [21, -5])] {
            let agent = format!(
                "[[character]]\nspawn = [{from}, 0, 1]\ngoal = [{to}, 0, 0]\ntuning = {{ {tuning}, dash.enabled = false }}\n{TRAVERSE}"
            );
            assert_eq!(status(&play(&level, rate, 20, &agent)), "arrived", "{tuning} at {rate} Hz");
        }
    }
}

#[test]
fn it_does_not_jump_onto_a_stone_that_is_taken() {
    let mut level = gap(30.0, 2.0);
    level.add_box("stone", [3.0, -1.0, -0.75], [4.5, 0.0, 0.75]);
    let chaser = format!("[[character]]\nspawn = [-5, 0, 0]\ngoal = {{ character = 0 }}\n{TRAVERSE}");
    let rows = play(&level, 60, 20, &format!("[[character]]\nspawn = [3.6, 0, 0]\n{chaser}"));
    assert!(status(&rows) == "unreachable" && rows.iter().all(|row| row.get("y") > -0.1));
}

#[test]
fn it_reaches_a_goal_on_a_conveyor() {
    let belt = "level.surfaces = [{ name = 'floor', velocity = [-1, 0, 1.5] }]\n[[character]]\nspawn = [-5, 0, -4]\ngoal = [6, 0, -4]";
    let rows = play(&floor(), 60, 6, belt);
    let arrival = rows.iter().find(|row| row.text("events").contains("arrived")).unwrap();
    near((arrival.get("x") - 6.0).hypot(arrival.get("z") + 4.0), 0.0, 0.05);
}
