//! The kinds of typed array.

use super::Value;
use crate::sys;

/// The class of a [`Value::View`]: `Uint8` is a `Uint8Array`, and so on.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u16)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ViewKind {
    Uint8 = sys::NISO_VIEW_UINT8,
    Int8 = sys::NISO_VIEW_INT8,
    Uint8Clamped = sys::NISO_VIEW_UINT8_CLAMPED,
    Int16 = sys::NISO_VIEW_INT16,
    Uint16 = sys::NISO_VIEW_UINT16,
    Int32 = sys::NISO_VIEW_INT32,
    Uint32 = sys::NISO_VIEW_UINT32,
    Float16 = sys::NISO_VIEW_FLOAT16,
    Float32 = sys::NISO_VIEW_FLOAT32,
    Float64 = sys::NISO_VIEW_FLOAT64,
    BigInt64 = sys::NISO_VIEW_BIGINT64,
    BigUint64 = sys::NISO_VIEW_BIGUINT64,
    DataView = sys::NISO_VIEW_DATA_VIEW,
}

use ViewKind::*;

impl ViewKind {
    pub(super) fn from_subtype(subtype: u16) -> Option<Self> {
        [
            Uint8,
            Int8,
            Uint8Clamped,
            Int16,
            Uint16,
            Int32,
            Uint32,
            Float16,
            Float32,
            Float64,
            BigInt64,
            BigUint64,
            DataView,
        ]
        .into_iter()
        .find(|&kind| kind as u16 == subtype)
    }

    /// How many bytes an element takes.
    pub fn element_size(self) -> usize {
        match self {
            Uint8 | Int8 | Uint8Clamped | DataView => 1,
            Int16 | Uint16 | Float16 => 2,
            Int32 | Uint32 | Float32 => 4,
            Float64 | BigInt64 | BigUint64 => 8,
        }
    }

    pub(super) fn holds_plain_bytes(self) -> bool {
        matches!(self, Uint8 | Uint8Clamped | DataView)
    }

    /// Reads one element from exactly its bytes.
    pub(super) fn element(self, bytes: &[u8]) -> Value {
        macro_rules! read {
            ($type:ty) => {
                <$type>::from_ne_bytes(bytes.try_into().expect("the caller cuts whole elements"))
            };
        }
        Value::Number(match self {
            Uint8 | Uint8Clamped | DataView => read!(u8).into(),
            Int8 => read!(i8).into(),
            Int16 => read!(i16).into(),
            Uint16 => read!(u16).into(),
            Int32 => read!(i32).into(),
            Uint32 => read!(u32).into(),
            Float16 => widen_half(read!(u16)),
            Float32 => read!(f32).into(),
            Float64 => read!(f64),
            BigInt64 => return Value::BigInt(i128::from(read!(i64)).into()),
            BigUint64 => return Value::BigInt(u128::from(read!(u64)).into()),
        })
    }
}

/// Stable Rust has no `f16`.
fn widen_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from((bits >> 10) & 0x1f) {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
