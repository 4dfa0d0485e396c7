use serde_json::{Value, json};

use crate::desk::{Desk, WALK, near};
use crate::levels::glb;

const SKELETON: &str = "HIERARCHY\nROOT Hips\n{\n OFFSET 0 0 0\n CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT Left Leg\n {\n  OFFSET 9 0 0\n  CHANNELS 3 Zrotation Xrotation Yrotation\n  End Site\n  {\n   OFFSET 0 -90 0\n  }\n }\n}\nMOTION\n";

fn bvh(rows: impl Iterator<Item = String>) -> String {
    let rows: Vec<_> = rows.collect();
    format!("{SKELETON}Frames: {}\nFrame Time: 0.05\n{}\n", rows.len(), rows.join("\n"))
}

/// 120 cm along +X in a second, facing that way.
pub fn walk() -> String {
    bvh((0..=20).map(|frame| format!("{} 90 0 1 1 90 5 5 5", 6 * frame)))
}

fn measure(desk: &Desk, line: &str) -> Value {
    desk.json(&format!("clip {line}"))["clips"][0].take()
}

fn figure(clip: &Value, key: &str) -> f32 {
    clip[key].as_f64().unwrap() as f32
}

#[test]
fn a_bvh_is_measured_however_it_was_saved() {
    let clean = walk();
    for saved in [
        clean.clone(),
        format!("\u{feff}{}\r\n\r\n", clean.replace('\n', "\r\n")),
        clean.replace(' ', "\t"),
        clean.replace("\n{", " {").replace("Frames: ", "FRAMES:"),
    ] {
        let clip = measure(&Desk::new().with("w.bvh", saved), "w.bvh --scale 0.01 --frames 5..15");
        assert_eq!(
            (&clip["name"], &clip["root"], &clip["in_place"], &clip["warnings"]),
            (&json!("w"), &json!("Hips"), &json!(false), &json!([]))
        );
        [("duration", 0.5), ("distance", 0.6), ("speed", 1.2), ("turn_degrees", 0.0)]
            .into_iter()
            .for_each(|(key, value)| near(figure(&clip, key), value, 1e-4));
    }
}

#[test]
fn a_row_more_than_the_count_is_read_with_a_warning() {
    let desk = Desk::new().with("w.bvh", walk().replace("Frames: 21", "Frames: 20"));
    let clip = measure(&desk, "w.bvh --scale 0.01");
    near(figure(&clip, "distance"), 1.2, 1e-4);
    assert!(clip["warnings"][0].as_str().unwrap().contains("21 frames"), "{clip}");
}

#[test]
fn a_clip_with_z_up_gets_a_hint_and_can_be_stood_up() {
    let walk = bvh((0..=20).map(|frame| format!("0 {} 90 1 1 1 5 5 5", 7.5 * frame as f32)));
    let desk = Desk::new().with("z.bvh", walk.replace("OFFSET 0 -90 0", "OFFSET 0 0 -90"));
    assert!(measure(&desk, "z.bvh --scale 0.01")["warnings"].to_string().contains("--up z"));
    let clip = measure(&desk, "z.bvh --scale 0.01 --up z");
    near(figure(&clip, "distance"), 1.5, 1e-4);
    assert_eq!(clip["warnings"], json!([]));
}

#[test]
fn a_spin_is_counted_past_a_half_turn() {
    let clip = measure(
        &Desk::new().with(
            "s.bvh",
            bvh((0..=30).map(|frame| format!("0 1 0 0 0 {} 5 5 5", (10 * frame + 180) % 360 - 180))),
        ),
        "s.bvh",
    );
    near(figure(&clip, "turn_degrees"), 300.0, 1e-3);
    assert_eq!(clip["in_place"], true);
}

#[test]
fn a_t_pose_a_jump_and_unlikely_units_are_pointed_out() {
    let rows = (0..20).map(|frame| {
        if frame == 0 {
            "0 90 0 0 0 0 0 0 0".to_owned()
        } else {
            format!("{} 90 0 1 1 9 5 5 5", frame + if frame > 9 { 300 } else { 0 })
        }
    });
    let output = Desk::new().with("j.bvh", bvh(rows)).run("clip j.bvh");
    for warning in ["frame 0 is a T-pose", "jumps 301.00 m between frames 9 and 10", "unlikely to be metres"]
    {
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(warning),
            "{output:?}"
        );
    }
}

#[test]
fn a_bad_clip_or_request_is_refused_with_the_cure() {
    for (from, to, flags, message) in [
        ("", "", "--frames 5..21", "has frames 0..20"),
        ("", "", "--frames 9..3", "a first and a later one"),
        ("", "", "--root hip", "did you mean `Hips`?"),
        ("", "", "--scale 0", "scale is 0"),
        ("Frames: 21", "Frames: 30", "--json", "cut short"),
        ("Frames: 21", "Frames: 99999999999", "--json", "limit of"),
        ("\n12 90", "\n12,5 90", "--json", "line 21: `12,5` is not a finite number"),
        ("\n12 90", "\n12", "--json", "line 21: a frame has 8 numbers for 9 channels"),
    ] {
        let refusal =
            Desk::new().with("w.bvh", walk().replace(from, to)).refusal(&format!("clip w.bvh {flags}"));
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_gltf_root_travels_in_the_world_whatever_its_rig_calls_up() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "rig", "rotation": [half, 0, 0, half], "scale": [0.01, 0.01, 0.01], "children": [1] }, { "name": "pelvis" }],
        "animations": [{ "name": "dash", "samplers": [{ "input": 0, "output": 1 }], "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
        "buffers": [{ "byteLength": 32 }],
    });
    let binary: Vec<_> =
        [0.25f32, 1.0, 0.0, 0.0, -90.0, 0.0, 300.0, -90.0].into_iter().flat_map(f32::to_le_bytes).collect();
    let desk = Desk::new().with("a.glb", glb(&file, &binary));
    let clip = measure(&desk, "a.glb --name dash");
    assert_eq!((&clip["root"], figure(&clip, "duration")), (&json!("pelvis"), 0.75));
    let end = desk.end(&WALK.replace(
        "input = [{ at = 0, move = [1, 0, 0] }]",
        "facing = [1, 0, 0]\nactions = [{ at = 0.5, file = 'a.glb' }]",
    ));
    near(end.get("x"), 3.0, 1e-4);
    assert!(desk.refusal("clip a.glb --name dsah").contains("did you mean `dash`?"));
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn real_clips_measure_as_an_independent_reader_found() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(std::env::var("SUREFOOT_DATA").unwrap())
        .join("clips");
    let library = "AnimationLibrary_Godot_Standard.gltf";
    for (file, choice, root, seconds, metres) in [
        ("cmu_07_04.bvh", "1..", "Hips", 3.7333, 3.4675),
        ("cmu_02_01.bvh", "1..", "Hips", 2.85, 3.3617),
        ("cmu_02_03.bvh", "1..", "Hips", 1.4333, 3.717),
        ("cmu_09_01.bvh", "1..", "Hips", 1.225, 4.3631),
        ("cmu_06_10.bvh", "61..280", "Hips", 1.825, 1.7039),
        ("cmu_06_10.bvh", "260..420", "Hips", 1.3333, 0.0564),
        ("cmu_06_11.bvh", "880..1080", "Hips", 1.6667, 1.4729),
        ("cmu_07_12.bvh", "2..263", "Hips", 2.175, 4.1382),
        (library, "Sword_Attack_RM", "root", 1.5, 1.5005),
        (library, "Roll_RM", "root", 1.4583, 4.9914),
        (library, "Walk_Loop", "root", 1.3333, 0.0),
        ("m2m_kaiju.glb", "Walk RM", "root", 3.3333, 1.5036),
        ("FoxRootMotion.glb", "Run", "b_Root_00", 0.4833, 300.0),
        ("mannequiny.glb", "dash_root.001", "pelvis", 0.625, 3.5317),
    ] {
        let mut options = surefoot_sim::ClipOptions::default();
        match choice.parse() {
            Ok(frames) => (options.frames, options.scale) = (Some(frames), 0.056_444_4),
            Err(_) => options.name = Some(choice.to_owned()),
        }
        let clip = surefoot_sim::Clip::load(folder.join(file), &options).unwrap().remove(0);
        assert_eq!((clip.root(), clip.warnings().is_empty()), (root, metres < 100.0), "{file} {choice}");
        near(clip.track().duration(), seconds, 1e-4);
        near(clip.distance(), metres, 0.002);
        match choice {
            "260..420" => near(clip.track().total().turn.to_degrees(), 83.2, 0.1),
            "dash_root.001" => near(clip.track().total().translation.z, metres, 0.002),
            _ => {}
        }
    }
}
