// What the generated classes have beyond the IDL: values, and a server's ports. posting.hpp and process.hpp define it.
#pragma once

#include "value.hpp"

namespace niso {

// Each generated class inherits the one for itself.
template <class Interface>
class Extension {};

template <class Interface>
class ReceivesValues {
 public:
  // Sets onmessage to a handler that takes a const Value&, and may take a const MessageEvent& after it.
  // A message that is no Value fires messageerror instead.
  template <class Handler>
  void on_value(Handler handler) const;
};

template <class Interface>
class ExchangesValues : public ReceivesValues<Interface> {
 public:
  // Sends a value, and moves the listed ports with it.
  void post_message(const Value& message, const Transfer& transfer = {}) const;
};

template <>
class Extension<MessagePort> : public ExchangesValues<MessagePort> {};
template <>
class Extension<Worker> : public ExchangesValues<Worker> {};
template <>
class Extension<DedicatedWorkerGlobalScope> : public ExchangesValues<DedicatedWorkerGlobalScope> {};
template <>
class Extension<Window> : public ReceivesValues<Window> {};

template <>
class Extension<BroadcastChannel> : public ReceivesValues<BroadcastChannel> {
 public:
  inline void post_message(const Value& message) const;
};

template <>
class Extension<MessageEvent> {
 public:
  // Deserializes the message. It throws a DataCloneError if that is no Value.
  inline Value value() const;
};

template <>
class Extension<PortServer> {
 public:
  // Sets onconnect to a handler that takes each new MessagePort by value, and starts the server.
  template <class Handler>
  void on_port(Handler handler) const;
};

}  // namespace niso
