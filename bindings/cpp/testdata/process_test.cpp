// Ports across real processes. Each child is this program, with a role as its argument.
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <filesystem>
#include <niso.hpp>

using namespace std::chrono_literals;
using niso::Value;

// Far more than a socket holds, so that only a flush gets it all out.
constexpr int burst = 500;
static const std::string padding(16384, 'x');
static const std::string self = std::filesystem::read_symlink("/proc/self/exe");

template <class Attempt>
static std::string failure_of(Attempt attempt) {
  try {
    attempt();
  } catch (const niso::Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

static void run_until_closed(niso::DomRef dom, const niso::MessagePort& port) {
  bool closed = false;
  port.set_onclose([&](const niso::Event&) { closed = true; });
  port.start();
  while (!closed) {
    if (dom.spin()) dom.poll();
    else dom.run();
  }
}

static int play(const std::string& role, const char* path) {
  niso::Dom dom;
  if (role == "client") {
    niso::connect(dom, path).post_message(getpid());
    return 0;
  }
  if (role == "complain") return failure_of([&] { niso::parent_port(dom); }).find("TypeError: NISO_PARENT_FD is ") != 0;
  auto parent = niso::parent_port(dom);
  if (niso::parent_port(dom) || std::getenv("NISO_PARENT_FD")) return 1;
  if (role == "take a burst") {
    int taken = 0;
    parent.on_value([&](const Value& value) {
      if (value.as<int>() == taken) taken++;
      if (taken == burst) parent.pause();
    });
    while (taken < burst) dom.run();
    return 0;
  }
  if (role == "double") {
    parent.on_value([](const Value& value, const niso::MessageEvent& event) { event.ports()[0].post_message(2 * value.as<int>()); });
    run_until_closed(dom, parent);
    return 0;
  }
  for (int i = 0; i < burst; i++) parent.send(std::to_string(i) + padding);
  if (role == "return") return 0;
  dom.flush();
  _exit(0);
}

class Processes : public testing::Test {
 protected:
  static void expect_success(pid_t child) {
    int status = -1;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
  }

  int only_number(const niso::MessagePort& port) {
    int number = -1;
    port.on_value([&](const Value& value) { number = value.as<int>(); });
    run_until_closed(dom, port);
    return number;
  }

  niso::Dom dom;
  std::string path = testing::TempDir() + "niso-cpp-" + std::to_string(getpid()) + ".sock";
};

TEST_F(Processes, APortTravelsToAChild) {
  auto [pid, port] = niso::spawn(dom, {self, "double"});
  niso::MessageChannel channel(dom);
  port.post_message(21, {channel.port2()});
  port.close();
  EXPECT_EQ(only_number(channel.port1()), 42);
  expect_success(pid);
}

TEST_F(Processes, SendingAndEndingLosesNothing) {
  for (const char* role : {"return", "flush"}) {
    auto child = niso::spawn(dom, {self, role});
    int count = 0;
    child.port.set_onmessage([&](const niso::MessageEvent& event) { EXPECT_TRUE(event.data().text() == std::to_string(count++) + padding); });
    run_until_closed(dom, child.port);
    EXPECT_EQ(count, burst) << role;
    EXPECT_EQ(child.port.failure(), "");
    expect_success(child.pid);
  }
}

TEST_F(Processes, AServerHandsOutPorts) {
  auto server = niso::listen(dom, path);
  EXPECT_FALSE(server.accept());
  niso::MessagePort accepted;
  server.on_port([&](niso::MessagePort port) { accepted = std::move(port); });
  auto client = niso::spawn(dom, {self, "client", path});
  while (!accepted) dom.run();
  EXPECT_EQ(only_number(accepted), client.pid);
  EXPECT_EQ(accepted.peer_pid(), client.pid);
  EXPECT_EQ(accepted.peer_uid(), geteuid());
  EXPECT_EQ(niso::connect(dom, path).peer_pid(), getpid());
  EXPECT_EQ(client.port.peer_pid(), -1);
  EXPECT_EQ(client.port.peer_uid(), -1);
  expect_success(client.pid);
  server.close();
  EXPECT_EQ(failure_of([&] { niso::connect(dom, path); }).find("NotFoundError"), 0u);
}

TEST_F(Processes, AServerKeepsToItsLimits) {
  niso::ListenOptions options;
  options.max_message_size = 100;
  options.max_connections = 1;
  auto server = niso::listen(dom, path, options);
  niso::MessagePort accepted;
  server.on_port([&](niso::MessagePort port) { accepted = std::move(port); });
  auto client = niso::connect(dom, path);
  while (!accepted) dom.run();

  auto refused = niso::connect(dom, path);
  EXPECT_EQ(refused.wait(-1), niso::MessagePort::kWaitClosed);
  EXPECT_NE(refused.failure().find("as many connections as it admits"), std::string::npos);

  for (size_t size : {100, 101}) client.send(niso::Bytes(size));
  ASSERT_EQ(accepted.wait(-1), niso::MessagePort::kWaitMessage);
  EXPECT_EQ(accepted.receive().data().size(), 100u);
  EXPECT_EQ(accepted.wait(-1), niso::MessagePort::kWaitClosed);
  EXPECT_NE(accepted.failure().find("101 bytes, above the server's limit of 100"), std::string::npos);
}

TEST_F(Processes, ABrokenChannelSaysWhy) {
  int pair[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
  auto port = niso::MessagePort::from_fd(dom, pair[0]);
  ASSERT_EQ(write(pair[1], padding.data(), 100), 100);
  run_until_closed(dom, port);
  EXPECT_NE(port.failure(), "");
  close(pair[1]);
}

TEST_F(Processes, AFlushTimesOut) {
  niso::DomOptions options;
  options.no_spin = true;
  options.flush_timeout = 3ms;
  niso::Dom hasty(options);
  niso::MessageChannel channel(hasty);
  int unread = channel.port2().to_fd();
  channel.port1().send(niso::Bytes(4 << 20));
  EXPECT_EQ(failure_of([&] { hasty.flush(); }).find("TimeoutError: after 3 ms"), 0u);
  EXPECT_EQ(failure_of([&] { hasty.flush(-1ms); }).find("TimeoutError: after 0 ms"), 0u);
  close(unread);
}

TEST_F(Processes, ASenderWaitsForAChildAndEndsWithIt) {
  niso::DomOptions options;
  options.queue_limit = 1000;
  niso::Dom limited(options);
  auto [pid, port] = niso::spawn(limited, {self, "take a burst"});
  for (int i = 0; i < burst + 10; i++) {
    port.run_until_drained(900);
    port.post_message(i);
  }
  EXPECT_TRUE(port.run_until_drained());
  expect_success(pid);
}

TEST_F(Processes, SpinFindsAWaitingTask) {
  niso::MessageChannel channel(dom);
  auto port = channel.port2();
  port.start();
  EXPECT_FALSE(dom.spin());
  channel.port1().send("ready");
  EXPECT_TRUE(dom.spin());
}

TEST_F(Processes, FailuresToStartAreNamed) {
  EXPECT_EQ(failure_of([&] { niso::spawn(dom, {"/no/such/program"}); }), "NotFoundError: cannot start \"/no/such/program\": No such file or directory");
  EXPECT_EQ(failure_of([&] { niso::spawn(dom, {}); }), "TypeError: the command is empty");
  EXPECT_FALSE(niso::parent_port(dom));
  for (const char* setting : {"NISO_PARENT_FD=3x", "NISO_PARENT_FD=9999"})
    expect_success(niso::spawn(dom, {"env", setting, self, "complain"}).pid);
}

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return argc > 1 ? play(argv[1], argv[2]) : RUN_ALL_TESTS();
}
