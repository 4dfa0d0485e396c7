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

/// Every field's path, bits, and value as text.
pub(crate) fn list(mut state: impl State) -> Vec<(String, u32, String)> {
    #[derive(Default)]
    struct Lister(Vec<&'static str>, Vec<(String, u32, String)>);

    impl Lister {
        fn add(&mut self, name: &str, bits: u32, text: String) {
            self.1.push((
                self.0
                    .iter()
                    .copied()
                    .chain([name])
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join("."),
                bits,
                text,
            ));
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
            self.0.push(name);
        }

        fn close(&mut self) {
            self.0.pop();
        }
    }
    let mut lister = Lister::default();
    state.visit("", &mut lister);
    lister.1
}
