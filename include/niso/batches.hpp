// The cheaper ways through a port that extensions.hpp declares: many messages in one call, and no copy.
#pragma once

#include "codec.hpp"

namespace niso {

template <class Range>
void Extension<MessagePort>::send_batch(const Range& messages) const {
  using Element = decltype(*std::begin(messages));
  static_assert(std::is_reference_v<Element> || std::is_same_v<Element, BytesView> || std::is_same_v<Element, std::string_view>,
                "the messages must outlive the loop over them");
  const auto& port = static_cast<const MessagePort&>(*this);
  std::vector<niso_bytes> list;
  for (const auto& message : messages) list.push_back(BytesView(message).raw());
  detail::Call call;
  call.finish(niso_message_port_send_batch(port.dom().get(), port.handle(), list.data(), list.size()));
}

template <class Range>
void Extension<MessagePort>::post_batch(const Range& values) const {
  std::vector<Bytes> messages;
  for (const auto& value : values) messages.push_back(serialize(value));
  send_batch(messages);
}

inline Batch Extension<MessagePort>::receive_batch(size_t limit, std::chrono::milliseconds timeout) const {
  const auto& port = static_cast<const MessagePort&>(*this);
  std::vector<niso_bytes> list(std::min<size_t>(limit, NISO_MAX_RECEIVE_BATCH));
  detail::List<niso_bytes> taken{list.data(), 0};
  detail::Call call;
  call.finish(niso_message_port_receive_batch(port.dom().get(), port.handle(), detail::clamp_milliseconds(timeout), list.data(), list.size(), &taken.len));
  Batch batch = detail::raise_list(taken, [](niso_bytes message) { return BytesView(message.ptr, message.len); });
  batch.closed_ = batch.empty() && port.wait(0) == MessagePort::kWaitClosed;
  return batch;
}

template <class Buffer>
void Extension<MessagePort>::send_owned(Buffer buffer, const Transfer& transfer) const {
  static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*buffer.data())>>, "the elements must be plain bytes or numbers");
  auto owned = std::make_unique<Buffer>(std::move(buffer));
  BytesView bytes(owned->data(), owned->size() * sizeof *owned->data());
  niso_drop_fn destroy = [](void* userdata) { delete static_cast<Buffer*>(userdata); };
  static_cast<const MessagePort&>(*this).hand_over(bytes, transfer, {{owned.release(), destroy}});
}

}  // namespace niso
