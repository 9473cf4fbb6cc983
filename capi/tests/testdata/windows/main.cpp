// The C++ headers have to live with the macros of windows.h.
#include <windows.h>

#include <iostream>
#include <niso.hpp>

int main() {
  niso::Dom dom;
  niso::MessageChannel channel(dom);
  auto port = channel.port2();
  port.on_value([](niso::Value value) { std::cout << value.as<std::string>() << "\n"; });
  channel.port1().post_message("hello");
  if (WaitForSingleObject(reinterpret_cast<HANDLE>(static_cast<intptr_t>(dom.fd())), INFINITE) == WAIT_OBJECT_0) dom.poll();
  try {
    niso::connect(dom, "socket");
  } catch (const niso::Error& error) {
    std::cout << niso_status_name(error.status()) << "\n";
  }
}
