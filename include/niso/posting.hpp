// The members that extensions.hpp declares.
#pragma once

#include "codec.hpp"

namespace niso {

namespace detail {

// Gives each attachment the hold that a send takes over.
inline std::vector<niso_attachment> retain_all(const Attachments& attachments) {
  std::vector<niso_attachment> holds;
  holds.reserve(attachments.size());
  // An Attachment has a hold, so this fails only in the child of a fork, where the send does too.
  for (const auto& attachment : attachments) niso_attachment_retain(&holds.emplace_back(attachment.raw()));
  return holds;
}

inline auto segment_sender(const MessagePort&) noexcept { return niso_message_port_send_segments; }
inline auto segment_sender(const Worker&) noexcept { return niso_worker_send_segments; }
inline auto segment_sender(const DedicatedWorkerGlobalScope&) noexcept { return niso_dedicated_worker_global_scope_send_segments; }

// In these two, a message in one piece and without attachments takes the plain send, which is faster.
template <class Interface>
void send(const Interface& sender, niso_segments message, const Attachments& attachments, const Transfer& transfer) {
  if (message.len == 1 && attachments.empty()) return sender.send({message.ptr->ptr, message.ptr->len}, transfer);
  std::vector<niso_handle> ports;
  for (auto port : transfer) ports.push_back(port.handle());
  const auto holds = retain_all(attachments);
  Call call;
  call.finish(segment_sender(sender)(sender.dom().get(), sender.handle(), message.ptr, message.len, ports.data(), ports.size(), holds.data(), holds.size()));
}

inline void broadcast(const BroadcastChannel& channel, niso_segments message, const Attachments& attachments) {
  if (message.len == 1 && attachments.empty()) return channel.send({message.ptr->ptr, message.ptr->len});
  const auto holds = retain_all(attachments);
  Call call;
  call.finish(niso_broadcast_channel_send_segments(channel.dom().get(), channel.handle(), message.ptr, message.len, holds.data(), holds.size()));
}

template <class Handler>
auto value_listener(Handler handler, Value (Extension<MessageEvent>::*read)() const) {
  return [handler = std::move(handler), read](const MessageEvent& event) mutable {
    Value value;
    try {
      value = (event.*read)();
    } catch (const Error& error) {
      if (error.status() != NISO_DATA_CLONE_ERROR || !event.is_trusted()) throw;
      return event.reject();
    }
    if constexpr (std::is_invocable_v<Handler&, const Value&>) handler(std::as_const(value));
    else handler(std::as_const(value), event);
  };
}

inline std::shared_ptr<const Hold> attachment_at(const MessageEvent& event, size_t index, uint32_t kind, const std::string& noun) {
  if (auto hold = Hold::find(event.attachments(), index, kind)) return hold;
  throw Error(NISO_TYPE_ERROR, "the message has no " + noun + " at index " + std::to_string(index));
}

}  // namespace detail

inline Value Extension<MessageEvent>::value() const {
  const auto& event = static_cast<const MessageEvent&>(*this);
  return deserialize(event.data(), event);
}

inline Value Extension<MessageEvent>::value_in_place() const {
  const auto& event = static_cast<const MessageEvent&>(*this);
  return detail::Decoder::decode(event.data(), event, event.dom().get());
}

inline SharedBuffer Extension<MessageEvent>::shared_buffer(size_t index) const {
  return SharedBuffer(detail::attachment_at(static_cast<const MessageEvent&>(*this), index, NISO_ATTACHMENT_SHARED_BUFFER, "shared buffer"));
}

inline Descriptor Extension<MessageEvent>::descriptor(size_t index) const {
  return Descriptor(detail::attachment_at(static_cast<const MessageEvent&>(*this), index, NISO_ATTACHMENT_DESCRIPTOR, "descriptor"));
}

template <class Interface>
template <class Handler>
void ReceivesValues<Interface>::on_value(Handler handler) const {
  static_cast<const Interface&>(*this).set_onmessage(detail::value_listener(std::move(handler), &Extension<MessageEvent>::value));
}

template <class Interface>
template <class Handler>
void ReceivesValues<Interface>::on_value_in_place(Handler handler) const {
  static_cast<const Interface&>(*this).set_onmessage(detail::value_listener(std::move(handler), &Extension<MessageEvent>::value_in_place));
}

template <class Interface>
void ExchangesValues<Interface>::post_message(const Value& message, const Transfer& transfer) const {
  Attachments attachments;
  const detail::Encoded encoded(message, transfer, &attachments);
  detail::send(static_cast<const Interface&>(*this), encoded.segments(), attachments, transfer);
}

template <class Interface>
void ExchangesValues<Interface>::send_attached(BytesView message, const Attachments& attachments, const Transfer& transfer) const {
  const niso_bytes bytes = message.raw();
  detail::send(static_cast<const Interface&>(*this), {&bytes, 1}, attachments, transfer);
}

inline void Extension<BroadcastChannel>::post_message(const Value& message) const {
  Attachments attachments;
  const detail::Encoded encoded(message, {}, &attachments);
  detail::broadcast(static_cast<const BroadcastChannel&>(*this), encoded.segments(), attachments);
}

inline void Extension<BroadcastChannel>::send_attached(BytesView message, const Attachments& attachments) const {
  const niso_bytes bytes = message.raw();
  detail::broadcast(static_cast<const BroadcastChannel&>(*this), {&bytes, 1}, attachments);
}

}  // namespace niso
