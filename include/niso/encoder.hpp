// From a Value to the C tree, and from that to bytes.
#pragma once

#include <unordered_map>

#include "classes.gen.hpp"
#include "place.hpp"

namespace niso::detail {

class Encoder {
 public:
  Encoder(const Transfer& transfer, Attachments* attachments) : transfer_(transfer), attachments_(attachments) {}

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
    lower_shared<Value::Object, Value::Array, Bytes, Value::TypedArray, Value::Map, Value::Set, Value::RegExp, Value::Error, Elements, NDArray,
                 SharedBuffer, Descriptor>(value, place, node);
    return node;
  }

 private:
  static niso_value string(std::string_view text) {
    niso_value node{};
    return node.type = NISO_VALUE_STRING, node.as.string = lower_string(text), node;
  }

  static niso_value count(size_t number) {
    niso_value node{};
    return node.type = NISO_VALUE_NUMBER, node.as.number = static_cast<double>(number), node;
  }

  static niso_value bytes(uint16_t type, uint16_t subtype, BytesView content) {
    niso_value node{};
    return node.type = type, node.subtype = subtype, node.as.bytes = content.raw(), node;
  }

  template <class Item>
  niso_value items(uint16_t type, size_t size, Item item) {
    auto& children = lists_.emplace_back(size);
    for (size_t i = 0; i < size; i++) children[i] = item(i);
    niso_value node{};
    return node.type = type, node.as.items = {children.data(), size}, node;
  }

  niso_value host_object(std::string_view name, niso_value data) {
    return items(NISO_VALUE_HOST_OBJECT, 2, [&](size_t i) { return i ? data : string(name); });
  }

  niso_value attach(std::string_view name, const Attachment& attachment, const Place& place) {
    if (!attachments_) place.refuse("is a shared buffer or a descriptor, which only post_message can send");
    auto [entry, is_new] = indexes_.emplace(attachment.raw().userdata, attachments_->size());
    if (is_new) attachments_->push_back(attachment);
    return host_object(name, count(entry->second));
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
  niso_value lower_content(const SharedBuffer& buffer, const Place& place) { return attach(NISO_SHARED_BUFFER_NAME, buffer, place); }
  niso_value lower_content(const Descriptor& descriptor, const Place& place) { return attach(NISO_DESCRIPTOR_NAME, descriptor, place); }
  niso_value lower_content(const Elements& elements, const Place& place) {
    return elements.is_array_buffer() ? bytes(NISO_VALUE_BUFFER, 0, elements.bytes()) : view(elements, place);
  }
  // The library judges the shape.
  niso_value lower_content(const NDArray& array, const Place& place) {
    niso_value elements = view(array.data, place);
    bool is_flat = array.shape.size() == 1 && array.shape[0] == array.data.size();
    if (is_flat && !array.is_bool && array.data.kind() != NISO_VIEW_DATA_VIEW) return elements;
    niso_value shape = items(NISO_VALUE_ARRAY, array.shape.size(), [&](size_t i) { return count(array.shape[i]); });
    niso_value parts[] = {elements, shape, string("bool")};
    return host_object(NISO_ND_ARRAY_NAME, items(NISO_VALUE_ARRAY, array.is_bool ? 3 : 2, [&](size_t i) { return parts[i]; }));
  }

  niso_value view(const Elements& elements, const Place& place) {
    const SharedBuffer* buffer = elements.shared_buffer();
    if (!buffer) return bytes(NISO_VALUE_VIEW, elements.kind(), elements.bytes());
    auto offset = static_cast<size_t>(elements.bytes().data() - buffer->data());
    niso_value parts[] = {lower_content(*buffer, place), count(offset), count(elements.bytes().size())};
    niso_value node = items(NISO_VALUE_SLICE, 3, [&](size_t i) { return parts[i]; });
    return node.subtype = elements.kind(), node;
  }

  const Transfer& transfer_;
  Attachments* attachments_;
  std::unordered_map<const void*, size_t> indexes_;  // among the attachments
  std::deque<std::vector<niso_value>> lists_;
  std::unordered_map<const void*, uint32_t> ids_;
};

// A value as the pieces of a message. Its large buffers stay where they are, so the value has to outlive this.
class Encoded {
 public:
  // Without a list for them, shared buffers and descriptors are refused.
  Encoded(const Value& value, const Transfer& transfer, Attachments* attachments) {
    Encoder encoder(transfer, attachments);
    niso_value root = encoder.lower(value, Place{});
    Call().finish(niso_value_encode_segments(&root, &segments_));
  }
  Encoded(const Encoded&) = delete;
  Encoded& operator=(const Encoded&) = delete;
  ~Encoded() { niso_segments_free(&segments_); }

  niso_segments segments() const noexcept { return segments_; }

  Bytes join() const {
    size_t size = 0;
    for (size_t i = 0; i < segments_.len; i++) size += segments_.ptr[i].len;
    Bytes bytes;
    bytes.reserve(size);
    for (size_t i = 0; i < segments_.len; i++) bytes.insert(bytes.end(), segments_.ptr[i].ptr, segments_.ptr[i].ptr + segments_.ptr[i].len);
    return bytes;
  }

 private:
  niso_segments segments_{};
};

}  // namespace niso::detail
