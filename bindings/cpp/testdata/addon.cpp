// A Node addon that hands JS a port, by ticket, and serves it from a thread of its own.
#include <node_api.h>

#include <niso.hpp>
#include <thread>

using niso::Value;

static Value greeting() {
  return Value::object({
      {"id", 1},
      {"big", UINT64_MAX},
      {"when", Value::Date(std::chrono::milliseconds(86400000))},
      {"data", Value::TypedArray{NISO_VIEW_UINT8, {1, 2}}},
      {"map", Value::Map{{1, "one"}}},
      {"error", Value::Error{"RangeError", "too far"}},
  });
}

// Sends each request's value back on the port that came with it.
static void serve(uint64_t ticket) {
  niso::Dom dom;
  auto port = niso::MessagePort::import(dom, ticket);
  bool open = true;
  port.post_message(greeting());
  port.on_value([](const Value& request) { request["reply"].as<niso::MessagePort>().post_message(request["value"]); });
  port.set_onmessageerror([&](const niso::MessageEvent&) { port.post_message("refused"); });
  port.set_onclose([&](const niso::Event&) { open = false; });
  while (open) dom.run();
}

NAPI_MODULE_INIT() {
  niso::Dom dom;
  niso::MessageChannel channel(dom);
  std::thread(serve, channel.port1().export_()).detach();
  napi_value ticket;
  napi_create_double(env, static_cast<double>(channel.port2().export_()), &ticket);
  napi_set_named_property(env, exports, "ticket", ticket);
  return exports;
}
