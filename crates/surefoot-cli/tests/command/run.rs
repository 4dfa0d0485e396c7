use surefoot::Mode;

use crate::desk::{Desk, WALK, near};

#[test]
fn the_demo_uses_every_move_draws_them_and_exports_itself() {
    let desk = Desk::new();
    let demo = desk.json("demo --export mine");
    for mode in Mode::NAMES.iter().take(Mode::Custom as usize) {
        assert!(demo["characters"][0]["seconds_in"][mode].as_f64() > Some(0.1), "{mode}");
        assert!(desk.read("surefoot-demo.svg").lines().any(|line| line == *mode), "{mode}");
    }
    assert_eq!(desk.json("run mine/course.toml")["hash"], demo["hash"]);
    assert!(desk.with("mine/course.toml", "# edited").refusal("demo --export mine").contains("course.toml"));
}

#[test]
fn the_freerun_line_flows_and_never_drops_under_four_fifths_of_its_speed() {
    let desk = Desk::new();
    desk.json("demo --freerun --export mine");
    let rows = desk.trace(&desk.read("mine/freerun.toml").replace("course.obj", "mine/course.obj"));
    let mut modes: Vec<_> = rows.iter().map(|row| row.text("mode")).collect();
    modes.dedup();
    modes.retain(|mode| ["vault", "slide", "wall_run"].contains(mode));
    assert_eq!(modes, ["vault", "vault", "slide", "wall_run", "wall_run"]);
    let is_launched = rows.iter().any(|row| matches!(row.get("x"), 15.0..17.0) && row.get("y") > 1.0);
    assert!(is_launched, "the ramp ends at 14 m, and 0.9 m up");
    // It has 0.3 s to get up to its 12 m/s.
    let speeds = rows[18..].windows(2).map(|pair| (pair[1].get("x") - pair[0].get("x")) * 60.0);
    let slowest = speeds.fold(f32::MAX, f32::min);
    assert!(slowest > 0.8 * 12.0, "{slowest} m/s");
}

#[test]
fn a_trace_begins_at_the_spawn_and_follows_the_closed_forms() {
    let jump = "{ at = 0, move = [1, 0, 0] }, { at = 0.501, move = [1, 0, 0], hold = ['jump'] }";
    let rows = Desk::new()
        .trace(&(WALK.replace("{ at = 0, move = [1, 0, 0] }", jump) + "tuning = { jump.height = 1.2 }"));
    assert_eq!(
        (rows.len(), rows[0].text("mode"), rows[0].get("x"), rows[0].get("grounded")),
        (121, "idle", 0.0, 1.0)
    );
    assert_eq!(rows.iter().position(|row| row.text("events").contains("jumped")), Some(31));
    near(rows[30 + 24].get("y"), 1.2, 1e-4);
    near(rows[120].get("x"), 10.0 - 25.0 / 80.0, 1e-3);
    assert_eq!((rows[120].get("time"), rows[120].get("height")), (2.0, 1.8));
}

#[test]
fn toml_json_and_a_tuning_file_beside_the_scenario_agree() {
    let json = r#"{"format": 1, "rate": 60.0, "seconds": 2, "level": {"file": "..\\level.obj"},
        "character": [{"spawn": [0, 0, 0], "tuning": "quick.toml", "input": [{"at": 0, "move": [1, 0, 0]}]}]}"#;
    let desk = Desk::new().with("a.toml", format!("\u{feff}{WALK}tuning = 'parkour'").replace('\n', "\r\n"));
    let desk = desk.with("in/b.json", json).with("in/quick.toml", "format = 1\npreset = 'parkour'");
    assert_eq!(desk.json("run a.toml"), desk.json("run in/b.json"));
    assert_ne!(desk.json("run a.toml")["hash"], desk.with("c.toml", WALK).json("run c.toml")["hash"]);
}

#[test]
fn a_press_shorter_than_a_tick_still_acts() {
    let tap = "{ at = 1, hold = ['jump'] }, { at = 1.001 }";
    let rows = Desk::new().trace(&WALK.replace("{ at = 0, move = [1, 0, 0] }", tap));
    assert_eq!(rows.iter().filter(|row| row.text("events").contains("jumped")).count(), 1);
}

#[test]
fn a_platform_carries_and_turns_about_any_up() {
    let end = Desk::new().end(
        "format = 1\nseconds = 2\nup = [0, 0, 2]\ncharacter = [{ spawn = [3, 0, 0] }]
         platform = [{ size = [8, 8, 0.2], position = [0, 0, -0.1], velocity = [1, 0, 0.5], spin_degrees = 45 }]",
    );
    [("x", 2.0), ("y", 3.0), ("z", 1.0)]
        .into_iter()
        .for_each(|(axis, expected)| near(end.get(axis), expected, 1e-3));
}

#[test]
fn a_hit_launches_until_the_landing() {
    let rows = Desk::new().trace(&format!("{WALK}hits = [{{ at = 0.5, velocity = [0, 6, 4] }}]"));
    let launched: Vec<_> = rows.iter().filter(|row| row.text("mode") == "launched").collect();
    near(launched.len() as f32, 0.8 * 60.0, 1.0);
    near(launched.last().unwrap().get("z"), 3.2, 0.07);
}

#[test]
#[cfg(unix)]
fn a_name_with_markup_stays_text_in_the_plot() {
    let desk = Desk::new().with("<b>&\u{1}.toml", WALK);
    desk.json("run <b>&\u{1}.toml --plot p.svg");
    assert!(desk.read("p.svg").contains("&lt;b&gt;&amp;.toml") && !desk.read("p.svg").contains("<b>"));
}

#[test]
fn a_camera_follows_in_the_trace_and_shows_in_the_debug_lines() {
    let desk = Desk::new();
    let rows = desk.trace(&format!("{WALK}facing = [1, 0, 0]\ncamera = true\ntuning = {{ preset = 'parkour', ground.speed = 12 }}\n[[character]]\nspawn = [0, 0, 9]"));
    [("camera_x", -3.0), ("camera_y", 2.0), ("fov_degrees", 60.0)]
        .into_iter()
        .for_each(|(column, value)| near(rows[0].get(column), value, 1e-4));
    near(rows[240].get("fov_degrees"), 75.0, 0.01);
    assert_eq!(rows[241].text("camera_x"), "");
    desk.json("run s.toml --plot p.svg --debug");
    assert!(
        ["camera lines", "body lines", "velocity lines"]
            .iter()
            .all(|entry| desk.read("p.svg").contains(entry))
    );
}

#[test]
fn the_list_of_settings_is_itself_a_tuning() {
    let listed = Desk::new().run("settings --preset parkour").stdout;
    assert_eq!(surefoot_sim::parse_tuning(str::from_utf8(&listed).unwrap()), Ok(surefoot::Tuning::PARKOUR));
}
