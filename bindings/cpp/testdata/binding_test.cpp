#include <gtest/gtest.h>

#include <niso.hpp>

#include "failure_of.hpp"

using niso::Value;
using Log = std::vector<std::string>;

static_assert(!std::is_copy_constructible_v<niso::MessagePort> && std::is_nothrow_move_constructible_v<niso::MessagePort>);
static_assert(!std::is_copy_constructible_v<niso::Dom> && std::is_nothrow_move_constructible_v<niso::Dom>);
static_assert(!std::is_constructible_v<niso::Ref<niso::MessagePort>, const niso::Event&>);

static niso::Bytes from_hex(std::string_view hex) {
  niso::Bytes bytes;
  for (size_t i = 0; i < hex.size(); i += 2) bytes.push_back(static_cast<uint8_t>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16)));
  return bytes;
}

class Binding : public testing::Test {
 protected:
  void log_events(const niso::MessagePort& port) {
    port.set_onmessage([this](const niso::MessageEvent& event) { log.emplace_back(event.data().text()); });
    port.set_onmessageerror([this](const niso::MessageEvent& event) { log.push_back(event.type()); });
    port.set_onclose([this](const niso::Event& event) { log.push_back(event.type()); });
  }

  niso::Dom dom;
  niso::MessageChannel channel{dom};
  niso::MessagePort sender = channel.port1(), receiver = channel.port2();
  Log log;
};

TEST_F(Binding, ABatchKeepsItsOrderAndStopsAtTheLimitAndAtPorts) {
  auto take = [&](size_t limit) {
    Log texts;
    for (niso::BytesView message : receiver.receive_batch(limit)) texts.emplace_back(message.text());
    return texts;
  };
  sender.send_batch({"one", ""});
  sender.send_batch(Log{"three"});
  sender.send("port", {niso::MessageChannel(dom).port1()});
  EXPECT_EQ(take(2), (Log{"one", ""}));
  EXPECT_EQ(take(SIZE_MAX), Log{"three"});
  EXPECT_EQ(take(9), Log{});
  EXPECT_EQ(receiver.receive().ports().size(), 1u);
}

TEST_F(Binding, ABatchOfValuesIsSentWholeOrNotAtAll) {
  EXPECT_THROW(sender.post_batch({1, Value(niso::MessageChannel(dom).port1())}), niso::Error);
  sender.post_batch(std::vector<int>{2, 3});
  receiver.start();
  auto batch = receiver.receive_batch(9, std::chrono::milliseconds::max());
  ASSERT_EQ(batch.size(), 2u);
  EXPECT_EQ(niso::deserialize(batch[0]).as<int>(), 2);
  EXPECT_EQ(niso::deserialize(batch[1]).as<int>(), 3);
}

TEST_F(Binding, AnOwnedBufferArrivesUncopiedAndIsDestroyed) {
  struct Watched : std::vector<uint32_t> {
    std::shared_ptr<int> alive;
  };
  auto alive = std::make_shared<int>();
  Watched buffer{std::vector<uint32_t>(1000), alive};
  const void* address = buffer.data();
  niso::BytesView seen;
  receiver.set_onmessage([&](const niso::MessageEvent& event) { seen = event.data(); });
  sender.send_owned(std::move(buffer));
  EXPECT_THROW(sender.send_owned(Watched{{1}, alive}, {sender}), niso::Error);
  EXPECT_EQ(alive.use_count(), 2);
  dom.poll();
  EXPECT_EQ(static_cast<const void*>(seen.data()), address);
  EXPECT_EQ(seen.size(), 4000u);
  EXPECT_EQ(alive.use_count(), 1);
}

TEST_F(Binding, DestroyingTheLastOwnerClosesAPort) {
  log_events(receiver);
  sender.send("last");
  channel = {};
  niso::MessagePort moved = std::move(sender);
  dom.poll();
  EXPECT_EQ(log, Log{"last"});
  moved = {};
  dom.poll();
  EXPECT_EQ(log, (Log{"last", "close"}));
}

TEST_F(Binding, AHandlerMayOwnMoveOnlyThingsAndIsDestroyedWhenCleared) {
  auto token = std::make_shared<int>();
  receiver.set_onmessage([token, owned = std::make_unique<int>()](const niso::MessageEvent&) {});
  EXPECT_TRUE(receiver.has_onmessage());
  EXPECT_EQ(token.use_count(), 2);
  receiver.set_onmessage(nullptr);
  EXPECT_FALSE(receiver.has_onmessage());
  EXPECT_EQ(token.use_count(), 1);

  receiver.set_onmessage([token](const niso::MessageEvent&) {});
  dom = niso::Dom();
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(failure_of([&] { receiver.set_onmessage([token](const niso::MessageEvent&) {}); }), "InvalidStateError: the dom has been freed");
  EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Binding, AHandlersExceptionComesOutOfRunAndLosesNoMessage) {
  receiver.set_onmessage([&](const niso::MessageEvent& event) {
    if (event.data().text() == "bad") throw std::logic_error("first");
    log.emplace_back(event.data().text());
  });
  receiver.add_event_listener("message", [&](const niso::Event&) {
    sender.start();  // a call from a later listener must not throw the earlier one's exception
    log.push_back("listener");
    throw std::logic_error("second");
  }, {false, false, true});
  sender.send("bad");
  sender.send("good");
  EXPECT_EQ(failure_of([&] { dom.run(); }), "first");
  EXPECT_EQ(failure_of([&] { dom.run(); }), "second");
  EXPECT_EQ(log, Log{"listener"});
  EXPECT_EQ(dom.run(std::chrono::hours(1)), 1u);
  EXPECT_EQ(log, (Log{"listener", "good"}));
}

TEST_F(Binding, ListenersAreAddedDispatchedAndRemoved) {
  niso::EventTarget target(dom);
  niso::EventInit init;
  init.cancelable = true;
  auto id = target.add_event_listener("ping", [&](const niso::Event& event) {
    EXPECT_EQ(event.target(), target);
    EXPECT_EQ(event.event_phase(), niso::Event::kAtTarget);
    EXPECT_FALSE(event.as<niso::MessageEvent>());
    event.prevent_default();
  });
  EXPECT_FALSE(target.dispatch_event(niso::Event(dom, "ping", init)));
  target.remove_event_listener("ping", id);
  EXPECT_TRUE(target.dispatch_event(niso::Event(dom, "ping", init)));

  target.add_event_listener("ping", [](const niso::Event&) { throw std::logic_error("thrown"); });
  EXPECT_EQ(failure_of([&] { target.dispatch_event(niso::Event(dom, "ping")); }), "thrown");
}

TEST_F(Binding, AKeptEventKeepsItsDataAndPorts) {
  niso::MessageChannel cargo(dom);
  niso::MessageEvent kept;
  receiver.set_onmessage([&](const niso::MessageEvent& event) { kept = event.as<niso::MessageEvent>(); });
  sender.send("kept", {cargo.port2()});
  cargo.port1().send("backlog");
  dom.poll();
  log_events(kept.ports().at(0));
  dom.poll();
  EXPECT_EQ(kept.data().text(), "kept");
  EXPECT_EQ(log, Log{"backlog"});
}

TEST_F(Binding, FailuresHaveAStatusAndACause) {
  try {
    sender.send("", {sender});
    FAIL();
  } catch (const niso::Error& error) {
    EXPECT_EQ(error.status(), NISO_DATA_CLONE_ERROR);
    EXPECT_STREQ(error.what(), "DataCloneError: a port cannot be sent through itself");
  }
  EXPECT_EQ(failure_of([&] { niso::MessagePort().start(); }), "TypeError: the dom is NULL");
  EXPECT_EQ(failure_of([&] { sender.post_message(Value::object({{"ports", Value::array({0, receiver})}})); }),
            "DataCloneError: value.ports[1] is a port that is not in the transfer list");
}

TEST_F(Binding, BroadcastsReachOtherDomsOfTheSameOrigin) {
  niso::Dom same, other("https://other.example");
  niso::BroadcastChannel speaker(dom, "news"), hearer(same, "news"), stranger(other, "news");
  hearer.on_value([&](const Value& value, const niso::MessageEvent& event) { log.push_back(value.as<std::string>() + event.type()); });
  speaker.post_message("a ");
  EXPECT_EQ(other.poll(), 0u);
  EXPECT_EQ(same.poll(), 1u);
  EXPECT_EQ(log, Log{"a message"});
}

TEST_F(Binding, BytesThatAreNoValueFireMessageError) {
  log_events(receiver);
  receiver.on_value([&](const Value& value) { log.push_back(niso::to_json(value)); });
  sender.send("not a value");
  sender.post_message(niso::from_json(R"({"a": [1, null]})"));
  dom.poll();
  EXPECT_EQ(log, (Log{"messageerror", R"({"a":[1,null]})"}));
}

static Value round_trip(const Value& value) { return niso::deserialize(niso::serialize(value)); }

TEST(Values, IntegersAreExactOrRefused) {
  EXPECT_TRUE(Value((1LL << 53) - 1).is<double>());
  EXPECT_TRUE(Value(1LL << 53).is<Value::BigInt>());
  EXPECT_EQ(round_trip(INT64_MIN).as<int64_t>(), INT64_MIN);
  EXPECT_EQ(round_trip(UINT64_MAX).as<uint64_t>(), UINT64_MAX);
  EXPECT_EQ(Value(-128).as<int8_t>(), -128);
  for (Value misfit : {Value(128), Value(-129), Value(1.5), Value(NAN), Value(UINT64_MAX), Value("1")}) EXPECT_THROW(misfit.as<int8_t>(), niso::Error);
  EXPECT_THROW(Value(-1).as<unsigned>(), niso::Error);
}

TEST(Values, WhatIsSharedStaysShared) {
  Value shared = Value::array({1});
  Value copy = round_trip(Value::array({shared, shared, Value::array({1})}));
  EXPECT_EQ(&copy[0].as<Value::Array>(), &copy[1].as<Value::Array>());
  EXPECT_NE(&copy[0].as<Value::Array>(), &copy[2].as<Value::Array>());
  EXPECT_TRUE(copy[3].is<Value::Undefined>());
}

TEST(Values, WhatHasNoFormNamesItsPlace) {
  auto failure = [](std::string_view hex) { return failure_of([&] { niso::deserialize(from_hex(hex)); }); };
  EXPECT_EQ(failure("ff0f6f2201615e007b01"), "DataCloneError: value.a refers to a value that encloses it, and a C++ Value cannot have a cycle");
  EXPECT_EQ(failure("ff0f410179240001"), "DataCloneError: value[0] is a boxed primitive, which has no C++ form");
}

TEST(Values, DepthIsLimitedWhenBuildingAndWhenReading) {
  Value deepest;
  for (size_t i = 0; i < Value::kMaxDepth; i++) deepest = Value::array({deepest});
  EXPECT_TRUE(round_trip(deepest).is<Value::Array>());
  const std::string refusal = "DataCloneError: the value nests deeper than the 500 levels that a C++ Value may";
  EXPECT_EQ(failure_of([&] { Value::object({{"one more", deepest}}); }), refusal);
  EXPECT_EQ(failure_of([&] { Value(Value::Map{{deepest, 0}}); }), refusal);
  EXPECT_EQ(failure_of([&] { niso::from_json(std::string(9000, '[') + std::string(9000, ']')); }), refusal);
}

TEST_F(Binding, AFullQueueIsRecognisedAndDetachesNothing) {
  niso::DomOptions options;
  options.queue_limit = 100;
  niso::Dom limited(options);
  niso::MessageChannel full(limited), offered(limited);
  full.port1().send(niso::Bytes(92));
  try {
    full.port1().post_message(1, {offered.port2()});
    ADD_FAILURE() << "the message fitted";
  } catch (const niso::Error& error) {
    EXPECT_TRUE(error.is_queue_full());
  }
  offered.port2().send("alive");
  EXPECT_EQ(offered.port1().receive().data().text(), "alive");
  EXPECT_FALSE(niso::Error(NISO_QUOTA_EXCEEDED_ERROR, "too many descriptors").is_queue_full());
  EXPECT_TRUE(niso::Error(NISO_QUOTA_EXCEEDED_ERROR, NISO_QUEUE_FULL ": made by a program").is_queue_full());
  EXPECT_TRUE(niso::Error(NISO_QUOTA_EXCEEDED_ERROR, "in other words", NISO_REASON_QUEUE_FULL).is_queue_full());
  EXPECT_FALSE(niso::Error(NISO_QUOTA_EXCEEDED_ERROR, NISO_QUEUE_FULL, NISO_REASON_NONE).is_queue_full());
}

TEST_F(Binding, DrainingIsHeardAndAwaited) {
  sender.send_batch({"one", "two"});
  sender.set_ondrain([this](const niso::Event& event) { log.push_back(event.type()); });
  EXPECT_FALSE(sender.run_until_drained(11, std::chrono::milliseconds(1)));
  EXPECT_EQ(log, Log{});
  receiver.receive();
  dom.run();
  EXPECT_EQ(log, Log{"drain"});
  receiver.start();
  EXPECT_TRUE(sender.run_until_drained());
  EXPECT_EQ(sender.buffered_amount(), 0u);
}

TEST_F(Binding, AWaitLeavesAHandlersMarkAndNoWaiter) {
  sender.send_batch({"one", "two"});
  niso::MessageChannel other(dom);
  other.port2().set_onmessage([&](const niso::MessageEvent&) { sender.watch_drain(0); });
  other.port1().send("");
  sender.set_ondrain([this](const niso::Event& event) { log.push_back(event.type()); });
  EXPECT_FALSE(sender.run_until_drained(11, std::chrono::milliseconds(1)));
  receiver.receive();
  EXPECT_EQ(dom.poll(), 0u);
  receiver.receive();
  dom.poll();
  EXPECT_EQ(log, Log{"drain"});
}

TEST_F(Binding, ManyDrainWaitersEachHaveTheirOwnMark) {
  sender.send_batch({"one", "two"});
  auto calls = std::make_shared<int>();
  std::vector<niso::CallbackId> low;
  for (int i = 0; i < 10000; i++) low.push_back(sender.add_drain_waiter(0, [calls](const niso::Event&) { ++*calls; }));
  sender.add_drain_waiter(11, [this](const niso::Event&) { log.push_back("high"); });
  for (size_t i = 0; i < low.size(); i += 2) sender.remove_drain_waiter(low[i]);
  EXPECT_EQ(calls.use_count(), 5001);
  EXPECT_EQ(dom.poll(), 0u);
  receiver.receive();
  dom.poll();
  EXPECT_EQ(log, Log{"high"});
  EXPECT_EQ(*calls, 0);
  receiver.receive();
  dom.poll();
  EXPECT_EQ(*calls, 5000);
  EXPECT_EQ(calls.use_count(), 1);
}

TEST_F(Binding, EveryWaitReportsACloseThatHasFiredAlready) {
  EXPECT_FALSE(receiver.receive_batch(9).closed());
  sender.send("port", {niso::MessageChannel(dom).port1()});
  sender.close();
  EXPECT_FALSE(receiver.receive_batch(9).closed());
  log_events(receiver);
  dom.poll();
  EXPECT_EQ(log, (Log{"port", "close"}));
  for (const char* owner : {"first", "later"}) {
    receiver.start();
    EXPECT_EQ(receiver.wait(-1), niso::MessagePort::kWaitClosed) << owner;
    EXPECT_TRUE(receiver.receive_batch(9).closed()) << owner;
    EXPECT_TRUE(receiver.receive_batch(9, std::chrono::milliseconds::max()).closed()) << owner;
    receiver = niso::MessagePort::import(dom, receiver.export_());
  }
}

TEST_F(Binding, ABatchServesAsAVector) {
  sender.send_batch({"one", "two"});
  std::vector<niso::BytesView> plain = receiver.receive_batch(1);
  EXPECT_EQ(plain.at(0).text(), "one");
  auto batch = receiver.receive_batch(1);
  batch = std::vector<niso::BytesView>{"a", "b"};
  EXPECT_EQ(batch.size(), 2u);
  batch = {};
  EXPECT_TRUE(batch.empty());
}

TEST_F(Binding, TheReportShowsThatAForgottenListeningPairIsFreed) {
  {
    niso::MessageChannel forgotten(dom);
    log_events(forgotten.port1());
    log_events(forgotten.port2());
    forgotten.port1().send("heard");
  }
  EXPECT_EQ(dom.report()["ports"].as<Value::Array>().size(), 4u);
  while (dom.poll()) continue;
  EXPECT_EQ(log, Log{"heard"});
  EXPECT_EQ(dom.report()["ports"].as<Value::Array>().size(), 2u);
  EXPECT_EQ(niso::version(), NISO_VERSION);
}
