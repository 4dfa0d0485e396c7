//! A glTF node's `extras`, which are Blender's custom properties.
//!
//! Other tools keep their own data there, so unknown keys are passed over. They also use `tags` and `material` for their
//! own names, as in `"material": "Oak"`. Such a level must still load, so those are only warned of.

use glam::Vec3;
use serde_json::Value;
use surefoot::world::Tags;

use super::MOST_WARNINGS;
use super::properties::{Properties, tag_named};
use crate::error::{Error, refuse};

/// The checked properties in the `extras` of the node called `node`.
pub(super) fn read(extras: &Value, node: &str, warnings: &mut Vec<String>) -> Result<Properties, Error> {
    // An error takes the control characters out of whatever it quotes.
    let on_node = |error: Error| Error::new(format_args!("the extras of `{node}`: {}", error.message()));
    let mut warn = |error: Error| {
        if warnings.len() < MOST_WARNINGS {
            warnings.push(on_node(error).to_string());
        }
    };
    properties(extras, &mut warn).map_err(on_node)
}

fn properties(extras: &Value, warn: &mut dyn FnMut(Error)) -> Result<Properties, Error> {
    let given = |key: &str| extras.get(key).filter(|value| !value.is_null());
    let number = |key: &str| match given(key) {
        None => Ok(None),
        Some(Value::Number(number)) => Ok(number.as_f64().map(|number| number as f32)),
        Some(other) => refuse!("{key} is {other}, but must be a number"),
    };
    for key in extras.as_object().into_iter().flat_map(|extras| extras.keys()) {
        let letters = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
        let known = ["tags", "grip", "speed_scale", "velocity", "material"];
        if let Some(meant) = known.into_iter().find(|known| known != key && letters(known) == letters(key)) {
            warn(Error::new(format_args!("`{key}` is ignored: did you mean `{meant}`?")));
        }
    }
    let material = given("material");
    if let Some(other) = material.filter(|material| !material.is_number()) {
        warn(Error::new(format_args!("material is {other}, and is ignored: it must be a whole number")));
    }
    let properties = Properties {
        tags: given("tags").and_then(|value| tags(value, warn)),
        grip: number("grip")?,
        speed_scale: number("speed_scale")?,
        velocity: given("velocity").map(velocity).transpose()?,
        material: material.and_then(Value::as_f64),
    };
    properties.check()?;
    Ok(properties)
}

fn velocity(value: &Value) -> Result<Vec3, Error> {
    match serde_json::from_value::<[f32; 3]>(value.clone()) {
        Ok(parts) => Ok(Vec3::from(parts)),
        Err(_) => refuse!("velocity is {value}, but must be three numbers, as in [2, 0, 0]"),
    }
}

/// A list of names, or one text such as `climb, ledge`, since Blender's panel cannot make a list of texts.
/// Gives `None` if all the names are some other tool's.
fn tags(value: &Value, warn: &mut dyn FnMut(Error)) -> Option<Tags> {
    let names: Option<Vec<&str>> = match value {
        Value::String(text) => {
            let is_separator = |letter: char| letter.is_whitespace() || ",;[]\"'".contains(letter);
            Some(text.split(is_separator).filter(|name| !name.is_empty()).collect())
        }
        Value::Array(items) => items.iter().map(Value::as_str).collect(),
        _ => None,
    };
    let Some(names) = names else {
        warn(Error::new(format_args!("tags is {value}, and is ignored: it must be a list of names")));
        return None;
    };
    let mut tags = Tags::NONE;
    for name in &names {
        match tag_named(name) {
            Ok(tag) => tags |= tag,
            Err(unknown) => warn(unknown),
        }
    }
    (names.is_empty() || !tags.is_empty()).then_some(tags)
}
