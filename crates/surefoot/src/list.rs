//! A short list that costs nothing while it is empty.

use core::fmt;
use core::ops::{Deref, DerefMut};

/// Up to `N` items. A report's lists are most of its bytes, and most steps put nothing in them. A bare `heapless::Vec`
/// would be cleared and copied in full all the same.
#[derive(Clone, PartialEq)]
pub(crate) struct List<T, const N: usize>(Option<heapless::Vec<T, N>>);

impl<T, const N: usize> List<T, N> {
    /// Gives `item` back if the list is full.
    pub(crate) fn push(&mut self, item: T) -> Result<(), T> {
        self.0.get_or_insert_default().push(item)
    }
}

impl<T, const N: usize> Default for List<T, N> {
    #[inline]
    fn default() -> Self {
        Self(None)
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
