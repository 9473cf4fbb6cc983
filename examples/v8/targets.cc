// The wrappers of ports and workers: their methods, their handlers, and how long they live.
#include <cstdlib>

#include "runtime.h"

namespace {

using Arguments = v8::FunctionCallbackInfo<v8::Value>;

// ---- Lifetime

// A weak callback may not call V8, and a release may call back. So that is left to the loop.
void OnCollected(const v8::WeakCallbackInfo<Target>& info) {
  Target& target = *info.GetParameter();
  target.wrapper.Reset();
  target.runtime->collected.push_back(target.handle);
}

void MakeWeak(Target& target) { target.wrapper.SetWeak(&target, OnCollected, v8::WeakCallbackType::kParameter); }

// The wrapper has the handlers, so it must live as long as a message can reach them.
void KeepAlive(void* userdata, niso_dom*, niso_handle handle, bool alive) {
  Runtime& runtime = *static_cast<Runtime*>(userdata);
  runtime.listening += alive ? 1 : -1;
  auto found = runtime.targets.find(handle);
  if (found == runtime.targets.end() || found->second->wrapper.IsEmpty() || found->second->kind == Kind::kWorkerScope) return;
  if (alive) found->second->wrapper.ClearWeak();
  else MakeWeak(*found->second);
}

// The global object has no field of its own, and stands for the worker's scope.
Target& Wrap(Runtime& runtime, Kind kind, niso_handle handle, v8::Local<v8::Object> wrapper) {
  Target& target = *(runtime.targets[handle] = std::unique_ptr<Target>(new Target{&runtime, kind, handle, {runtime.isolate, wrapper}, nullptr}));
  if (kind != Kind::kWorkerScope) wrapper->SetInternalField(0, v8::Number::New(runtime.isolate, static_cast<double>(handle)));
  if (kind == Kind::kPort) MakeWeak(target);  // a new worker is alive already
  return target;
}

Target& TargetOf(Runtime& runtime, v8::Local<v8::Object> wrapper) {
  bool is_own = runtime.port_class.Get(runtime.isolate)->HasInstance(wrapper) || runtime.worker_class.Get(runtime.isolate)->HasInstance(wrapper);
  return *runtime.targets.at(is_own ? static_cast<niso_handle>(wrapper->GetInternalField(0).As<v8::Value>().As<v8::Number>()->Value()) : runtime.scope);
}

// ---- Events

std::string TakeString(niso_string text) {
  std::string copy(text.ptr, text.len);
  niso_string_free(&text);
  return copy;
}

// It runs once for each message, before any listener. Returning false makes niso close the ports, and fire messageerror.
bool OnDeserialize(void* userdata, niso_dom* dom, const niso_delivery* delivery) {
  Runtime& runtime = *static_cast<Runtime*>(userdata);
  v8::HandleScope handles(runtime.isolate);
  v8::TryCatch caught(runtime.isolate);
  niso_handles list = {};
  if (delivery->port_count > 0) niso_message_event_get_ports(dom, delivery->event, &list);
  std::vector<v8::Local<v8::Value>> wrappers;
  for (size_t i = 0; i < list.len; i++) wrappers.push_back(WrapPort(runtime, list.ptr[i]));
  niso_handles_free(&list);
  v8::Local<v8::Array> ports = v8::Array::New(runtime.isolate, wrappers.data(), wrappers.size());
  v8::Local<v8::Value> data;
  if (!Deserialize(runtime, *delivery, ports).ToLocal(&data)) return false;
  runtime.data.Reset(runtime.isolate, data);
  runtime.ports.Reset(runtime.isolate, ports);
  return true;
}

v8::Local<v8::Private> KeyOfHandler(Runtime& runtime, const std::string& type) { return v8::Private::ForApi(runtime.isolate, runtime.Text("on" + type)); }

// An event is a plain object here. A runtime with an EventTarget of its own would dispatch one of its own events instead.
void OnEvent(void* userdata, niso_dom* dom, niso_handle handle) {
  Target& target = *static_cast<Target*>(userdata);
  Runtime& runtime = *target.runtime;
  if (target.wrapper.IsEmpty()) return;
  v8::HandleScope handles(runtime.isolate);
  v8::TryCatch caught(runtime.isolate);
  v8::Local<v8::Object> event = v8::Object::New(runtime.isolate), wrapper = target.wrapper.Get(runtime.isolate);
  auto set = [&](const char* name, v8::Local<v8::Value> value) { runtime.Define(event, name, value); };
  niso_string text;
  niso_event_get_type(dom, handle, &text);
  std::string type = TakeString(text);
  set("type", runtime.Text(type));
  if (type == "message") set("data", runtime.data.Get(runtime.isolate)), set("ports", runtime.ports.Get(runtime.isolate));
  // An error is an ErrorEvent, unless the worker's script did not load.
  if (type == "error" && (niso_error_event_get_message(dom, handle, &text) == NISO_OK || niso_worker_get_failure(dom, target.handle, &text) == NISO_OK)) {
    set("message", runtime.Text(TakeString(text)));
    niso_event_prevent_default(dom, handle);
  }
  v8::Local<v8::Value> handler, argument = event;
  if (wrapper->GetPrivate(runtime.context(), KeyOfHandler(runtime, type)).ToLocal(&handler) && handler->IsFunction()) {
    if (handler.As<v8::Function>()->Call(runtime.context(), wrapper, 1, &argument).IsEmpty()) runtime.Report(caught);
  }
}

// The setter of onmessage and its kin, whose data is the type.
void SetHandler(const Arguments& info) {
  Runtime& runtime = Runtime::Of(info.GetIsolate());
  Target& target = TargetOf(runtime, info.This());
  std::string type = *v8::String::Utf8Value(runtime.isolate, info.Data());
  if (target.wrapper.Get(runtime.isolate)->SetPrivate(runtime.context(), KeyOfHandler(runtime, type), info[0]).IsNothing()) return;
  niso_event_target_set_event_handler(runtime.dom, target.handle, type.data(), type.size(), info[0]->IsFunction() ? OnEvent : nullptr, &target, nullptr);
  if (target.kind == Kind::kPort && type == "message") niso_message_port_start(runtime.dom, target.handle);
}

// ---- Methods and constructors

void PostMessage(const Arguments& info) { Post(TargetOf(Runtime::Of(info.GetIsolate()), info.This()), info[0], info[1]); }

void End(const Arguments& info) {
  Runtime& runtime = Runtime::Of(info.GetIsolate());
  Target& target = TargetOf(runtime, info.This());
  if (target.kind == Kind::kPort) niso_message_port_close(runtime.dom, target.handle);
  if (target.kind == Kind::kWorkerScope) niso_dedicated_worker_global_scope_close(runtime.dom, target.handle);
  if (target.kind == Kind::kWorker) niso_worker_terminate(runtime.dom, target.handle), target.worker->Terminate();
}

void Refuse(const Arguments& info) { Runtime::Of(info.GetIsolate()).Throw("TypeError", "Illegal constructor"); }

void NewChannel(const Arguments& info) {
  Runtime& runtime = Runtime::Of(info.GetIsolate());
  niso_handle channel, port1, port2;
  if (!runtime.Succeeded(niso_message_channel_new(runtime.dom, &channel))) return;
  niso_message_channel_get_port1(runtime.dom, channel, &port1);
  niso_message_channel_get_port2(runtime.dom, channel, &port2);
  niso_release(runtime.dom, channel);
  runtime.Define(info.This(), "port1", WrapPort(runtime, port1));
  runtime.Define(info.This(), "port2", WrapPort(runtime, port2));
}

// What is posted to the worker waits until its thread has attached, and run the script.
void NewWorker(const Arguments& info) {
  Runtime& runtime = Runtime::Of(info.GetIsolate());
  if (!info.IsConstructCall() || !info[0]->IsString()) return runtime.Throw("TypeError", "use new Worker(path)");
  std::string path = *v8::String::Utf8Value(runtime.isolate, info[0]);
  niso_handle handle;
  uint64_t ticket;
  if (!runtime.Succeeded(niso_worker_create_worker(runtime.dom, "", 0, &handle))) return;
  niso_worker_get_ticket(runtime.dom, handle, &ticket);
  auto worker = Wrap(runtime, Kind::kWorker, handle, info.This()).worker = std::make_shared<WorkerThread>();
  worker->thread = std::thread(Runtime::Run, path, ticket, worker);
  runtime.workers.push_back(worker);
}

void CreateSharedBuffer(const Arguments& info) {
  Runtime& runtime = Runtime::Of(info.GetIsolate());
  v8::Local<v8::SharedArrayBuffer> buffer;
  if (!info[0]->IsUint32() || info[0].As<v8::Uint32>()->Value() == 0) return runtime.Throw("TypeError", "the size is not a positive integer");
  if (NewSharedBuffer(runtime, info[0].As<v8::Uint32>()->Value()).ToLocal(&buffer)) info.GetReturnValue().Set(buffer);
}

// Each member is checked to be called on an instance, by V8's signature.
v8::Local<v8::FunctionTemplate> NewClass(Runtime& runtime, v8::FunctionCallback constructor, const char* ending, std::initializer_list<std::string> types) {
  auto made = v8::FunctionTemplate::New(runtime.isolate, constructor);
  auto function = [&](v8::FunctionCallback callback, v8::Local<v8::Value> data) {
    return v8::FunctionTemplate::New(runtime.isolate, callback, data, v8::Signature::New(runtime.isolate, made));
  };
  made->InstanceTemplate()->SetInternalFieldCount(1);  // which also makes V8's serializer ask the delegate
  made->PrototypeTemplate()->Set(runtime.Text("postMessage"), function(PostMessage, {}));
  made->PrototypeTemplate()->Set(runtime.Text(ending), function(End, {}));
  for (const std::string& type : types) made->PrototypeTemplate()->SetAccessorProperty(runtime.Text("on" + type), {}, function(SetHandler, runtime.Text(type)));
  return made;
}

}  // namespace

v8::Local<v8::Object> WrapPort(Runtime& runtime, niso_handle port) {
  v8::Local<v8::Object> wrapper = runtime.port_class.Get(runtime.isolate)->InstanceTemplate()->NewInstance(runtime.context()).ToLocalChecked();
  Wrap(runtime, Kind::kPort, port, wrapper);
  return wrapper;
}

Target* FindPort(Runtime& runtime, v8::Local<v8::Value> value) {
  return runtime.port_class.Get(runtime.isolate)->HasInstance(value) ? &TargetOf(runtime, value.As<v8::Object>()) : nullptr;
}

void SetCallbacks(niso_dom_options& options) {
  options.keep_alive = KeepAlive;
  options.deserialize = OnDeserialize;
}

void DefineGlobals(Runtime& runtime) {
  v8::Local<v8::Context> context = runtime.context();
  auto define = [&](const char* name, v8::Local<v8::Value> value) { runtime.Define(context->Global(), name, value); };
  auto function = [&](v8::FunctionCallback callback, v8::Local<v8::Value> data = {}) { return v8::Function::New(context, callback, data).ToLocalChecked(); };
  runtime.port_class.Reset(runtime.isolate, NewClass(runtime, Refuse, "close", {"message", "messageerror", "close"}));
  runtime.worker_class.Reset(runtime.isolate, NewClass(runtime, NewWorker, "terminate", {"message", "messageerror", "error"}));
  define("Worker", runtime.worker_class.Get(runtime.isolate)->GetFunction(context).ToLocalChecked());
  define("MessageChannel", function(NewChannel));
  define("createSharedBuffer", function(CreateSharedBuffer));

  if (runtime.scope) {
    Wrap(runtime, Kind::kWorkerScope, runtime.scope, context->Global());
    define("postMessage", function(PostMessage));
    define("close", function(End));
    for (std::string type : {"message", "messageerror"}) context->Global()->SetAccessorProperty(runtime.Text("on" + type), {}, function(SetHandler, runtime.Text(type)));
    return;
  }
  const char* inherited = std::getenv("NISO_PARENT_FD");
  niso_handle parent = 0;
  if (inherited) niso_message_port_from_parent(runtime.dom, inherited, NISO_AUTO_LENGTH, &parent);
  if (parent) define("parentPort", WrapPort(runtime, parent));
}
