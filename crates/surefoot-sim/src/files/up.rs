//! Which way is up in a file.

use std::f64::consts::FRAC_1_SQRT_2;
use std::str::FromStr;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::error::{Error, refuse};

/// The axis that is up in a level's or a clip's file. What is read is turned so that +Y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum UpAxis {
    /// As in glTF, Maya and most exports.
    #[default]
    Y,
    /// As in Blender and 3ds Max. The file's -Y becomes +Z.
    Z,
}

/// The cure for a file that looks as if Z is up.
pub(crate) const Z_UP_CURE: &str =
    "if Z is up in it, say so with `--up z`, or with `up = \"z\"` beside its `file`";

impl UpAxis {
    /// From the file's axes to ours, with no rounding.
    pub(crate) fn stand(self, vector: DVec3) -> DVec3 {
        match self {
            Self::Y => vector,
            Self::Z => DVec3::new(vector.x, vector.z, -vector.y),
        }
    }

    /// The same as a rotation.
    pub(crate) const fn turn(self) -> DQuat {
        match self {
            Self::Y => DQuat::IDENTITY,
            Self::Z => DQuat::from_xyzw(-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2),
        }
    }
}

impl FromStr for UpAxis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().trim_start_matches('+') {
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => refuse!("up is `{text}`, but must be `y` or `z`"),
        }
    }
}

impl TryFrom<String> for UpAxis {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
