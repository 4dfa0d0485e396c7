//! `surefoot inspect`.

use serde_json::{Value, json};
use surefoot::math::Vec3;
use surefoot::world::Material;
use surefoot_sim::Part;

use crate::answer::{Answer, Failure, file_name, number, vector};
use crate::level::LevelArguments;

/// A longer name pushes its own row aside, and not the whole table.
const WIDEST_NAME: usize = 60;

#[derive(clap::Args)]
pub(crate) struct Inspect {
    #[command(flatten)]
    level: LevelArguments,
}

fn tags_of(part: &Part) -> Vec<&'static str> {
    part.tags.named().map(|(_, name)| name).collect()
}

/// Its tags, and whatever is not plain about its material.
fn describe(part: &Part) -> String {
    let (given, plain) = (part.material, Material::PLAIN);
    let properties = [
        (given.grip != plain.grip).then(|| format!("grip {}", given.grip)),
        (given.speed_scale != plain.speed_scale).then(|| format!("speed_scale {}", given.speed_scale)),
        (given.velocity != plain.velocity).then(|| format!("velocity {}", given.velocity)),
        (given.id != plain.id).then(|| format!("material {}", given.id)),
    ];
    let words = tags_of(part).into_iter().map(String::from).chain(properties.into_iter().flatten());
    words.collect::<Vec<_>>().join(", ")
}

impl Inspect {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let geometry = self.level.load()?;
        let parts = &geometry.parts;
        let corners = parts.iter().flat_map(|part| part.triangles.as_flattened());
        let (min, max) = corners.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
        let size = max - min;
        let triangles: usize = parts.iter().map(|part| part.triangles.len()).sum();

        let mut text = format!(
            "{}: {triangles} triangles in {} parts\n{:.2} by {:.2} m and {:.2} m high, from {min:.2} to {max:.2}\n\n",
            file_name(&self.level.source),
            parts.len(),
            size.x,
            size.z,
            size.y
        );
        let width = parts.iter().map(|part| part.name.chars().count()).fold(4, usize::max).min(WIDEST_NAME);
        text += &format!("{:width$}  triangles  tags\n", "part");
        for part in parts {
            let name = part.name.replace(char::is_control, " ");
            text += format!("{name:width$}  {:9}  {}", part.triangles.len(), describe(part)).trim_end();
            text.push('\n');
        }
        let row = |part: &Part| {
            json!({
                "name": part.name,
                "triangles": part.triangles.len(),
                "tags": tags_of(part),
                "grip": number(part.material.grip),
                "speed_scale": number(part.material.speed_scale),
                "velocity": vector(part.material.velocity),
                "material": part.material.id,
            })
        };
        let json = json!({
            "parts": parts.iter().map(row).collect::<Value>(),
            "triangles": triangles,
            "min": vector(min),
            "max": vector(max),
            "size": vector(size),
            "warnings": geometry.warnings(),
        });
        Ok(Answer { text, json, passed: true })
    }
}
