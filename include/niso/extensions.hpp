// What the generated classes have beyond the IDL: values, batches, and a server's ports.
// posting.hpp, batches.hpp, backpressure.hpp and process.hpp define it.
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
  // Is on_value with MessageEvent::value_in_place.
  template <class Handler>
  void on_value_in_place(Handler handler) const;
};

template <class Interface>
class ExchangesValues : public ReceivesValues<Interface> {
 public:
  // Sends a value, and moves the listed ports with it.
  void post_message(const Value& message, const Transfer& transfer = {}) const;
  // Sends raw bytes with shared buffers and descriptors, which stay the caller's too.
  void send_attached(BytesView message, const Attachments& attachments, const Transfer& transfer = {}) const;
};

// Messages that were received together, oldest first.
class Batch : public std::vector<BytesView> {
 public:
  using vector::vector;
  Batch() = default;
  Batch(std::vector<BytesView> messages) noexcept : vector(std::move(messages)) {}

  // Whether it is empty because no message can come any more: the port is closed or transferred, or its peer has
  // closed and every message has been taken.
  bool closed() const noexcept { return closed_; }

 private:
  friend class Extension<MessagePort>;
  bool closed_ = false;
};

template <>
class Extension<MessagePort> : public ExchangesValues<MessagePort> {
 public:
  // Each sends a range's elements as messages of their own, without ports. If it throws, none is sent.
  template <class Range = std::initializer_list<BytesView>>
  void send_batch(const Range& messages) const;
  template <class Range = std::initializer_list<Value>>
  void post_batch(const Range& values) const;

  // Takes up to limit of the oldest messages without firing them. It stops short of one that has ports or
  // attachments. The bytes are lent until the dom next runs or receives. With a timeout, a started port first
  // waits until the dom has any task; so after an empty batch that is not closed, run the dom.
  inline Batch receive_batch(size_t limit, std::chrono::milliseconds timeout = {}) const;

  // Is send without the copy, for a Bytes, a std::string or anything else with data() and size(). The buffer
  // is destroyed on any thread once nothing looks at it, or at once if this throws.
  template <class Buffer>
  void send_owned(Buffer buffer, const Transfer& transfer = {}) const;

  // Runs the dom until buffered_amount is at most the mark, and returns false if the time is up first. If it has to
  // wait, it also calls watch_drain with that mark, once.
  inline bool run_until_drained(uint64_t mark = 0, std::optional<std::chrono::milliseconds> timeout = {}) const;
};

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
  inline void send_attached(BytesView message, const Attachments& attachments) const;
};

template <>
class Extension<MessageEvent> {
 public:
  // Deserializes the message. It throws a DataCloneError if that is no Value.
  inline Value value() const;
  // Is value, except that each ArrayBuffer and typed array is an Elements, and a large one is not copied. Writing to
  // that changes the message.
  inline Value value_in_place() const;

  // Each holds one of the attachments. It throws a TypeError unless there is one of its kind at the index.
  inline SharedBuffer shared_buffer(size_t index) const;
  inline Descriptor descriptor(size_t index) const;
};

template <>
class Extension<PortServer> {
 public:
  // Sets onconnect to a handler that takes each new MessagePort by value, and starts the server.
  template <class Handler>
  void on_port(Handler handler) const;
};

}  // namespace niso
