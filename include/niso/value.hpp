// A JS value. docs/values.md says how each type maps.
#pragma once

#include <cmath>
#include <initializer_list>
#include <map>
#include <unordered_map>
#include <variant>

#include "elements.hpp"
#include "forward.gen.hpp"
#include "trail.hpp"

namespace niso {

class Value;

namespace detail {

// Says how a type of the standard library that a Value does not hold itself becomes one, and back. conversions.hpp has the cases.
template <class T, class = void>
struct Conversion {};

template <class T, class = void>
inline constexpr bool is_converted = false;
template <class T>
inline constexpr bool is_converted<T, std::void_t<decltype(&Conversion<T>::from_value)>> = true;

}  // namespace detail

// It cannot be changed, so copies share their contents, and what two values share is sent once.
class Value {
 public:
  struct Undefined {};
  struct BigInt {
    bool negative = false;
    Bytes magnitude;  // little-endian
  };
  using Date = std::chrono::time_point<std::chrono::system_clock, std::chrono::milliseconds>;
  struct RegExp {
    std::string source;
    uint16_t flags = 0;  // NISO_REGEXP_ bits
  };
  struct TypedArray {
    uint16_t kind = NISO_VIEW_UINT8;
    Bytes bytes;
  };
  using Array = std::vector<Value>;
  using Object = std::vector<std::pair<std::string, Value>>;
  using Map = std::vector<std::pair<Value, Value>>;
  struct Set {
    std::vector<Value> members;
  };
  struct Error {
    std::string name = "Error";
    std::optional<std::string> message = {}, stack = {};
    std::shared_ptr<const Value> cause = {};
    bool is_dom_exception = false;
  };

  // Converting and destroying a value both recurse, and a thread's stack may be small.
  static constexpr size_t kMaxDepth = 500;

  // Throws a DataCloneError above that.
  static size_t checked_height(size_t levels) {
    if (levels > kMaxDepth) throw niso::Error(NISO_DATA_CLONE_ERROR, "the value nests deeper than the 500 levels that a C++ Value may");
    return levels;
  }

  Value() noexcept = default;
  Value(Undefined) noexcept {}
  Value(std::nullptr_t) noexcept : content_(nullptr) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(std::string text) : content_(std::move(text)) {}
  Value(Date date) noexcept : content_(date) {}
  Value(BigInt number) : content_(share(std::move(number))) {}
  Value(RegExp pattern) : content_(share(std::move(pattern))) {}
  Value(Bytes buffer) : content_(share(std::move(buffer))) {}
  Value(TypedArray view) : content_(share(std::move(view))) {}
  Value(Elements elements) : content_(share(std::move(elements))) {}
  Value(NDArray array) : content_(share(std::move(array))) {}
  Value(const SharedBuffer& buffer) : content_(share(buffer)) {}
  Value(const Descriptor& descriptor) : content_(share(descriptor)) {}
  Value(Array elements) : height_(height_above(elements)), content_(share(std::move(elements))) {}
  Value(Object properties) : height_(height_above(properties)), content_(share(std::move(properties))) {}
  Value(Map entries) : height_(height_above(entries)), content_(share(std::move(entries))) {}
  Value(Set set) : height_(height_above(set.members)), content_(share(std::move(set))) {}
  Value(Error error) : height_(error.cause ? checked_height(error.cause->height_ + 1u) : 0), content_(share(std::move(error))) {}
  // The port must also be in the message's transfer list.
  Value(const MessagePort& port);

  // An integer that a double might change becomes a BigInt.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number> && !std::is_same_v<Number, long double>, int> = 0>
  Value(Number number) {
    if constexpr (std::is_same_v<Number, bool>) content_ = number;
    else if (std::is_floating_point_v<Number> || std::fabs(static_cast<double>(number)) <= kMaxSafeInteger) content_ = static_cast<double>(number);
    else content_ = share(big_int(number > 0, static_cast<uint64_t>(number)));
  }

  // A vector becomes an array, a map an object or a Map, an empty optional null, and a time a Date of its whole milliseconds.
  template <class T, std::enable_if_t<detail::is_converted<T>, int> = 0>
  Value(const T& standard) : Value(detail::Conversion<T>::to_value(standard)) {}
  Value(std::nullopt_t) noexcept : content_(nullptr) {}

  static Value array(std::initializer_list<Value> elements) { return Array(elements); }
  static Value object(std::initializer_list<std::pair<std::string, Value>> properties) { return Object(properties); }

  // T is bool, double, std::string, std::nullptr_t, Bytes, Elements, NDArray, SharedBuffer, Descriptor, MessagePort or one
  // of the types above.
  template <class T>
  const T* get_if() const noexcept {
    if constexpr (std::is_same_v<T, Undefined> || std::is_same_v<T, std::nullptr_t> || std::is_same_v<T, bool> ||
                  std::is_same_v<T, double> || std::is_same_v<T, std::string> || std::is_same_v<T, Date>) {
      return std::get_if<T>(&content_);
    } else {
      auto* shared = std::get_if<Shared<T>>(&content_);
      return shared ? shared->get() : nullptr;
    }
  }

  template <class T>
  bool is() const noexcept {
    return get_if<T>() != nullptr;
  }

  // Throws a TypeError, which names the place and the type, unless the value is a T. An integer type takes a number or a BigInt that it
  // can hold exactly, and float rounds a number. The vectors, maps, optionals and times that make a Value can be had back.
  // Elements take any ArrayBuffer or typed array, and an NDArray takes a typed array as its one dimension. Neither copies.
  template <class T>
  decltype(auto) as() const {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      return to_integer<T>();
    } else if constexpr (std::is_same_v<T, float>) {
      return to_float();
    } else if constexpr (std::is_same_v<T, Elements>) {
      return to_elements();
    } else if constexpr (std::is_same_v<T, NDArray>) {
      return to_nd_array();
    } else if constexpr (detail::is_converted<T>) {
      return detail::Conversion<T>::from_value(*this);
    } else {
      if (const T* found = get_if<T>()) return *found;
      throw mismatch(describe(index_of<T>()));
    }
  }

  // An object's property, or an array's element. As in JS, one that is not there is undefined.
  const Value& operator[](std::string_view key) const {
    const auto& properties = as<Object>();
    auto found = std::find_if(properties.rbegin(), properties.rend(), [&](const auto& property) { return property.first == key; });
    return detail::Trail::step(*this, key, found == properties.rend() ? undefined() : found->second);
  }
  const Value& operator[](size_t index) const { return detail::Trail::step(*this, index, index < as<Array>().size() ? as<Array>()[index] : undefined()); }

  // The error for a value that is not what is wanted, such as "a string".
  niso::Error mismatch(const std::string& wanted) const {
    return {NISO_TYPE_ERROR, detail::Trail::place_of(this) + " is " + description() + ", and not " + wanted};
  }

  const char* description() const noexcept { return describe(content_.index()); }

 private:
  static const char* describe(size_t index) noexcept {
    static const char* const kDescriptions[] = {"undefined", "null", "a boolean", "a number", "a string", "a Date", "a BigInt", "a RegExp",
        "an ArrayBuffer", "a typed array", "an array", "an object", "a Map", "a Set", "an error", "a port",
        "an ArrayBuffer or typed array in place", "an NDArray", "a shared buffer", "a descriptor"};
    return kDescriptions[index];
  }

  // That of T among the alternatives of content_.
  template <class T, size_t Index = 0>
  static constexpr size_t index_of() {
    using Held = std::variant_alternative_t<Index, decltype(content_)>;
    if constexpr (std::is_same_v<Held, T> || std::is_same_v<Held, std::shared_ptr<const T>>) return Index;
    else return index_of<T, Index + 1>();
  }

  static constexpr double kMaxSafeInteger = 9007199254740991.0;

  template <class T>
  using Shared = std::shared_ptr<const T>;

  template <class T>
  static Shared<T> share(T content) {
    return std::make_shared<const T>(std::move(content));
  }

  static size_t height_of(const Value& value) noexcept { return value.height_; }
  static size_t height_of(const std::pair<std::string, Value>& property) noexcept { return property.second.height_; }
  static size_t height_of(const std::pair<Value, Value>& entry) noexcept { return std::max(entry.first.height_, entry.second.height_); }

  template <class Items>
  static size_t height_above(const Items& items) {
    size_t highest = 0;
    for (const auto& item : items) highest = std::max(highest, height_of(item));
    return checked_height(highest + 1);
  }

  static const Value& undefined() noexcept {
    static const Value value;
    return value;
  }

  static BigInt big_int(bool positive, uint64_t bits) {
    BigInt number{!positive, {}};
    for (uint64_t rest = positive ? bits : 0 - bits; rest; rest >>= 8) number.magnitude.push_back(static_cast<uint8_t>(rest));
    return number;
  }

  float to_float() const {
    double number = as<double>();
    if (std::isinf(static_cast<float>(number)) && !std::isinf(number)) throw mismatch("one that a float can hold");
    return static_cast<float>(number);
  }

  Elements to_elements() const {
    if (auto* elements = get_if<Elements>()) return *elements;
    if (auto* view = std::get_if<Shared<TypedArray>>(&content_)) return {(*view)->kind, (*view)->bytes, *view};
    if (auto* buffer = std::get_if<Shared<Bytes>>(&content_)) return Elements(NISO_VIEW_UINT8, **buffer, *buffer).as_array_buffer();
    throw mismatch("an ArrayBuffer or typed array");
  }

  NDArray to_nd_array() const {
    if (auto* array = get_if<NDArray>()) return *array;
    Elements elements = to_elements();
    if (elements.is_array_buffer() || elements.kind() == NISO_VIEW_DATA_VIEW) throw mismatch("an NDArray or typed array");
    return {elements, {elements.size()}};
  }

  template <class T>
  T to_integer() const {
    bool whole = false, negative = false;
    uint64_t magnitude = 0;
    if (const auto* big = get_if<BigInt>()) {
      whole = big->magnitude.size() <= sizeof magnitude;
      negative = big->negative;
      for (size_t i = 0; whole && i < big->magnitude.size(); i++) magnitude |= uint64_t{big->magnitude[i]} << 8 * i;
    } else if (double number = as<double>(); std::trunc(number) == number && std::fabs(number) < 0x1p64) {
      whole = true;
      negative = number < 0;
      magnitude = static_cast<uint64_t>(std::fabs(number));
    }
    uint64_t limit = negative ? 0 - static_cast<uint64_t>(std::numeric_limits<T>::min()) : std::numeric_limits<T>::max();
    if (!whole || magnitude > limit) throw mismatch("one that " + std::string(std::is_signed_v<T> ? "an int" : "a uint") + std::to_string(8 * sizeof(T)) + "_t can hold");
    return static_cast<T>(negative ? 0 - magnitude : magnitude);
  }

  size_t height_ = 0;  // how many levels it nests
  std::variant<Undefined, std::nullptr_t, bool, double, std::string, Date, Shared<BigInt>, Shared<RegExp>, Shared<Bytes>,
               Shared<TypedArray>, Shared<Array>, Shared<Object>, Shared<Map>, Shared<Set>, Shared<Error>, Shared<MessagePort>,
               Shared<Elements>, Shared<NDArray>, Shared<SharedBuffer>, Shared<Descriptor>>
      content_;
};

using Transfer = std::vector<Ref<MessagePort>>;

}  // namespace niso

#include "conversions.hpp"
