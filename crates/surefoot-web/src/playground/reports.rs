//! What the page is told, as JSON. `page/src/reports.ts` has the same shapes.

use serde_json::{Value, json};
use surefoot::Report;
use surefoot::camera::Shot;
use surefoot::debug::{Role, Sink};
use surefoot::math::{Pose, Vec3};
use surefoot::settings::{Field, Kind, Settings};
use surefoot_sim::{Feel, Part};

use super::actors::Actor;
use super::yard;

/// Every table and field, with the range that the presets use.
pub(super) fn schema<S: Settings>() -> Value {
    let field = |field: &'static Field| {
        let (kind, choices) = match field.kind {
            Kind::Count => ("count", &[][..]),
            Kind::Flag => ("flag", &[][..]),
            Kind::Choice(names) => ("choice", names),
            Kind::Curve => ("curve", &[][..]),
            _ => ("number", &[][..]),
        };
        let sizes = S::PRESETS.iter().filter_map(|preset| match preset.1.get(field)? {
            surefoot::settings::Value::Number(number) => Some(number.abs()),
            surefoot::settings::Value::Count(count) => Some(count as f32),
            _ => None,
        });
        json!({
            "name": field.to_string(), "kind": kind, "choices": choices, "unit": field.unit, "meaning": field.meaning,
            "min": field.min, "max": field.max, "usual": sizes.fold(0.0, f32::max),
        })
    };
    let tables = S::TABLES.iter().map(|table| {
        json!({ "name": table.name, "meaning": table.meaning, "fields": table.fields.iter().map(field).collect::<Value>() })
    });
    json!({ "presets": S::PRESETS.iter().map(|preset| preset.0).collect::<Value>(), "tables": tables.collect::<Value>() })
}

pub(super) fn feel(feel: &Feel) -> Value {
    let figures =
        feel.figures().map(|(name, value, unit)| json!({ "name": name, "value": value, "unit": unit }));
    json!({ "figures": figures.collect::<Value>(), "arc": feel.arc() })
}

/// Its tags, with `ice` and `belt` for what its material does.
pub(super) fn part(part: &Part) -> Value {
    let materials = [(part.material.grip < 0.5, "ice"), (part.material.velocity != Vec3::ZERO, "belt")];
    let materials = materials.into_iter().filter_map(|(holds, name)| holds.then_some(name));
    let tags: Value = part.tags.named().map(|tag| tag.1).chain(materials).collect();
    json!({ "tags": tags, "corners": 3 * part.triangles.len() })
}

pub(super) fn lorry(pose: Pose) -> Value {
    json!({
        "position": pose.position.to_array(), "rotation": <[f32; 4]>::from(pose.rotation),
        "boxes": yard::LORRY.map(|corners| corners.map(|vector| vector.to_array())),
    })
}

/// The report of its last step, unless it has been put elsewhere since.
pub(super) fn last_step(actor: &Actor) -> Option<&Report> {
    actor.performer.report().filter(|report| report.feedback.position == actor.performer.character.position())
}

pub(super) fn drawn(actor: &Actor, blend: f32) -> Vec3 {
    let now = actor.performer.character.position();
    last_step(actor).and_then(|report| report.feedback.start).map_or(now, |start| start.lerp(now, blend))
}

pub(super) fn actor(actor: &Actor, blend: f32) -> Value {
    let character = &actor.performer.character;
    let values = actor.performer.values();
    json!({
        "position": drawn(actor, blend).to_array(), "facing": character.facing().to_array(),
        "height": character.body().height(), "mode": character.mode().name(),
        "speed": character.velocity().with_y(0.0).length(), "lift": character.position().y - actor.take_off,
        "pace": values.local_velocity.length(), "rising": values.vertical_speed,
        "turning": values.turn_rate, "wallSide": values.wall_side, "stride": actor.stride,
        "status": actor.performer.agent().status().name(), "goal": actor.goal.map(|goal| goal.to_array()),
    })
}

pub(super) fn camera(shot: &Shot) -> Value {
    json!({
        "position": shot.position.to_array(), "rotation": <[f32; 4]>::from(shot.rotation),
        "fov": shot.lens.fov.to_degrees(), "near": shot.lens.near, "distance": shot.position.distance(shot.pivot),
    })
}

/// Each end of each line, as a place and a colour.
#[derive(Default)]
pub(super) struct Lines(pub(super) Vec<f32>);

impl Sink for Lines {
    fn line(&mut self, from: Vec3, to: Vec3, role: Role) {
        let color = role.rgb().map(|part| f32::from(part) / 255.0);
        self.0.extend([from.to_array(), color, to.to_array(), color].as_flattened());
    }
}
