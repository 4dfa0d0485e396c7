//! Writes the settings as structs that Bevy can reflect.

use surefoot_adapter::mirror::{Style, generate_all};

fn main() -> std::io::Result<()> {
    let mut style = Style::new("Vec2");
    style.outer = r#"#[derive(Asset, Component, Reflect)] #[reflect(Component, Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]"#;
    style.table = r#"#[derive(Reflect)] #[reflect(Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]"#;
    generate_all(&style)
}
