// Between Value and the C tree, which niso serializes in one call.
#pragma once

#include <unordered_map>

#include "classes.gen.hpp"

namespace niso {

inline Value::Value(const MessagePort& port) : content_(share(port.as<MessagePort>())) {}

namespace detail {

// A place in a value, on the stack of the conversion. It is put into words only for an error.
struct Place {
  const Place* parent = nullptr;
  std::string_view key;  // of a property or a part, or else
  size_t index = 0;
  size_t depth = 0;

  Place at(size_t position) const { return {this, {}, position, depth + 1}; }
  Place at(std::string_view name) const { return {this, name.data() ? name : "", 0, depth + 1}; }

  std::string words() const {
    if (!parent) return "value";
    return parent->words() + (key.data() ? "." + std::string(key) : "[" + std::to_string(index) + "]");
  }

  [[noreturn]] void refuse(const std::string& fault) const { throw Error(NISO_DATA_CLONE_ERROR, words() + " " + fault); }
};

class Encoder {
 public:
  explicit Encoder(const Transfer& transfer) : transfer_(transfer) {}

  // The node points into the value and into this encoder.
  niso_value lower(const Value& value, const Place& place) {
    niso_value node{};
    if (value.is<Value::Undefined>()) return node;
    if (value.is<std::nullptr_t>()) return node.type = NISO_VALUE_NULL, node;
    if (auto* flag = value.get_if<bool>()) return node.type = NISO_VALUE_BOOLEAN, node.as.boolean = *flag, node;
    if (auto* number = value.get_if<double>()) return node.type = NISO_VALUE_NUMBER, node.as.number = *number, node;
    if (auto* text = value.get_if<std::string>()) return string(*text);
    if (auto* date = value.get_if<Value::Date>()) {
      return node.type = NISO_VALUE_DATE, node.as.number = static_cast<double>(date->time_since_epoch().count()), node;
    }
    if (auto* big = value.get_if<Value::BigInt>()) return bytes(NISO_VALUE_BIGINT, big->negative, big->magnitude);
    if (auto* port = value.get_if<MessagePort>()) return node.type = NISO_VALUE_PORT, node.as.index = index_of(*port, place), node;
    lower_shared<Value::Object, Value::Array, Bytes, Value::TypedArray, Value::Map, Value::Set, Value::RegExp, Value::Error>(value, place, node);
    return node;
  }

 private:
  static niso_value string(const std::string& text) {
    niso_value node{};
    return node.type = NISO_VALUE_STRING, node.as.string = lower_string(std::string_view(text)), node;
  }

  static niso_value bytes(uint16_t type, uint16_t subtype, const Bytes& content) {
    niso_value node{};
    return node.type = type, node.subtype = subtype, node.as.bytes = BytesView(content).raw(), node;
  }

  template <class Item>
  niso_value items(uint16_t type, size_t count, Item item) {
    auto& children = lists_.emplace_back(count);
    for (size_t i = 0; i < count; i++) children[i] = item(i);
    niso_value node{};
    return node.type = type, node.as.items = {children.data(), count}, node;
  }

  uint32_t index_of(const MessagePort& port, const Place& place) const {
    auto found = std::find_if(transfer_.begin(), transfer_.end(), [&](auto listed) { return listed.handle() == port.handle(); });
    if (found == transfer_.end()) place.refuse("is a port that is not in the transfer list");
    return static_cast<uint32_t>(found - transfer_.begin());
  }

  template <class Content, class... Others>
  void lower_shared(const Value& value, const Place& place, niso_value& node) {
    if (const Content* content = value.get_if<Content>()) {
      auto [entry, is_new] = ids_.emplace(content, static_cast<uint32_t>(ids_.size() + 1));
      uint32_t id = entry->second;
      if (is_new) node = lower_content(*content, place), node.id = id;
      else node.type = NISO_VALUE_REFERENCE, node.as.index = id;
    } else if constexpr (sizeof...(Others) > 0) {
      lower_shared<Others...>(value, place, node);
    }
  }

  niso_value lower_content(const Bytes& buffer, const Place&) { return bytes(NISO_VALUE_BUFFER, 0, buffer); }
  niso_value lower_content(const Value::TypedArray& view, const Place&) { return bytes(NISO_VALUE_VIEW, view.kind, view.bytes); }
  niso_value lower_content(const Value::RegExp& pattern, const Place&) {
    niso_value node = string(pattern.source);
    return node.type = NISO_VALUE_REGEXP, node.subtype = pattern.flags, node;
  }
  niso_value lower_content(const Value::Array& array, const Place& place) {
    return items(NISO_VALUE_ARRAY, array.size(), [&](size_t i) { return lower(array[i], place.at(i)); });
  }
  niso_value lower_content(const Value::Set& set, const Place& place) {
    return items(NISO_VALUE_SET, set.members.size(), [&](size_t i) { return lower(set.members[i], place.at(i)); });
  }
  niso_value lower_content(const Value::Object& object, const Place& place) {
    return items(NISO_VALUE_OBJECT, 2 * object.size(), [&](size_t i) {
      const auto& [key, value] = object[i / 2];
      return i % 2 ? lower(value, place.at(key)) : string(key);
    });
  }
  niso_value lower_content(const Value::Map& map, const Place& place) {
    return items(NISO_VALUE_MAP, 2 * map.size(), [&](size_t i) { return lower(i % 2 ? map[i / 2].second : map[i / 2].first, place.at(i / 2)); });
  }
  niso_value lower_content(const Value::Error& error, const Place& place) {
    return items(error.is_dom_exception ? NISO_VALUE_DOM_EXCEPTION : NISO_VALUE_ERROR, error.cause ? 4 : 3, [&](size_t i) {
      const auto& text = i == 1 ? error.message : error.stack;
      return i == 0 ? string(error.name) : i == 3 ? lower(*error.cause, place.at("cause")) : text ? string(*text) : niso_value{};
    });
  }

  const Transfer& transfer_;
  std::deque<std::vector<niso_value>> lists_;
  std::unordered_map<const void*, uint32_t> ids_;
};

class Decoder {
 public:
  explicit Decoder(const MessageEvent& event) : event_(event) {}

  Value raise(const niso_value& node, const Place& place) {
    Value::checked_height(place.depth);
    Value value = raise_content(node, place);
    if (node.id != 0) shared_[node.id] = value;
    return value;
  }

 private:
  static std::string text(const niso_value& node) { return {node.as.string.ptr, node.as.string.len}; }
  static Bytes bytes(const niso_value& node) { return {node.as.bytes.ptr, node.as.bytes.ptr + node.as.bytes.len}; }

  Value raise_content(const niso_value& node, const Place& place) {
    switch (node.type) {
      case NISO_VALUE_UNDEFINED: return {};
      case NISO_VALUE_NULL: return nullptr;
      case NISO_VALUE_BOOLEAN: return node.as.boolean;
      case NISO_VALUE_NUMBER: return node.as.number;
      case NISO_VALUE_STRING: return text(node);
      case NISO_VALUE_BIGINT: return Value::BigInt{node.subtype != 0, bytes(node)};
      case NISO_VALUE_REGEXP: return Value::RegExp{text(node), node.subtype};
      case NISO_VALUE_BUFFER: return bytes(node);
      case NISO_VALUE_VIEW: return Value::TypedArray{node.subtype, bytes(node)};
      case NISO_VALUE_ARRAY: return list(node.as.items, place);
      case NISO_VALUE_SET: return Value::Set{list(node.as.items, place)};
      case NISO_VALUE_OBJECT: return object(node.as.items, place);
      case NISO_VALUE_MAP: return map(node.as.items, place);
      case NISO_VALUE_SLICE: return slice(node, place);
      case NISO_VALUE_PORT: return port(node.as.index, place);
      case NISO_VALUE_REFERENCE: return reference(node.as.index, place);
      case NISO_VALUE_ERROR:
      case NISO_VALUE_DOM_EXCEPTION: return error(node, place);
      case NISO_VALUE_DATE:
        if (std::isnan(node.as.number)) place.refuse("is an invalid Date, which has no C++ form");
        return Value::Date(std::chrono::milliseconds(static_cast<int64_t>(node.as.number)));
      case NISO_VALUE_BOX: place.refuse("is a boxed primitive, which has no C++ form");
      case NISO_VALUE_SPARSE_ARRAY: place.refuse("is an array with holes or named properties, which has no C++ form");
      case NISO_VALUE_RESIZABLE_BUFFER: place.refuse("is a resizable buffer, which has no C++ form");
      case NISO_VALUE_HOST_OBJECT: place.refuse("is a " + text(node.as.items.ptr[0]) + ", which has no C++ form");
      default: place.refuse("has a type that this header does not know");
    }
  }

  Value::Array list(niso_values items, const Place& place) {
    Value::Array values;
    values.reserve(items.len);
    for (size_t i = 0; i < items.len; i++) values.push_back(raise(items.ptr[i], place.at(i)));
    return values;
  }

  Value object(niso_values items, const Place& place) {
    Value::Object properties;
    properties.reserve(items.len / 2);
    for (size_t i = 0; i < items.len; i += 2) {
      std::string key = text(items.ptr[i]);
      Value value = raise(items.ptr[i + 1], place.at(key));
      properties.emplace_back(std::move(key), std::move(value));
    }
    return properties;
  }

  Value map(niso_values items, const Place& place) {
    Value::Map entries;
    for (size_t i = 0; i < items.len; i += 2) {
      Value key = raise(items.ptr[i], place.at(i / 2));
      entries.emplace_back(std::move(key), raise(items.ptr[i + 1], place.at(i / 2)));
    }
    return entries;
  }

  Value error(const niso_value& node, const Place& place) {
    const niso_value* parts = node.as.items.ptr;
    auto optional = [&](size_t i) { return i < node.as.items.len && parts[i].type == NISO_VALUE_STRING ? std::optional(text(parts[i])) : std::nullopt; };
    Value::Error error{text(parts[0]), optional(1), optional(2), nullptr, node.type == NISO_VALUE_DOM_EXCEPTION};
    if (node.as.items.len > 3) error.cause = std::make_shared<const Value>(raise(parts[3], place.at("cause")));
    return error;
  }

  // A small Node Buffer is such a view of a pool. The elements in view are all that its sender meant.
  Value slice(const niso_value& node, const Place& place) {
    const niso_value* parts = node.as.items.ptr;
    Value whole = raise(parts[0], place.at("buffer"));
    const Bytes& buffer = whole.as<Bytes>();
    auto begin = buffer.begin() + static_cast<ptrdiff_t>(parts[1].as.number);
    auto end = parts[2].type == NISO_VALUE_NUMBER ? begin + static_cast<ptrdiff_t>(parts[2].as.number) : buffer.end();
    // Views may overlap, so a short message could otherwise ask for any amount of memory.
    if ((sliced_ += static_cast<size_t>(end - begin)) > size_t{1} << 30) place.refuse("takes the value's views above 1 GiB");
    return Value::TypedArray{node.subtype, Bytes(begin, end)};
  }

  Value port(uint32_t index, const Place& place) {
    if (ports_.empty() && event_) {
      for (const MessagePort& each : event_.ports()) ports_.emplace_back(each);
    }
    if (index >= ports_.size()) place.refuse("is a port that did not come with the message");
    return ports_[index];
  }

  Value reference(uint32_t id, const Place& place) {
    auto found = shared_.find(id);
    if (found == shared_.end()) place.refuse("refers to a value that encloses it, and a C++ Value cannot have a cycle");
    return found->second;
  }

  const MessageEvent& event_;
  std::vector<Value> ports_;
  std::unordered_map<uint32_t, Value> shared_;
  size_t sliced_ = 0;
};

// Calls use with the value's bytes.
template <class Use>
auto with_serialized(const Value& value, const Transfer& transfer, Use use) {
  Encoder encoder(transfer);
  niso_value root = encoder.lower(value, Place{});
  niso_bytes bytes{};
  Call().finish(niso_value_encode(&root, &bytes));
  return consume(bytes, niso_bytes_free, [&] { return use(BytesView(bytes.ptr, bytes.len)); });
}

}  // namespace detail

// The bytes that post_message would send. A port is written as its index in transfer.
inline Bytes serialize(const Value& value, const Transfer& transfer = {}) {
  return detail::with_serialized(value, transfer, [](BytesView bytes) { return Bytes(bytes.begin(), bytes.end()); });
}

// Ports are those of the event, if there is one.
inline Value deserialize(BytesView bytes, const MessageEvent& event = {}) {
  niso_value* root = nullptr;
  detail::Call().finish(niso_value_decode(bytes.data(), bytes.size(), &root));
  return detail::consume(*root, niso_value_free, [&] { return detail::Decoder(event).raise(*root, detail::Place{}); });
}

inline Value from_json(std::string_view json) {
  niso_bytes bytes{};
  detail::Call().finish(niso_value_from_json(json.data(), json.size(), &bytes));
  return detail::consume(bytes, niso_bytes_free, [&] { return deserialize({bytes.ptr, bytes.len}); });
}

inline std::string to_json(const Value& value) {
  niso_string json{};
  detail::with_serialized(value, {}, [&](BytesView bytes) { detail::Call().finish(niso_value_to_json(bytes.data(), bytes.size(), &json)); });
  return detail::consume(json, niso_string_free, [&] { return std::string(json.ptr, json.len); });
}

}  // namespace niso
