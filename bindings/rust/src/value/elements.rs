//! Typed arrays that are not copied.

use super::{Carrier, ViewKind};
use crate::object::elements;
use crate::{Error, Result, SharedBuffer, Status, sys};
use std::ops::Range;
use std::sync::Arc;
use std::{any, fmt, slice};

/// A Rust type that a typed array can hold.
pub trait Element: sealed::Plain {
    /// The typed array that holds it.
    const KIND: ViewKind;
}

mod sealed {
    /// It has no padding, and any bytes are one.
    pub trait Plain: Copy + Default + Send + Sync + 'static {}
}

macro_rules! elements {
    ($($type:ty => $kind:ident),*) => {$(
        impl sealed::Plain for $type {}

        impl Element for $type {
            const KIND: ViewKind = ViewKind::$kind;
        }
    )*};
}

elements!(u8 => Uint8, i8 => Int8, u16 => Uint16, i16 => Int16, u32 => Uint32, i32 => Int32);
elements!(u64 => BigUint64, i64 => BigInt64, f32 => Float32, f64 => Float64);

/// A typed array over memory that stays where it is: a container's, a message's or a [`SharedBuffer`]'s. A clone has the
/// same memory.
///
/// Any typed array, `DataView` or `ArrayBuffer` reads as one, and a large one is then not copied.
#[derive(Clone)]
pub struct Elements {
    kind: ViewKind,
    /// It is aligned for the kind, and `len` bytes there last as long as the owner.
    start: *const u8,
    len: usize,
    owner: Owner,
}

#[derive(Clone)]
enum Owner {
    /// Its bytes never change.
    Private {
        _keeps: Arc<dyn Send + Sync>,
    },
    Shared(SharedBuffer),
}

// SAFETY: the owner is `Send` and `Sync`, and bytes that can change are read only as atomics.
unsafe impl Send for Elements {}
// SAFETY: as above.
unsafe impl Sync for Elements {}

impl Elements {
    /// Takes over a `Vec<T>`, an `Arc<[T]>` or the like, without copying it.
    pub fn new<T: Element>(container: impl AsRef<[T]> + Send + Sync + 'static) -> Self {
        let owner = Arc::new(container);
        let slice: &[T] = (*owner).as_ref();
        let (start, len) = (slice.as_ptr().cast(), size_of_val(slice));
        Self { kind: T::KIND, start, len, owner: Owner::Private { _keeps: owner } }
    }

    /// Shows a range of a shared buffer's bytes, and arrives as a view of the same memory. It fails with a `TypeError`
    /// unless that is whole elements within the buffer.
    pub fn shared(buffer: &SharedBuffer, kind: ViewKind, bytes: Range<usize>) -> Result<Self> {
        let part = buffer.part(bytes.start, bytes.len())?;
        let owner = Owner::Shared(buffer.clone());
        Self { kind: ViewKind::Uint8, start: part.as_ptr().cast(), len: part.len(), owner }.with_kind(kind)
    }

    /// The same bytes as another kind, such as `Float16`. It fails with a `TypeError` unless they are whole and aligned
    /// elements of that.
    pub fn with_kind(self, kind: ViewKind) -> Result<Self> {
        if self.len > 0 && !(is_aligned(self.start, kind) && self.len.is_multiple_of(kind.element_size())) {
            return Err(misuse(format_args!("the bytes are not whole and aligned elements of the kind {kind:?}")));
        }
        Ok(Self { kind, ..self })
    }

    /// The class of the typed array. That of an `ArrayBuffer` is `Uint8`.
    pub fn kind(&self) -> ViewKind {
        self.kind
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len / self.kind.element_size()
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The buffer and the range of its bytes, if this shows part of a shared one.
    pub fn shared_buffer(&self) -> Option<(&SharedBuffer, Range<usize>)> {
        let Owner::Shared(buffer) = &self.owner else { return None };
        let offset = self.start.addr() - buffer.as_ptr().addr();
        Some((buffer, offset..offset + self.len))
    }

    /// The bytes, in the machine's byte order. It fails with a `TypeError` if they are a shared buffer's.
    pub fn as_bytes(&self) -> Result<&[u8]> {
        if let Owner::Shared(_) = self.owner {
            return Err(misuse("others may write a shared buffer's elements, so use to_vec or shared_buffer"));
        }
        // SAFETY: the owner keeps them as they are.
        Ok(unsafe { elements(self.start, self.len) })
    }

    /// The elements. It fails with a `TypeError` if they are no `T`s, or are a shared buffer's. `Float16` has `u16`s.
    pub fn as_slice<T: Element>(&self) -> Result<&[T]> {
        self.check_type::<T>()?;
        // SAFETY: the bytes are aligned for their kind, and any bytes are a `T`.
        Ok(unsafe { elements(self.as_bytes()?.as_ptr().cast(), self.len()) })
    }

    /// A copy of the elements, also of a shared buffer's. It fails with a `TypeError` if they are no `T`s.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.check_type::<T>()?;
        let Some((buffer, range)) = self.shared_buffer() else { return self.as_slice().map(Vec::from) };
        let mut copy = vec![T::default(); self.len()];
        buffer.read(range.start, bytes_of(&mut copy))?;
        Ok(copy)
    }

    fn check_type<T: Element>(&self) -> Result<()> {
        let plain = match self.kind {
            kind if kind.holds_plain_bytes() => ViewKind::Uint8,
            ViewKind::Float16 => ViewKind::Uint16,
            kind => kind,
        };
        if plain != T::KIND {
            return Err(misuse(format_args!("the elements are {:?}, and not {}", self.kind, any::type_name::<T>())));
        }
        Ok(())
    }

    pub(super) fn copy_bytes(&self) -> Result<Vec<u8>> {
        self.clone().with_kind(ViewKind::Uint8)?.to_vec()
    }

    /// Makes bytes of a message last. They are copied if they are small, or not aligned.
    pub(super) fn keep(kind: ViewKind, bytes: &[u8], carrier: &dyn Carrier) -> Result<Self> {
        let fits = bytes.len() >= sys::NISO_MIN_SEGMENT && is_aligned(bytes.as_ptr(), kind);
        let kept = fits.then(|| carrier.keep(bytes)).flatten();
        kept.unwrap_or_else(|| Self::aligned_copy(bytes)).with_kind(kind)
    }

    pub(super) fn of_bytes(kind: ViewKind, bytes: Vec<u8>) -> Result<Self> {
        if is_aligned(bytes.as_ptr(), kind) { Self::new(bytes) } else { Self::aligned_copy(&bytes) }.with_kind(kind)
    }

    fn aligned_copy(bytes: &[u8]) -> Self {
        let mut words = vec![0u64; bytes.len().div_ceil(8)];
        bytes_of(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self { kind: ViewKind::Uint8, len: bytes.len(), ..Self::new(words) }
    }

    /// Shows only these bytes, if they are among its own.
    pub(crate) fn narrow_to(self, bytes: &[u8]) -> Option<Self> {
        let offset = bytes.as_ptr().addr().checked_sub(self.start.addr())?;
        let part = self.as_bytes().ok()?.get(offset..)?.get(..bytes.len())?;
        Some(Self { kind: ViewKind::Uint8, start: part.as_ptr(), len: part.len(), ..self })
    }
}

fn is_aligned(start: *const u8, kind: ViewKind) -> bool {
    start.addr().is_multiple_of(kind.element_size())
}

fn bytes_of<T: Element>(elements: &mut [T]) -> &mut [u8] {
    // SAFETY: a `T` has no padding, and any bytes are one.
    unsafe { slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), size_of_val(elements)) }
}

fn misuse(message: impl fmt::Display) -> Error {
    Error::new(Status::TypeError, message)
}

impl<T: Element> From<Vec<T>> for Elements {
    fn from(elements: Vec<T>) -> Self {
        Self::new(elements)
    }
}

/// Those of a shared buffer equal only the same part of it.
impl PartialEq for Elements {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.shared_buffer() == other.shared_buffer() && self.as_bytes() == other.as_bytes()
    }
}

impl fmt::Debug for Elements {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Elements").field("kind", &self.kind).field("len", &self.len()).finish_non_exhaustive()
    }
}

/// An array of any rank, such as numpy's. One of rank 1 is sent as a plain typed array, unless it is of booleans, and a
/// plain typed array reads as one. Sending fails if the shape does not match the data.
#[derive(Clone, Debug, PartialEq)]
pub struct NDArray {
    /// The elements, in row-major order.
    pub data: Elements,
    /// The extent of each dimension.
    pub shape: Vec<usize>,
    /// The elements are booleans. Their kind is then `Uint8`.
    pub is_bool: bool,
}

impl NDArray {
    /// Makes an array of numbers.
    pub fn new(data: impl Into<Elements>, shape: impl Into<Vec<usize>>) -> Self {
        Self { data: data.into(), shape: shape.into(), is_bool: false }
    }

    /// Whether a plain typed array says all of it.
    pub(super) fn is_flat(&self) -> bool {
        self.shape == [self.data.len()] && !self.is_bool && self.data.kind != ViewKind::DataView
    }
}
