//! Surfaces, from a scenario and from glTF extras, and wind.

use serde_json::{Value, json};
use surefoot::Tuning;
use surefoot::world::{Material, Tags};
use surefoot_sim::{Geometry, Scenario};

use crate::desk::{Desk, FLOOR, WALK, near};
use crate::levels::{glb, scene};

fn rink() -> Desk {
    Desk::new().with("level.obj", format!("o Ice_Rink.001\n{FLOOR}"))
}

fn walk_on(surfaces: &str) -> String {
    WALK.replace("[[character]]", &format!("surfaces = [{surfaces}]\n[[character]]"))
}

#[test]
fn grip_scales_acceleration_and_a_speed_scale_the_top_speed() {
    let ground = Tuning::ADVENTURE.ground;
    near(
        rink().end(&walk_on("{ name = 'ice*', grip = 0.02 }")).get("vx"),
        0.02 * ground.acceleration * 2.0,
        0.02,
    );
    near(rink().end(&walk_on("{ name = '*RINK*', speed_scale = 0.5 }")).get("vx"), 0.5 * ground.speed, 0.01);
}

#[test]
fn a_belt_carries_a_body_that_stands() {
    let standing =
        walk_on("{ name = '*', velocity = [0, 0, 1.5] }").replace("move = [1, 0, 0]", "move = [0, 0, 0]");
    near(rink().end(&standing).get("z"), 3.0, 0.05);
}

#[test]
fn a_later_entry_wins_key_by_key() {
    let text =
        walk_on("{ name = '*', grip = 0.5, material = 2, tags = ['climb'] }, { name = 'ice*', grip = 3 }");
    let desk = rink();
    let scenario = Scenario::parse(&text, desk.path("s.toml")).unwrap();
    let part = &scenario.geometry().parts[0];
    assert_eq!((part.tags, part.material), (Tags::CLIMB, Material::PLAIN.with_grip(3.0).with_id(2)));
}

#[test]
fn tags_replace_those_that_a_name_gives() {
    let desk = Desk::new().with("level.obj", format!("o Site\ng Water_Tower\n{FLOOR}"));
    assert!(desk.end(WALK).get("y") < -1.0);
    near(desk.end(&walk_on("{ name = 'water_tower', tags = [] }")).get("y"), 0.0, 1e-3);
}

#[test]
fn a_name_that_matches_no_part_is_warned_of() {
    let output = rink().with("s.toml", walk_on("{ name = 'ice_rnk', grip = 0.1 }")).run("run s.toml");
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success());
    assert!(
        warning.contains("`ice_rnk` in `surfaces` matches no part: did you mean `Ice_Rink.001`?"),
        "{warning}"
    );
}

/// The floor, and a wall that has `own` extras under a group that has `above`.
fn with_extras(above: Value, own: Value) -> Result<Geometry, surefoot_sim::Error> {
    let (mut json, binary) = scene();
    json["nodes"][1]["extras"] = above;
    json["nodes"][2]["extras"] = own;
    json["nodes"][2]["name"] = json!("Water_Tower");
    Geometry::from_bytes(&glb(&json, &binary), "a.glb", 1.0)
}

#[test]
fn a_node_inherits_the_extras_that_it_does_not_give_itself() {
    let above = json!({ "grip": 0.1, "material": 4.0, "velocity": [2, 0, 0], "author": "me" });
    let level = with_extras(above, json!({ "grip": 2, "tags": "Climb, ledge" })).unwrap();
    let wall = level.parts.iter().find(|part| part.name == "Water_Tower").unwrap();
    assert_eq!(wall.tags, Tags::CLIMB | Tags::LEDGE);
    assert_eq!(wall.material, Material::PLAIN.with_grip(2.0).with_id(4).with_velocity([2.0, 0.0, 0.0]));
    assert!(level.parts.iter().any(|part| part.material == Material::PLAIN) && level.warnings().is_empty());
}

#[test]
fn wrong_extras_are_refused_and_those_of_other_tools_are_warned_of() {
    for (extras, message) in [
        (json!({ "grip": "high" }), "the extras of `Water_Tower`: grip is \"high\", but must be a number"),
        (json!({ "speed_scale": -2 }), "speed_scale is -2"),
        (json!({ "velocity": [1, 2] }), "must be three numbers"),
        (json!({ "material": -1 }), "must be a whole number"),
    ] {
        let error = with_extras(Value::Null, extras).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let foreign = with_extras(json!("note"), json!({ "material": "Oak", "tags": ["Enemy"] })).unwrap();
    assert_eq!(foreign.parts, with_extras(Value::Null, Value::Null).unwrap().parts);
    assert!(foreign.warnings()[0].contains("Oak") && foreign.warnings()[1].contains("Enemy"));
}

#[test]
fn wind_accelerates_a_body_inside_it_and_no_other() {
    let gravity = Tuning::ADVENTURE.air.gravity;
    let text = format!(
        "format = 1
         seconds = 1
         level.file = 'level.obj'
         wind = [{{ size = [4, 40, 4], position = [0, 20, 0], acceleration = [0, {}, 0] }}]
         character = [{{ spawn = [0, 0, 0] }}, {{ spawn = [3, 0, 0] }}]",
        gravity + 6.0
    );
    let rows = Desk::new().trace(&text);
    let [inside, outside] = &rows[rows.len() - 2..] else { unreachable!() };
    near(inside.get("y"), 0.5 * 6.0, 0.05);
    near(outside.get("y"), 0.0, 1e-3);
}
