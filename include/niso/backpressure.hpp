// The waits for a port's peer that extensions.hpp declares.
#pragma once

#include "codec.hpp"

namespace niso {

inline bool Extension<MessagePort>::run_until_drained(uint64_t mark, std::optional<std::chrono::milliseconds> timeout) const {
  using namespace std::chrono;
  const auto& port = static_cast<const MessagePort&>(*this);
  const auto start = steady_clock::now();
  for (bool expired = false; port.buffered_amount() > mark;) {
    if (expired) return false;
    port.watch_drain(mark);  // each time, since a handler may have set another mark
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
