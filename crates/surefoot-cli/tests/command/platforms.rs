//! Platforms with keys, tags and meshes.

use surefoot_sim::{Geometry, Scenario, Simulation};

use crate::desk::{Desk, near};

fn scene(seconds: f32, rest: &str) -> String {
    format!("format = 1\nseconds = {seconds}\n{rest}")
}

/// A deck whose top is at its origin, with a cabin wall 3 m along +X.
fn ship() -> String {
    let mut ship = Geometry::default();
    ship.add_box("Deck", [-6.0, -1.0, -3.0], [6.0, 0.0, 3.0]);
    ship.add_box("cabin", [3.0, 0.0, -3.0], [3.2, 3.0, 3.0]).to_obj()
}

#[test]
fn a_rider_rests_goes_and_rests_again_with_the_keys() {
    let lift = "character = [{ spawn = [1, 0, 0] }]
        [[platform]]
        size = [4, 1, 4]
        keys = [
          { at = 0.505, position = [0, -0.5, 0] },
          { at = 1.505, position = [8, 5.5, 0] },
          { at = 2.005, position = [8, 5.5, -3] },
        ]";
    for row in Desk::new().trace(&scene(3.0, lift)) {
        let first_leg = (row.get("time") - 0.505).clamp(0.0, 1.0);
        let second_leg = (row.get("time") - 1.505).clamp(0.0, 0.5);
        near(row.get("x"), 1.0 + 8.0 * first_leg, 0.01);
        near(row.get("y"), 6.0 * first_leg, 0.01);
        near(row.get("z"), -6.0 * second_leg, 0.01);
    }
}

#[test]
fn three_quarters_of_a_turn_go_the_long_way() {
    let table = "character = [{ spawn = [2, 0, 0] }]
        [[platform]]
        size = [6, 1, 6]
        keys = [{ at = 0, position = [0, -0.5, 0] }, { at = 3, position = [0, -0.5, 0], turn_degrees = [0, 270, 0] }]";
    for row in Desk::new().trace(&scene(3.0, table)) {
        let angle = (90.0 * row.get("time")).to_radians();
        near(row.get("x"), 2.0 * angle.cos(), 0.01);
        near(row.get("z"), -2.0 * angle.sin(), 0.01);
    }
}

#[test]
fn a_key_turns_about_x_then_y_then_z() {
    // The side of 6 m goes from Z to Y, stays there, and goes to X. The side of 2 m goes from Y to Z, to X, and to Y.
    let block = "character = [{ spawn = [0, 9, 0] }]
        platform = [{ size = [4, 2, 6], keys = [{ at = 0, position = [0, 0, 0], turn_degrees = [90, 90, 90] }] }]";
    let scenario = Scenario::parse(&scene(0.0, block), "s.toml").unwrap();
    let corner = Simulation::new(&scenario).platform(0).unwrap().parts[0].triangles[0][0].abs();
    assert!(corner.distance([3.0, 1.0, 2.0].into()) < 1e-5, "{corner}");
}

#[test]
fn a_mesh_carries_a_walker_up_to_its_own_wall() {
    let voyage = "character = [{ spawn = [10, 2, 0], input = [{ at = 0, move = [1, 0, 0] }] }]
        [[platform]]
        file = 'ship.obj'
        keys = [{ at = 0, position = [10, 2, 0] }, { at = 2, position = [4, 3, 8] }]";
    let desk = Desk::new().with("ship.obj", ship());
    let end = desk.end(&scene(2.5, voyage));
    near(end.get("x"), 4.0 + 2.6, 0.02);
    near(end.get("y"), 3.0, 0.02);
    near(end.get("z"), 8.0, 0.02);
    assert!(desk.refusal("run s.toml --plot ship.obj").contains("choose another name"));
}

#[test]
fn a_platform_has_the_tags_and_the_surfaces_that_it_is_given() {
    let walker = "character = [{ spawn = [0, 0, 0], input = [{ at = 0, move = [1, 0, 0] }] }]\n";
    let desk = Desk::new().with("ship.obj", ship());
    let end = |platforms: &str| desk.end(&scene(1.0, &format!("{walker}platform = [{platforms}]"))).get("x");
    let floor = "{ size = [40, 1, 40], position = [0, -0.5, 0] }";
    let free = end(floor);
    near(
        end(&format!("{floor}, {{ size = [1, 9, 9], position = [2, 0, 0], tags = ['no_collision'] }}")),
        free,
        1e-3,
    );
    near(end(&format!("{floor}, {{ file = 'ship.obj', tags = ['no_collision'] }}")), free, 1e-3);
    near(end("{ file = 'ship.obj', surfaces = [{ name = 'cabin', tags = ['no_collision'] }] }"), free, 1e-3);
    near(end("{ file = 'ship.obj', scale = 0.5 }"), 1.5 - 0.4, 0.01);
}

#[test]
fn a_route_goes_round_a_mesh_that_never_moves() {
    let errand = "level.file = 'level.obj'
        character = [{ spawn = [0, 0, 0], goal = [0, 0, -6] }]
        platform = [{ file = 'ship.obj', keys = [{ at = 0, position = [0, -0.1, 0], turn_degrees = [0, 90, 0] }] }]";
    let rows = Desk::new().with("ship.obj", ship()).trace(&scene(8.0, errand));
    assert!(rows.iter().any(|row| row.get("x").abs() > 3.3));
    near(rows.last().unwrap().get("z"), -6.0, 0.2);
}

const BUSY: &str = "format = 1
seconds = 3
wind = [{ size = [6, 8, 6], position = [-6, 4, 0], acceleration = [3, 30, 0] }]
character = [
  { spawn = [0, 1, 0], input = [{ at = 0, move = [1, 0, 0] }, { at = 1, hold = ['jump'] }] },
  { spawn = [1, 1, 0] },
  { spawn = [-6, 0, 0] },
  { spawn = [0, 0, 9] },
  { spawn = [1, 0, 9] },
]
[level]
file = 'ice.obj'
surfaces = [{ name = 'ICE*', grip = 0.2, speed_scale = 0.9, velocity = [0, 0, 0.5], tags = [], material = 7 }]
[[platform]]
file = 'ship.obj'
tags = ['ledge']
surfaces = [{ name = 'deck', velocity = [1, 0, 0] }]
keys = [{ at = 0, position = [0, 1, 0] }, { at = 2, position = [6, 2, 0], turn_degrees = [5, 40, 0] }]
[[platform]]
size = [0.2, 3, 6]
position = [-2, 1.5, 9]
velocity = [3, 0, 0]
";

fn busy_desk() -> Desk {
    let ice = format!("o ice_rink\n{}", crate::desk::FLOOR);
    Desk::new().with("s.toml", BUSY).with("ice.obj", ice).with("ship.obj", ship())
}

#[test]
fn a_tape_of_platforms_wind_surfaces_and_a_group_replays_with_no_other_file() {
    let desk = busy_desk();
    let run = desk.json("run s.toml --record r.tape");
    assert_eq!(run["hash"], desk.json("run s.toml")["hash"]);
    let elsewhere = Desk::new().with("r.tape", std::fs::read(desk.path("r.tape")).unwrap());
    assert_eq!(elsewhere.json("replay r.tape")["hash"], run["hash"]);
}

#[test]
fn a_scenario_that_is_written_out_plays_the_same() {
    let desk = busy_desk();
    let written = Scenario::load(desk.path("s.toml")).unwrap().to_toml();
    assert!(written.contains("material = 7 }") && written.contains("\"ledge\""), "{written}");
    let desk = desk.with("again.toml", &written);
    assert_eq!(desk.json("run again.toml")["hash"], desk.json("run s.toml")["hash"]);
    assert_eq!(Scenario::load(desk.path("again.toml")).unwrap().to_toml(), written);
}

#[test]
fn hundreds_of_platforms_that_nobody_meets_change_nothing() {
    let far = (0..300).map(|number| {
        let shape = if number % 2 == 0 { "file = 'ship.obj'" } else { "size = [1, 1, 1]" };
        format!("[[platform]]\n{shape}\nposition = [{number}, 90, 0]\nvelocity = [0, 1, 0]\n")
    });
    let desk = busy_desk().with("many.toml", BUSY.to_owned() + &far.collect::<String>());
    assert_eq!(desk.json("run many.toml")["hash"], desk.json("run s.toml")["hash"]);
}

#[test]
fn a_plot_shows_platforms_and_wind() {
    let desk = busy_desk();
    desk.json("run s.toml --plot p.svg");
    let plot = desk.read("p.svg");
    assert!(["platform", "30.1 m/s² up", "conveyor"].iter().all(|text| plot.contains(text)));
}

#[test]
fn a_wrong_platform_wind_or_surface_is_refused_by_its_cause() {
    let desk = busy_desk();
    for (from, to, message) in [
        ("tags = ['ledge']", "size = [1, 1, 1]", "platform[0]: it has both `size` and `file`"),
        ("tags = ['ledge']", "velocity = [0, 0, 0]", "both `keys` and `velocity`"),
        ("tags = ['ledge']", "position = [0, 0, 0]", "both `keys` and `position`"),
        ("tags = ['ledge']", "scale = nan", "scale is NaN"),
        ("'ledge'", "'legde'", "unknown tag `legde`: did you mean `ledge`?"),
        ("ship.obj", "gone.obj", "there is no such file: check the path (named by platform[0])"),
        ("size = [0.2, 3, 6]", "", "platform[1]: `size` is missing"),
        ("position = [-2, 1.5, 9]", "", "`position` is missing"),
        ("velocity = [3, 0, 0]", "scale = 2", "only a `file` has"),
        ("position = [-2, 1.5, 9]\nvelocity = [3, 0, 0]", "keys = []", "`keys` is empty"),
        ("at = 2,", "at = 0,", "keys[1].at is 0, which is not after"),
        ("at = 2,", "at = nan,", "keys[1].at is NaN"),
        ("at = 2,", "at = 0.001,", "keys[1] is reached at 6000 m/s"),
        ("[5, 40, 0]", "[5, 1e6, 0]", "500000 degrees a second"),
        ("[6, 8, 6]", "[6, 0, 6]", "wind[0]: size is [6, 0, 6]"),
        ("[3, 30, 0]", "[3, 1e9, 0]", "wind[0]: acceleration is"),
        ("grip = 0.2", "grip = -1", "level: surfaces[0]: grip is -1, but must be from 0 to 100"),
        ("speed_scale = 0.9", "speed_scale = nan", "speed_scale is NaN"),
        ("material = 7", "material = 1.5", "material is 1.5, but must be a whole number"),
        ("grip", "girp", "did you mean `grip`?"),
    ] {
        std::fs::write(desk.path("s.toml"), BUSY.replace(from, to)).unwrap();
        let refusal = desk.refusal("run s.toml");
        assert!(refusal.contains(message), "{refusal}");
    }
}
