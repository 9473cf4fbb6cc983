// Between a Value and bytes or JSON.
#pragma once

#include "decoder.hpp"
#include "encoder.hpp"

namespace niso {

inline Value::Value(const MessagePort& port) : content_(share(port.as<MessagePort>())) {}

// The bytes that post_message would send. A port is written as its index in transfer.
inline Bytes serialize(const Value& value, const Transfer& transfer = {}) { return detail::Encoded(value, transfer, nullptr).join(); }

// Ports, shared buffers and descriptors are those of the event, if there is one.
inline Value deserialize(BytesView bytes, const MessageEvent& event = {}) { return detail::Decoder::decode(bytes, event, nullptr); }

// Is MessageEvent::value_in_place for a message of the dom's latest batch.
inline Value deserialize_in_place(BytesView message, DomRef dom) { return detail::Decoder::decode(message, {}, dom.get()); }

inline Value from_json(std::string_view json) {
  niso_bytes bytes{};
  detail::Call().finish(niso_value_from_json(json.data(), json.size(), &bytes));
  return detail::consume(bytes, niso_bytes_free, [&] { return deserialize({bytes.ptr, bytes.len}); });
}

inline std::string to_json(const Value& value) {
  niso_string json{};
  const Bytes bytes = serialize(value);
  detail::Call().finish(niso_value_to_json(bytes.data(), bytes.size(), &json));
  return detail::consume(json, niso_string_free, [&] { return std::string(json.ptr, json.len); });
}

}  // namespace niso
