// Large buffers, shared buffers, descriptors and arrays. Each child is this program, with a role as its argument.
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <niso.hpp>
#include <thread>

#include "failure_of.hpp"

using namespace std::string_literals;
using niso::Elements;
using niso::NDArray;
using niso::SharedBuffer;
using niso::Value;

constexpr size_t large = 1 << 20, huge = 100 << 20;
static const std::string self = std::filesystem::read_symlink("/proc/self/exe");

static bool lies_in(niso::BytesView part, niso::BytesView whole) {
  return reinterpret_cast<uintptr_t>(part.data()) - reinterpret_cast<uintptr_t>(whole.data()) < whole.size();
}

static int mapped_buffers() {
  std::ifstream maps("/proc/self/maps");
  int count = 0;
  for (std::string line; std::getline(maps, line);) count += line.find("niso-buffer") != std::string::npos;
  return count;
}

static size_t peak_memory() {
  std::ifstream status("/proc/self/status");
  size_t kibibytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) {}
  return status >> kibibytes, kibibytes << 10;
}

static niso::MessageEvent next(const niso::MessagePort& port) { return port.wait(-1), port.receive(); }

// Returns the only writing end of a pipe.
static niso::Descriptor new_writer(int& reader) {
  int ends[2];
  EXPECT_EQ(pipe2(ends, O_CLOEXEC), 0);
  niso::Descriptor writer(ends[1]);
  close(ends[1]);
  return reader = ends[0], writer;
}

// Returns once every writer has closed.
static std::string read_to_end(int reader) {
  std::string text;
  for (char letter; read(reader, &letter, 1) == 1;) text += letter;
  return close(reader), text;
}

static int play(const std::string& role) {
  niso::Dom dom;
  auto parent = niso::parent_port(dom);
  if (role == "work") {
    Value job = next(parent).value();
    for (int32_t& number : job["numbers"].as<Elements>().span<int32_t>()) number *= 2;
    if (write(job["log"].as<niso::Descriptor>().fd(), "done", 4) != 4) return 1;
    parent.post_message(job["numbers"]);
    return parent.wait(-1), 0;
  }
  const size_t before = peak_memory();  // mostly the sanitizers'
  if (role == "send") {
    niso::Bytes bytes(huge, 7);
    parent.post_message(Value::object({{"image", Value::TypedArray{NISO_VIEW_UINT8, std::move(bytes)}}}));
    dom.flush(std::chrono::minutes(1));
  } else {
    auto event = next(parent);
    Value value = role == "copy" ? event.value() : event.value_in_place();
    if (value["image"].as<Elements>().span<const uint8_t>()[huge - 1] != 7) return 1;
  }
  parent.post_message(static_cast<double>(peak_memory() - before) / huge);
  return 0;
}

struct Large : testing::Test {
  niso::Dom dom;
  niso::MessageChannel channel{dom};
  niso::MessagePort near = channel.port1(), far = channel.port2();

  niso::MessageEvent pass(const Value& value) { return near.post_message(value), far.receive(); }
  void TearDown() override { EXPECT_EQ(mapped_buffers(), 0); }
};

TEST_F(Large, BuffersArriveInTheirOwnedTypesOrInPlace) {
  const std::vector<double> numbers(large, 1.5);
  auto event = pass(Value::array({"x", niso::Bytes(large + 1, 7), Elements::borrow(numbers), Elements::own("small"s)}));
  Value copied = event.value(), in_place = event.value_in_place();
  EXPECT_TRUE(copied[1].as<niso::Bytes>() == niso::Bytes(large + 1, 7));
  EXPECT_EQ(copied[2].as<Value::TypedArray>().kind, NISO_VIEW_FLOAT64);
  EXPECT_EQ(copied[2].as<Elements>().bytes().data(), copied[2].as<Value::TypedArray>().bytes.data());
  EXPECT_TRUE(lies_in(in_place[1].as<Elements>().bytes(), event.data()) && lies_in(in_place[2].as<Elements>().bytes(), event.data()));
  EXPECT_EQ(in_place[3].as<Elements>().bytes().text(), "small");
  EXPECT_TRUE(niso::serialize(in_place) == niso::Bytes(event.data().begin(), event.data().end()));

  event = {};
  dom = niso::Dom();
  niso::MessageChannel other(dom);
  for (int i = 0; i < 4; i++) other.port1().send(niso::Bytes(9 * large));
  std::thread([value = std::move(in_place), &numbers] {
    auto elements = value[2].as<Elements>().span<double>();
    EXPECT_TRUE(std::equal(elements.begin(), elements.end(), numbers.begin(), numbers.end()));
  }).join();
}

TEST_F(Large, HandlersAndBatchesReadInPlace) {
  near.post_batch({1, niso::Bytes(large, 7)});
  auto batch = far.receive_batch(2);
  Value kept = niso::deserialize_in_place(batch.at(1), dom);
  EXPECT_TRUE(lies_in(kept.as<Elements>().bytes(), batch[1]));
  far.on_value_in_place([](const Value& value, const niso::MessageEvent& event) { EXPECT_TRUE(lies_in(value.as<Elements>().bytes(), event.data())); });
  near.post_message(niso::Bytes(large));
  EXPECT_EQ(dom.run(), 1u);
  EXPECT_EQ(kept.as<Elements>().span<uint8_t>()[large - 1], 7);
}

TEST_F(Large, EachHearerOfABroadcastMayWriteItsOwnElements) {
  niso::BroadcastChannel speaker(dom, "frames"), first(dom, "frames"), second(dom, "frames");
  speaker.post_message(Value::array({niso::Bytes(large, 7), SharedBuffer(1)}));
  Value one = first.receive().value_in_place();
  one[0].as<Elements>().span<uint8_t>()[0] = one[1].as<SharedBuffer>().data()[0] = 1;
  Value two = second.receive().value_in_place();
  EXPECT_EQ(two[0].as<Elements>().span<uint8_t>()[0], 7);
  EXPECT_EQ(two[1].as<SharedBuffer>().data()[0], 1);
}

TEST_F(Large, ElementsThatAnOlderSenderDidNotAlignAreCopied) {
  const std::vector<double> numbers(large, 1.5);
  niso_value view{NISO_VALUE_VIEW, NISO_VIEW_FLOAT64, 0, {}};
  view.as.bytes = Elements::borrow(numbers).bytes().raw();
  niso_bytes bytes;
  ASSERT_EQ(niso_value_encode(&view, &bytes), NISO_OK);
  near.send({bytes.ptr, bytes.len});
  niso_bytes_free(&bytes);
  auto event = far.receive();
  auto elements = event.value_in_place().as<Elements>();
  EXPECT_FALSE(lies_in(elements.bytes(), event.data()));
  EXPECT_EQ(elements.span<double>()[large - 1], 1.5);
}

TEST_F(Large, ViewsOfOneBufferAndTheBufferItselfArrive) {
  // [new Uint8Array(b, 1, 2), new Uint8Array(b, 3, 1), b]
  near.send("\xff\x0f" "A\x03" "B\x04wxyzVB\x01\x02\x00^\x01VB\x03\x01\x00^\x01$\x00\x03"s);
  auto event = far.receive();
  for (const Value& value : {event.value(), event.value_in_place()}) {
    std::string texts;
    for (const Value& each : value.as<Value::Array>()) texts += std::string(each.as<Elements>().bytes().text()) + " ";
    EXPECT_EQ(texts, "xy z wxyz ");
  }
}

TEST_F(Large, ElementsRefuseWhatTheyAreNot) {
  const int16_t numbers[] = {1, 2};
  SharedBuffer buffer(8);
  EXPECT_EQ(failure_of([&] { Elements::borrow(numbers).span<const uint16_t>(); }), "TypeError: the elements are of the kind Int16Array, not Uint16Array");
  EXPECT_EQ(failure_of([&] { Elements::borrow(numbers).span<int16_t>(); }), "TypeError: the elements can only be read, so ask for a const type");
  EXPECT_EQ(failure_of([&] { Elements(NISO_VIEW_INT32, buffer, 4, 8); }), "TypeError: the view ends past its shared buffer");
  EXPECT_EQ(failure_of([&] { Elements(NISO_VIEW_INT32, buffer, 2, 4); }), "TypeError: the view starts within an element");
  EXPECT_EQ(failure_of([&] { Elements(NISO_VIEW_INT32, buffer, 0, 3); }), "TypeError: the bytes end within an element");
  EXPECT_EQ(failure_of([&] { Elements(99, buffer, 0, 0); }), "TypeError: no typed array has the kind 99");
  EXPECT_EQ(failure_of([&] { Value(niso::Bytes(1)).as<NDArray>(); }), "TypeError: value is an ArrayBuffer, and not an NDArray or typed array");
  EXPECT_EQ(failure_of([&] { niso::Descriptor(-1); }), "TypeError: descriptor -1 is not open");
}

TEST_F(Large, ArraysKeepTheirShapeAndType) {
  const SharedBuffer shared(32);
  for (const NDArray& sent : {NDArray{Elements::own(std::vector<float>(large, 2)), {4, large / 4}}, NDArray{Elements::own(std::vector<int64_t>{5}), {}},
                              NDArray{{}, {3, 0}}, NDArray{Elements::own(niso::Bytes{1, 0}), {2}, true},
                              NDArray{Elements(NISO_VIEW_INT16, shared, 8, 12), {2, 3}}, NDArray{Elements::own(std::vector<int8_t>{-1, 1}), {2}}}) {
    auto event = pass(sent);
    EXPECT_EQ(event.value().is<Value::TypedArray>(), sent.shape.size() == 1 && !sent.is_bool);
    for (const NDArray& got : {event.value().as<NDArray>(), event.value_in_place().as<NDArray>()}) {
      EXPECT_TRUE(got.shape == sent.shape && got.is_bool == sent.is_bool && got.data.kind() == sent.data.kind());
      EXPECT_TRUE(got.data.bytes().text() == sent.data.bytes().text());
      EXPECT_EQ(got.data.bytes().data() == shared.data() + 8, sent.data.shared_buffer() != nullptr);
    }
    EXPECT_EQ(lies_in(event.value_in_place().as<NDArray>().data.bytes(), event.data()), sent.data.size() == large);
  }
  EXPECT_EQ(failure_of([&] { pass(Value::array({NDArray{Elements::own("abc"s), {2}}})); }),
            "TypeError: value[0] cannot be written: an NDArray's shape does not match its number of elements");
}

TEST_F(Large, AttachmentsTravelAnywhereInAValueBesidePorts) {
  int reader;
  {
    SharedBuffer buffer(large);
    niso::MessageChannel inner(dom);
    auto port = inner.port1();
    near.post_message(Value::Map{{buffer, Value::Set{{new_writer(reader), buffer, port}}}}, {port});
    auto event = far.receive();
    EXPECT_EQ(event.attachments().size(), 2u);
    const auto [key, set] = event.value().as<Value::Map>().at(0);
    event = {};
    const auto& members = set.as<Value::Set>().members;
    EXPECT_TRUE(key.as<SharedBuffer>() == buffer && members[1].as<SharedBuffer>().data() == buffer.data() && members[2].is<niso::MessagePort>());
    int own = members[0].as<niso::Descriptor>().duplicate();
    EXPECT_EQ(write(own, "sent", 4), 4);
    close(own);
    EXPECT_EQ(mapped_buffers(), 1);
  }
  EXPECT_EQ(read_to_end(reader), "sent");
}

TEST_F(Large, AttachmentsTravelWithRawBytes) {
  SharedBuffer buffer(1);
  niso::BroadcastChannel speaker(dom, "raw"), hearer(dom, "raw");
  near.send_attached("raw", {buffer, niso::Descriptor(STDERR_FILENO)});
  speaker.send_attached("raw", {buffer, niso::Descriptor(STDERR_FILENO)});
  for (const auto& event : {far.receive(), hearer.receive()}) {
    EXPECT_TRUE(event.data().text() == "raw" && event.shared_buffer(0) == buffer && event.descriptor(1).fd() > STDERR_FILENO);
    EXPECT_EQ(failure_of([&] { event.descriptor(0); }), "TypeError: the message has no descriptor at index 0");
    EXPECT_EQ(failure_of([&] { event.shared_buffer(2); }), "TypeError: the message has no shared buffer at index 2");
  }
}

TEST_F(Large, AWorkerAndItsScopeSendAttachments) {
  auto worker = niso::Worker::create_worker(dom, "name");
  niso::Dom inner;
  auto scope = niso::DedicatedWorkerGlobalScope::attach(inner, worker.ticket());
  SharedBuffer buffer(1);
  scope.on_value([&](const Value& value) { scope.post_message(value); });
  scope.start();
  worker.on_value([](const Value& value) { value.as<SharedBuffer>().data()[0] = 1; });
  worker.post_message(buffer);
  inner.poll();
  dom.poll();
  EXPECT_EQ(buffer.data()[0], 1);
}

TEST_F(Large, AFailedSendLeavesTheSenderItsAttachments) {
  SharedBuffer buffer(1);
  EXPECT_EQ(failure_of([&] { near.post_message(buffer, {near}); }), "DataCloneError: a port cannot be sent through itself");
  EXPECT_EQ(failure_of([&] { near.post_batch({Value::array({buffer})}); }),
            "DataCloneError: value[0] is a shared buffer or a descriptor, which only post_message can send");
  EXPECT_EQ(pass(buffer).value().as<SharedBuffer>(), buffer);
}

TEST_F(Large, WhatAPeerSaysOfAttachmentsIsChecked) {
  auto read = [&](const std::string& bytes) {
    near.send_attached("\xff\x0f" + bytes, {SharedBuffer(10), niso::Descriptor(STDERR_FILENO)});
    return far.receive().value();
  };
  const std::string buffer = "\\T\"\x11SharedArrayBuffer", descriptor = "\\T\"\x0fniso.Descriptor";
  for (const auto& index : {"I\x02"s, "I\x04"s, "I\x01"s, "0"s, "N\0\0\0\0\0\0\xe0\x3f"s})
    EXPECT_EQ(failure_of([&] { read(buffer + index); }), "DataCloneError: value is a shared buffer that did not come with the message");
  EXPECT_EQ(failure_of([&] { read(descriptor + "I\0"s); }), "DataCloneError: value is a descriptor that did not come with the message");
  EXPECT_EQ(failure_of([&] { read(descriptor + "I\x02VB\0\0\0"s); }), "DataCloneError: value is a view of a descriptor");
  for (const auto& view : {"VB\x08\x03\0"s, "VB\x0b\0\x01"s})
    EXPECT_EQ(failure_of([&] { read(buffer + "I\0"s + view); }), "DataCloneError: value is a view that ends past its shared buffer");
  EXPECT_EQ(read(buffer + "I\0Vd\x04\0\x01"s).as<Elements>().size(), 1u) << "a view that tracks the length has the whole elements";
}

TEST_F(Large, AChildSharesMemoryAndAFileUntilItIsKilled) {
  auto [pid, port] = niso::spawn(dom, {self, "work"});
  int reader;
  Elements numbers(NISO_VIEW_INT32, SharedBuffer(large), 4, 8);
  numbers.span<int32_t>()[1] = 21;
  port.post_message(Value::object({{"numbers", numbers}, {"log", new_writer(reader)}}));
  EXPECT_EQ(next(port).value().as<Elements>().bytes().data(), numbers.bytes().data());
  kill(pid, SIGKILL);
  EXPECT_EQ(waitpid(pid, nullptr, 0), pid);
  EXPECT_EQ(read_to_end(reader), "done");
  EXPECT_EQ(numbers.span<int32_t>()[1], 42);
}

// The sender has its buffer and the message. The receiver has the message, and one copy or none.
TEST_F(Large, AHugeMessageIsCopiedOnceOnEachSideAtMost) {
  for (const auto& [role, most] : {std::pair("copy", 2.5), std::pair("keep", 1.5)}) {
    auto sender = niso::spawn(dom, {self, "send"}), receiver = niso::spawn(dom, {self, role});
    receiver.port.send(next(sender.port).data());
    EXPECT_LT(next(sender.port).value().as<double>(), 2.5);
    EXPECT_LT(next(receiver.port).value().as<double>(), most);
    for (pid_t pid : {sender.pid, receiver.pid}) EXPECT_EQ(waitpid(pid, nullptr, 0), pid);
  }
}

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return argc > 1 ? play(argv[1]) : RUN_ALL_TESTS();
}
