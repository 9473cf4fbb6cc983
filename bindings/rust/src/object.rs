//! A counted handle, and the shapes of call that every interface shares.

use crate::error::Result;
use crate::scope::Scope;
use crate::sys::{self, niso_dom, niso_handle};
use std::ffi::CStr;
use std::rc::Rc;
use std::{fmt, ptr, slice};

/// A function of `sys` that takes a dom and a handle, and writes one `T`.
type Getter<T> = unsafe extern "C" fn(*mut niso_dom, niso_handle, *mut T) -> i32;

pub(crate) struct Object {
    pub(crate) scope: Rc<Scope>,
    pub(crate) handle: niso_handle,
    owned: bool,
}

impl Object {
    /// Takes over the handle that `call` writes.
    pub(crate) fn make(scope: &Rc<Scope>, call: impl FnOnce(*mut niso_dom, &mut niso_handle) -> i32) -> Result<Self> {
        let mut object = Self { scope: scope.clone(), handle: 0, owned: true };
        scope.check(call(scope.raw(), &mut object.handle))?;
        Ok(object)
    }

    /// Wraps a callback's argument, which is not ours to release.
    pub(crate) fn borrowed(scope: &Rc<Scope>, handle: niso_handle) -> Self {
        Self { scope: scope.clone(), handle, owned: false }
    }

    #[inline]
    pub(crate) fn dom(&self) -> *mut niso_dom {
        self.scope.raw()
    }

    pub(crate) fn call(&self, method: unsafe extern "C" fn(*mut niso_dom, niso_handle) -> i32) -> Result<()> {
        // SAFETY: the library checks the dom and the handle, and there is no other argument.
        self.scope.check(unsafe { method(self.dom(), self.handle) })
    }

    pub(crate) fn get_into<T>(&self, getter: Getter<T>, mut out: T) -> Result<T> {
        // SAFETY: the library checks the dom and the handle, and `out` is writable.
        self.scope.check(unsafe { getter(self.dom(), self.handle, &mut out) })?;
        Ok(out)
    }

    pub(crate) fn get<T: Default>(&self, getter: Getter<T>) -> Result<T> {
        self.get_into(getter, T::default())
    }

    pub(crate) fn get_object(&self, getter: Getter<niso_handle>) -> Result<Option<Self>> {
        let handle = self.get(getter)?;
        Ok((handle != 0).then(|| Self { scope: self.scope.clone(), handle, owned: true }))
    }

    pub(crate) fn get_objects(&self, getter: Getter<sys::niso_handles>) -> Result<Vec<Self>> {
        let mut list = self.get_into(getter, sys::niso_handles { ptr: ptr::null_mut(), len: 0 })?;
        // SAFETY: the library wrote a list, which is ours until it is freed below.
        let handles = unsafe { elements(list.ptr, list.len) };
        let objects = handles.iter().map(|&handle| Self { scope: self.scope.clone(), handle, owned: true }).collect();
        // SAFETY: the list is no longer borrowed.
        unsafe { sys::niso_handles_free(&mut list) };
        Ok(objects)
    }

    pub(crate) fn get_string(&self, getter: Getter<sys::niso_string>) -> Result<String> {
        let string = self.get_into(getter, sys::niso_string { ptr: ptr::null(), len: 0 })?;
        // SAFETY: the library wrote a string, which is ours.
        Ok(unsafe { take_string(string) })
    }

    /// The bytes last as long as the handle, which ends early if the dom is freed.
    pub(crate) fn get_lent_bytes(&self, getter: Getter<sys::niso_bytes>) -> Result<sys::niso_bytes> {
        self.get_into(getter, sys::niso_bytes { ptr: ptr::null(), len: 0 })
    }
}

/// Views a C array, whose pointer may be null if it is empty.
///
/// # Safety
///
/// Unless `len` is 0, `ptr` must point to that many elements, which do not change during `'a`.
pub(crate) unsafe fn elements<'a, T>(ptr: *const T, len: usize) -> &'a [T] {
    // SAFETY: the caller vouches for it.
    if len == 0 { &[] } else { unsafe { slice::from_raw_parts(ptr, len) } }
}

impl Clone for Object {
    fn clone(&self) -> Self {
        // It fails once the dom is freed, and so then does every use of the clone.
        let owned = self.call(sys::niso_retain).is_ok();
        Self { scope: self.scope.clone(), handle: self.handle, owned }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        if self.owned && self.handle != 0 {
            // It fails only if the dom is freed, which has ended the handle already.
            let _ = self.call(sys::niso_release);
        }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle && Rc::ptr_eq(&self.scope, &other.scope)
    }
}

impl Eq for Object {}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.get_into(sys::niso_interface_name, ptr::null()).unwrap_or(c"freed".as_ptr());
        // SAFETY: either string is static.
        write!(f, "{} {:#x}", unsafe { CStr::from_ptr(name) }.to_string_lossy(), self.handle)
    }
}

/// Copies and frees a string, which the library must have given to the caller.
pub(crate) unsafe fn take_string(mut string: sys::niso_string) -> String {
    // SAFETY: it is valid until it is freed below.
    let copy = String::from_utf8_lossy(unsafe { elements(string.ptr.cast(), string.len) }).into_owned();
    // SAFETY: the string is no longer borrowed.
    unsafe { sys::niso_string_free(&mut string) };
    copy
}
