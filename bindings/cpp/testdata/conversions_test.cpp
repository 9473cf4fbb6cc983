#include <gtest/gtest.h>

#include <niso.hpp>
#include <sstream>

#include "failure_of.hpp"

namespace {

using niso::Value;

std::string printed(const Value& value) { return (std::ostringstream() << value).str(); }

template <class T>
void expect_round_trip(const T& sent, const std::string& text) {
  const Value arrived = niso::deserialize(niso::serialize(sent));
  EXPECT_EQ(printed(arrived), text);
  EXPECT_EQ(arrived.as<T>(), sent);
}

TEST(Conversions, TheStandardContainersGoBothWays) {
  expect_round_trip(0.5f, "0.5");
  expect_round_trip(std::vector<int>{1, 2}, "[1, 2]");
  expect_round_trip(std::vector<bool>{true}, "[true]");
  expect_round_trip(std::vector<std::optional<std::string>>{"a", std::nullopt}, R"(["a", null])");
  expect_round_trip(std::map<std::string, std::vector<double>>{{"a", {1.5}}}, R"({"a": [1.5]})");
  expect_round_trip(std::unordered_map<int, std::string>{{1, "a"}}, R"(Map {1 => "a"})");
  EXPECT_EQ(Value::object({})["missing"].as<std::optional<int>>(), std::nullopt);
  EXPECT_EQ(Value(Value::Set{{1, 2}}).as<std::vector<int>>(), (std::vector<int>{1, 2}));
  EXPECT_EQ(Value(Value::TypedArray{NISO_VIEW_INT16, {255, 255, 2, 0}}).as<std::vector<float>>(), (std::vector<float>{-1, 2}));
}

TEST(Conversions, ANumberIsRoundedToAFloatUnlessItIsTooLarge) {
  EXPECT_EQ(Value(0.1).as<float>(), 0.1f);
  EXPECT_EQ(failure_of([] { Value(1e300).as<float>(); }), "TypeError: value is a number, and not one that a float can hold");
}

TEST(Conversions, ATimeIsItsWholeMilliseconds) {
  using std::chrono::system_clock;
  const system_clock::time_point epoch;
  EXPECT_EQ(printed(epoch - std::chrono::microseconds(1)), "Date(-1)");
  EXPECT_EQ(Value(epoch + std::chrono::microseconds(1999)).as<system_clock::time_point>(), epoch + std::chrono::milliseconds(1));
  const Value late = Value::Date(std::chrono::milliseconds(8'000'000'000'000'000));
  using Nanoseconds = std::chrono::time_point<system_clock, std::chrono::nanoseconds>;
  EXPECT_EQ(failure_of([&] { late.as<Nanoseconds>(); }), "TypeError: value is a Date, and not one that this time_point can hold");
}

TEST(Conversions, AnErrorNamesThePlaceAndTheTypeWanted) {
  const Value value = niso::from_json(R"({"users": [{"name": "Ada", "age": 300, "scores": {"a": [1, "2"]}}]})");
  const Value& user = value["users"][0];
  EXPECT_EQ(failure_of([&] { user["name"].as<int>(); }), "TypeError: value.users[0].name is a string, and not a number");
  EXPECT_EQ(failure_of([&] { user["age"].as<uint8_t>(); }), "TypeError: value.users[0].age is a number, and not one that a uint8_t can hold");
  EXPECT_EQ(failure_of([&] { user["email"].as<std::string>(); }), "TypeError: value.users[0].email is undefined, and not a string");
  using Scores = std::map<std::string, std::vector<int>>;
  EXPECT_EQ(failure_of([&] { user["scores"].as<Scores>(); }), "TypeError: value.users[0].scores.a[1] is a string, and not a number");
  EXPECT_EQ(failure_of([&] { value["users"]["name"]; }), "TypeError: value.users is an array, and not an object");
}

TEST(Conversions, EveryKindOfValuePrints) {
  const Value all = Value::array({Value(), nullptr, -0.0, NAN, "a\n", UINT64_MAX, INT64_MIN, Value::BigInt{}, Value::RegExp{"a+"}, Value::Set{{1}},
                                  Value::Error{"TypeError", "bad"}, niso::Bytes(3), niso::SharedBuffer(1)});
  EXPECT_EQ(printed(all), R"([undefined, null, -0, NaN, "a\n", 18446744073709551615n, -9223372036854775808n, 0n, RegExp("a+"), Set {1}, )"
                          R"(TypeError("bad"), <an ArrayBuffer of 3 bytes>, <a shared buffer>])");
}

}  // namespace
