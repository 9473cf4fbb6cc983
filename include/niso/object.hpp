// Doms, the owner of a handle, and views of bytes.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>

#include "call.hpp"

namespace niso {

class Value;

using Bytes = std::vector<uint8_t>;

// Bytes that belong to someone else.
class BytesView {
 public:
  BytesView() noexcept = default;
  BytesView(const void* data, size_t size) noexcept : data_(static_cast<const uint8_t*>(data)), size_(size) {}
  BytesView(const Bytes& bytes) noexcept : BytesView(bytes.data(), bytes.size()) {}
  BytesView(std::string_view text) noexcept : BytesView(text.data(), text.size()) {}
  BytesView(const std::string& text) noexcept : BytesView(text.data(), text.size()) {}
  BytesView(const char* text) noexcept : BytesView(std::string_view(text)) {}

  const uint8_t* data() const noexcept { return data_; }
  size_t size() const noexcept { return size_; }
  const uint8_t* begin() const noexcept { return data_; }
  const uint8_t* end() const noexcept { return data_ + size_; }
  std::string_view text() const noexcept { return {reinterpret_cast<const char*>(data_), size_}; }
  niso_bytes raw() const noexcept { return {data_, size_}; }

 private:
  const uint8_t* data_ = nullptr;
  size_t size_ = 0;
};

namespace detail {

inline int32_t clamp_milliseconds(std::chrono::milliseconds timeout, int32_t least = 0) noexcept {
  return static_cast<int32_t>(std::clamp<int64_t>(timeout.count(), least, std::numeric_limits<int32_t>::max()));
}

}  // namespace detail

// A dom that someone else owns.
class DomRef {
 public:
  DomRef(niso_dom* dom) noexcept : dom_(dom) {}
  niso_dom* get() const noexcept { return dom_; }

  // Waits for a first task, runs those that are ready then, and returns their number. If a handler
  // throws, the run ends after that task and throws it.
  size_t run() const { return run_within(-1); }
  size_t run(std::chrono::milliseconds timeout) const { return run_within(detail::clamp_milliseconds(timeout)); }
  // Runs the tasks that are ready, without waiting.
  size_t poll() const { return run_within(0); }

  // Is for a loop of your own, to call just before that sleeps. It writes out what waits to go to other
  // processes, and looks briefly for tasks. If it returns true, poll the dom instead of sleeping.
  bool spin() const {
    bool ready = false;
    detail::Call().finish(niso_dom_spin(dom_, &ready));
    return ready;
  }

  // Waits until what the dom has sent to other processes has left this one. After the timeout, which is the
  // dom's own if none is given, it throws a TimeoutError, and the writing goes on.
  void flush() const { detail::Call().finish(niso_message_port_flush(dom_, -1)); }
  void flush(std::chrono::milliseconds timeout) const { detail::Call().finish(niso_message_port_flush(dom_, detail::clamp_milliseconds(timeout))); }

  // Makes a waiting run return. It is safe from any thread.
  void wake() const { detail::Call().finish(niso_dom_wake(dom_)); }
  // Closes the dom's ports. Later calls succeed and deliver nothing.
  void close() const { detail::Call().finish(niso_dom_close(dom_)); }
  // A descriptor that is readable while tasks are ready. It stays the dom's.
  int fd() const {
    int32_t fd = -1;
    detail::Call().finish(niso_dom_fd(dom_, &fd));
    return fd;
  }

  // Each describes the dom's ports, their queues and what keeps them alive. inspecting.hpp defines them.
  inline Value report() const;
  inline std::string report_json() const;

 protected:
  niso_dom* dom_;

 private:
  size_t run_within(int32_t timeout_ms) const {
    if (auto& overflow = detail::overflow(); !overflow.empty()) {
      auto oldest = overflow.front();
      overflow.pop_front();
      std::rethrow_exception(oldest);
    }
    size_t ran = 0;
    detail::Call call;
    call.finish(niso_dom_run(dom_, timeout_ms, &ran));
    return ran;
  }
};

struct DomOptions {
  // Scopes the dom's broadcasts, as in "https://example.com". Doms that leave it empty share an origin.
  std::string origin;
  // Ports fire no close event.
  bool no_close_events = false;
  // The dom sleeps as soon as it has no task, instead of first looking for one for up to 100 microseconds.
  bool no_spin = false;
  // How long destroying the dom waits for other processes to take what it has sent. Unset, it is 5 seconds.
  std::optional<std::chrono::milliseconds> flush_timeout;
  // How many bytes the dom's sends let wait for one receiver. Unset, it is 1 GiB. An empty queue takes any message.
  std::optional<uint64_t> queue_limit;
};

// One global scope and its task queue, for one thread at a time. Destroying it closes its ports, destroys its
// handlers and flushes, and must not happen inside a handler. Its objects may outlive it, and then throw.
class Dom : public DomRef {
 public:
  explicit Dom(std::string_view origin = "") : Dom(with_origin(origin)) {}
  explicit Dom(const DomOptions& options) : Dom(lower(options)) {}

  // For the callbacks and flags of the C options. Without an after_task, it gets one that ends a run at an exception.
  explicit Dom(niso_dom_options options) : DomRef(nullptr) {
    if (!options.after_task) options.after_task = [](void*, niso_dom*) { return !detail::Call::has_caught(); };
    detail::Call().finish(niso_dom_new(&options, &dom_));
  }

  Dom(Dom&& other) noexcept : DomRef(std::exchange(other.dom_, nullptr)) {}
  Dom& operator=(Dom other) noexcept {
    std::swap(dom_, other.dom_);
    return *this;
  }
  ~Dom() {
    if (dom_) niso_dom_free(dom_);
  }

 private:
  static niso_dom_options with_origin(std::string_view origin) noexcept {
    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.origin = detail::lower_string(origin);
    return options;
  }

  static niso_dom_options lower(const DomOptions& options) noexcept {
    niso_dom_options raw = with_origin(options.origin);
    raw.no_close_events = options.no_close_events;
    raw.no_spin = options.no_spin;
    // To the library, 0 is the default.
    if (options.flush_timeout) raw.flush_timeout_ms = static_cast<uint32_t>(detail::clamp_milliseconds(*options.flush_timeout, 1));
    if (options.queue_limit) raw.queue_limit = std::max<uint64_t>(*options.queue_limit, 1);
    return raw;
  }
};

// Says that a constructor takes over a reference to a handle.
struct Adopt {};

// One reference to an object of a dom. It is empty if it was moved from, or stands for null.
class Object {
 public:
  Object() noexcept = default;
  Object(Adopt, niso_dom* dom, niso_handle handle) noexcept : dom_(dom), handle_(handle) {}
  Object(Object&& other) noexcept : dom_(other.dom_), handle_(other.release()) {}
  Object& operator=(Object&& other) noexcept {
    Object previous(Adopt(), dom_, release());
    dom_ = other.dom_;
    handle_ = other.release();
    return *this;
  }
  ~Object() {
    if (handle_) niso_release(dom_, handle_);
  }

  DomRef dom() const noexcept { return dom_; }
  niso_handle handle() const noexcept { return handle_; }
  // Gives the reference to the caller.
  niso_handle release() noexcept { return std::exchange(handle_, 0); }
  explicit operator bool() const noexcept { return handle_ != 0; }
  friend bool operator==(const Object& a, const Object& b) noexcept { return a.handle_ == b.handle_; }
  friend bool operator!=(const Object& a, const Object& b) noexcept { return !(a == b); }

  static bool includes(std::string_view) noexcept { return true; }

  // Another reference, as a T. It is empty if the object is no T. This is also how a handler keeps its event.
  template <class T>
  T as() const {
    const char* name = "";
    if (handle_) detail::Call().finish(niso_interface_name(dom_, handle_, &name));
    if (!handle_ || !T::includes(name)) return T();
    detail::Call().finish(niso_retain(dom_, handle_));
    return T(Adopt(), dom_, handle_);
  }

 private:
  niso_dom* dom_ = nullptr;
  niso_handle handle_ = 0;
};

// An argument: a T that the caller keeps, or null.
template <class T>
class Ref {
 public:
  Ref() noexcept = default;
  Ref(std::nullptr_t) noexcept {}
  Ref(const T& object) noexcept : handle_(object.handle()) {}
  niso_handle handle() const noexcept { return handle_; }

 private:
  niso_handle handle_ = 0;
};

namespace detail {

// A callback's argument, which is not released.
template <class T>
class Borrowed {
 public:
  Borrowed(niso_dom* dom, niso_handle handle) noexcept : object_(Adopt(), dom, handle) {}
  ~Borrowed() { object_.release(); }
  const T& operator*() const noexcept { return object_; }

 private:
  T object_;
};

template <class Known, class Declared>
using Narrowed = std::conditional_t<std::is_void_v<Known>, Declared, Known>;

}  // namespace detail
}  // namespace niso
