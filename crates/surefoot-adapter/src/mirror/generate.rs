//! Writing a mirror's source from the description of the settings.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use surefoot::settings::{Field, Kind, Settings};

/// What an engine wants on a mirror.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The type of a curve's points. It converts from `[f32; 2]`, and can be indexed.
    pub point: &'static str,
    /// Attributes for the outer struct.
    pub outer: &'static str,
    /// Attributes for each table's struct.
    pub table: &'static str,
    /// Attributes for a setting's field.
    pub field: fn(&Field) -> String,
}

impl Style {
    /// No attributes.
    pub const fn new(point: &'static str) -> Self {
        Self { point, outer: "", table: "", field: |_| String::new() }
    }
}

fn camel(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A setting's declaration, its value from `core`, and the statement that writes it back.
fn setting(field: &Field, style: &Style) -> [String; 3] {
    let Field { table, name, unit, min, max, meaning, .. } = *field;
    let plain =
        |kind: &str| (kind.to_owned(), format!("core.{field}"), format!("core.{field} = self.{field};"));
    let (kind, read, write) = match field.kind {
        Kind::Count => plain("u32"),
        Kind::Flag => plain("bool"),
        Kind::Choice(_) => (
            "String".to_owned(),
            format!("core.{field}.name().to_owned()"),
            format!("surefoot_adapter::mirror::choose(&mut core, {table:?}, {name:?}, &self.{field})?;"),
        ),
        Kind::Curve => (
            format!("Vec<{}>", style.point),
            format!("core.{field}.keys().iter().map(|key| [key.0, key.1].into()).collect()"),
            format!(
                "core.{field} = surefoot_adapter::mirror::curve(\"{field}\", self.{field}.iter().map(|key| (key[0], key[1])))?;"
            ),
        ),
        _ => plain("f32"),
    };
    let about =
        if min < max { format!("{meaning}\n\nFrom {min} to {max} {unit}") } else { meaning.to_owned() };
    [
        format!("#[doc = {about:?}] {} pub {name}: {kind},\n", (style.field)(field)),
        format!("{name}: {read},\n"),
        write,
    ]
}

/// The source of a struct called `{prefix}Tuning` that mirrors the settings at `path`, with a struct for each
/// table, a constructor for each preset, and a macro `each_{prefix}table!` that calls another with each struct.
pub fn generate<S: Settings>(path: &str, prefix: &str, style: &Style) -> String {
    let outer = format!("{prefix}Tuning");
    let derive = "#[derive(Clone, Debug, PartialEq)] #[non_exhaustive]";
    let [mut source, mut members, mut reads, mut writes, mut calls] = [const { String::new() }; 5];
    for table in S::TABLES {
        let (kind, name, about) = (format!("{prefix}{}Tuning", camel(table.name)), table.name, table.meaning);
        let parts: Vec<_> = table.fields.iter().map(|field| setting(field, style)).collect();
        let [fields, values, back] =
            [0, 1, 2].map(|part| parts.iter().map(|it| &*it[part]).collect::<String>());
        source += &format!(
            "#[doc = {about:?}] {derive} {} pub struct {kind} {{\n{fields}}}
            impl Default for {kind} {{ fn default() -> Self {{ {outer}::default().{name} }} }}\n",
            style.table
        );
        members += &format!("#[doc = {about:?}] pub {name}: {kind},\n");
        reads += &format!("{name}: {kind} {{\n{values}}},\n");
        writes += &back;
        calls += &format!("$each!({kind});");
    }
    let presets = S::PRESETS.iter().map(|(name, _)| {
        format!(
            "/// The `{name}` preset.\npub fn {name}() -> Self {{ {path}::{}.into() }}\n",
            name.to_uppercase()
        )
    });
    format!(
        "{source}
        /// The settings of [`{path}`], as fields that the engine can show and store.
        {derive} {} pub struct {outer} {{\n{members}}}
        impl {outer} {{ {} }}
        impl Default for {outer} {{ fn default() -> Self {{ {path}::default().into() }} }}
        impl From<{path}> for {outer} {{ fn from(core: {path}) -> Self {{ Self {{ {reads} }} }} }}
        impl surefoot_adapter::mirror::Mirror for {outer} {{
            type Settings = {path};
            fn settings(&self) -> Result<{path}, surefoot_adapter::mirror::Refusal> {{
                let mut core = {path}::default();
                {writes}
                Ok(core)
            }}
        }}
        #[allow(unused_macros)]
        macro_rules! each_{}table {{ ($each:ident) => {{ {calls} $each!({outer}); }}; }}",
        style.outer,
        presets.collect::<String>(),
        if prefix.is_empty() { String::new() } else { prefix.to_lowercase() + "_" },
    )
}
