//! Writes the level and the characters of the Bevy examples: `cargo run --example game_assets`.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use glam::Vec3;
use serde_json::{Value, json};
use surefoot_tests::mannequin::{self, Figure, Walk, posed};
use surefoot_tests::model::Motion;

/// A glTF file that is made of boxes.
#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    colors: Vec<[f32; 4]>,
    nodes: Vec<Value>,
    animations: Vec<Value>,
}

impl File {
    /// Gives the index of their accessor.
    fn numbers<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let most = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N).map(|part| items.iter().map(|item| item[part]).fold(items[0][part], pick)).collect()
        };
        let kind = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        self.accessors.push(json!({
            "bufferView": self.views.len(), "componentType": 5126, "count": items.len(), "type": kind,
            "min": most(f32::min), "max": most(f32::max),
        }));
        self.views
            .push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": 4 * N * items.len() }));
        self.bytes.extend(items.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        self.views.len() - 1
    }

    /// Adds a node with a box between two corners, and gives its index.
    fn add_box(&mut self, name: &str, min: [f32; 3], max: [f32; 3], color: [f32; 4]) -> usize {
        if !self.colors.contains(&color) {
            self.colors.push(color);
        }
        let mesh = self.colors.iter().position(|known| *known == color);
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let (center, size) = (min.midpoint(max).to_array(), (max - min).to_array());
        self.nodes.push(json!({ "name": name, "mesh": mesh, "translation": center, "scale": size }));
        self.nodes.len() - 1
    }

    fn adopt(&mut self, parent: usize, child: usize) {
        let mut children = self.nodes[parent]["children"].as_array().cloned().unwrap_or_default();
        children.push(child.into());
        self.nodes[parent]["children"] = children.into();
    }

    /// Adds a clip for the mannequin, whose joints are the first nodes.
    fn add_clip(&mut self, name: &str, motion: &Motion) {
        let count = (motion.duration * 30.0).round();
        let times: Vec<_> = (0..=count as u8).map(|key| [motion.duration * f32::from(key) / count]).collect();
        let input = self.numbers(&times);
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (index, joint) in mannequin::skeleton(str::to_owned).joints().iter().enumerate() {
            let pose_at = |[time]: &[f32; 1]| {
                let mut pose = joint.rest;
                (motion.sample)(*time, index, &mut pose);
                pose
            };
            let poses: Vec<_> = times.iter().map(pose_at).collect();
            let mut add = |path: &str, output: usize| {
                channels
                    .push(json!({ "sampler": samplers.len(), "target": { "node": index, "path": path } }));
                samplers.push(json!({ "input": input, "output": output }));
            };
            if poses.iter().any(|pose| pose.position != joint.rest.position) {
                let places: Vec<_> = poses.iter().map(|pose| pose.position.to_array()).collect();
                add("translation", self.numbers(&places));
            }
            if poses.iter().any(|pose| pose.rotation != joint.rest.rotation) {
                let turns: Vec<[f32; 4]> = poses.iter().map(|pose| pose.rotation.into()).collect();
                add("rotation", self.numbers(&turns));
            }
        }
        self.animations.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
    }

    fn save(mut self, roots: Vec<usize>, path: &Path) -> std::io::Result<()> {
        let (mut corners, mut normals) = (Vec::new(), Vec::new());
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (out, along) = (Vec3::AXES[axis] * side, Vec3::AXES[(axis + 1) % 3]);
            for [u, v] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
                corners.push((0.5 * (out + along * u + out.cross(along) * v)).to_array());
                normals.push(out.to_array());
            }
        }
        let cube = json!({ "POSITION": self.numbers(&corners), "NORMAL": self.numbers(&normals) });
        let mesh = |material: usize| json!({ "primitives": [{ "attributes": cube, "material": material }] });
        let material = |color: &[f32; 4]| {
            let mode = if color[3] < 1.0 { "BLEND" } else { "OPAQUE" };
            json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": 0 } })
        };
        let mut root = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": roots }], "nodes": self.nodes,
            "meshes": (0..self.colors.len()).map(mesh).collect::<Vec<_>>(),
            "materials": self.colors.iter().map(material).collect::<Vec<_>>(),
            "accessors": self.accessors, "bufferViews": self.views, "buffers": [{ "byteLength": self.bytes.len() }],
        });
        if !self.animations.is_empty() {
            root["animations"] = self.animations.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header =
            [*b"glTF", word(2), word(28 + text.len() + self.bytes.len()), word(text.len()), *b"JSON"];
        let parts = [header.as_flattened(), &text, &word(self.bytes.len()), b"BIN\0", &self.bytes];
        std::fs::write(path, parts.concat())
    }
}

fn gait(walk: Walk, swing: f32) -> Motion {
    posed(walk.stride_time, move |time| {
        let reach = swing * (TAU * (time / walk.stride_time + walk.phase)).cos();
        Figure { arms: [-reach, reach], ..walk.at(time) }
    })
}

/// A step of `metres`, in which the sword's arm is raised by `from` radians and comes to `to`.
fn slash(metres: f32, from: f32, to: f32) -> Motion {
    posed(0.6, move |time| {
        let eased =
            |start: f32, end: f32| 0.5 - 0.5 * (PI * ((time - start) / (end - start)).clamp(0.0, 1.0)).cos();
        let arm = from * eased(0.0, 0.15) + (to - from) * eased(0.15, 0.3) - to * eased(0.4, 0.6);
        let stance = Vec3::Z * 0.3 * (PI * time / 0.6).sin();
        Figure {
            root: Vec3::Z * metres * eased(0.0, 0.35),
            feet: [-stance, stance],
            arms: [-0.3 * arm, arm],
            turn: 0.0,
        }
    })
}

fn character(color: [f32; 4], path: &Path) -> std::io::Result<()> {
    const SKIN: [f32; 4] = [0.75, 0.5, 0.33, 1.0];
    const LEATHER: [f32; 4] = [0.05, 0.035, 0.03, 1.0];
    const STEEL: [f32; 4] = [0.8, 0.82, 0.85, 1.0];
    let (mut file, skeleton) = (File::default(), mannequin::skeleton(str::to_owned));
    for (index, joint) in skeleton.joints().iter().enumerate() {
        file.nodes.push(json!({ "name": joint.name, "translation": joint.rest.position.to_array() }));
        joint.parent.into_iter().for_each(|parent| file.adopt(parent, index));
    }
    let flesh = [
        ("hips", [-0.17, -0.08, -0.11], [0.17, 0.1, 0.11], LEATHER),
        ("spine", [-0.18, 0.0, -0.12], [0.18, 0.47, 0.12], color),
        ("head", [-0.12, -0.11, -0.12], [0.12, 0.15, 0.12], SKIN),
        ("head", [-0.13, 0.04, -0.13], [0.13, 0.19, 0.16], STEEL),
        ("arm", [-0.06, -0.52, -0.06], [0.06, 0.06, 0.06], color),
        ("hand", [-0.05, -0.04, -0.05], [0.05, 0.08, 0.05], SKIN),
        ("hand.r", [-0.015, -0.03, 0.0], [0.015, 0.04, 0.75], STEEL),
        ("thigh", [-0.075, -0.45, -0.08], [0.075, 0.0, 0.08], color),
        ("shin", [-0.06, -0.45, -0.065], [0.06, 0.0, 0.065], LEATHER),
        ("foot", [-0.06, -0.08, -0.07], [0.06, 0.02, 0.2], LEATHER),
    ];
    for (index, joint) in skeleton.joints().iter().enumerate() {
        for (_, min, max, color) in flesh.iter().filter(|part| joint.name.starts_with(part.0)) {
            let part = file.add_box(&format!("box {}", file.nodes.len()), *min, *max, *color);
            file.adopt(index, part);
        }
    }
    let still = |seconds: f32, arms: [f32; 2], lift: f32| {
        let feet = [Vec3::new(0.0, 1.0, 0.6) * lift, Vec3::new(0.0, 0.4, -0.6) * lift];
        posed(seconds, move |time| Figure {
            feet,
            arms: arms.map(|arm| arm + 0.05 * (TAU * time / seconds).sin()),
            ..Figure::default()
        })
    };
    let clips = [
        ("Idle", still(2.0, [0.0, 0.15], 0.0)),
        ("Walking_A", gait(Walk::WALK, 0.35)),
        ("Running_A", gait(Walk::RUN, 0.9)),
        ("Jump_Idle", still(0.6, [-0.7, 0.9], 0.35)),
        ("Glide", still(1.0, [2.9, 2.9], 0.1)),
        ("Hit_A", still(0.4, [1.3, 1.1], 0.0)),
        ("Attack_1", slash(0.6, 2.4, 0.3)),
        ("Attack_2", slash(0.6, -0.8, 1.6)),
        ("Attack_3", slash(1.4, 3.0, 0.1)),
    ];
    clips.iter().for_each(|(name, motion)| file.add_clip(name, motion));
    file.save(vec![0], path)
}

fn level(path: &Path) -> std::io::Result<()> {
    const GRASS: [f32; 4] = [0.16, 0.27, 0.1, 1.0];
    const STONE: [f32; 4] = [0.36, 0.34, 0.3, 1.0];
    let mut file = File::default();
    file.add_box("Ground", [-20.0, -3.0, -30.0], [10.0, 0.0, 10.0], GRASS);
    file.add_box("Bank", [10.0, -3.0, -30.0], [20.0, 0.0, -2.0], GRASS);
    file.add_box("Bank", [18.0, -3.0, -2.0], [20.0, 0.0, 10.0], GRASS);
    file.add_box("Bank", [10.0, -3.0, 8.0], [18.0, 0.0, 10.0], GRASS);
    file.add_box("Bed", [10.0, -3.0, -2.0], [18.0, -2.5, 8.0], STONE);
    file.add_box("Water", [10.0, -2.5, -2.0], [18.0, -0.2, 8.0], [0.05, 0.25, 0.6, 0.7]);
    let ice = file.add_box("Ice", [3.0, 0.0, -14.0], [12.0, 0.03, -5.0], [0.55, 0.78, 0.9, 1.0]);
    file.nodes[ice]["extras"] = json!({ "grip": 0.1 });
    file.add_box("Tower", [-14.0, 0.0, -22.0], [-8.0, 7.0, -16.0], STONE);
    file.add_box("Ivy_Climb", [-12.0, 0.0, -16.0], [-10.0, 7.0, -15.9], [0.05, 0.2, 0.05, 1.0]);
    file.add_box("Terrace_Ledge", [-2.0, 0.0, -30.0], [12.0, 2.0, -22.0], STONE);
    for step in (1..10u8).map(f32::from) {
        file.add_box("Stair", [1.0, 0.0, -22.0], [5.0, 0.2 * step, -18.0 - 0.4 * step], STONE);
    }
    for [x, z] in [[-7.0, -8.0], [-3.0, -12.0], [14.0, -17.0]] {
        file.add_box("Pillar", [x, 0.0, z], [x + 1.0, 3.0, z + 1.0], STONE);
    }
    let roots = (0..file.nodes.len()).collect();
    file.save(roots, path)
}

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/bevy_surefoot/assets");
    level(&folder.join("keep.glb"))?;
    character([0.03, 0.12, 0.6, 1.0], &folder.join("hero.glb"))?;
    character([0.55, 0.03, 0.02, 1.0], &folder.join("enemy.glb"))
}
