//! glTF and GLB: the node tree and the numbers in accessors. Every index and length is checked here, since
//! the library's own readers trust them.

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf_json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Node, Root, buffer, root::Get};
use serde_json::Value;

use super::input::{self, Source, unreadable};
use crate::error::{Error, refuse};
use crate::limits;

/// Extensions that keep geometry or keys in a form which is not read here.
const UNREAD: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Of those that are required and unknown, so many are looked into.
const MOST_EXTENSIONS: usize = 32;

/// The beginnings of the names of extensions that are read here, or that change only how things look or sound.
const HARMLESS: [&str; 9] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_techniques_",
    "KHR_xmp",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
];

pub(crate) struct Gltf {
    pub(crate) root: Root,
    /// Each node's `extras`, or null.
    pub(crate) extras: Vec<Value>,
    buffers: Vec<Vec<u8>>,
    /// The files that those came from.
    pub(crate) buffer_files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn is_gltf(source: &mut dyn Source, path: &Path) -> Result<bool, Error> {
    let start = source.fill_buf().map_err(unreadable)?;
    Ok(start.starts_with(b"glTF")
        || start.trim_ascii_start().starts_with(b"{")
        || ["gltf", "glb"].iter().any(|extension| input::has_extension(path, extension)))
}

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the glTF is damaged ({what}): export it again"))
}

/// The next chunk of a GLB.
fn chunk(source: &mut dyn Source) -> Result<Vec<u8>, Error> {
    let mut head = [[0; 4]; 2];
    source.read_exact(head.as_flattened_mut()).map_err(unreadable)?;
    let length = u64::from(u32::from_le_bytes(head[0]));
    let bytes = input::read_all(&mut source.take(length))?;
    if bytes.len() as u64 == length {
        Ok(bytes)
    } else {
        Err(unreadable(std::io::ErrorKind::UnexpectedEof.into()))
    }
}

/// Drops what only drawing needs, so that no fault or extension there can stop the reading.
fn strip(json: &mut Value) {
    fn items<'a>(json: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        json.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    for material in items(json, "materials").filter_map(Value::as_object_mut) {
        material.retain(|key, _| key == "name");
    }
    for scene in items(json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in items(json, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut()) {
        channels.retain(|channel| channel["target"]["node"].is_number());
    }
    if let Some(root) = json.as_object_mut() {
        root.retain(|key, _| {
            !["images", "textures", "samplers", "cameras", "extensions"].contains(&key.as_str())
        });
    }
}

/// Some exporters write a count as `6.0`, which the format allows and the library does not.
fn make_whole(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(entries) => entries.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = json.as_f64().filter(|number| *number == f64::from(*number as u32)) {
                *json = Value::from(number as u32);
            }
        }
    }
}

/// Refuses a file that keeps its numbers in a way that is not read here, and warns of any other unknown extension that
/// it requires.
fn check_extensions(json: &Value) -> Result<Vec<String>, Error> {
    fn list<'a>(json: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        json[key].as_array().into_iter().flatten()
    }
    let names = |key| list(json, key).filter_map(Value::as_str);
    let holds_numbers = |name: &str| {
        let stores = ["buffers", "bufferViews", "accessors"].into_iter().flat_map(|key| list(json, key));
        let primitives = list(json, "meshes").flat_map(|mesh| list(mesh, "primitives"));
        stores.chain(primitives).any(|it| it["extensions"].get(name).is_some())
    };
    let unknown =
        names("extensionsRequired").filter(|name| !HARMLESS.iter().any(|known| name.starts_with(known)));
    let unknown: Vec<_> = unknown.take(MOST_EXTENSIONS).collect();
    let unread = unknown.iter().copied().find(|name| UNREAD.contains(name) || holds_numbers(name));
    if let Some(name) = unread.or(names("extensionsUsed").find(|name| *name == "EXT_mesh_gpu_instancing")) {
        refuse!("it uses {name}, which is not supported: export it without that");
    }
    let warning = |name| {
        let text = format_args!(
            "it requires {name}, which is unknown and is ignored: if that changes shapes or motion, export it without"
        );
        Error::new(text).to_string()
    };
    Ok(unknown.into_iter().map(warning).collect())
}

impl Gltf {
    /// Reads the description alone, so that limits can be checked before any buffer is loaded.
    pub(crate) fn describe(source: &mut dyn Source) -> Result<Self, Error> {
        let text = if source.fill_buf().map_err(unreadable)?.starts_with(b"glTF") {
            let mut head = [0; 12];
            source.read_exact(&mut head).map_err(unreadable)?;
            if head[4] != 2 {
                refuse!("this is GLB version {}: export it as glTF 2.0", head[4]);
            }
            chunk(source)?
        } else {
            input::read_all(source)?
        };
        let mut json: Value = serde_json::from_str(input::decode(&text).trim_end_matches('\0'))
            .map_err(|error| Error::new(format_args!("this is not glTF ({error}): export it again")))?;
        if !json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('2')) {
            refuse!("`asset.version` is not 2: export it as glTF 2.0");
        }
        let warnings = check_extensions(&json)?;
        strip(&mut json);
        let nodes = json.get_mut("nodes").and_then(Value::as_array_mut).into_iter().flatten();
        let extras = nodes.map(|node| node.as_object_mut()?.remove("extras"));
        let extras = extras.map(Option::unwrap_or_default).collect();
        make_whole(&mut json);
        let root: Root = serde_json::from_value(json).map_err(damaged)?;
        Ok(Self { root, extras, buffers: Vec::new(), buffer_files: Vec::new(), warnings })
    }

    /// Loads the buffers from the rest of `source`, from data addresses, or from files beside `home`.
    pub(crate) fn load_buffers(&mut self, source: &mut dyn Source, home: Option<&Path>) -> Result<(), Error> {
        let mut allowance = limits::ASSET_BYTES;
        for buffer in &self.root.buffers {
            let bytes = match (buffer.uri.as_deref(), home) {
                (None, _) if self.buffers.is_empty() => chunk(source)?,
                (None, _) => Vec::new(),
                (Some(uri), _) if uri.starts_with("data:") => {
                    let digits = uri.split_once(',').map_or("", |cut| cut.1).trim_end_matches('=');
                    base64::engine::general_purpose::STANDARD_NO_PAD.decode(digits).map_err(damaged)?
                }
                (Some(uri), Some(home)) if !uri.contains("://") => {
                    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    let path = input::beside(home, &name);
                    let mut file = input::open(&path, limits::ASSET_BYTES)
                        .map_err(|error| error.under(format_args!("a buffer of {}", home.display())))?;
                    self.buffer_files.push(path);
                    input::read_all(&mut (&mut file).take(buffer.byte_length.0))?
                }
                (Some(uri), _) => refuse!("its buffer `{uri}` is out of reach: export it as one GLB file"),
            };
            allowance = allowance.saturating_sub(bytes.len() as u64);
            input::check_size(limits::ASSET_BYTES + 1 - allowance, limits::ASSET_BYTES)?;
            self.buffers.push(bytes);
        }
        Ok(())
    }

    pub(crate) fn get<T>(&self, index: Index<T>) -> Result<&T, Error>
    where
        Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| damaged(format_args!("there is no {kind} {index}")))
    }

    /// Each node's parent.
    pub(crate) fn parents(&self) -> Result<Vec<Option<usize>>, Error> {
        let mut parents = vec![None; self.root.nodes.len()];
        for (index, node) in self.root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                self.get(child)?;
                if parents[child.value()].replace(index).is_some() {
                    return Err(damaged(format_args!("node {child} has two parents")));
                }
            }
        }
        Ok(parents)
    }

    /// The nodes under `tops`, each after its parent.
    pub(crate) fn descend(&self, tops: impl IntoIterator<Item = usize>) -> Result<Vec<usize>, Error> {
        let mut order: Vec<usize> = tops.into_iter().collect();
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            order.extend(
                self.get::<Node>(Index::new(node as u32))?.children.iter().flatten().map(Index::value),
            );
            next += 1;
            if order.len() > self.root.nodes.len() {
                return Err(damaged("its nodes form a loop"));
            }
        }
        Ok(order)
    }

    /// The elements of an accessor, which has `N` components in each.
    pub(crate) fn numbers<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f64; N]>, Error> {
        let accessor = self.get(index)?;
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged(format_args!("accessor {index} has an unknown type")));
        };
        let count = accessor.count.0;
        if shape.multiplicity() != N || count > 3 * limits::TRIANGLES as u64 {
            return Err(damaged(format_args!("accessor {index} has the wrong shape or size")));
        }
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut values = match accessor.buffer_view {
            Some(view) => self.elements(view, offset, count, component)?,
            None => vec![[0.0; N]; count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(IndexComponentType(index_type)) = sparse.indices.component_type else {
                return Err(damaged("a sparse index has an unknown type"));
            };
            let at = &sparse.indices;
            let to = &sparse.values;
            let count = sparse.count.0.min(count);
            let places = self.elements::<1>(at.buffer_view, at.byte_offset.0, count, index_type)?;
            for ([place], value) in
                places.into_iter().zip(self.elements(to.buffer_view, to.byte_offset.0, count, component)?)
            {
                *values.get_mut(place as usize).ok_or_else(|| damaged("a sparse index is out of range"))? =
                    value;
            }
        }
        if accessor.normalized && component != ComponentType::F32 {
            let signed = matches!(component, ComponentType::I8 | ComponentType::I16);
            let most = ((1u64 << (8 * component.size() - usize::from(signed))) - 1) as f64;
            values.as_flattened_mut().iter_mut().for_each(|value| *value = (*value / most).max(-1.0));
        }
        Ok(values)
    }

    fn elements<const N: usize>(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        component: ComponentType,
    ) -> Result<Vec<[f64; N]>, Error> {
        let view = self.get(view)?;
        let size = component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(N * size);
        let read = |bytes: &[u8]| {
            Some(match component {
                ComponentType::I8 => f64::from(*bytes.first()? as i8),
                ComponentType::U8 => f64::from(*bytes.first()?),
                ComponentType::I16 => f64::from(i16::from_le_bytes(*bytes.first_chunk()?)),
                ComponentType::U16 => f64::from(u16::from_le_bytes(*bytes.first_chunk()?)),
                ComponentType::U32 => f64::from(u32::from_le_bytes(*bytes.first_chunk()?)),
                ComponentType::F32 => f64::from(f32::from_le_bytes(*bytes.first_chunk()?)),
            })
        };
        let all = || {
            let start = usize::try_from(view.byte_offset.map_or(0, |offset| offset.0)).ok()?;
            let bytes = self.buffers.get(view.buffer.value())?.get(start..)?;
            let bytes =
                bytes.get(usize::try_from(offset).ok()?..usize::try_from(view.byte_length.0).ok()?)?;
            let element = |index: usize| {
                let bytes = bytes.get(index.checked_mul(stride)?..)?;
                let mut parts = [0.0; N];
                for (at, part) in parts.iter_mut().enumerate() {
                    *part = read(bytes.get(at * size..)?)?;
                }
                Some(parts)
            };
            (0..count as usize).map(element).collect::<Option<Vec<_>>>()
        };
        all().ok_or_else(|| damaged("an accessor runs past the end of its buffer"))
    }
}

/// A node's scale, rotation and translation at rest.
pub(crate) fn rest_of(node: &Node) -> (DVec3, DQuat, DVec3) {
    let vector = |parts: [f32; 3]| DVec3::from(parts.map(f64::from));
    let rotation = node.rotation.map(|turn| DQuat::from_array(turn.0.map(f64::from)));
    (
        node.scale.map_or(DVec3::ONE, vector),
        rotation.filter(|turn| turn.length_squared() > 0.0).map_or(DQuat::IDENTITY, DQuat::normalize),
        node.translation.map_or(DVec3::ZERO, vector),
    )
}

/// From a node's frame to its parent's, at rest.
pub(crate) fn transform_of(node: &Node) -> DAffine3 {
    let (scale, rotation, translation) = rest_of(node);
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from))),
        None => DAffine3::from_scale_rotation_translation(scale, rotation, translation),
    }
}
