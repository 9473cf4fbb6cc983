// What the binding asks of its process: nothing before the first call, no more descriptors than the limit, and no
// order among the listeners of different fibers. It is built without the sanitizers, which cannot follow swapcontext.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>

#include <filesystem>
#include <functional>
#include <niso.hpp>

#include "failure_of.hpp"

using Log = std::vector<std::string>;

static long count_entries(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }

// Each of these may be a static, since none calls the library.
static const niso::Value static_value = niso::Value::object({{"list", niso::Value::array({1, "two"})}});
static const niso::DomOptions static_options;
static const niso::MessagePort static_port;
static const niso::Error static_error(NISO_TYPE_ERROR, "made by the program");

class SoftLimit {
 public:
  SoftLimit(int resource, rlim_t limit) : resource_(resource) {
    getrlimit(resource, &before_);
    const rlimit lowered{limit, before_.rlim_max};
    EXPECT_EQ(setrlimit(resource, &lowered), 0);
  }
  ~SoftLimit() { setrlimit(resource_, &before_); }

 private:
  int resource_;
  rlimit before_{};
};

// It comes first, before anything has started niso.
TEST(Start, WaitsForACallThatIsNotRefused) {
  EXPECT_EQ(count_entries("/proc/self/task"), 1);
  {
    SoftLimit limit(RLIMIT_AS, 512 << 20);
    EXPECT_EQ(failure_of([] { niso::Dom(); }).rfind("QuotaExceededError: niso cannot start", 0), 0u);
    EXPECT_EQ(failure_of([] { niso::to_json(static_value); }).rfind("QuotaExceededError: niso cannot start", 0), 0u);
  }
  EXPECT_EQ(niso::to_json(static_value), R"({"list":[1,"two"]})");
  EXPECT_GT(count_entries("/proc/self/task"), 1);
}

static int exit_code(pid_t pid) {
  int status = -1;
  waitpid(pid, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(Spawn, KeepsToTheLimitOnOpenFilesAndPassesItOn) {
  const long before = count_entries("/proc/self/fd");
  {
    niso::Dom dom;
    // Each limit lets it get one descriptor further.
    int refusals = 0;
    for (rlim_t files = 3;; files++, refusals++) {
      SoftLimit limit(RLIMIT_NOFILE, files);
      std::optional<niso::Child> child;
      auto failure = failure_of([&] { child = niso::spawn(dom, {"sh", "-c", "exit $(ulimit -n)"}); });
      if (child) {
        EXPECT_EQ(exit_code(child->pid), static_cast<int>(files));
        break;
      }
      ASSERT_EQ(failure.rfind("QuotaExceededError", 0), 0u) << failure;
    }
    EXPECT_GT(refusals, 1);
  }
  while (count_entries("/proc/self/fd") > before) sched_yield();  // niso's own thread closes them
}

// The fibers take turns, so their listeners end in the order in which they began, and not in the reverse.
class Fibers : public testing::Test {
 protected:
  static void yield() { swapcontext(&fibers[running], &home); }

  static void take_turns(std::function<void(const std::string& name)> each) {
    work = std::move(each);
    std::vector<char> stacks[] = {std::vector<char>(1 << 18), std::vector<char>(1 << 18)};
    for (running = 0; running < 2; running++) {
      getcontext(&fibers[running]);
      fibers[running].uc_stack = {stacks[running].data(), 0, stacks[running].size()};
      fibers[running].uc_link = &home;
      makecontext(&fibers[running], enter, 0);
    }
    for (running = finished = 0; finished != 3; running ^= 1)
      if (!(finished & 1 << running)) swapcontext(&home, &fibers[running]);
  }

  Log log;

 private:
  static void enter() {
    work(running ? "b" : "a");
    finished |= 1 << running;
  }

  static inline ucontext_t home, fibers[2];
  static inline int running, finished;
  static inline std::function<void(const std::string&)> work;
};

TEST_F(Fibers, EachRunEndsAtItsOwnListenersException) {
  take_turns([&](const std::string& name) {
    niso::Dom dom;
    niso::MessageChannel channel(dom);
    channel.port2().set_onmessage([](const niso::MessageEvent& event) {
      yield();
      throw std::runtime_error(std::string(event.data().text()));
    });
    for (auto number : {"1", "2"}) channel.port1().send(name + number);
    for (int run = 0; run < 2; run++) log.push_back(name + " got " + failure_of([&] { dom.poll(); }));
  });
  EXPECT_EQ(log, (Log{"a got a1", "b got b1", "a got a2", "b got b2"}));
}

TEST_F(Fibers, AnExceptionWaitsForItsOwnDispatchWhileALaterListenerYields) {
  niso::Dom dom;
  take_turns([&](const std::string& name) {
    niso::EventTarget target(dom);
    target.add_event_listener(name, [&](const niso::Event&) { throw std::runtime_error(name); });
    target.add_event_listener(name, [&](const niso::Event&) { yield(); });
    log.push_back(name + " got " + failure_of([&] { target.dispatch_event(niso::Event(dom, name)); }));
  });
  EXPECT_EQ(log, (Log{"a got a", "b got b"}));

  // No call is left open on the thread, so an exception under a C call is kept for the next run.
  niso::MessageChannel channel(dom);
  channel.port2().set_onmessage([](const niso::MessageEvent&) { throw std::runtime_error("later"); });
  channel.port1().send("");
  EXPECT_EQ(niso_dom_run(dom.get(), 0, nullptr), NISO_OK);
  EXPECT_EQ(failure_of([&] { dom.poll(); }), "later");
}
