//! Gaits in place, starts, stops and turns, actions that obey the moves, and cameras that lock on or aim.

use std::path::PathBuf;

use surefoot::math::Vec3;

use crate::desk::{Desk, Row, WALK, near};

const SCALE: &str = "0.0564444";

fn real_clips() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(std::env::var("SUREFOOT_DATA").unwrap())
        .join("clips")
}

fn vector(row: &Row, prefix: &str) -> Vec3 {
    ["x", "y", "z"].map(|axis| row.get(&format!("{prefix}{axis}"))).into()
}

/// A root that goes `speed` m/s ahead for a second, and meanwhile `height` metres up and down again.
fn bare_clip(speed: f32, height: f32) -> String {
    let frame = |time: f32| format!("0 {} {}\n", 1.0 + 4.0 * height * time * (1.0 - time), speed * time);
    let frames: String = (0..=20u8).map(|index| frame(f32::from(index) / 20.0)).collect();
    format!(
        "ROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n}}\nFrames: 21\nFrame Time: 0.05\n{frames}"
    )
}

fn standing(keys: &str) -> String {
    WALK.replace("input = [{ at = 0, move = [1, 0, 0] }]", &format!("facing = [1, 0, 0]\n{keys}"))
}

#[test]
fn a_gait_in_place_travels_at_the_speed_that_it_is_given() {
    let desk = Desk::new().with("march.bvh", bare_clip(0.0, 0.0));
    assert!(desk.json("clip march.bvh")["clips"][0]["ground_speed"].is_null());
    let rows = desk.trace(&format!("{WALK}gaits = [{{ file = 'march.bvh', speed = 2 }}]"));
    near(rows[100].get("vx"), 2.0, 1e-3);
    near(rows[100].get("play_rate"), 1.0, 1e-3);
}

#[test]
fn a_clip_in_the_wrong_list_is_refused_by_name() {
    let desk = Desk::new().with("march.bvh", bare_clip(0.0, 0.0));
    for (keys, named) in [
        ("starts = [{ file = 'march.bvh' }]", "starts[0]"),
        ("turns = [{ file = 'march.bvh' }]", "turn by over"),
        ("stops = [{ file = 'march.bvh', speed = 1 }]", "stops[0] has `speed`"),
        ("gaits = [{ file = 'march.bvh', speed = -1 }]", "gaits[0].speed"),
        ("actions = [{ file = 'march.bvh', at = 0, cancel = [1, 0.5] }]", "actions[0].cancel"),
    ] {
        std::fs::write(desk.path("bad.toml"), standing(keys)).unwrap();
        assert!(desk.refusal("run bad.toml").contains(named), "{keys}");
    }
}

#[test]
fn a_jump_cancels_an_action_within_its_window_and_one_may_keep_its_rise() {
    let desk = Desk::new().with("leap.bvh", bare_clip(3.0, 0.5));
    let play = |keys: &str, input: &str| {
        desk.trace(&standing(&format!(
            "actions = [{{ file = 'leap.bvh', at = 0{keys} }}]\ninput = [{input}]"
        )))
    };
    let peak = |rows: &[Row]| rows.iter().map(|row| row.get("y")).fold(0.0, f32::max);
    let jump = "{ at = 0.3, hold = ['jump'] }";
    near(peak(&play("", jump)), 2.0, 0.01);
    near(peak(&play(", cancel = [0.8, 1]", jump)), 0.0, 0.0);
    let leap = play(", vertical = true", "");
    near(peak(&leap), 0.5, 0.01);
    near(leap[120].get("x"), 3.0, 0.01);
}

#[test]
fn a_hero_strafes_under_a_camera_that_locks_on_or_aims() {
    let desk = Desk::new();
    let rows = desk.trace(&format!(
        "{WALK}camera = 'lock_on'\nface = {{ character = 1 }}\n[[character]]\nspawn = [5, 0, 3]"
    ));
    for row in rows.iter().step_by(2).skip(30) {
        let (eye, gaze, foe) =
            (vector(row, "camera_"), vector(row, "camera_forward_"), Vec3::new(5.0, 0.0, 3.0));
        for point in [vector(row, ""), foe] {
            assert!(gaze.angle_between(point + Vec3::Y - eye).to_degrees() < 0.5 * row.get("fov_degrees"));
        }
        assert!(vector(row, "facing_").angle_between(foe - vector(row, "")) < 0.05);
    }
    let aimed = WALK.replace("move = [1, 0, 0]", "move = [1, 0, 0], aim = [0, 0.6, 0.8]");
    let last = desk.trace(&format!("{aimed}camera = 'aim'")).pop().unwrap();
    near(vector(&last, "camera_forward_").distance(Vec3::new(0.0, 0.6, 0.8)), 0.0, 1e-3);
    near(vector(&last, "facing_").distance(Vec3::Z), 0.0, 1e-3);
    near(last.get("vx"), 5.0, 1e-3);
}

/// The frames from `first` on, with the root's travel taken out: all of it, or only its mean.
fn in_place(text: &str, first: usize, keeps_sway: bool) -> String {
    let lines: Vec<_> = text.lines().collect();
    let head = lines.iter().position(|line| line.starts_with("Frame Time")).unwrap() + 1;
    let numbers =
        |line: &&str| line.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<f64>>();
    let mut rows: Vec<_> = lines[head..].iter().map(numbers).collect();
    let (start, end, count) =
        (rows[first].clone(), rows[rows.len() - 1].clone(), (rows.len() - 1 - first) as f64);
    for (index, row) in rows.iter_mut().enumerate() {
        for axis in [0, 2] {
            let mean = start[axis] + (end[axis] - start[axis]) * (index as f64 - first as f64) / count;
            row[axis] = if keeps_sway { row[axis] - mean } else { 0.0 };
        }
    }
    let rows = rows.iter().map(|row| row.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
    lines[..head].iter().map(ToString::to_string).chain(rows).collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn the_feet_of_captured_walks_and_runs_give_their_speed_within_a_twentieth() {
    for (name, first, speed) in [
        ("07_04", 1, 3.4675 / 3.7333),
        ("02_01", 1, 3.3617 / 2.85),
        ("02_03", 1, 3.717 / 1.4333),
        ("09_01", 1, 4.3631 / 1.225),
        ("07_12", 2, 4.1382 / 2.175),
    ] {
        let text = std::fs::read_to_string(real_clips().join(format!("cmu_{name}.bvh"))).unwrap();
        for keeps_sway in [true, false] {
            let desk = Desk::new().with("still.bvh", in_place(&text, first, keeps_sway));
            let clip = &desk.json(&format!("clip still.bvh --scale {SCALE} --frames {first}.."))["clips"][0];
            let found = clip["ground_speed"].as_f64().unwrap() as f32;
            println!("{name}, with sway {keeps_sway}: {:+.1}%", 100.0 * (found / speed - 1.0));
            assert_eq!(clip["in_place"], true);
            near(found, speed, 0.05 * speed);
        }
    }
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn an_agent_with_a_captured_start_stop_and_turn_arrives_with_no_slip_and_no_gap() {
    let clip = |name: &str, frames: &str| {
        format!(
            "{{ file = '{}/cmu_{name}.bvh', frames = '{frames}', scale = {SCALE} }}",
            real_clips().display()
        )
    };
    let (start, stop, turn) =
        (clip("06_11", "880..1080"), clip("06_10", "61..280"), clip("06_10", "260..420"));
    for gaits in [clip("02_01", "1.."), format!("{}, {}", clip("02_01", "1.."), clip("09_01", "1.."))] {
        for (rate, goal) in
            [(60, [8.0, 0.0]), (30, [0.0, 6.0]), (144, [0.0, -6.0]), (60, [-6.0, 0.5]), (60, [1.5, 0.0])]
        {
            let keys = format!(
                "path.points = [[{}, 0, {}]]\ngaits = [{gaits}]\nstarts = [{start}]\nstops = [{stop}]\nturns = [{turn}]",
                goal[0], goal[1]
            );
            let scenario =
                standing(&keys).replace("rate = 60\nseconds = 2", &format!("rate = {rate}\nseconds = 12"));
            let rows = Desk::new().trace(&scenario);
            let strides: Vec<_> =
                rows.windows(2).map(|pair| vector(&pair[0], "").distance(vector(&pair[1], ""))).collect();
            let slip: f32 = rows[1..].iter().map(|row| row.get("slip")).sum();
            near(vector(&rows[rows.len() - 1], "").distance(Vec3::new(goal[0], 0.0, goal[1])), 0.0, 0.005);
            assert!(slip < 0.001 * strides.iter().sum::<f32>(), "{slip} m of slip to {goal:?}");

            let is_walking = |stride: &f32| stride * rate as f32 > 0.9;
            let (first, last) =
                (strides.iter().position(is_walking).unwrap(), strides.iter().rposition(is_walking).unwrap());
            let slowest = strides[first..last].iter().copied().fold(f32::MAX, f32::min) * rate as f32;
            assert!(slowest > 0.75, "it slows to {slowest} m/s on the way to {goal:?}");
            // By itself the agent would be walking within a quarter of a second, and would stop as quickly.
            let moving = strides.iter().filter(|stride| **stride > 1e-5).count();
            assert!((moving - (last - first)) as f32 > 1.0 * rate as f32, "no start or stop was played");
        }
    }
}
