// Names the part of a value that was asked for as the wrong type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace niso::detail {

// A Value does not know what it lies in, since several may share it. So each thread remembers the path of its latest indexing.
class Trail {
 public:
  // Both return the part.
  template <class Value>
  static const Value& step(const Value& whole, std::string_view key, const Value& part) {
    Step& added = add(&whole, &part);
    added.key.assign(key);
    added.index = kIsKey;
    return part;
  }
  template <class Value>
  static const Value& step(const Value& whole, size_t index, const Value& part) {
    add(&whole, &part).index = index;
    return part;
  }

  // As in "value.items[3]". That is from the outermost value that the thread has indexed on its way there.
  static std::string place_of(const void* part) {
    std::string words = "value";
    for (size_t i = 0, length = length_to(part); i < length; i++) {
      const Step& each = steps()[i];
      words += each.index == kIsKey ? "." + each.key : "[" + std::to_string(each.index) + "]";
    }
    return words;
  }

 private:
  static constexpr size_t kIsKey = static_cast<size_t>(-1);

  struct Step {
    const void* part;
    size_t index;
    std::string key;
  };

  static std::vector<Step>& steps() {
    static thread_local std::vector<Step> own;
    return own;
  }

  static size_t length_to(const void* part) {
    size_t length = steps().size();
    while (length > 0 && steps()[length - 1].part != part) length--;
    return length;
  }

  static Step& add(const void* whole, const void* part) {
    steps().resize(length_to(whole) + 1);
    steps().back().part = part;
    return steps().back();
  }
};

}  // namespace niso::detail
