// Typed arrays that are not copied, and arrays of any rank.
#pragma once

#include <iterator>

#include "attachments.hpp"
#include "object.hpp"

namespace niso {

namespace detail {

class Decoder;

// Returns 0 for an unknown kind.
inline size_t element_size(uint16_t kind) noexcept {
  switch (kind) {
    case NISO_VIEW_UINT8: case NISO_VIEW_INT8: case NISO_VIEW_UINT8_CLAMPED: case NISO_VIEW_DATA_VIEW: return 1;
    case NISO_VIEW_INT16: case NISO_VIEW_UINT16: case NISO_VIEW_FLOAT16: return 2;
    case NISO_VIEW_INT32: case NISO_VIEW_UINT32: case NISO_VIEW_FLOAT32: return 4;
    case NISO_VIEW_FLOAT64: case NISO_VIEW_BIGINT64: case NISO_VIEW_BIGUINT64: return 8;
    default: return 0;
  }
}

inline Error wrong_elements(uint16_t found, uint16_t wanted) {
  static constexpr const char* kNames[] = {"Uint8Array",  "Int8Array",    "Uint8ClampedArray", "Int16Array",   "Uint16Array",   "Int32Array",     "Uint32Array",
                                           "Float16Array", "Float32Array", "Float64Array",      "BigInt64Array", "BigUint64Array", "DataView"};
  auto name = [](uint16_t kind) { return std::string(kind <= NISO_VIEW_DATA_VIEW ? kNames[kind] : "unknown view"); };
  return Error(NISO_TYPE_ERROR, "the elements are of the kind " + name(found) + ", not " + name(wanted));
}

template <class Element>
constexpr uint16_t view_kind() noexcept {
  using T = std::remove_cv_t<Element>;
  static_assert((std::is_arithmetic_v<T> || std::is_same_v<T, std::byte>) && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "no typed array has elements of this type");
  constexpr bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? NISO_VIEW_FLOAT32 : NISO_VIEW_FLOAT64;
  if (sizeof(T) == 1) return is_signed ? NISO_VIEW_INT8 : NISO_VIEW_UINT8;
  if (sizeof(T) == 2) return is_signed ? NISO_VIEW_INT16 : NISO_VIEW_UINT16;
  if (sizeof(T) == 4) return is_signed ? NISO_VIEW_INT32 : NISO_VIEW_UINT32;
  return is_signed ? NISO_VIEW_BIGINT64 : NISO_VIEW_BIGUINT64;
}

}  // namespace detail

// A typed array or an ArrayBuffer over memory that stays where it is: a container's, a message's or a shared buffer's.
// A copy has the same memory. Any thread may use it, and it may outlive its dom.
class Elements {
 public:
  template <class T>
  class Span {
   public:
    Span(T* data, size_t size) noexcept : data_(data), size_(size) {}
    T* data() const noexcept { return data_; }
    size_t size() const noexcept { return size_; }
    T* begin() const noexcept { return data_; }
    T* end() const noexcept { return data_ + size_; }
    T& operator[](size_t index) const noexcept { return data_[index]; }

   private:
    T* data_;
    size_t size_;
  };

  Elements() noexcept = default;

  // Shows bytes that are only read. The owner keeps them, and if it is null the caller does.
  Elements(uint16_t kind, BytesView bytes, std::shared_ptr<const void> owner) : kind_(kind), bytes_(bytes), owner_(std::move(owner)) {
    size_t size = detail::element_size(kind);
    if (size == 0) throw Error(NISO_TYPE_ERROR, "no typed array has the kind " + std::to_string(kind));
    if (bytes.size() % size != 0) throw Error(NISO_TYPE_ERROR, "the bytes end within an element");
  }

  // Shows part of a shared buffer, and arrives as a view of the same memory. Offset and size count bytes.
  Elements(uint16_t kind, const SharedBuffer& buffer, size_t offset, size_t size) : Elements(kind, part_of(buffer, offset, size), nullptr) {
    if (offset % detail::element_size(kind) != 0) throw Error(NISO_TYPE_ERROR, "the view starts within an element");
    shared_ = buffer;
    is_writable_ = true;
  }

  // Each shows memory that the caller keeps for as long as the result, or a Value with it, is in use.
  template <class T>
  static Elements borrow(const T* data, size_t count) {
    return {detail::view_kind<T>(), {data, count * sizeof(T)}, nullptr};
  }
  template <class Container>
  static Elements borrow(const Container& container) {
    return borrow(std::data(container), std::size(container));
  }
  template <class Container>
  static Elements borrow(const Container&&) = delete;

  // Takes over a vector, a string or anything else with data() and size().
  template <class Container>
  static Elements own(Container container) {
    auto owner = std::make_shared<Container>(std::move(container));
    Elements elements = borrow(*owner);
    elements.is_writable_ = !std::is_const_v<std::remove_pointer_t<decltype(std::data(*owner))>>;
    elements.owner_ = std::move(owner);
    return elements;
  }

  // The same bytes, to be sent as an ArrayBuffer. Those of a shared buffer are then copied like any others.
  Elements as_array_buffer() const {
    Elements buffer = *this;
    if (shared_) buffer.owner_ = std::make_shared<SharedBuffer>(*shared_), buffer.shared_.reset();
    buffer.kind_ = NISO_VIEW_UINT8;
    buffer.is_array_buffer_ = true;
    return buffer;
  }

  // A NISO_VIEW_ kind, which for an ArrayBuffer is NISO_VIEW_UINT8.
  uint16_t kind() const noexcept { return kind_; }
  bool is_array_buffer() const noexcept { return is_array_buffer_; }
  // The number of elements.
  size_t size() const noexcept { return bytes_.size() / detail::element_size(kind_); }
  BytesView bytes() const noexcept { return bytes_; }
  // The buffer that it shows part of, or null.
  const SharedBuffer* shared_buffer() const noexcept { return shared_ ? &*shared_ : nullptr; }

  // Throws a TypeError unless the elements are Ts. Those that are only read take a const T. A Float16Array has uint16_ts.
  template <class T>
  Span<T> span() const {
    uint16_t plain = kind_;
    if (kind_ == NISO_VIEW_UINT8_CLAMPED || kind_ == NISO_VIEW_DATA_VIEW) plain = NISO_VIEW_UINT8;
    if (kind_ == NISO_VIEW_FLOAT16) plain = NISO_VIEW_UINT16;
    if (plain != detail::view_kind<T>()) throw detail::wrong_elements(kind_, detail::view_kind<T>());
    if (!std::is_const_v<T> && !is_writable_) throw Error(NISO_TYPE_ERROR, "the elements can only be read, so ask for a const type");
    if (!is_aligned()) throw Error(NISO_TYPE_ERROR, "the elements are not aligned");
    return {reinterpret_cast<T*>(const_cast<uint8_t*>(bytes_.data())), size()};
  }

 private:
  friend class detail::Decoder;

  static BytesView part_of(const SharedBuffer& buffer, size_t offset, size_t size) {
    if (offset > buffer.size() || size > buffer.size() - offset) throw Error(NISO_TYPE_ERROR, "the view ends past its shared buffer");
    return {buffer.data() + offset, size};
  }

  bool is_aligned() const noexcept { return reinterpret_cast<uintptr_t>(bytes_.data()) % detail::element_size(kind_) == 0; }

  uint16_t kind_ = NISO_VIEW_UINT8;
  bool is_array_buffer_ = false, is_writable_ = false;
  BytesView bytes_;
  std::shared_ptr<const void> owner_;
  std::optional<SharedBuffer> shared_;
};

// An array of any rank, such as numpy's. One of rank 1 is sent as a plain typed array, unless it is of booleans.
struct NDArray {
  Elements data;  // in row-major order
  std::vector<size_t> shape;
  bool is_bool = false;  // the data's kind is then NISO_VIEW_UINT8
};

}  // namespace niso
