//! What the names of objects and materials say.

use alloc::string::String;
use alloc::vec::Vec;

use surefoot::world::Tags;

/// In lower case, with a space wherever a capital followed a small letter.
pub(crate) fn spaced(name: &str) -> String {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.to_lowercase()
}

/// The tags that stand as words in `name`, in any letter case: `Pool_Water.001` and `wallRun` have one each,
/// and `waterfall` and `sledge` have none.
pub fn tags_in_name(name: &str) -> Tags {
    let mut tags = Tags::NONE;
    for spelling in [name.to_lowercase(), spaced(name)] {
        let words: Vec<_> =
            spelling.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        for (tag, tag_name) in Tags::ALL.named() {
            let (parts, joined): (Vec<_>, _) = (tag_name.split('_').collect(), tag_name.replace('_', ""));
            if words.contains(&joined.as_str()) || words.windows(parts.len()).any(|run| run == parts) {
                tags |= tag;
            }
        }
    }
    tags
}

/// Sorts named things by the last number in each name, so that `Point 2` comes before `Point 10`. Those with no
/// number keep their order, after the rest.
pub fn sort_by_number<T>(things: &mut [T], name: impl Fn(&T) -> &str) {
    things.sort_by_key(|thing| number_in(name(thing)));
}

/// The last number in a name, or else the greatest that there is.
pub fn number_in(name: &str) -> u128 {
    let digits = name.rsplit(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(u128::MAX)
}
