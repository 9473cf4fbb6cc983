// Names the part of a value that cannot be converted.
#pragma once

#include "call.hpp"

namespace niso::detail {

// A place in a value, on the stack of the conversion. It is put into words only for an error.
struct Place {
  const Place* parent = nullptr;
  std::string_view key;  // of a property or a part, or else
  size_t index = 0;
  size_t depth = 0;

  Place at(size_t position) const { return {this, {}, position, depth + 1}; }
  Place at(std::string_view name) const { return {this, name.data() ? name : "", 0, depth + 1}; }

  std::string words() const {
    if (!parent) return "value";
    return parent->words() + (key.data() ? "." + std::string(key) : "[" + std::to_string(index) + "]");
  }

  [[noreturn]] void refuse(const std::string& fault) const { throw Error(NISO_DATA_CLONE_ERROR, words() + " " + fault); }
};

}  // namespace niso::detail
