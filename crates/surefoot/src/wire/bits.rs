//! Numbers of any width, one after another, with the lowest bit first.

pub(super) struct BitWriter<'a> {
    /// Zeroed as it is reached.
    bytes: &'a mut [u8],
    /// It goes on counting past the end of the bytes, to say how many would have done.
    bits: usize,
}

impl<'a> BitWriter<'a> {
    pub(super) const fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    pub(super) const fn bytes_used(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Writes the lowest `width` bits of `value`, up to 32.
    pub(super) fn put(&mut self, value: u32, width: u32) {
        for bit in 0..width {
            if let Some(byte) = self.bytes.get_mut(self.bits / 8) {
                let earlier = if self.bits.is_multiple_of(8) { 0 } else { *byte };
                *byte = earlier | ((value >> bit & 1) as u8) << (self.bits % 8);
            }
            self.bits += 1;
        }
    }

    /// Elias's gamma code, which is short for small numbers. `value` is at least 1.
    pub(super) fn put_small(&mut self, value: u32) {
        let width = value.max(1).ilog2();
        self.put(0, width);
        self.put(1, 1);
        self.put(value, width);
    }
}

pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> BitReader<'a> {
    pub(super) const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    /// It counts what has been read past the end too.
    pub(super) const fn bytes_used(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Past the end, there are only zeros.
    pub(super) fn take(&mut self, width: u32) -> u32 {
        let mut value = 0;
        for bit in 0..width {
            let byte = self.bytes.get(self.bits / 8).copied().unwrap_or(0);
            value |= u32::from(byte >> (self.bits % 8) & 1) << bit;
            self.bits += 1;
        }
        value
    }

    pub(super) fn take_small(&mut self) -> u32 {
        let width = (0..32).find(|_| self.take(1) == 1).unwrap_or(31);
        1 << width | self.take(width)
    }
}
