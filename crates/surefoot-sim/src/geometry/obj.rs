//! Wavefront OBJ.

use std::collections::HashMap;
use std::fmt::Write;
use std::io::Cursor;

use glam::{DVec3, Vec3};
use surefoot::world::{Material, Tags};

use surefoot_adapter::{tags_in_name, tags_negated_in_name};

use super::{Doubt, Geometry, Part, check_count};
use crate::error::{Error, refuse};
use crate::files::input::{self, Source, unreadable};

/// The most corners of a concave face. The time to triangulate one grows with their square.
const MOST_CORNERS: usize = 4096;

/// Counts triangles as the file streams past, so that one over the limit is never held in memory.
fn count_triangles(source: &mut dyn Source) -> Result<(), Error> {
    let mut triangles = 0;
    let mut words = 0;
    let mut is_face = false;
    let mut in_word = false;
    loop {
        let bytes = source.fill_buf().map_err(unreadable)?;
        for &byte in bytes.iter().filter(|byte| **byte != 0) {
            if matches!(byte, b'\n' | b'\r') {
                words = 0;
            } else if !in_word && !byte.is_ascii_whitespace() {
                words += 1;
                is_face = if words == 1 { byte == b'f' } else { is_face && byte != b'#' };
                triangles += u64::from(is_face && words > 3);
            }
            in_word = !byte.is_ascii_whitespace();
        }
        check_count(triangles)?;
        match bytes.len() {
            0 => return source.rewind().map_err(unreadable),
            length => source.consume(length),
        }
    }
}

/// The same lines with only what collision needs. Each change of object, group or material begins a group
/// that has all three names, since the parser would keep only the last.
fn simplify(text: &str) -> Result<String, Error> {
    let mut simple = String::with_capacity(text.len());
    let mut names = [""; 3].map(String::from);
    let mut whole = String::new();
    let mut joined = 0;
    let mut vertices = 0;
    for (index, line) in text.lines().enumerate() {
        let bare = line.split('#').next().unwrap_or_default();
        let at_line = |error: Error| error.at_line(index + 1);
        if let Some(start) = bare.trim_end().strip_suffix('\\') {
            whole = whole + start + " ";
            joined += 1;
            continue;
        }
        whole += bare;
        let mut words = whole.split_whitespace();
        match words.next() {
            Some("v") => {
                vertices += 1;
                simple.push('v');
                words.take(3).for_each(|number| simple.extend([" ", number]));
            }
            Some("f") => {
                simple.push('f');
                for corner in words.map(|corner| corner.split('/').next().unwrap_or_default()) {
                    check_corner(corner, vertices).map_err(at_line)?;
                    simple.extend([" ", corner]);
                }
            }
            Some(keyword @ ("o" | "g" | "usemtl")) => {
                let name = line.trim().strip_prefix(keyword).unwrap_or_default().trim();
                match keyword {
                    "o" => (names[0], names[1]) = (name.into(), String::new()),
                    "g" => names[1] = name.into(),
                    _ => names[2] = name.into(),
                }
                simple.extend(["g /", &names[0], "/", &names[1], "\u{1}", &names[2]]);
            }
            _ => {}
        }
        simple.extend(std::iter::repeat_n('\n', std::mem::take(&mut joined) + 1));
        whole.clear();
    }
    Ok(simple)
}

fn check_corner(corner: &str, vertices: u64) -> Result<(), Error> {
    match corner.parse::<i64>() {
        Ok(index) if (1..=vertices).contains(&index.unsigned_abs()) => Ok(()),
        Ok(index) => refuse!(
            "a face uses vertex {index}, but the {vertices} before it are numbered from 1: export the file again"
        ),
        Err(_) => refuse!("a face has `{corner}` where a vertex's number should be"),
    }
}

pub(super) fn read(source: &mut dyn Source) -> Result<Geometry, Error> {
    count_triangles(source)?;
    let bytes = input::read_all(source)?;
    let text = input::decode(&bytes);
    // No text has these, and every picture, archive and binary model does.
    if text.contains(['\u{1}', '\u{2}', '\u{3}']) {
        refuse!("this is not a level: export it as an OBJ, glTF or GLB file");
    }
    let simple = simplify(&text)?;
    let mut cursor = Cursor::new(simple.as_bytes());
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) =
        tobj::load_obj_buf(&mut cursor, &options, |_| Ok(Default::default())).map_err(|error| {
            let mut lines = simple.get(..cursor.position() as usize).unwrap_or_default().lines();
            let number = lines.clone().count();
            let line = lines.next_back().unwrap_or_default();
            match error {
                tobj::LoadError::PositionParseError => {
                    Error::new(format_args!("a vertex needs three numbers with decimal points, not `{line}`"))
                }
                other => Error::new(format_args!("{other}: export the file again")),
            }
            .at_line(number)
        })?;

    let mut geometry = Geometry::default();
    for tobj::Model { name, mesh } in models {
        let points: Vec<_> = mesh.positions.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
        let mut corners = mesh.indices.iter().filter_map(|index| points.get(*index as usize));
        let mut triangles = Vec::new();
        let plain =
            std::iter::repeat_n(3, if mesh.face_arities.is_empty() { mesh.indices.len() / 3 } else { 0 });
        for arity in plain.chain(mesh.face_arities.iter().copied()) {
            triangulate(&corners.by_ref().take(arity as usize).copied().collect::<Vec<_>>(), &mut triangles)?;
        }
        let owner = name.split('\u{1}').next().unwrap_or_default().trim_matches('/');
        let tags = tags_in_name(&name).without(tags_negated_in_name(owner));
        let doubt = Doubt::among(name.split(['/', '\u{1}']), Tags::NONE);
        geometry.push(Part { name: owner.to_owned(), tags, material: Material::PLAIN, triangles, doubt });
    }
    Ok(geometry)
}

/// A fan where that covers the face, and ear clipping where it is concave.
fn triangulate(face: &[Vec3], triangles: &mut Vec<[Vec3; 3]>) -> Result<(), Error> {
    let fan = || face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]);
    let area = |[a, b, c]: [Vec3; 3]| (b - a).as_dvec3().cross((c - a).as_dvec3());
    let normal: DVec3 = fan().map(area).sum();
    if !normal.is_finite() || fan().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        triangles.extend(fan());
        return Ok(());
    }
    if face.len() > MOST_CORNERS {
        refuse!("a concave face has over {MOST_CORNERS} corners: triangulate it before exporting");
    }
    let axis = normal.abs().max_position();
    let flat: Vec<f64> =
        face.iter().flat_map(|corner| [1, 2].map(|turn| f64::from(corner[(axis + turn) % 3]))).collect();
    let ears = earcutr::earcut(&flat, &[], 2)
        .map_err(|_| Error::new("a face crosses itself: triangulate it before exporting"))?;
    let wound = |[a, b, c]: [Vec3; 3]| if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    triangles.extend(ears.as_chunks().0.iter().map(|ear: &[usize; 3]| wound(ear.map(|corner| face[corner]))));
    Ok(())
}

pub(super) fn write(geometry: &Geometry) -> String {
    let mut text = String::new();
    let mut count = 0;
    // Writing to a string cannot fail.
    for part in &geometry.parts {
        let missing = part.tags.named().filter(|(tag, _)| !tags_in_name(&part.name).contains(*tag));
        let name = missing.fold(part.name.replace(char::is_control, " "), |name, (_, tag)| name + ", " + tag);
        let _ = writeln!(text, "o {name}");
        let mut numbers = HashMap::new();
        for triangle in &part.triangles {
            let [a, b, c] = triangle.map(|corner| {
                *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    let _ = writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z);
                    count += 1;
                    count
                })
            });
            let _ = writeln!(text, "f {a} {b} {c}");
        }
    }
    text
}
