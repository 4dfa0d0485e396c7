//! Agents that the world moves, or holds back.

use crate::desk::{Desk, FLOOR, near};

/// One agent goes from the origin to 4 m along X, with `rest` above it in the file.
fn errand(seconds: u32, rest: &str) -> String {
    format!(
        "format = 1\nseconds = {seconds}\ncharacter = [{{ spawn = [0, 0, 0], goal = [4, 0, 0] }}]
        level.file = 'level.obj'\n{rest}"
    )
}

fn desk() -> Desk {
    Desk::new().with("level.obj", FLOOR)
}

#[test]
fn one_that_is_pushed_off_its_goal_goes_back() {
    let pusher = "[[platform]]\nsize = [3, 2, 1]
        keys = [{ at = 4, position = [4, 1, -3] }, { at = 6, position = [4, 1, 5] }, { at = 7, position = [4, 9, 5] }]";
    let rows = desk().trace(&errand(14, pusher));
    assert!(rows.iter().any(|row| row.get("z") > 1.0));
    let end = rows.last().unwrap();
    near((end.get("x") - 4.0).hypot(end.get("z")), 0.0, 0.02);
}

#[test]
fn a_belt_does_not_carry_one_away_from_its_goal() {
    let rows = desk().trace(&errand(12, "level.surfaces = [{ name = '*', velocity = [0, 0, 2] }]"));
    for row in rows.iter().filter(|row| row.get("time") > 5.0) {
        near((row.get("x") - 4.0).hypot(row.get("z")), 0.0, 2.0);
    }
}

#[test]
fn one_that_has_arrived_on_a_platform_rides_away_with_it() {
    let raft = "[[platform]]\nsize = [3, 0.2, 3]
        keys = [{ at = 4, position = [4, 0, 0] }, { at = 8, position = [4, 0, 8] }]";
    near(desk().end(&errand(12, raft)).get("z"), 8.0, 0.05);
}

#[test]
fn one_in_deep_mud_walks_straight_and_is_not_stuck() {
    let scenario = errand(60, "level.surfaces = [{ name = '*', speed_scale = 0.03 }]");
    let rows = desk().trace(&scenario);
    for row in &rows {
        assert_ne!(row.text("status"), "stuck");
        near(row.get("z"), 0.0, 0.1);
    }
    near(rows.last().unwrap().get("x"), 4.0, 0.02);
}
