// From bytes to the C tree, and from that to a Value.
#pragma once

#include <unordered_map>

#include "classes.gen.hpp"
#include "place.hpp"

namespace niso::detail {

class Decoder {
 public:
  // Given the dom that has lent the bytes, it leaves buffers in place. Otherwise it copies each once.
  static Value decode(BytesView bytes, const MessageEvent& event, niso_dom* lender) {
    niso_value* root = nullptr;
    Call().finish(niso_value_decode_in_place(bytes.data(), bytes.size(), &root));
    return consume(*root, niso_value_free, [&] { return Decoder(event, lender).raise(*root, Place{}); });
  }

 private:
  Decoder(const MessageEvent& event, niso_dom* lender) : event_(event), lender_(lender) {}

  Value raise(const niso_value& node, const Place& place) {
    Value::checked_height(place.depth);
    if (node.id != 0) nodes_[node.id] = &node;
    Value value = raise_content(node, place);
    if (node.id != 0) shared_[node.id] = value;
    return value;
  }

  static std::string text(const niso_value& node) { return {node.as.string.ptr, node.as.string.len}; }
  static Bytes bytes(const niso_value& node) { return {node.as.bytes.ptr, node.as.bytes.ptr + node.as.bytes.len}; }
  static BytesView contents(const niso_value& node) { return {node.as.bytes.ptr, node.as.bytes.len}; }

  Value raise_content(const niso_value& node, const Place& place) {
    switch (node.type) {
      case NISO_VALUE_UNDEFINED: return {};
      case NISO_VALUE_NULL: return nullptr;
      case NISO_VALUE_BOOLEAN: return node.as.boolean;
      case NISO_VALUE_NUMBER: return node.as.number;
      case NISO_VALUE_STRING: return text(node);
      case NISO_VALUE_BIGINT: return Value::BigInt{node.subtype != 0, bytes(node)};
      case NISO_VALUE_REGEXP: return Value::RegExp{text(node), node.subtype};
      case NISO_VALUE_BUFFER: return lender_ ? Value(keep(NISO_VIEW_UINT8, contents(node)).as_array_buffer()) : Value(bytes(node));
      case NISO_VALUE_VIEW:
      case NISO_VALUE_SLICE: return view(node, place);
      case NISO_VALUE_HOST_OBJECT: return host_object(node, place);
      case NISO_VALUE_ARRAY: return list(node.as.items, place);
      case NISO_VALUE_SET: return Value::Set{list(node.as.items, place)};
      case NISO_VALUE_OBJECT: return object(node.as.items, place);
      case NISO_VALUE_MAP: return map(node.as.items, place);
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

  Value view(const niso_value& node, const Place& place) {
    Elements shown = find_elements(node, place);
    if (lender_ || shown.shared_buffer()) return make_last(shown);
    return Value::TypedArray{node.subtype, Bytes(shown.bytes().begin(), shown.bytes().end())};
  }

  // Unless they are a shared buffer's, they point into the tree or the message.
  Elements find_elements(const niso_value& node, const Place& place) {
    if (node.type == NISO_VALUE_VIEW) return {node.subtype, contents(node), nullptr};
    // A small Node Buffer is such a view of a pool. The elements in view are all that its sender meant.
    const niso_value* parts = node.as.items.ptr;
    auto met = parts[0].type == NISO_VALUE_REFERENCE ? nodes_.find(parts[0].as.index) : nodes_.end();
    const niso_value& whole = met == nodes_.end() ? parts[0] : *met->second;
    if (whole.type != NISO_VALUE_BUFFER) return shared_elements(node, raise(parts[0], place.at("buffer")), place);
    if (whole.id != 0) nodes_[whole.id] = &whole;
    BytesView shown(contents(whole).data() + static_cast<size_t>(parts[1].as.number), static_cast<size_t>(parts[2].as.number));
    // Views may overlap, so a short message could otherwise ask for any amount of memory.
    if ((sliced_ += shown.size()) > size_t{1} << 30) place.refuse("takes the value's views above 1 GiB");
    return {node.subtype, shown, nullptr};
  }

  static Elements shared_elements(const niso_value& slice, const Value& whole, const Place& place) {
    const SharedBuffer* buffer = whole.get_if<SharedBuffer>();
    if (!buffer) place.refuse(std::string("is a view of ") + whole.description());
    const niso_value* parts = slice.as.items.ptr;
    size_t offset = static_cast<size_t>(parts[1].as.number), rest = buffer->size() - std::min(offset, buffer->size());
    size_t size = parts[2].type == NISO_VALUE_NUMBER ? static_cast<size_t>(parts[2].as.number) : rest - rest % element_size(slice.subtype);
    if (offset > buffer->size() || size > rest) place.refuse("is a view that ends past its shared buffer");
    return {slice.subtype, *buffer, offset, size};
  }

  Elements make_last(const Elements& found) const { return found.shared_buffer() ? found : keep(found.kind(), found.bytes()); }

  // Returns elements that last and may be written. They are the message's own if they are large and aligned.
  Elements keep(uint16_t kind, BytesView bytes) const {
    Elements kept(kind, bytes, nullptr);
    if (lender_ && bytes.size() >= NISO_MIN_SEGMENT && kept.is_aligned()) {
      auto hold = Hold::from([&](niso_attachment* out) { return niso_dom_keep(lender_, event_.handle(), bytes.data(), bytes.size(), out); });
      kept = Elements(kind, {hold->info.ptr, hold->info.len}, hold);
    } else {
      auto copy = std::make_shared<Bytes>(bytes.begin(), bytes.end());
      kept = Elements(kind, *copy, copy);
    }
    kept.is_writable_ = true;
    return kept;
  }

  Value host_object(const niso_value& node, const Place& place) {
    const std::string name = text(node.as.items.ptr[0]);
    const niso_value& data = node.as.items.ptr[1];
    if (name == NISO_SHARED_BUFFER_NAME) return SharedBuffer(attached(data, NISO_ATTACHMENT_SHARED_BUFFER, "shared buffer", place));
    if (name == NISO_DESCRIPTOR_NAME) return Descriptor(attached(data, NISO_ATTACHMENT_DESCRIPTOR, "descriptor", place));
    if (name == NISO_ND_ARRAY_NAME) return nd_array(data.as.items, place);
    place.refuse("is a " + name + ", which has no C++ form");
  }

  std::shared_ptr<const Hold> attached(const niso_value& index, uint32_t kind, const std::string& noun, const Place& place) {
    if (attachments_.empty() && event_) attachments_ = event_.attachments();
    double number = index.type == NISO_VALUE_NUMBER ? index.as.number : -1;
    bool is_index = number >= 0 && number < static_cast<double>(attachments_.size()) && std::trunc(number) == number;
    auto hold = is_index ? Hold::find(attachments_, static_cast<size_t>(number), kind) : nullptr;
    if (!hold) place.refuse("is a " + noun + " that did not come with the message");
    return hold;
  }

  // The library has checked the parts.
  NDArray nd_array(niso_values parts, const Place& place) {
    const niso_value &elements = parts.ptr[0], &shape = parts.ptr[1];
    NDArray array{make_last(find_elements(elements, place.at("data"))), {}, parts.len > 2};
    for (size_t i = 0; i < shape.as.items.len; i++) array.shape.push_back(static_cast<size_t>(shape.as.items.ptr[i].as.number));
    // The rest of the value may refer to a part.
    if (elements.id != 0) shared_[elements.id] = array.data;
    if (shape.id != 0) raise(shape, place.at("shape"));
    return array;
  }

  Value port(uint32_t index, const Place& place) {
    if (ports_.empty() && event_) {
      for (const MessagePort& each : event_.ports()) ports_.emplace_back(each);
    }
    if (index >= ports_.size()) place.refuse("is a port that did not come with the message");
    return ports_[index];
  }

  Value reference(uint32_t id, const Place& place) {
    if (auto found = shared_.find(id); found != shared_.end()) return found->second;
    // A buffer is not made for the sake of a view of it.
    if (auto met = nodes_.find(id); met != nodes_.end() && met->second->type == NISO_VALUE_BUFFER) return raise(*met->second, place);
    place.refuse("refers to a value that encloses it, and a C++ Value cannot have a cycle");
  }

  const MessageEvent& event_;
  niso_dom* lender_;
  std::vector<Value> ports_;
  std::vector<niso_attachment> attachments_;
  std::unordered_map<uint32_t, const niso_value*> nodes_;
  std::unordered_map<uint32_t, Value> shared_;
  size_t sliced_ = 0;
};

}  // namespace niso::detail
