//! What a level's file may hold that is easily misread: names, the up axis, skins, morphs and extensions.

use serde_json::{Value, json};
use surefoot::world::Tags;
use surefoot_sim::{Geometry, tags_in_name};

use crate::desk::{Desk, FLOOR, WALK, near};
use crate::levels::{glb, scene};

const TOWER: &str = "o Water_Tower\nv 3 0 -5\nv 3 0 5\nv 3 9 5\nv 3 9 -5\nf -4 -3 -2 -1\n";

fn warnings(desk: &Desk, line: &str) -> String {
    let output = desk.run(line);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The square of [`scene`] alone, 2 m wide, with two more accessors: four vectors of +Y, and four joints of zero.
fn square(change: impl FnOnce(&mut Value)) -> Result<Geometry, surefoot_sim::Error> {
    let (mut json, mut binary) = scene();
    let numbers = [[0f32, 1.0, 0.0].repeat(4), [1.0, 0.0, 0.0, 0.0].repeat(4), vec![0.0; 4]].concat();
    binary.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
    json["buffers"][0]["byteLength"] = json!(binary.len());
    json["bufferViews"][0]["byteLength"] = json!(binary.len());
    for (offset, kind, component) in [(48, "VEC3", 5126), (96, "VEC4", 5126), (160, "VEC4", 5121)] {
        let accessor = json!({ "bufferView": 0, "byteOffset": offset, "componentType": component, "count": 4, "type": kind });
        json["accessors"].as_array_mut().unwrap().push(accessor);
    }
    json["nodes"] = json!([{ "mesh": 0 }, { "name": "joint" }]);
    change(&mut json);
    Geometry::from_bytes(&glb(&json, &binary), "a.glb", 1.0)
}

fn height(level: &Geometry) -> f32 {
    level.solid().next().unwrap()[0].y
}

#[test]
fn inspect_lists_each_part_with_its_tags() {
    let json =
        Desk::new().with("level.obj", format!("o Floor\n{FLOOR}{TOWER}")).json("inspect level.obj --scale 2");
    let parts = json["parts"].as_array().unwrap().iter();
    let listed: Vec<_> = parts.map(|part| json!([part["name"], part["triangles"], part["tags"]])).collect();
    assert_eq!(listed, [json!(["Floor", 2, []]), json!(["Water_Tower", 2, ["water"]])]);
    assert_eq!(json["size"], json!([200.0, 18.0, 200.0]));
}

#[test]
fn a_tag_among_other_words_is_warned_of_until_the_tags_are_stated() {
    let desk = Desk::new()
        .with("level.obj", format!("{FLOOR}{TOWER}"))
        .with("plain.obj", format!("{FLOOR}{}", TOWER.replace("Water_Tower", "Water.001")))
        .with("walk.toml", WALK);
    for line in ["inspect level.obj", "run walk.toml", "bake level.obj --level out"] {
        assert!(warnings(&desk, line).contains("`Water_Tower` is not solid"), "{line}");
    }
    assert_eq!(warnings(&desk, "inspect plain.obj"), "");
    let stated =
        WALK.replace("[[character]]", "surfaces = [{ name = 'water_tower', tags = [] }]\n[[character]]");
    near(desk.end(&stated).get("x"), 2.6, 1e-3);
    assert_eq!(warnings(&desk, "run s.toml"), "");
    let by_property = square(|json| {
        json["nodes"][0] = json!({ "mesh": 0, "name": "One_Way_Sign", "extras": { "tags": [] } })
    });
    assert!(by_property.is_ok_and(|level| level.parts[0].tags == Tags::NONE && level.warnings().is_empty()));
}

#[test]
fn a_negated_word_gives_no_tag() {
    for name in ["NoClimb", "no_water", "Wall_not_wall_run", "non-ledge", "NO WATER.001", "noOneWay"] {
        assert_eq!(tags_in_name(name), Tags::NONE, "{name}");
    }
    assert_eq!(tags_in_name("no_collision_water"), Tags::NO_COLLISION | Tags::WATER);
    assert_eq!(tags_in_name("Volcano_climb no_ledge"), Tags::CLIMB);
    let painted = format!("o Wall_NoClimb\nusemtl climb_ledge\n{FLOOR}");
    assert_eq!(Geometry::from_bytes(painted.as_bytes(), "a.obj", 1.0).unwrap().parts[0].tags, Tags::LEDGE);
    let nested = square(|json| {
        json["scenes"][0]["nodes"] = json!([1]);
        json["nodes"] = json!([{ "mesh": 0, "name": "Rock_NoClimb", "extras": { "Grip": 0.1 } }, { "name": "climb ledge", "children": [0] }]);
    });
    assert!(nested.is_ok_and(|it| it.parts[0].tags == Tags::LEDGE && it.warnings()[0].contains("`grip`")));
}

#[test]
fn a_level_with_z_up_gets_a_hint_and_can_be_stood_up() {
    let lying =
        "v -50 -50 0\nv 50 -50 0\nv 50 50 0\nv -50 50 0\nf 1 2 3 4\nv 3 -5 0\nv 3 5 0\nv 3 5 9\nf 5 6 7\n";
    let desk = Desk::new().with("level.obj", lying);
    assert!(warnings(&desk, "inspect level.obj").contains("--up z"));
    assert_eq!(warnings(&desk, "inspect level.obj --up z"), "");
    assert_eq!(desk.json("inspect level.obj --up z")["size"], json!([100.0, 9.0, 100.0]));
    let end = desk.end(&WALK.replace("[[character]]", "up = 'z'\n[[character]]"));
    near(end.get("x"), 2.6, 1e-3);
    near(end.get("y"), 0.0, 0.01);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let level = square(|json| {
        json["nodes"] =
            json!([{ "mesh": 0, "skin": 0, "translation": [0, 2, 0] }, { "translation": [0, 0.5, 0] }]);
        json["skins"] = json!([{ "joints": [1] }]);
        json["meshes"][0]["primitives"][0]["attributes"] =
            json!({ "POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3 });
    });
    near(height(&level.unwrap()), 0.5, 1e-6);
}

#[test]
fn a_morph_has_its_default_weights_and_a_nodes_own_win() {
    for (own, expected) in [(None, 0.75), (Some(0.25), 0.25)] {
        let level = square(|json| {
            json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 1 }]);
            json["meshes"][0]["weights"] = json!([0.75]);
            own.iter().for_each(|weight| json["nodes"][0]["weights"] = json!([weight]));
        });
        near(height(&level.unwrap()), expected, 1e-6);
    }
}

#[test]
fn an_unknown_extension_is_named_and_refused_only_if_it_holds_the_geometry() {
    let harmless = square(|json| json["extensionsRequired"] = json!(["ACME_sparkle"])).unwrap();
    assert!(harmless.warnings()[0].contains("ACME_sparkle"));
    let packed = square(|json| {
        json["extensionsRequired"] = json!(["ACME_squeeze"]);
        json["bufferViews"][0]["extensions"] = json!({ "ACME_squeeze": {} });
    });
    assert!(packed.unwrap_err().to_string().contains("ACME_squeeze"));
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let level = square(|json| {
        json["accessors"][0]["count"] = json!(4.0);
        json["nodes"][0]["mesh"] = json!(0.0);
    });
    assert_eq!(level.unwrap().solid().count(), 2);
}

#[test]
fn a_picture_is_said_to_be_no_level() {
    let desk = Desk::new().with("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nv \x01\0");
    assert!(desk.refusal("inspect a.png").contains("this is not a level"));
}
