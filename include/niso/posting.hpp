// The members that extensions.hpp declares.
#pragma once

#include "codec.hpp"

namespace niso {

inline Value Extension<MessageEvent>::value() const {
  const auto& event = static_cast<const MessageEvent&>(*this);
  return deserialize(event.data(), event);
}

template <class Interface>
template <class Handler>
void ReceivesValues<Interface>::on_value(Handler handler) const {
  static_cast<const Interface&>(*this).set_onmessage([handler = std::move(handler)](const MessageEvent& event) mutable {
    Value value;
    try {
      value = event.value();
    } catch (const Error& error) {
      if (error.status() != NISO_DATA_CLONE_ERROR || !event.is_trusted()) throw;
      return event.reject();
    }
    if constexpr (std::is_invocable_v<Handler&, const Value&>) handler(std::as_const(value));
    else handler(std::as_const(value), event);
  });
}

template <class Interface>
void ExchangesValues<Interface>::post_message(const Value& message, const Transfer& transfer) const {
  detail::with_serialized(message, transfer, [&](BytesView bytes) { static_cast<const Interface&>(*this).send(bytes, transfer); });
}

inline void Extension<BroadcastChannel>::post_message(const Value& message) const {
  detail::with_serialized(message, {}, [&](BytesView bytes) { static_cast<const BroadcastChannel&>(*this).send(bytes); });
}

}  // namespace niso
