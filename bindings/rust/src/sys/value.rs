//! The header's structured values. A test checks these declarations against it.

use super::{niso_bytes, niso_string};
use core::ffi::c_char;

pub const NISO_VALUE_UNDEFINED: u16 = 0;
pub const NISO_VALUE_NULL: u16 = 1;
pub const NISO_VALUE_BOOLEAN: u16 = 2;
pub const NISO_VALUE_NUMBER: u16 = 3;
pub const NISO_VALUE_BIGINT: u16 = 4;
pub const NISO_VALUE_STRING: u16 = 5;
pub const NISO_VALUE_DATE: u16 = 6;
pub const NISO_VALUE_REGEXP: u16 = 7;
pub const NISO_VALUE_ARRAY: u16 = 8;
pub const NISO_VALUE_OBJECT: u16 = 9;
pub const NISO_VALUE_MAP: u16 = 10;
pub const NISO_VALUE_SET: u16 = 11;
pub const NISO_VALUE_BUFFER: u16 = 12;
pub const NISO_VALUE_VIEW: u16 = 13;
pub const NISO_VALUE_ERROR: u16 = 14;
pub const NISO_VALUE_PORT: u16 = 15;
pub const NISO_VALUE_REFERENCE: u16 = 16;
pub const NISO_VALUE_BOX: u16 = 17;
pub const NISO_VALUE_SPARSE_ARRAY: u16 = 18;
pub const NISO_VALUE_RESIZABLE_BUFFER: u16 = 19;
pub const NISO_VALUE_SLICE: u16 = 20;
pub const NISO_VALUE_DOM_EXCEPTION: u16 = 21;
pub const NISO_VALUE_HOST_OBJECT: u16 = 22;

pub const NISO_VIEW_UINT8: u16 = 0;
pub const NISO_VIEW_INT8: u16 = 1;
pub const NISO_VIEW_UINT8_CLAMPED: u16 = 2;
pub const NISO_VIEW_INT16: u16 = 3;
pub const NISO_VIEW_UINT16: u16 = 4;
pub const NISO_VIEW_INT32: u16 = 5;
pub const NISO_VIEW_UINT32: u16 = 6;
pub const NISO_VIEW_FLOAT16: u16 = 7;
pub const NISO_VIEW_FLOAT32: u16 = 8;
pub const NISO_VIEW_FLOAT64: u16 = 9;
pub const NISO_VIEW_BIGINT64: u16 = 10;
pub const NISO_VIEW_BIGUINT64: u16 = 11;
pub const NISO_VIEW_DATA_VIEW: u16 = 12;

pub const NISO_REGEXP_GLOBAL: u16 = 1;
pub const NISO_REGEXP_IGNORE_CASE: u16 = 2;
pub const NISO_REGEXP_MULTILINE: u16 = 4;
pub const NISO_REGEXP_STICKY: u16 = 8;
pub const NISO_REGEXP_UNICODE: u16 = 16;
pub const NISO_REGEXP_DOT_ALL: u16 = 32;
pub const NISO_REGEXP_HAS_INDICES: u16 = 128;
pub const NISO_REGEXP_UNICODE_SETS: u16 = 256;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_values {
    pub ptr: *const niso_value,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct niso_value {
    pub type_: u16,
    pub subtype: u16,
    pub id: u32,
    pub as_: niso_value_as,
}

/// The union that C leaves unnamed.
#[repr(C)]
#[derive(Clone, Copy)]
pub union niso_value_as {
    pub boolean: bool,
    pub number: f64,
    pub string: niso_string,
    pub bytes: niso_bytes,
    pub items: niso_values,
    pub index: u32,
}

unsafe extern "C" {
    pub fn niso_value_encode(value: *const niso_value, out: *mut niso_bytes) -> i32;
    pub fn niso_value_decode(bytes: *const u8, len: usize, out: *mut *mut niso_value) -> i32;
    pub fn niso_value_free(value: *mut niso_value);
    pub fn niso_value_from_json(json: *const c_char, len: usize, out: *mut niso_bytes) -> i32;
    pub fn niso_value_to_json(bytes: *const u8, len: usize, out: *mut niso_string) -> i32;
}
