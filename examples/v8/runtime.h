// A small runtime on bare V8, with V8's own serializer and its own wrappers, over niso's C ABI. docs/v8.md is the guide to it.
#pragma once
#include <niso.h>
#include <v8.h>

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

class Runtime;

// What a worker's parent needs to interrupt it.
struct WorkerThread {
  std::mutex lock;
  v8::Isolate* isolate = nullptr;  // while that exists
  bool terminated = false;
  std::thread thread;

  void Terminate();
};

enum class Kind { kPort, kWorker, kWorkerScope };

// The link between a script's object and one of niso's event targets. It owns one reference to the handle.
struct Target {
  Runtime* runtime;
  Kind kind;
  niso_handle handle;
  v8::Global<v8::Object> wrapper;        // weak, except while niso says that the target has listeners to stay alive for
  std::shared_ptr<WorkerThread> worker;  // for a kWorker
};

// One thread's isolate, context and dom.
class Runtime {
 public:
  // Runs a script, and then the event loop. With a ticket it is that worker's. It returns false after an uncaught error.
  static bool Run(const std::string& path, uint64_t ticket = 0, std::shared_ptr<WorkerThread> thread = nullptr);
  static Runtime& Of(v8::Isolate* isolate) { return *static_cast<Runtime*>(isolate->GetData(0)); }

  v8::Local<v8::Context> context() { return isolate->GetCurrentContext(); }
  v8::Local<v8::String> Text(std::string_view text);
  void Define(v8::Local<v8::Object> object, const char* name, v8::Local<v8::Value> value);
  // Throws an Error with the name of a DOMException.
  void Throw(const char* name, std::string_view message);
  // Throws the failure of the call to niso that returned this status, if there was one.
  bool Succeeded(int32_t status);
  void Report(const v8::TryCatch& caught);

  v8::Isolate* isolate = nullptr;
  niso_dom* dom = nullptr;
  niso_handle scope = 0;  // a worker's
  bool has_failed = false;

  // targets.cc keeps these.
  std::map<niso_handle, std::unique_ptr<Target>> targets;
  v8::Global<v8::FunctionTemplate> port_class, worker_class;
  std::vector<niso_handle> collected;  // whose wrappers are gone, and which the loop has yet to release
  std::vector<std::shared_ptr<WorkerThread>> workers;
  int listening = 0;                   // targets that are kept alive
  v8::Global<v8::Value> data, ports;   // of the message that is being delivered

 private:
  void Evaluate(const std::string& path);
  void Loop();
};

// ---- targets.cc

void DefineGlobals(Runtime& runtime);
void SetCallbacks(niso_dom_options& options);
// Takes over a reference to the handle.
v8::Local<v8::Object> WrapPort(Runtime& runtime, niso_handle port);
// Returns nullptr for any other value.
Target* FindPort(Runtime& runtime, v8::Local<v8::Value> value);

// ---- clone.cc

// Serializes a value, sends it, and only then detaches what is transferred. It throws if it fails.
void Post(Target& from, v8::Local<v8::Value> value, v8::Local<v8::Value> transfer);
v8::MaybeLocal<v8::Value> Deserialize(Runtime& runtime, const niso_delivery& delivery, v8::Local<v8::Array> ports);

// ---- shared_memory.cc

// Makes memory that every binding and process can share.
v8::MaybeLocal<v8::SharedArrayBuffer> NewSharedBuffer(Runtime& runtime, size_t size);
// Returns what carries the buffer's memory in a message. The caller has to send or drop it.
niso_attachment Attach(v8::Local<v8::SharedArrayBuffer> buffer);
v8::MaybeLocal<v8::SharedArrayBuffer> BufferFor(Runtime& runtime, niso_attachment attachment);
