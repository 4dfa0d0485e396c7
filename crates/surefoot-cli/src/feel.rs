//! `surefoot feel`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot_sim::{Expectation, Feel, load_tuning};

use crate::answer::{Answer, Failure, Outputs, file_name, number};

#[derive(clap::Args)]
pub(crate) struct Measure {
    /// A preset's name, or a tuning file
    tuning: String,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = 60)]
    rate: u32,
    /// Also measure this tuning, and show what differs
    #[arg(long, value_name = "TUNING")]
    against: Option<String>,
    /// Draw speed over time, and a running jump
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Fail unless this holds, such as 'jump_height>=2'. It can be repeated
    #[arg(long, value_name = "BOUND")]
    expect: Vec<Expectation>,
}

fn show(value: Option<f32>) -> String {
    value.map_or("none".to_owned(), |value| format!("{value:.3}"))
}

fn figures(feel: &Feel) -> Value {
    Value::Object(
        feel.figures().map(|(name, value, _)| (name.to_owned(), value.map_or(Value::Null, number))).collect(),
    )
}

impl Measure {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let sources = || [&self.tuning].into_iter().chain(&self.against);
        let mut outputs = Outputs::sparing(sources().map(Path::new));
        let plot = outputs.optional(self.plot.as_ref())?;
        let feels = sources()
            .map(|source| Feel::measure(&load_tuning(source)?, self.rate))
            .collect::<Result<Vec<_>, _>>()?;
        let names: Vec<_> = sources().map(|source| file_name(Path::new(source))).collect();
        plot.map(|plot| {
            plot.finish_with(Feel::plot(&names.iter().map(String::as_str).zip(&feels).collect::<Vec<_>>()))
        })
        .transpose()?;

        let feel = &feels[0];
        let width = names.iter().map(|name| name.chars().count() + 2).fold(10, usize::max).min(200);
        let mut text = format!(
            "{:28}{}\n",
            format!("at {} Hz", self.rate),
            names.iter().map(|name| format!("{name:>width$}")).collect::<String>()
        );
        for (name, value, unit) in feel.figures() {
            text += &format!("{:28}{:>width$}", format!("{name} ({unit})"), show(value));
            if let Some(other) = feels.get(1).map(|other| other.get(name)) {
                let change = value
                    .zip(other)
                    .map(|(value, other)| 100.0 * (value / other - 1.0))
                    .filter(|change| (0.5..1e6).contains(&change.abs()));
                text += &format!(
                    "{:>width$}{}",
                    show(other),
                    change.map_or(String::new(), |change| format!("  {change:+.0}%"))
                );
            }
            text.push('\n');
        }
        let broken: Vec<_> = self.expect.iter().filter(|bound| !feel.meets(bound)).collect();
        text.extend(
            broken
                .iter()
                .map(|bound| format!("Expected {bound}, but it is {}\n", show(feel.get(bound.figure())))),
        );
        let mut json = figures(feel);
        json["against"] = feels.get(1).map_or(Value::Null, figures);
        json["broken"] = json!(broken.iter().map(ToString::to_string).collect::<Vec<_>>());
        Ok(Answer { text: text + &outputs.listing(), json, passed: broken.is_empty() })
    }
}
