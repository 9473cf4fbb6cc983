#pragma once

#include <exception>
#include <string>

// Returns the text of what the attempt throws.
template <class Attempt>
std::string failure_of(Attempt attempt) {
  try {
    attempt();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}
