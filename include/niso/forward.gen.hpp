// Code generated from the IDL by `make generate`. DO NOT EDIT.
#pragma once

namespace niso {

class EventTarget;
class Event;
class CustomEvent;
class AbortController;
class AbortSignal;
class MessagePort;
class PortServer;
class MessageChannel;
class MessageEvent;
class BroadcastChannel;
class Window;
class WindowProxy;
class Worker;
class WorkerGlobalScope;
class DedicatedWorkerGlobalScope;
class ErrorEvent;

}  // namespace niso
