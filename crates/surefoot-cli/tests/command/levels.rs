use serde_json::{Value, json};
use surefoot::world::Tags;
use surefoot_sim::{Geometry, tags_in_name};

use crate::desk::{Desk, FLOOR, WALK, near};

const WALL: &str = "v 3 0 -5\nv 3 0 5\nv 3 9 5\nv 3 9 -5\nf -4 -3 -2 -1\n";

#[test]
fn an_obj_as_tools_save_it_reads_like_a_clean_one() {
    let clean = format!("{FLOOR}{WALL}");
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for saved in [
        clean.clone().into_bytes(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', " \t").replace('\n', " # note\n").into_bytes(),
        format!("mtllib gone.mtl\nusemtl stone\ns off\n{clean}l 1 2\n").into_bytes(),
        clean
            .replace("f 1 2 3 4", "vn 0 1 0\nf 1//1 2/9/1 \\\n 3/1 4")
            .replace("v 3 0 5", "v 3 0 5 0.5 0.5 0.5")
            .into_bytes(),
        [b"o caf\xe9\n", clean.as_bytes()].concat(),
        utf16,
    ] {
        near(Desk::new().with("level.obj", saved).end(WALK).get("x"), 2.6, 1e-3);
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let notched =
        "v 9 0 9\nv 9 0 1\nv 2 0 1\nv 2 0 -1\nv 9 0 -1\nv 9 0 -9\nv -9 0 -9\nv -9 0 9\nf 1 2 3 4 5 6 7 8\n";
    let geometry = Geometry::from_bytes(notched.as_bytes(), "notched.obj", 1.0).unwrap();
    near(
        geometry.solid().map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length()).sum(),
        18.0 * 18.0 - 14.0,
        1e-3,
    );
}

#[test]
fn a_word_in_an_object_a_group_or_a_material_tags_the_surface() {
    for names in ["o Wall.NO_COLLISION\ng part\nusemtl brick", "g a no_collision", "usemtl NoCollision_01"] {
        assert!(
            Desk::new().with("level.obj", format!("{FLOOR}{names}\n{WALL}")).end(WALK).get("x") > 9.0,
            "{names}"
        );
    }
    assert_eq!(tags_in_name("Pool_wAtEr.001 wallRun"), Tags::WATER | Tags::WALL_RUN);
    assert_eq!(tags_in_name("waterfall sledge climber one_wayward"), Tags::NONE);
}

/// A unit square as a strip, used as a floor and, turned and nested, as a wall at x = 3.
pub fn scene() -> (Value, Vec<u8>) {
    let corners = [-1f32, 0.0, -1.0, 1.0, 0.0, -1.0, -1.0, 0.0, 1.0, 1.0, 0.0, 1.0];
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let json = json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_transform"],
        "images": [{ "uri": "gone.png" }],
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [
            { "mesh": 0, "scale": [50, 1, 50] },
            { "name": "group", "children": [2], "translation": [1, 0, 0], "scale": [2, 2, 2] },
            { "mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, half, half] },
            { "name": "in no scene", "mesh": 0, "translation": [0, 0.2, 0] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48 }],
    });
    (json, corners.into_iter().flat_map(f32::to_le_bytes).collect())
}

pub fn glb(json: &Value, binary: &[u8]) -> Vec<u8> {
    let (text, length) = (json.to_string().into_bytes(), |bytes: &[u8]| (bytes.len() as u32).to_le_bytes());
    [b"glTF\x02\0\0\0\0\0\0\0".as_slice(), &length(&text), b"JSON", &text, &length(binary), b"BIN\0", binary]
        .concat()
}

#[test]
fn gltf_and_glb_place_their_nodes_and_inherit_their_tags() {
    let (mut json, binary) = scene();
    let end = Desk::new().with("a.glb", glb(&json, &binary)).end(&WALK.replace("level.obj", "a.glb"));
    near(end.get("x"), 2.6, 1e-3);
    (json["buffers"][0]["uri"], json["nodes"][1]["name"]) = (json!("my%20data.bin"), json!("No_Collision"));
    let desk = Desk::new().with("a.gltf", format!("\u{feff}{json:#}")).with("my data.bin", binary);
    assert!(desk.end(&WALK.replace("level.obj", "a.gltf")).get("x") > 9.0);
}

#[test]
fn a_damaged_gltf_is_refused() {
    for (pointer, value, message) in [
        ("/accessors/0/count", json!(5), "past the end"),
        ("/accessors/0/count", json!(1u64 << 40), "limit of"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "no accessor 7"),
        ("/nodes/1/children", json!([1]), "loop"),
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "KHR_draco_mesh_compression"),
    ] {
        let (mut json, binary) = scene();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = Geometry::from_bytes(&glb(&json, &binary), "a.glb", 1.0).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
