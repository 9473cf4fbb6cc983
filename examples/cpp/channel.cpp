// A thread serves sums. Each request brings a port of its own for the answer.
#include <iostream>
#include <niso.hpp>
#include <thread>

using niso::Value;

static void serve(uint64_t ticket) {
  niso::Dom dom;
  auto requests = niso::MessagePort::import(dom, ticket);
  bool open = true;
  requests.on_value([](const Value& request) {
    double sum = 0;
    for (const Value& term : request["terms"].as<Value::Array>()) sum += term.as<double>();
    request["reply"].as<niso::MessagePort>().post_message(Value::object({{"sum", sum}}));
  });
  requests.set_onclose([&](const niso::Event&) { open = false; });
  while (open) dom.run();
}

int main() {
  niso::Dom dom;
  niso::MessageChannel line(dom), reply(dom);
  std::thread server(serve, line.port2().export_());

  line.port1().post_message(Value::object({{"terms", Value::array({1, 2, 39})}, {"reply", reply.port2()}}), {reply.port2()});
  reply.port1().on_value([](const Value& answer) { std::cout << niso::to_json(answer) << '\n'; });
  dom.run();

  line.port1().close();
  server.join();
}
