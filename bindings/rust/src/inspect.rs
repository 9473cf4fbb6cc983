//! What a dom holds, and which library is loaded.

use crate::error::check;
use crate::object::{elements, take_string};
use crate::{Dom, Result, from_bytes, sys};
use serde::de::DeserializeOwned;
use std::ffi::CStr;
use std::ptr;

/// The release of the library that is loaded, such as `0.1.0`.
pub fn version() -> &'static str {
    // SAFETY: the string is static.
    unsafe { CStr::from_ptr(sys::niso_version()) }.to_str().unwrap_or_default()
}

impl Dom {
    /// Describes the dom's ports, their queues and what keeps each alive, as a [`Value`](crate::Value) or as a
    /// type of yours with the fields that you want.
    pub fn report<T: DeserializeOwned>(&self) -> Result<T> {
        from_bytes(&json_to_bytes(&self.report_json()?)?)
    }

    /// Is [`report`](Self::report) as JSON.
    pub fn report_json(&self) -> Result<String> {
        let mut json = sys::niso_string { ptr: ptr::null(), len: 0 };
        // SAFETY: `json` is writable.
        check(unsafe { sys::niso_dom_report(self.as_raw(), &mut json) })?;
        // SAFETY: the library wrote a string, which is ours.
        Ok(unsafe { take_string(json) })
    }
}

fn json_to_bytes(json: &str) -> Result<Vec<u8>> {
    let mut bytes = sys::niso_bytes { ptr: ptr::null(), len: 0 };
    // SAFETY: the text outlives the call, and `bytes` is writable.
    check(unsafe { sys::niso_value_from_json(json.as_ptr().cast(), json.len(), &mut bytes) })?;
    // SAFETY: the library wrote these bytes, which are ours until they are freed below.
    let copy = unsafe { elements(bytes.ptr, bytes.len) }.to_vec();
    // SAFETY: they are no longer borrowed.
    unsafe { sys::niso_bytes_free(&mut bytes) };
    Ok(copy)
}
