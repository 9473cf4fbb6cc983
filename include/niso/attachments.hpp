// Shared buffers and descriptors, which travel with a message by reference. They belong to no dom, and any thread may use them.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "call.hpp"

namespace niso {

namespace detail {

// One hold on something whose holders niso counts.
struct Hold {
  niso_attachment attachment{};
  niso_attachment_info info{};

  Hold() = default;
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { niso_attachment_drop(&attachment); }

  // Takes over the hold that make writes, and which it returns the status of.
  template <class Make>
  static std::shared_ptr<const Hold> from(Make make) {
    auto hold = std::make_shared<Hold>();
    Call().finish(make(&hold->attachment));
    Call().finish(niso_attachment_describe(&hold->attachment, &hold->info));
    return hold;
  }

  // Holds one of the attachments that an event lends. It returns null unless there is one of that kind at the index.
  static std::shared_ptr<const Hold> find(const std::vector<niso_attachment>& lent, size_t index, uint32_t kind) {
    if (index >= lent.size()) return nullptr;
    auto hold = std::make_shared<Hold>();
    Call().finish(niso_attachment_describe(&lent[index], &hold->info));
    if (hold->info.kind != kind) return nullptr;
    Call().finish(niso_attachment_retain(&lent[index]));
    hold->attachment = lent[index];
    return hold;
  }
};

}  // namespace detail

// A SharedBuffer or a Descriptor. A copy is the same one, and it is freed once no object, message or process has it.
class Attachment {
 public:
  explicit Attachment(std::shared_ptr<const detail::Hold> hold) noexcept : hold_(std::move(hold)) {}
  // There is no move, which would leave an object that holds nothing.
  Attachment(const Attachment&) = default;
  Attachment& operator=(const Attachment&) = default;

  // The descriptor, or that of a shared buffer's memory. It is lent: do not close it.
  int fd() const noexcept { return hold_->info.fd; }
  // For the C API. It stays this object's, so retain it for a send.
  const niso_attachment& raw() const noexcept { return hold_->attachment; }

  friend bool operator==(const Attachment& a, const Attachment& b) noexcept { return a.raw().userdata == b.raw().userdata; }
  friend bool operator!=(const Attachment& a, const Attachment& b) noexcept { return !(a == b); }

 protected:
  std::shared_ptr<const detail::Hold> hold_;
};

using Attachments = std::vector<Attachment>;

// Memory that every thread and process which holds it sees. niso does not order their reads and writes, except by messages.
class SharedBuffer : public Attachment {
 public:
  using Attachment::Attachment;
  // The memory is zeroed, and starts on a page.
  explicit SharedBuffer(size_t size) : Attachment(detail::Hold::from([&](niso_attachment* out) { return niso_shared_buffer_new(size, out); })) {}

  uint8_t* data() const noexcept { return hold_->info.ptr; }
  size_t size() const noexcept { return hold_->info.len; }
  uint8_t* begin() const noexcept { return data(); }
  uint8_t* end() const noexcept { return data() + size(); }
};

// An open file, socket or the like.
class Descriptor : public Attachment {
 public:
  using Attachment::Attachment;
  // Holds a duplicate, so fd stays the caller's.
  explicit Descriptor(int fd) : Attachment(detail::Hold::from([&](niso_attachment* out) { return niso_descriptor_new(fd, out); })) {}

#ifndef _WIN32  // where fd() is a handle, for DuplicateHandle
  // Returns a descriptor of the same file, which is the caller's to close. It is closed on exec.
  int duplicate() const {
    int own = ::fcntl(fd(), F_DUPFD_CLOEXEC, 0);
    if (own < 0) throw Error(NISO_QUOTA_EXCEEDED_ERROR, "cannot duplicate the descriptor: " + std::generic_category().message(errno));
    return own;
  }
#endif
};

}  // namespace niso
