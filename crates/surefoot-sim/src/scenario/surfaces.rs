//! A list of `surfaces`, which changes a mesh's parts by their names.

use super::check::within;
use super::file::{SurfaceFile, Tag};
use crate::error::{Error, refuse, suggest};
use crate::geometry::{Geometry, Properties};
use crate::limits;

/// A warning looks for a likely name among this many parts.
const NAMES_TO_SUGGEST: usize = 200;

impl SurfaceFile {
    fn properties(&self) -> Properties {
        Properties {
            tags: self.tags.as_deref().map(Tag::all_of),
            grip: self.grip,
            speed_scale: self.speed_scale,
            velocity: self.velocity.map(|velocity| velocity.0),
            material: self.material,
        }
    }
}

pub(super) fn check(entries: &[SurfaceFile]) -> Result<(), Error> {
    within("the number of surfaces", entries.len(), 0..=limits::SURFACES)?;
    for (index, entry) in entries.iter().enumerate() {
        entry.properties().check().map_err(|error| error.under(format_args!("surfaces[{index}]")))?;
    }
    Ok(())
}

/// Changes each part that `entry` names. It is an error if there is none.
pub(super) fn apply(entry: &SurfaceFile, geometry: &mut Geometry) -> Result<(), Error> {
    let pattern = entry.name.to_lowercase();
    let properties = entry.properties();
    let mut has_matched = false;
    for part in &mut geometry.parts {
        let name = part.name.to_lowercase();
        // A group within an OBJ's object is called `object/group`, and answers to either half too.
        if matches(&pattern, &name) || name.split('/').any(|half| matches(&pattern, half)) {
            properties.apply(&mut part.tags, &mut part.material);
            part.doubt.take_if(|_| entry.tags.is_some());
            has_matched = true;
        }
    }
    if !has_matched {
        let names = geometry.parts.iter().map(|part| part.name.as_str()).filter(|name| !name.is_empty());
        let cure = suggest(&entry.name, names.take(NAMES_TO_SUGGEST));
        refuse!("`{}` in `surfaces` matches no part: {cure}", entry.name);
    }
    Ok(())
}

/// Whether `pattern` is the whole of `name`, where `*` is any text. Unlike in a file's pattern, `?`, `[` and `/` are
/// themselves, since tools put them in names.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, after)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = after.rsplit_once('*').unwrap_or(("", after));
    let between = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    between.is_some_and(|between| {
        middle.split('*').try_fold(between, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_is_any_text_and_the_rest_is_itself() {
        for (pattern, name) in
            [("ice", "ice"), ("ice*", "ice"), ("*", ""), ("*a*b*", "xaybz"), ("a**a", "aa")]
        {
            assert!(matches(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in
            [("ice", "iced"), ("ice*", "nice"), ("a*a", "a"), ("*a*b*", "ba"), ("i?e", "ice")]
        {
            assert!(!matches(pattern, name), "{pattern} {name}");
        }
    }
}
