// Structured clone with V8's own serializer, whose format is niso's. The delegates add what V8 leaves to its embedder.
#include <algorithm>
#include <cstdlib>

#include "runtime.h"

namespace {

// What follows the tag of a host object; see docs/values.md.
constexpr uint32_t kPort = 'P', kRegisteredType = 'T';

class Writer : public v8::ValueSerializer::Delegate {
 public:
  explicit Writer(Runtime& runtime) : runtime_(runtime), serializer(runtime.isolate, this) {}
  ~Writer() override {
    for (niso_attachment& unsent : attachments) niso_attachment_drop(&unsent);
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    runtime_.Throw("DataCloneError", *v8::String::Utf8Value(runtime_.isolate, message));
  }

  // A port is written as its index in the list that is sent along.
  v8::Maybe<bool> WriteHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    Target* port = FindPort(runtime_, object);
    auto listed = std::find(ports.begin(), ports.end(), port ? port->handle : 0);
    if (listed == ports.end()) {
      runtime_.Throw("DataCloneError", port ? "a MessagePort is not in the transfer list" : "a host object cannot be cloned");
      return v8::Nothing<bool>();
    }
    serializer.WriteUint32(kPort);
    serializer.WriteUint32(static_cast<uint32_t>(listed - ports.begin()));
    return v8::Just(true);
  }

  // niso's bindings take this id for the index of an attachment.
  v8::Maybe<uint32_t> GetSharedArrayBufferId(v8::Isolate*, v8::Local<v8::SharedArrayBuffer> buffer) override {
    attachments.push_back(Attach(buffer));
    return v8::Just(static_cast<uint32_t>(attachments.size() - 1));
  }

 private:
  Runtime& runtime_;

 public:
  v8::ValueSerializer serializer;
  std::vector<niso_handle> ports;
  std::vector<v8::Local<v8::ArrayBuffer>> buffers;
  std::vector<niso_attachment> attachments;
};

// A listed buffer is written like any other, and not through TransferArrayBuffer: the bytes of a message have to be whole.
bool ReadTransferList(Runtime& runtime, v8::Local<v8::Value> transfer, Writer& writer) {
  if (transfer->IsUndefined()) return true;
  if (!transfer->IsArray()) return runtime.Throw("TypeError", "the transfer list is not an array"), false;
  for (uint32_t i = 0; i < transfer.As<v8::Array>()->Length(); i++) {
    v8::Local<v8::Value> entry;
    if (!transfer.As<v8::Array>()->Get(runtime.context(), i).ToLocal(&entry)) return false;
    if (Target* port = FindPort(runtime, entry)) {
      writer.ports.push_back(port->handle);  // niso refuses a duplicate, or one that is closed or detached
      continue;
    }
    bool is_buffer = entry->IsArrayBuffer() && entry.As<v8::ArrayBuffer>()->IsDetachable() && !entry.As<v8::ArrayBuffer>()->WasDetached();
    if (!is_buffer || std::count(writer.buffers.begin(), writer.buffers.end(), entry) > 0) {
      return runtime.Throw("DataCloneError", "transfer[" + std::to_string(i) + "] cannot be transferred"), false;
    }
    writer.buffers.push_back(entry.As<v8::ArrayBuffer>());
  }
  return true;
}

class Reader : public v8::ValueDeserializer::Delegate {
 public:
  Reader(Runtime& runtime, const niso_delivery& delivery, v8::Local<v8::Array> ports)
      : deserializer(runtime.isolate, delivery.data.ptr, delivery.data.len, this), runtime_(runtime), ports_(ports) {
    if (delivery.attachment_count > 0) niso_message_event_get_attachments(runtime.dom, delivery.event, &attachments_);
  }
  ~Reader() override { niso_attachments_free(&attachments_); }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate*, uint32_t index) override {
    if (index < attachments_.len) return BufferFor(runtime_, attachments_.ptr[index]);
    return runtime_.Throw("DataCloneError", "the message came without its shared memory"), v8::MaybeLocal<v8::SharedArrayBuffer>();
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    uint32_t tag = 0, index = 0;
    v8::Local<v8::Value> port, name, data;
    v8::Local<v8::SharedArrayBuffer> buffer;
    bool has_tag = deserializer.ReadUint32(&tag);
    if (has_tag && tag == kPort && deserializer.ReadUint32(&index) && index < ports_->Length() && ports_->Get(runtime_.context(), index).ToLocal(&port)) {
      return port.As<v8::Object>();
    }
    // niso's own bindings write shared memory as a registered type: its name, and then the index of the attachment.
    bool is_typed = has_tag && tag == kRegisteredType && deserializer.ReadValue(runtime_.context()).ToLocal(&name) &&
                    deserializer.ReadValue(runtime_.context()).ToLocal(&data);
    bool is_shared = is_typed && name->StrictEquals(runtime_.Text("SharedArrayBuffer")) && data->IsUint32();
    if (is_shared && GetSharedArrayBufferFromId(isolate, data.As<v8::Uint32>()->Value()).ToLocal(&buffer)) return buffer;
    return runtime_.Throw("DataCloneError", "the message holds an object that this runtime does not have"), v8::MaybeLocal<v8::Object>();
  }

  v8::ValueDeserializer deserializer;

 private:
  Runtime& runtime_;
  v8::Local<v8::Array> ports_;
  niso_attachments attachments_ = {};
};

}  // namespace

void Post(Target& from, v8::Local<v8::Value> value, v8::Local<v8::Value> transfer) {
  Runtime& runtime = *from.runtime;
  Writer writer(runtime);
  writer.serializer.WriteHeader();
  if (!ReadTransferList(runtime, transfer, writer) || writer.serializer.WriteValue(runtime.context(), value).IsNothing()) return;
  auto [bytes, size] = writer.serializer.Release();
  auto send = from.kind == Kind::kPort     ? niso_message_port_send_with_attachments
              : from.kind == Kind::kWorker ? niso_worker_send_with_attachments
                                           : niso_dedicated_worker_global_scope_send_with_attachments;
  int32_t status = send(runtime.dom, from.handle, bytes, size, writer.ports.data(), writer.ports.size(), writer.attachments.data(), writer.attachments.size());
  writer.attachments.clear();  // the send has taken them over, even if it has failed
  std::free(bytes);
  if (!runtime.Succeeded(status)) return;
  for (auto buffer : writer.buffers) buffer->Detach(v8::Local<v8::Value>()).Check();
}

v8::MaybeLocal<v8::Value> Deserialize(Runtime& runtime, const niso_delivery& delivery, v8::Local<v8::Array> ports) {
  Reader reader(runtime, delivery, ports);
  return reader.deserializer.ReadHeader(runtime.context()).FromMaybe(false) ? reader.deserializer.ReadValue(runtime.context()) : v8::MaybeLocal<v8::Value>();
}
