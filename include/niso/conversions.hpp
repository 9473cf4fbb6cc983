// Between a Value and the standard library's vectors, maps, optionals and times. value.hpp includes this.
#pragma once

#include <cstring>

#include "value.hpp"

namespace niso::detail {

template <class T>
T read_as(const Value& value) {
  if constexpr (std::is_same_v<T, Value>) return value;
  else return value.as<T>();
}

template <class T>
struct Conversion<std::optional<T>> {
  static Value to_value(const std::optional<T>& given) { return given ? Value(*given) : Value(nullptr); }

  static std::optional<T> from_value(const Value& value) {
    if (value.is<std::nullptr_t>() || value.is<Value::Undefined>()) return std::nullopt;
    return read_as<T>(value);
  }
};

template <class Duration>
struct Conversion<std::chrono::time_point<std::chrono::system_clock, Duration>, std::enable_if_t<!std::is_same_v<Duration, std::chrono::milliseconds>>> {
  using Time = std::chrono::time_point<std::chrono::system_clock, Duration>;

  static Value to_value(Time time) { return std::chrono::floor<std::chrono::milliseconds>(time); }

  static Time from_value(const Value& value) {
    Value::Date date = value.as<Value::Date>();
    using Milliseconds = std::chrono::duration<double, std::milli>;
    if (std::chrono::abs(Milliseconds(date.time_since_epoch())) >= Milliseconds(Duration::max())) throw value.mismatch("one that this time_point can hold");
    return std::chrono::floor<Duration>(date);
  }
};

template <class Number>
Value load_element(const uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

// Returns the elements of a typed array, each as a Value.
inline Value::Array list_elements(const Value& value) {
  const Elements elements = value.as<Elements>();
  Value (*load)(const uint8_t*) = load_element<uint8_t>;
  switch (elements.kind()) {
    case NISO_VIEW_INT8: load = load_element<int8_t>; break;
    case NISO_VIEW_INT16: load = load_element<int16_t>; break;
    case NISO_VIEW_UINT16: load = load_element<uint16_t>; break;
    case NISO_VIEW_INT32: load = load_element<int32_t>; break;
    case NISO_VIEW_UINT32: load = load_element<uint32_t>; break;
    case NISO_VIEW_FLOAT32: load = load_element<float>; break;
    case NISO_VIEW_FLOAT64: load = load_element<double>; break;
    case NISO_VIEW_BIGINT64: load = load_element<int64_t>; break;
    case NISO_VIEW_BIGUINT64: load = load_element<uint64_t>; break;
    case NISO_VIEW_FLOAT16: throw value.mismatch("one whose elements C++ has a type for");
  }
  Value::Array list;
  list.reserve(elements.size());
  for (size_t i = 0; i < elements.size(); i++) list.push_back(load(elements.bytes().data() + i * element_size(elements.kind())));
  return list;
}

// Bytes, and the vectors that make up an array, an object or a Map, are held as they are.
template <class T>
struct Conversion<std::vector<T>, std::enable_if_t<!std::is_same_v<std::vector<T>, Bytes> && !std::is_same_v<T, Value> &&
                                                   !std::is_same_v<T, std::pair<std::string, Value>> && !std::is_same_v<T, std::pair<Value, Value>>>> {
  static Value to_value(const std::vector<T>& items) {
    Value::Array array;
    array.reserve(items.size());
    for (const T& item : items) array.emplace_back(item);
    return array;
  }

  // It also takes a Set, and a typed array.
  static std::vector<T> from_value(const Value& value) {
    if (const auto* set = value.get_if<Value::Set>()) return from_items(value, set->members);
    if (value.is<Value::TypedArray>() || value.is<Elements>()) return from_items(value, list_elements(value));
    return from_items(value, value.as<Value::Array>());
  }

  static std::vector<T> from_items(const Value& whole, const Value::Array& items) {
    std::vector<T> read;
    read.reserve(items.size());
    for (size_t i = 0; i < items.size(); i++) read.push_back(read_as<T>(Trail::step(whole, i, items[i])));
    return read;
  }
};

// One with strings for keys is an object, and any other a Map. The first also takes a Map.
template <class Map>
struct MapConversion {
  using Key = typename Map::key_type;
  using Mapped = typename Map::mapped_type;
  static constexpr bool kIsObject = std::is_same_v<Key, std::string>;

  static Value to_value(const Map& map) {
    std::conditional_t<kIsObject, Value::Object, Value::Map> entries;
    for (const auto& [key, item] : map) entries.emplace_back(key, item);
    return entries;
  }

  static Map from_value(const Value& value) {
    Map read;
    if constexpr (kIsObject) {
      if (!value.is<Value::Map>()) {
        for (const auto& [key, item] : value.as<Value::Object>()) read.insert_or_assign(key, read_as<Mapped>(Trail::step(value, key, item)));
        return read;
      }
    }
    size_t index = 0;
    for (const auto& [key, item] : value.as<Value::Map>()) {
      Key own = read_as<Key>(Trail::step(value, "keys()[" + std::to_string(index) + "]", key));
      bool is_new = read.emplace(std::move(own), read_as<Mapped>(Trail::step(value, "values()[" + std::to_string(index) + "]", item))).second;
      if (!is_new) throw value.mismatch("one whose keys all differ in C++");
      index++;
    }
    return read;
  }
};

template <class... Parameters>
struct Conversion<std::map<Parameters...>> : MapConversion<std::map<Parameters...>> {};
template <class... Parameters>
struct Conversion<std::unordered_map<Parameters...>> : MapConversion<std::unordered_map<Parameters...>> {};

}  // namespace niso::detail
