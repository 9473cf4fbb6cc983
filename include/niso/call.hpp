// Calls into niso and callbacks out of it. An exception must not pass through niso, so a callback's is
// caught, and thrown again when the call that it happened in has returned.
#pragma once

#include <niso.h>

#include <deque>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace niso {

// A failed call. It has changed nothing.
class Error : public std::runtime_error {
 public:
  Error(int32_t status, const std::string& cause, uint32_t reason)
      : std::runtime_error(niso_status_name(status) + (": " + cause)), status_(status), reason_(reason) {}

  // For an error that a program makes itself. Only the sentence can then say that a queue is full.
  Error(int32_t status, const std::string& cause)
      : Error(status, cause, status == NISO_QUOTA_EXCEEDED_ERROR && cause.rfind(NISO_QUEUE_FULL, 0) == 0 ? NISO_REASON_QUEUE_FULL : NISO_REASON_NONE) {}

  // One of the NISO_..._ERROR numbers.
  int32_t status() const noexcept { return status_; }

  // Whether this is the QuotaExceededError of a send that would pass the queue limit, which waiting cures.
  bool is_queue_full() const noexcept { return reason_ == NISO_REASON_QUEUE_FULL; }

 private:
  int32_t status_;
  uint32_t reason_;
};

// Names a listener, so that it can be removed. Dropping this does not remove it.
class CallbackId {
 public:
  CallbackId() = default;
  CallbackId(std::shared_ptr<void> box, void (*function)(), niso_drop_fn drop) : box_(std::move(box)), function_(function), drop_(drop) {}

  template <class Function>
  Function function() const noexcept {
    return reinterpret_cast<Function>(function_);
  }
  void* userdata() const noexcept { return box_.get(); }
  niso_drop_fn drop() const noexcept { return drop_; }

 private:
  std::shared_ptr<void> box_;  // keeps a later listener from getting the same address
  void (*function_)() = nullptr;
  niso_drop_fn drop_ = nullptr;
};

namespace detail {

// What callbacks threw while an earlier exception was still on its way. Each later run throws one.
inline std::deque<std::exception_ptr>& overflow() {
  static thread_local std::deque<std::exception_ptr> exceptions;
  return exceptions;
}

// What the thread knows of the call that niso is running. A callback may yield to a fiber that makes calls of its own,
// and those end in any order. So this never points to a stack, and each callback sets it aside while it runs.
struct CallState {
  bool is_open = false;                  // a Call will throw what a callback catches
  std::exception_ptr* caught = nullptr;  // owned by that Call; a pointer, so that the thread-local needs no destructor
};

inline thread_local CallState call_state;

class Call {
 public:
  Call() noexcept : outer_(std::exchange(call_state, {true, nullptr})) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { delete std::exchange(call_state, outer_).caught; }

  void finish(int32_t status) const {
    if (call_state.caught) std::rethrow_exception(*call_state.caught);
    if (status != NISO_OK) throw Error(status, niso_last_error(), niso_last_error_reason());
  }

  static bool has_caught() noexcept { return call_state.caught != nullptr; }

 private:
  CallState outer_;
};

// Holds the state of a call for the length of one of its callbacks.
class Callback {
 public:
  Callback() noexcept : call_(std::exchange(call_state, {})) {}
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback() { call_state = call_; }

  void catch_current() {
    if (call_.is_open && !call_.caught) call_.caught = new std::exception_ptr(std::current_exception());
    else overflow().push_back(std::current_exception());
  }

 private:
  CallState call_;
};

template <class Result, class Body>
Result guard(Body body) noexcept {
  Callback callback;
  try {
    return static_cast<Result>(body());
  } catch (...) {
    callback.catch_current();
    return Result();
  }
}

// A callable, in niso's care until it is dropped.
template <class Callable>
struct Box {
  std::optional<Callable> callable;
  std::shared_ptr<Box> self;

  static Callable& open(void* userdata) { return *static_cast<Box*>(userdata)->callable; }

  static void drop(void* userdata) noexcept {
    auto box = std::move(static_cast<Box*>(userdata)->self);
    box->callable.reset();
  }
};

template <class Callable, class Function>
CallbackId box(Callable callable, Function* trampoline) {
  auto made = std::make_shared<Box<Callable>>();
  made->callable.emplace(std::move(callable));
  made->self = made;
  return {made, reinterpret_cast<void (*)()>(trampoline), Box<Callable>::drop};
}

template <class Element>
struct List {
  Element* ptr;
  size_t len;
};

// Holds the C forms of a call's arguments.
class Arena {
 public:
  template <class T>
  T* keep(T value) {
    auto kept = std::make_shared<T>(std::move(value));
    kept_.push_back(kept);
    return kept.get();
  }

  template <class RawList, class Items, class Lower>
  RawList list(const Items& items, Lower lower) {
    if (items.empty()) return {nullptr, 0};
    using Element = std::remove_const_t<std::remove_pointer_t<decltype(RawList::ptr)>>;
    std::shared_ptr<Element[]> elements(new Element[items.size()]);
    kept_.push_back(elements);
    Element* next = elements.get();
    for (const auto& item : items) *next++ = lower(item);
    return {elements.get(), items.size()};
  }

 private:
  std::vector<std::shared_ptr<void>> kept_;
};

inline niso_string lower_string(std::string_view text) noexcept { return {text.empty() ? "" : text.data(), text.size()}; }

template <class Text>
niso_string lower_string(const std::optional<Text>& text) noexcept {
  return text ? lower_string(std::string_view(*text)) : niso_string{nullptr, 0};
}

template <class RawList, class Raise>
auto raise_list(const RawList& list, Raise raise) {
  std::vector<decltype(raise(*list.ptr))> items;
  items.reserve(list.len);
  for (size_t i = 0; i < list.len; i++) items.push_back(raise(list.ptr[i]));
  return items;
}

// Converts what niso wrote to an out parameter, and frees it.
template <class Raw, class Convert>
auto consume(Raw& raw, void (*free)(Raw*), Convert convert) {
  std::unique_ptr<Raw, void (*)(Raw*)> freed(&raw, free);
  return convert();
}

}  // namespace detail
}  // namespace niso
