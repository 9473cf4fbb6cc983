// The waits for a port's peer that extensions.hpp declares.
#pragma once

#include "codec.hpp"

namespace niso {

namespace detail {

// Gives the port's dom a task at a mark, which ends a waiting run. It stops waiting when it is destroyed.
class DrainWaiter {
 public:
  DrainWaiter(const MessagePort& port, uint64_t mark) : port_(port), id_(port.add_drain_waiter(mark, [](const Event&) {})) {}
  DrainWaiter(const DrainWaiter&) = delete;
  DrainWaiter& operator=(const DrainWaiter&) = delete;
  ~DrainWaiter() { niso_message_port_remove_drain_waiter(port_.dom().get(), port_.handle(), id_.function<niso_event_listener_fn>(), id_.userdata()); }

 private:
  const MessagePort& port_;
  CallbackId id_;
};

}  // namespace detail

inline bool Extension<MessagePort>::run_until_drained(uint64_t mark, std::optional<std::chrono::milliseconds> timeout) const {
  using namespace std::chrono;
  const auto& port = static_cast<const MessagePort&>(*this);
  const auto start = steady_clock::now();
  if (port.buffered_amount() > mark) port.watch_drain(mark);
  for (bool expired = false; port.buffered_amount() > mark;) {
    if (expired) return false;
    const detail::DrainWaiter waiter(port, mark);  // each time, since a handler may send more once it has been called
    if (!timeout) {
      port.dom().run();
      continue;
    }
    auto elapsed = duration_cast<milliseconds>(steady_clock::now() - start);
    expired = elapsed >= *timeout;
    port.dom().run(expired ? milliseconds() : *timeout - elapsed);
  }
  return true;
}

}  // namespace niso
