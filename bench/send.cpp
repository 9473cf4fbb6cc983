// send.c, through niso.hpp.
#include <cstdio>
#include <niso.hpp>

int main() {
  constexpr size_t kRounds = 2001, kSends = 500;
  const niso::Bytes message(64);
  size_t received = 0;
  niso::Dom dom;
  niso::MessageChannel channel(dom);
  auto port1 = channel.port1();
  channel.port2().set_onmessage([&](const niso::MessageEvent&) { received++; });

  std::vector<double> rounds;
  while (rounds.size() < kRounds) {
    auto start = std::chrono::steady_clock::now();
    for (size_t i = 0; i < kSends; i++) port1.send(message);
    rounds.push_back(std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / kSends);
    dom.poll();
  }
  std::sort(rounds.begin(), rounds.end());
  std::printf("{\"send\":%.1f}\n", rounds[kRounds / 2]);
  return received != kRounds * kSends;
}
