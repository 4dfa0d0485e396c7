//! What is probably a mistake in a level, though it can be played.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use surefoot::world::Tags;
use surefoot_adapter::tags_in_name;

use super::{Geometry, MOST_WARNINGS, Part};
use crate::error::Error;

/// The tags that let a body through.
pub(crate) const PASSABLE: Tags = Tags::WATER.with(Tags::NO_COLLISION).with(Tags::ONE_WAY);

/// A name that makes something passable, and may not be meant to, as `Water_Tower` does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Doubt(Arc<str>);

fn passable_in(name: &str) -> impl Iterator<Item = (Tags, &'static str)> {
    tags_in_name(name).named().filter(|(tag, _)| PASSABLE.contains(*tag))
}

/// Whether a name that has such a tag has no other words than tags. Numbers do not count.
fn is_only_tags(name: &str) -> bool {
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphabetic()).count();
    letters(name) == tags_in_name(name).named().map(|(_, tag)| letters(tag)).sum::<usize>()
}

impl Doubt {
    /// The first of a part's `names` to give it such a tag among other words, unless the tag is `certain` or another
    /// name is that tag alone.
    pub(super) fn among<'a>(names: impl Iterator<Item = &'a str> + Clone, certain: Tags) -> Option<Self> {
        let plain = names.clone().filter(|name| is_only_tags(name));
        let certain = plain.map(tags_in_name).fold(certain, Tags::with);
        let mut doubtful = names.filter(|name| passable_in(name).any(|(tag, _)| !certain.contains(tag)));
        doubtful.next().map(|name| Self(name.into()))
    }

    pub(super) fn warning(&self) -> String {
        let tags: Vec<_> = passable_in(&self.0).map(|(_, name)| name).collect();
        // An error takes the control characters out of whatever it quotes.
        let warning = Error::new(format_args!(
            "`{}` is not solid{}, since its name has the tag `{}`: if it should be, rename it or give it `tags = []`, \
             in a scenario's `surfaces` or as a custom property. If that is meant, give it the tag there, or name it \
             by the tag alone",
            self.0,
            if tags == ["one_way"] { " but from above" } else { "" },
            tags.join("` and `")
        ));
        warning.to_string()
    }
}

impl Geometry {
    /// One for each doubtful name whose parts have not been given their tags outright.
    pub(crate) fn warnings_of_names(&self) -> Vec<String> {
        let doubts: BTreeSet<_> = self.parts.iter().filter_map(|part| part.doubt.as_ref()).collect();
        let mut warnings: Vec<_> = doubts.iter().take(MOST_WARNINGS).map(|doubt| doubt.warning()).collect();
        if doubts.len() > MOST_WARNINGS {
            warnings
                .push(format!("so are {} more: `surefoot inspect` lists them", doubts.len() - MOST_WARNINGS));
        }
        warnings
    }

    /// A solid part that is closed round `point` and faces away from it, as a block does.
    #[doc(hidden)] // Only for Surefoot's own crates.
    pub fn part_around(&self, point: impl Into<[f32; 3]>) -> Option<&Part> {
        let point = Vec3::from(point.into());
        // Van Oosterom and Strackee's solid angle. Over a closed surface they add up to a whole sphere.
        let solid_angle = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            2.0 * libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        let mut solids = self.parts.iter().filter(|part| !part.tags.intersects(PASSABLE));
        solids.find(|part| part.triangles.iter().map(solid_angle).sum::<f32>() > 3.9 * std::f32::consts::PI)
    }

    /// Whether it looks as if Z is up in it: it is lowest along Z, and has more floor across Z than across Y.
    #[doc(hidden)] // Only for Surefoot's own crates.
    pub(crate) fn looks_z_up(&self) -> bool {
        let (min, max) =
            self.solid().flatten().fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let size = max - min;
        let mut areas = Vec3::ZERO;
        let mut at_either_end = 0.0;
        for [a, b, c] in self.solid() {
            let area = (b - a).cross(c - a).abs();
            areas += area;
            let middle = (a.z + b.z + c.z) / 3.0;
            if (middle - min.z).min(max.z - middle) <= 0.01 * size.z {
                at_either_end += area.z;
            }
        }
        // A side-scroller is thin along Z too, with a front and a back and nothing between. So is a bare floor.
        let margin = if at_either_end > 0.99 * areas.z { 3.0 } else { 1.1 };
        size.z < size.x.min(size.y) && areas.z > margin * areas.y && areas.z > areas.x
    }
}
