//! Writes the settings as structs that Fyrox can inspect and save.

use surefoot::settings::{Field, Kind};
use surefoot_adapter::mirror::{Style, generate_all};
use surefoot_adapter::surefoot;

/// A scene that was saved before a setting existed opens with its default.
const DERIVES: &str = "#[derive(Reflect, Visit)] #[visit(optional)]";

fn range(field: &Field) -> String {
    match field.kind {
        Kind::Number | Kind::Count => {
            format!("#[reflect(min_value = {:?}, max_value = {:?})]", field.min, field.max)
        }
        _ => String::new(),
    }
}

fn main() -> std::io::Result<()> {
    let mut style = Style::new("Vector2<f32>");
    (style.outer, style.table, style.field) = (DERIVES, DERIVES, range);
    generate_all(&style)
}
