// The exchange that each language prints: a port with a backlog moves to another dom, which answers on it.
#include <niso.h>

#include <cstdlib>
#include <functional>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

namespace {

void check(int32_t status) {
  if (status == NISO_OK) return;
  std::cerr << niso_status_name(status) << ": " << niso_last_error() << '\n';
  std::exit(1);
}

using Handler = std::function<void(niso_handle event)>;

class Dom {
 public:
  Dom() { check(niso_dom_new(nullptr, &raw)); }
  Dom(const Dom&) = delete;
  Dom& operator=(const Dom&) = delete;
  ~Dom() { check(niso_dom_free(raw)); }

  std::pair<niso_handle, niso_handle> channel() {
    niso_handle channel, port1, port2;
    check(niso_message_channel_new(raw, &channel));
    check(niso_message_channel_get_port1(raw, channel, &port1));
    check(niso_message_channel_get_port2(raw, channel, &port2));
    check(niso_release(raw, channel));
    return {port1, port2};
  }

  int32_t send(niso_handle port, std::string_view text, const std::vector<niso_handle>& transfer = {}) {
    auto bytes = reinterpret_cast<const uint8_t*>(text.data());
    return niso_message_port_send(raw, port, bytes, text.size(), transfer.data(), transfer.size());
  }

  void on_message(niso_handle port, Handler handler) {
    auto call = [](void* boxed, niso_dom*, niso_handle event) noexcept { (*static_cast<Handler*>(boxed))(event); };
    auto drop = [](void* boxed) noexcept {
      delete static_cast<Handler*>(boxed);
      std::cout << "dropped\n";
    };
    check(niso_message_port_set_onmessage(raw, port, call, new Handler(std::move(handler)), drop));
  }

  // Prints a message, and returns its ports.
  std::vector<niso_handle> read(niso_handle event) {
    niso_bytes data;
    niso_handles list;
    check(niso_message_event_get_data(raw, event, &data));
    check(niso_message_event_get_ports(raw, event, &list));
    std::vector<niso_handle> ports(list.ptr, list.ptr + list.len);
    niso_handles_free(&list);
    std::cout << '[' << std::string_view(reinterpret_cast<const char*>(data.ptr), data.len) << "] ports=" << ports.size() << '\n';
    return ports;
  }

  void drain() {
    for (size_t ran = 1; ran > 0;) check(niso_dom_run(raw, 0, &ran));
  }

  niso_dom* raw;
};

}  // namespace

int main() {
  Dom home, away;
  auto [line, leaving] = home.channel();
  auto [kept, cargo] = home.channel();
  uint64_t ticket;
  niso_handle arrived;
  check(niso_message_port_export(home.raw, leaving, &ticket));
  check(niso_message_port_import(away.raw, ticket, &arrived));

  check(home.send(kept, "backlog"));
  check(home.send(line, {}));
  check(home.send(line, "take this", {cargo}));
  std::cout << niso_status_name(home.send(line, "again", {cargo})) << '\n';

  away.on_message(arrived, [&](niso_handle event) {
    for (niso_handle port : away.read(event)) {
      away.on_message(port, [&away, port](niso_handle queued) {
        away.read(queued);
        check(away.send(port, "answer"));
      });
    }
  });
  home.on_message(kept, [&](niso_handle event) { home.read(event); });
  away.drain();
  home.drain();
}
