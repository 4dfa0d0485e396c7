//! State as bare words, in the order of its fields.

use surefoot::state::{Fields, State};

#[derive(Debug, Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    pub(super) fn put<S: State>(&mut self, mut state: S) -> S {
        state.visit("", self);
        state
    }
}

impl Fields for Writer {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        self.0.extend(value.to_le_bytes());
    }
}

/// Past the end, it changes nothing.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl Reader<'_> {
    pub(super) fn take<S: State>(&mut self, mut state: S) -> S {
        state.visit("", self);
        state
    }
}

impl Fields for Reader<'_> {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        if let Some((word, rest)) = self.0.split_first_chunk() {
            (*value, self.0) = (u32::from_le_bytes(*word), rest);
        }
    }
}

/// One field of a state, as a report of a mismatch shows it.
#[derive(Default)]
pub(super) struct ListedField {
    /// Such as `body.place.position.x`.
    pub(super) path: String,
    pub(super) bits: u32,
    pub(super) text: String,
}

#[derive(Default)]
struct Lister {
    /// The names of the structs that the next field is inside.
    parents: Vec<&'static str>,
    fields: Vec<ListedField>,
}

impl Lister {
    fn add(&mut self, name: &str, bits: u32, text: String) {
        let parts = self.parents.iter().copied().chain([name]).filter(|part| !part.is_empty());
        let path = parts.collect::<Vec<_>>().join(".");
        self.fields.push(ListedField { path, bits, text });
    }
}

impl Fields for Lister {
    fn word(&mut self, name: &'static str, value: &mut u32) {
        self.add(name, *value, value.to_string());
    }

    fn number(&mut self, name: &'static str, value: &mut f32) {
        self.add(name, value.to_bits(), format!("{value:?}"));
    }

    fn open(&mut self, name: &'static str) {
        self.parents.push(name);
    }

    fn close(&mut self) {
        self.parents.pop();
    }
}

/// Every field of `state`, in order.
pub(super) fn list(mut state: impl State) -> Vec<ListedField> {
    let mut lister = Lister::default();
    state.visit("", &mut lister);
    lister.fields
}
