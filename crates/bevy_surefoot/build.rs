//! Writes the settings as structs that Bevy can reflect.

use surefoot_adapter::mirror::{Style, generate_all};

fn main() -> std::io::Result<()> {
    let mut style = Style::new("Vec2");
    style.outer = "#[derive(Asset, Component, Reflect)] #[reflect(Component, Default)]";
    style.table = "#[derive(Reflect)] #[reflect(Default)]";
    generate_all(&style)
}
