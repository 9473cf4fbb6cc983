//! The C ABI as it is. `include/niso.h` says who owns what, and how each function fails.

#![allow(missing_docs, non_camel_case_types)]

use core::ffi::{c_char, c_void};

include!("c.gen.rs");
include!("idl.gen.rs");
