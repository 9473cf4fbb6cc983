// SharedArrayBuffers as attachments.
//
// One over niso's memory travels as a hold, which any binding in any process understands. An ordinary one travels as this runtime's own
// pointer to V8's backing store, and so only to this runtime's other threads.
#include "runtime.h"

namespace {

using Store = std::shared_ptr<v8::BackingStore>;

// A hold for each backing store over niso's memory, by its address. V8 frees a store on any thread.
std::mutex holds_lock;
std::multimap<void*, niso_attachment> holds;

void DropHold(void* address, size_t, void*) {
  std::unique_lock guard(holds_lock);
  auto entry = holds.extract(address);
  guard.unlock();
  niso_attachment_drop(&entry.mapped());
}

void DropStore(void* store) { delete static_cast<Store*>(store); }

// Takes over the hold.
v8::Local<v8::SharedArrayBuffer> BufferOver(v8::Isolate* isolate, niso_attachment hold, const niso_attachment_info& info) {
  std::unique_lock guard(holds_lock);
  holds.emplace(info.ptr, hold);
  guard.unlock();
  return v8::SharedArrayBuffer::New(isolate, v8::SharedArrayBuffer::NewBackingStore(info.ptr, info.len, DropHold, nullptr));
}

}  // namespace

v8::MaybeLocal<v8::SharedArrayBuffer> NewSharedBuffer(Runtime& runtime, size_t size) {
  niso_attachment hold;
  niso_attachment_info info;
  if (!runtime.Succeeded(niso_shared_buffer_new(size, &hold)) || !runtime.Succeeded(niso_attachment_describe(&hold, &info))) return {};
  return BufferOver(runtime.isolate, hold, info);
}

niso_attachment Attach(v8::Local<v8::SharedArrayBuffer> buffer) {
  std::lock_guard guard(holds_lock);
  auto found = holds.find(buffer->Data());
  if (found != holds.end() && niso_attachment_retain(&found->second) == NISO_OK) return found->second;
  return {new Store(buffer->GetBackingStore()), DropStore};
}

v8::MaybeLocal<v8::SharedArrayBuffer> BufferFor(Runtime& runtime, niso_attachment attachment) {
  // The function that drops it tells this runtime's pointers from those of another host in the process.
  if (attachment.drop == DropStore) return v8::SharedArrayBuffer::New(runtime.isolate, *static_cast<Store*>(attachment.userdata));
  niso_attachment_info info;
  bool is_shared = niso_attachment_describe(&attachment, &info) == NISO_OK && info.kind == NISO_ATTACHMENT_SHARED_BUFFER;
  if (is_shared && niso_attachment_retain(&attachment) == NISO_OK) return BufferOver(runtime.isolate, attachment, info);
  runtime.Throw("DataCloneError", "the message holds memory that this runtime cannot reach");
  return {};
}
