// Each thread's isolate and event loop, and the program's start.
//   v8-runtime SCRIPT
#include "runtime.h"

#include <libplatform/libplatform.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

namespace {

std::unique_ptr<v8::Platform> platform;

void Print(const v8::FunctionCallbackInfo<v8::Value>& info) {
  v8::String::Utf8Value text(info.GetIsolate(), info[0]);
  if (*text) std::cout << (std::string(*text) + "\n") << std::flush;
}

// A worker's error ends here if none of its ancestors has handled it.
void OnUnhandledError(void* userdata, niso_dom* dom, niso_handle, niso_handle event) {
  niso_string message;
  if (niso_error_event_get_message(dom, event, &message) != NISO_OK) return;
  std::cerr << std::string_view(message.ptr, message.len) << std::endl;
  niso_string_free(&message);
  static_cast<Runtime*>(userdata)->has_failed = true;
}

bool AfterTask(void* userdata, niso_dom*) {
  Runtime& runtime = *static_cast<Runtime*>(userdata);
  runtime.data.Reset();
  runtime.ports.Reset();
  runtime.isolate->PerformMicrotaskCheckpoint();
  return !runtime.has_failed;
}

// Lets the parent interrupt this thread's script for as long as it exists.
class Interruptible {
 public:
  Interruptible(WorkerThread* thread, v8::Isolate* isolate) : thread_(thread) { Set(isolate); }
  ~Interruptible() { Set(nullptr); }

 private:
  void Set(v8::Isolate* isolate) {
    if (!thread_) return;
    std::lock_guard guard(thread_->lock);
    thread_->isolate = isolate;
    if (isolate && thread_->terminated) isolate->TerminateExecution();
  }

  WorkerThread* thread_;
};

}  // namespace

// niso ends the worker after its current task. Interrupting that task is the embedder's part.
void WorkerThread::Terminate() {
  std::lock_guard guard(lock);
  terminated = true;
  if (isolate) isolate->TerminateExecution();
}

v8::Local<v8::String> Runtime::Text(std::string_view text) {
  return v8::String::NewFromUtf8(isolate, text.data(), v8::NewStringType::kNormal, static_cast<int>(text.size())).ToLocalChecked();
}

// It fails only while the script is being terminated.
void Runtime::Define(v8::Local<v8::Object> object, const char* name, v8::Local<v8::Value> value) {
  object->CreateDataProperty(context(), Text(name), value).IsJust();
}

void Runtime::Throw(const char* name, std::string_view message) {
  v8::Local<v8::Object> error = v8::Exception::Error(Text(message)).As<v8::Object>();
  Define(error, "name", Text(name));
  isolate->ThrowException(error);
}

bool Runtime::Succeeded(int32_t status) {
  if (status != NISO_OK) Throw(niso_status_name(status), niso_last_error());
  return status == NISO_OK;
}

void Runtime::Report(const v8::TryCatch& caught) {
  if (!caught.CanContinue() || caught.Message().IsEmpty()) return;
  std::string message = *v8::String::Utf8Value(isolate, caught.Message()->Get());
  niso_error_event_init details = NISO_ERROR_EVENT_INIT_DEFAULTS;
  details.message = {message.data(), message.size()};
  niso_handle event;
  if (niso_error_event_new(dom, "error", NISO_AUTO_LENGTH, &details, &event) != NISO_OK) return;
  if (scope) niso_worker_global_scope_report_exception(dom, scope, event);  // which passes it on to the parent
  else OnUnhandledError(this, dom, 0, event);
  niso_release(dom, event);
}

void Runtime::Evaluate(const std::string& path) {
  v8::TryCatch caught(isolate);
  std::ifstream file(path);
  std::stringstream source;
  source << file.rdbuf();
  v8::Local<v8::Script> script;
  if (file && v8::Script::Compile(context(), Text(source.str())).ToLocal(&script)) {
    if (script->Run(context()).IsEmpty()) Report(caught);
    isolate->PerformMicrotaskCheckpoint();
    if (scope) niso_dedicated_worker_global_scope_start(dom, scope);
    return;
  }
  std::string cause = (file ? "cannot parse " : "cannot read ") + path;
  if (scope) niso_dedicated_worker_global_scope_fail_with(dom, scope, cause.data(), cause.size());
  else std::cerr << cause << std::endl, has_failed = true;
}

// A worker runs until it is closed or terminated. The main script does while it has a task, or a listener that may get one.
void Runtime::Loop() {
  for (bool is_done = false; !is_done && !has_failed;) {
    while (v8::platform::PumpMessageLoop(platform.get(), isolate)) continue;
    for (niso_handle handle : std::exchange(collected, {})) {
      for (const char* type : {"message", "messageerror", "close", "error"}) niso_event_target_remove_all_listeners(dom, handle, type, NISO_AUTO_LENGTH);
      targets.erase(handle);
      niso_release(dom, handle);
    }
    size_t ran = 0;
    niso_dom_run(dom, scope || listening > 0 ? -1 : 0, &ran);
    is_done = ran == 0 && listening == 0;
    if (scope) niso_dedicated_worker_global_scope_get_closing(dom, scope, &is_done);
  }
}

bool Runtime::Run(const std::string& path, uint64_t ticket, std::shared_ptr<WorkerThread> thread) {
  v8::Isolate::CreateParams parameters;
  // A shared buffer may outlive the isolate that made it, and then keeps this allocator.
  parameters.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  v8::Isolate* isolate = v8::Isolate::New(parameters);
  isolate->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  bool succeeded;
  {
    v8::Isolate::Scope entered(isolate);
    v8::HandleScope handles(isolate);
    v8::Local<v8::Context> context = v8::Context::New(isolate);
    v8::Context::Scope in_context(context);
    Runtime runtime;
    runtime.isolate = isolate;
    isolate->SetData(0, &runtime);

    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.userdata = &runtime;
    options.after_task = AfterTask;
    options.report_error = OnUnhandledError;
    SetCallbacks(options);
    if (niso_dom_new(&options, &runtime.dom) != NISO_OK) std::cerr << niso_last_error() << std::endl, std::_Exit(1);
    if (ticket) niso_dedicated_worker_global_scope_attach(runtime.dom, ticket, &runtime.scope);
    DefineGlobals(runtime);
    runtime.Define(context->Global(), "print", v8::Function::New(context, Print).ToLocalChecked());

    Interruptible interruptible(thread.get(), isolate);
    runtime.Evaluate(path);
    runtime.Loop();
    niso_dom_free(runtime.dom);  // which closes every port and worker, and ends every handle
    for (auto& worker : runtime.workers) worker->Terminate(), worker->thread.join();
    succeeded = !runtime.has_failed;
  }
  v8::platform::NotifyIsolateShutdown(platform.get(), isolate);
  isolate->Dispose();
  return succeeded;
}

int main(int argc, char** argv) {
  if (argc != 2) return std::cerr << "usage: v8-runtime SCRIPT" << std::endl, 2;
  v8::V8::SetFlagsFromString("--expose-gc");
  platform = v8::platform::NewDefaultPlatform();
  v8::V8::InitializePlatform(platform.get());
  v8::V8::Initialize();
  bool succeeded = Runtime::Run(argv[1]);
  v8::V8::Dispose();
  v8::V8::DisposePlatform();
  return succeeded ? 0 : 1;
}
