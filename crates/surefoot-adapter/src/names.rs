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

/// A tag straight after one of these words is not given.
const NEGATIONS: [&str; 3] = ["no", "not", "non"];

/// The words of a name in lower case, each with whether it is negated. The `Water` of `No_1_Water` is not.
fn words_of(spelling: &str) -> Vec<(&str, bool)> {
    let mut words = Vec::new();
    for phrase in spelling.split(|letter: char| !letter.is_alphabetic() && !"_-. ".contains(letter)) {
        let mut is_negated = false;
        for word in phrase.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()) {
            words.push((word, is_negated));
            is_negated = NEGATIONS.contains(&word);
        }
    }
    words
}

/// The tags that stand as words in `name`, in any letter case: `Pool_Water.001` and `wallRun` have one each,
/// and `waterfall` and `sledge` have none. Neither has `NoClimb`, since `no`, `not` and `non` negate a tag.
pub fn tags_in_name(name: &str) -> Tags {
    find_tags(name, false)
}

/// The tags that `name` negates, as `Rock_NoClimb` does. They are taken from what a parent or a material would give.
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn tags_negated_in_name(name: &str) -> Tags {
    find_tags(name, true)
}

fn find_tags(name: &str, is_negated: bool) -> Tags {
    let mut tags = Tags::NONE;
    for spelling in [name.to_lowercase(), spaced(name)] {
        let words = words_of(&spelling);
        for (tag, tag_name) in Tags::ALL.named() {
            let begins_with = |rest: &[(&str, bool)], wanted: &str| {
                let mut rest = rest.iter();
                wanted.split('_').all(|part| rest.next().is_some_and(|word| word.0 == part))
            };
            let is_given = (0..words.len()).filter(|at| words[*at].1 == is_negated).any(|at| {
                begins_with(&words[at..], tag_name) || begins_with(&words[at..], &tag_name.replace('_', ""))
            });
            if is_given {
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
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn number_in(name: &str) -> u128 {
    let digits = name.rsplit(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(u128::MAX)
}
