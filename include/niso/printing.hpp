// Prints a Value much as JS's console does, on one line.
#pragma once

#include <ostream>
#include <utility>

#include "codec.hpp"

namespace niso {
namespace detail {

inline void print(std::ostream& out, const Value& value);

template <class Items, class PrintItem>
void print_list(std::ostream& out, const char* opening, const Items& items, const char* closing, PrintItem print_item) {
  out << opening;
  const char* separator = "";
  for (const auto& item : items) {
    out << std::exchange(separator, ", ");
    print_item(item);
  }
  out << closing;
}

// JSON spells a finite number, and escapes a string, as JS does.
inline void print_number(std::ostream& out, double number) {
  if (std::isfinite(number)) out << (number == 0 && std::signbit(number) ? "-0" : to_json(number));
  else out << (std::isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
}

inline std::string to_decimal(Bytes magnitude) {
  std::string digits;
  do {
    unsigned rest = 0;
    for (size_t i = magnitude.size(); i-- > 0; rest %= 10) magnitude[i] = static_cast<uint8_t>((rest = rest << 8 | magnitude[i]) / 10);
    digits.push_back(static_cast<char>('0' + rest));
    while (!magnitude.empty() && magnitude.back() == 0) magnitude.pop_back();
  } while (!magnitude.empty());
  return {digits.rbegin(), digits.rend()};
}

inline void print(std::ostream& out, const Value& value) {
  auto item = [&](const Value& each) { print(out, each); };
  if (auto* number = value.get_if<double>()) print_number(out, *number);
  else if (value.is<bool>() || value.is<std::string>()) out << to_json(value);
  else if (auto* big = value.get_if<Value::BigInt>()) out << (big->negative ? "-" : "") << to_decimal(big->magnitude) << 'n';
  else if (auto* date = value.get_if<Value::Date>()) out << "Date(" << std::to_string(date->time_since_epoch().count()) << ')';
  else if (auto* pattern = value.get_if<Value::RegExp>()) out << "RegExp(" << to_json(pattern->source) << ')';
  else if (auto* array = value.get_if<Value::Array>()) print_list(out, "[", *array, "]", item);
  else if (auto* set = value.get_if<Value::Set>()) print_list(out, "Set {", set->members, "}", item);
  else if (auto* object = value.get_if<Value::Object>()) print_list(out, "{", *object, "}", [&](const auto& property) { print(out << to_json(property.first) << ": ", property.second); });
  else if (auto* map = value.get_if<Value::Map>()) print_list(out, "Map {", *map, "}", [&](const auto& entry) { print(out, entry.first), print(out << " => ", entry.second); });
  else if (auto* error = value.get_if<Value::Error>()) out << error->name << '(' << to_json(error->message.value_or("")) << ')';
  else if (value.is<Value::Undefined>() || value.is<std::nullptr_t>()) out << value.description();
  else if (value.is<Bytes>() || value.is<Value::TypedArray>() || value.is<Elements>()) out << '<' << value.description() << " of " << std::to_string(value.as<Elements>().bytes().size()) << " bytes>";
  else out << '<' << value.description() << '>';
}

}  // namespace detail

// A template, so that it takes only a Value, and not everything that converts to one.
template <class T, std::enable_if_t<std::is_same_v<T, Value>, int> = 0>
std::ostream& operator<<(std::ostream& out, const T& value) {
  detail::print(out, value);
  return out;
}

}  // namespace niso
