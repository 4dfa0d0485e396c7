//! Bounds on figures, for a game's CI.

use std::fmt;
use std::str::FromStr;

use super::{FIGURES, Feel};
use crate::error::{Error, refuse, suggest};

/// A bound on a figure, written as `jump_height>=2`. It takes `<`, `<=`, `>`, `>=` and `==`.
///
/// A figure within 0.1% of the bound counts as equal to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    figure: &'static str,
    relation: &'static str,
    bound: f32,
}

impl FromStr for Expectation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let split = |relation: &'static str| {
            text.split_once(relation)
                .map(|(name, bound)| (name.trim(), relation, bound.trim().parse::<f32>()))
        };
        let Some((name, relation, Ok(bound @ ..=f32::MAX))) =
            ["<=", ">=", "==", "<", ">", "="].into_iter().find_map(split)
        else {
            refuse!(
                "`{text}` must be a figure, a comparison and a number, in quotes for the shell: 'jump_height>=2'"
            );
        };
        match FIGURES.iter().find(|figure| figure.0 == name) {
            Some((figure, _)) => Ok(Self { figure, relation, bound }),
            None => refuse!("there is no figure `{name}`: {}", suggest(name, FIGURES.map(|figure| figure.0))),
        }
    }
}

impl Expectation {
    /// The name of its figure.
    pub const fn figure(&self) -> &'static str {
        self.figure
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.figure, self.relation, self.bound)
    }
}

impl Feel {
    /// Whether the figure has a value, and that value is within the bound.
    pub fn meets(&self, expectation: &Expectation) -> bool {
        let Expectation { figure, relation, bound } = *expectation;
        self.get(figure).is_some_and(|value| {
            let sign = if (value - bound).abs() <= 1e-3 * bound.abs() && bound.is_finite() {
                '='
            } else if value < bound {
                '<'
            } else {
                '>'
            };
            relation.contains(sign)
        })
    }
}
