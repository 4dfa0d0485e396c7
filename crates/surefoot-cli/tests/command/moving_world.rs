//! Scenes in which platforms and other bodies push back. A body is 0.4 m in radius and 1.8 m tall.

use surefoot_sim::Geometry;

use crate::desk::{Desk, Row, near};

fn scene(rate: u32, seconds: f32, rest: &str) -> String {
    format!("format = 1\nrate = {rate}\nseconds = {seconds}\nlevel.file = 'level.obj'\n{rest}")
}

fn was_crushed(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.text("events").contains("crushed"))
}

/// A carriage high over the floor that goes along -Z, with a thin wall whose middle is at `wall_z`.
fn carriage(speed: f32, wall_z: f32) -> String {
    format!(
        "platform = [
           {{ size = [3, 0.4, 40], position = [0, 9.8, 0], velocity = [0, 0, -{speed}] }},
           {{ size = [3, 3, 0.1], position = [0, 11.5, {wall_z}], velocity = [0, 0, -{speed}] }},
         ]\n"
    )
}

#[test]
fn a_passenger_who_jumps_by_the_front_wall_lands_where_he_was() {
    let passenger = "[[character]]\nspawn = [0, 10, -1]
        input = [{ at = 0, move = [0, 0, -1] }, { at = 0.8 }, { at = 1, hold = ['jump'] }]";
    let rows = Desk::new().trace(&scene(60, 2.5, &(carriage(14.0, -2.05) + passenger)));
    assert!(rows.iter().any(|row| row.get("y") > 10.5));
    near(rows.last().unwrap().get("z"), -14.0 * 2.5 - 1.6, 0.02);
}

#[test]
fn the_rear_wall_stays_behind_a_passenger_at_any_speed() {
    for (rate, speed) in [(30, 18.0), (60, 45.0), (30, 100.0)] {
        let rest = carriage(speed, 2.05) + "[[character]]\nspawn = [0, 10, 1.6]";
        near(Desk::new().end(&scene(rate, 1.0, &rest)).get("z"), 1.6 - speed, 0.02);
    }
}

#[test]
fn a_press_crushes_a_body_and_leaves_it_on_the_floor() {
    let press = "platform = [{ size = [3, 0.6, 5], position = [0, 3, 0], velocity = [0, -1.2, 0] }]
        character = [{ spawn = [0.2, 0, 0] }]";
    let rows = Desk::new().trace(&scene(60, 3.0, press));
    assert!(was_crushed(&rows));
    rows.iter().for_each(|row| near(row.get("y"), 0.0, 0.02));
}

#[test]
fn a_lift_crushes_its_rider_and_leaves_him_under_a_thin_roof() {
    let mut level = Geometry::default();
    level.add_box("floor", [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    level.add_box("roof", [-9.0, 3.0, -9.0], [9.0, 3.02, 9.0]);
    let lift = "platform = [{ size = [3, 0.5, 3], position = [0, 0.25, 0], velocity = [0, 1.5, 0] }]
        character = [{ spawn = [0, 0.5, 0] }]";
    let rows = Desk::new().with("level.obj", level.to_obj()).trace(&scene(60, 4.0, lift));
    assert!(was_crushed(&rows));
    near(rows.iter().map(|row| row.get("y")).fold(0.0, f32::max), 3.0 - 1.8, 0.03);
}

#[test]
fn a_wall_pushes_a_row_as_a_row() {
    let row = "platform = [{ size = [6, 2.5, 0.4], position = [0, 1.25, -0.2], velocity = [0, 0, 2] }]
        character = [{ spawn = [0, 0, 0.8] }, { spawn = [0, 0, 2] }, { spawn = [0, 0, 3.5] }]";
    let rows = Desk::new().trace(&scene(60, 3.0, row));
    for (row, expected) in rows[rows.len() - 3..].iter().zip([6.4, 7.2, 8.0]) {
        near(row.get("z"), expected, 0.04);
    }
}

#[test]
fn a_croucher_never_stands_up_through_a_rider() {
    let pair = "character = [
          { spawn = [1, 0, 1], input = [{ at = 0, hold = ['crouch'] }, { at = 1.2 }] },
          { spawn = [1, 2.4, 1] },
        ]";
    for pair in Desk::new().trace(&scene(60, 2.5, pair)).chunks(2) {
        assert!(pair[1].get("y") > pair[0].get("y") + pair[0].get("height") - 0.03);
    }
}

#[test]
fn two_who_dash_at_each_other_collide_even_at_a_low_rate() {
    let pair = "character = [
          { spawn = [0, 0, -2.5], tuning = 'parkour', input = [{ at = 0, move = [0, 0, 1], hold = ['dash'] }] },
          { spawn = [0, 0, 2.5], tuning = 'parkour', input = [{ at = 0, move = [0, 0, -1], hold = ['dash'] }] },
        ]";
    let rows = Desk::new().trace(&scene(10, 0.6, pair));
    let gaps = rows.chunks(2).map(|pair| pair[1].get("z") - pair[0].get("z"));
    near(gaps.fold(f32::MAX, f32::min), 0.8, 0.03);
}

#[test]
fn the_eyes_keep_their_height_on_a_lift() {
    let eyes = |speed: f32| {
        let lift = format!(
            "platform = [{{ size = [3, 1, 3], position = [0, 4.5, 0], velocity = [0, {speed}, 0] }}]
             character = [{{ spawn = [0, 5, 0], camera = 'first_person' }}]"
        );
        let end = Desk::new().end(&scene(60, 1.0, &lift));
        end.get("camera_y") - end.get("y")
    };
    near(eyes(7.0), eyes(0.0), 0.005);
    near(eyes(-3.0), eyes(0.0), 0.005);
}
