//! `surefoot settings`.

use serde_json::{Value, json};
use surefoot::Tuning;
use surefoot::agent::AgentTuning;
use surefoot::camera::CameraTuning;
use surefoot::settings::{Kind, Settings};

use crate::answer::{Answer, Failure, number};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Owner {
    Character,
    Agent,
    Camera,
}

#[derive(clap::Args)]
pub(crate) struct List {
    /// Whose settings
    #[arg(value_enum, default_value = "character")]
    of: Owner,
    /// The preset whose values to show
    #[arg(long)]
    preset: Option<String>,
}

impl List {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        match self.of {
            Owner::Character => self.of::<Tuning>(),
            Owner::Agent => self.of::<AgentTuning>(),
            Owner::Camera => self.of::<CameraTuning>(),
        }
    }

    /// The text is itself a settings file.
    fn of<S: Settings>(&self) -> Result<Answer, Failure> {
        let names: Vec<_> = S::PRESETS.iter().map(|preset| preset.0).collect();
        let values = self.preset.as_deref().map_or(Some(S::default()), S::preset);
        let values =
            values.ok_or_else(|| format!("there is no such preset: use one of `{}`", names.join("`, `")))?;
        let mut text = String::from("format = 1\n");
        let mut rows = Vec::new();
        for table in S::TABLES {
            text += &format!("\n# {}\n[{}]\n", table.meaning, table.name);
            for (field, value) in table.fields.iter().filter_map(|field| Some((field, values.get(field)?))) {
                let range = match field.kind {
                    Kind::Flag | Kind::Choice(_) => String::new(),
                    _ => {
                        format!(" From {} to {} {}", field.min, field.max, field.unit).trim_end().to_owned()
                            + "."
                    }
                };
                text += &format!("# {}{range}\n{} = {value}\n", field.meaning, field.name);
                let value = serde_json::from_str::<Value>(&value.to_string())?;
                rows.push(json!({ "key": field.to_string(), "value": value, "unit": field.unit, "min": number(field.min), "max": number(field.max), "meaning": field.meaning }));
            }
        }
        Ok(Answer { text, json: json!({ "settings": rows }), passed: true })
    }
}
