//! Integers of any size.

/// A JS BigInt. It only carries the number; convert it to do arithmetic.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct BigInt {
    negative: bool,
    magnitude: Vec<u8>,
}

impl BigInt {
    /// Makes one from its sign and its magnitude, least significant byte first.
    pub fn from_bytes_le(negative: bool, magnitude: &[u8]) -> Self {
        let len = magnitude.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        Self { negative: negative && len > 0, magnitude: magnitude[..len].to_vec() }
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// Its absolute value, least significant byte first. That of zero is empty.
    pub fn magnitude(&self) -> &[u8] {
        &self.magnitude
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.absolute().filter(|_| !self.negative)
    }

    /// The number, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        if self.negative { 0i128.checked_sub_unsigned(self.absolute()?) } else { self.absolute()?.try_into().ok() }
    }

    fn absolute(&self) -> Option<u128> {
        let mut bytes = [0; 16];
        bytes.get_mut(..self.magnitude.len())?.copy_from_slice(&self.magnitude);
        Some(u128::from_le_bytes(bytes))
    }
}

impl From<i128> for BigInt {
    fn from(integer: i128) -> Self {
        Self::from_bytes_le(integer < 0, &integer.unsigned_abs().to_le_bytes())
    }
}

impl From<u128> for BigInt {
    fn from(integer: u128) -> Self {
        Self::from_bytes_le(false, &integer.to_le_bytes())
    }
}
