//! Keyframed curves.

/// Straight lines through up to eight `(input, output)` keys, flat beyond the first and the last.
///
/// ```
/// use surefoot::math::Curve;
///
/// // A light tilt walks at 30% of full speed, and a full one runs.
/// let response = Curve::new(&[(0.0, 0.0), (0.2, 0.3), (0.7, 0.3), (1.0, 1.0)]).unwrap();
/// assert_eq!(response.at(0.5), 0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    keys: [(f32, f32); Self::CAPACITY],
    count: u8,
}

impl Curve {
    pub(crate) const CAPACITY: usize = 8;

    /// The output is the input, from 0 to 1.
    pub const LINEAR: Self = Self::known(&[(0.0, 0.0), (1.0, 1.0)]);

    /// `None` unless there are one to eight keys, all finite, with rising inputs.
    pub const fn new(keys: &[(f32, f32)]) -> Option<Self> {
        if keys.is_empty() || keys.len() > Self::CAPACITY {
            return None;
        }
        let mut curve = Self { keys: [(0.0, 0.0); Self::CAPACITY], count: keys.len() as u8 };
        let mut index = 0;
        while index < keys.len() {
            let (input, output) = keys[index];
            if !input.is_finite() || !output.is_finite() || (index > 0 && input <= keys[index - 1].0) {
                return None;
            }
            curve.keys[index] = (input, output);
            index += 1;
        }
        Some(curve)
    }

    /// For constants, where a bad key fails the build.
    pub(crate) const fn known(keys: &[(f32, f32)]) -> Self {
        Self::new(keys).expect("the keys of a constant curve are sound")
    }

    /// The keys, in order.
    pub fn keys(&self) -> &[(f32, f32)] {
        &self.keys[..usize::from(self.count)]
    }

    /// The output at `input`. NaN gives the first key's.
    pub fn at(&self, input: f32) -> f32 {
        let mut before = self.keys[0];
        if input.is_nan() || input <= before.0 {
            return before.1;
        }
        for &after in self.keys() {
            if input < after.0 {
                return before.1 + (after.1 - before.1) * ((input - before.0) / (after.0 - before.0));
            }
            before = after;
        }
        before.1
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self::LINEAR
    }
}
