// A libuv loop drives a dom from its descriptor, beside a timer of its own. Each tick of the timer
// sends a number to a thread, which answers with its square.
#include <uv.h>

#include <iostream>
#include <niso.hpp>
#include <thread>

static void square(uint64_t ticket) {
  niso::Dom dom;
  auto port = niso::MessagePort::import(dom, ticket);
  bool done = false;
  port.on_value([&](const niso::Value& number) {
    port.post_message(number.as<int>() * number.as<int>());
    done = number.as<int>() == 3;
  });
  while (!done) dom.run();
}  // the dom ends here, which closes the port

struct Host {
  niso::Dom dom;
  niso::MessageChannel channel{dom};
  uv_poll_t watcher{};
  uv_timer_t timer{};
  int ticks = 0;
};

static void on_readable(uv_poll_t* watcher, int, int) {
  try {
    static_cast<Host*>(watcher->data)->dom.poll();
  } catch (const std::exception& error) {  // it must not pass through libuv
    std::cerr << error.what() << '\n';
  }
}

static void on_tick(uv_timer_t* timer) {
  auto& host = *static_cast<Host*>(timer->data);
  host.channel.port1().post_message(++host.ticks);
  if (host.ticks == 3) uv_close(reinterpret_cast<uv_handle_t*>(timer), nullptr);
}

int main() {
  Host host;
  uv_loop_t* loop = uv_default_loop();
  uv_poll_init(loop, &host.watcher, host.dom.fd());
  uv_timer_init(loop, &host.timer);
  host.watcher.data = host.timer.data = &host;
  uv_poll_start(&host.watcher, UV_READABLE, on_readable);
  uv_timer_start(&host.timer, on_tick, 1, 1);

  auto port = host.channel.port1();
  port.on_value([](const niso::Value& answer) { std::cout << answer.as<int>() << '\n'; });
  port.set_onclose([&](const niso::Event&) {
    std::cout << "closed\n";
    uv_close(reinterpret_cast<uv_handle_t*>(&host.watcher), nullptr);
  });

  std::thread thread(square, host.channel.port2().export_());
  uv_run(loop, UV_RUN_DEFAULT);
  thread.join();
  return uv_loop_close(loop);
}
