// The callbacks, and the commands for listeners and events.
#include "interpreter.h"

bool drains_together;

thing message_event(niso_dom* dom, niso_handle event) {
  thing it = {.dom = dom, .handle = event};
  OK(niso_message_event_get_data(dom, event, &it.bytes));
  return it;
}

static const char* interface_name(niso_dom* dom, niso_handle object) {
  const char* name;
  OK(niso_interface_name(dom, object, &name));
  return name;
}

static const char* describe_error(niso_dom* dom, niso_handle event) {
  static char line[128];
  if (!strcmp(interface_name(dom, event), "Event")) return "plain";
  niso_string message, file;
  uint32_t line_number, column;
  niso_bytes thrown;
  OK(niso_error_event_get_message(dom, event, &message));
  OK(niso_error_event_get_filename(dom, event, &file));
  OK(niso_error_event_get_lineno(dom, event, &line_number));
  OK(niso_error_event_get_colno(dom, event, &column));
  OK(niso_error_event_get_error(dom, event, &thrown));
  snprintf(line, sizeof line, "%s at %s:%u:%u thrown %zu", message.ptr, file.ptr, line_number, column, thrown.len);
  niso_string_free(&message);
  niso_string_free(&file);
  return line;
}

// ---- Callbacks

void drop(void* userdata) {
  thing* it = userdata;
  if (it->bytes.ptr) memset((void*)it->bytes.ptr, 0xdd, it->bytes.len);  // so that a later reader shows
  note(&dropped, it);
}

// For a message it asks only for the data, since any other call would end a series.
static void listener(void* userdata, niso_dom* dom, niso_handle handle) {
  thing* it = userdata;
  thing event = {.dom = dom, .handle = handle};
  if (!strcmp(it->kind, "message")) {
    event = message_event(dom, handle);
    see("message %td %s\n", it - things, describe(event.bytes));
  } else if (!strcmp(it->kind, "error")) {
    see("error %td %s\n", it - things, describe_error(dom, handle));
  } else if (drains_together && (!strcmp(it->kind, "drain") || !strcmp(it->kind, "waiter"))) {
    note(&drained, it);
    return;
  } else {
    see("%s %td\n", it->kind, it - things);
  }
  play_with(event);
}

bool deserialize(void* unused, niso_dom* dom, const niso_delivery* delivery) {
  (void)unused;
  in_hooks++;
  see("deserialize %s %zu %zu\n", describe(delivery->data), delivery->port_count, delivery->attachment_count);
  bool verdict = play_with((thing){.dom = dom, .handle = delivery->event, .bytes = delivery->data});
  in_hooks--;
  return verdict;
}

bool after_task(void* unused, niso_dom* dom) {
  (void)unused;
  in_hooks++;
  see("after_task\n");
  bool verdict = play_with((thing){.dom = dom});
  in_hooks--;
  return verdict;
}

void report_error(void* unused, niso_dom* dom, niso_handle target, niso_handle event) {
  (void)unused;
  see("uncaught %s %s\n", interface_name(dom, target), describe_error(dom, event));
  play_with((thing){.dom = dom});
}

// ---- Listeners

typedef int32_t (*handler_setter)(niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn);

static const char* const kinds[] = {"message", "messageerror", "error", "close", "drain"};

// For each interface of a target, its name, and its handlers in the order of the kinds.
static const struct {
  const char* name;
  handler_setter setters[sizeof kinds / sizeof *kinds];
} interfaces[] = {
    [PORT] = {"MessagePort",
              {niso_message_port_set_onmessage, niso_message_port_set_onmessageerror, NULL, niso_message_port_set_onclose,
               niso_message_port_set_ondrain}},
    [WORKER] = {"Worker", {niso_worker_set_onmessage, niso_worker_set_onmessageerror, niso_worker_set_onerror}},
    [SCOPE] = {"DedicatedWorkerGlobalScope",
               {niso_dedicated_worker_global_scope_set_onmessage, niso_dedicated_worker_global_scope_set_onmessageerror,
                niso_worker_global_scope_set_onerror}},
    [WINDOW] = {"Window", {niso_window_set_onmessage, niso_window_set_onmessageerror, niso_window_set_onerror}},
    [BROADCAST] = {"BroadcastChannel", {niso_broadcast_channel_set_onmessage, niso_broadcast_channel_set_onmessageerror}},
};

static size_t index_of_kind(const char* name) {
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (!strcmp(kinds[i], name)) return i;
  FAIL("there is no event %s", name);
}

static thing* named_listener(void) {
  const char* kind = kinds[index_of_kind(word())];
  thing* it = named();
  it->kind = kind;
  return it;
}

// The id 0 clears the handler.
static void do_handler(thing* it) {
  thing* handler = named_listener();
  handler_setter set = interfaces[it->type].setters[index_of_kind(handler->kind)];
  OK(handler == things ? set(it->dom, it->handle, NULL, NULL, NULL) : set(it->dom, it->handle, listener, handler, drop));
}

static void do_add(thing* it) {
  thing* added = named_listener();
  niso_add_event_listener_options options = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
  options.once = number();
  OK(niso_event_target_add_event_listener(it->dom, it->handle, added->kind, NISO_AUTO_LENGTH, listener, added, drop, &options));
}

static void do_remove(thing* it) {
  thing* added = named_listener();
  OK(niso_event_target_remove_event_listener(it->dom, it->handle, added->kind, NISO_AUTO_LENGTH, listener, added, NULL));
}

static void do_add_waiter(thing* it) {
  thing* waiter = named();
  waiter->kind = "waiter";
  OK(niso_message_port_add_drain_waiter(it->dom, it->handle, number(), listener, waiter, drop));
}

static void do_remove_waiter(thing* it) { OK(niso_message_port_remove_drain_waiter(it->dom, it->handle, listener, named())); }

// ---- Commands that name something of the current event

static void do_open(thing* first) {
  niso_handles ports;
  niso_attachments attachments;
  OK(niso_message_event_get_ports(current.dom, current.handle, &ports));
  OK(niso_message_event_get_attachments(current.dom, current.handle, &attachments));
  see("ports %zu attachments", ports.len);
  for (size_t i = 0; i < attachments.len; i++) printf(" %td", (thing*)attachments.ptr[i].userdata - things);
  printf("\n");
  niso_attachments_free(&attachments);
  name_ports(first, current.dom, &ports);
}

static void do_target(thing* it) {
  *it = (thing){.dom = current.dom};
  OK(niso_event_get_target(current.dom, current.handle, &it->handle));
  const char* name = interface_name(it->dom, it->handle);
  for (interface type = PORT; type <= BROADCAST; type++)
    if (!strcmp(name, interfaces[type].name)) it->type = type;
  see("%s\n", name);
}

// Returns the id that the commands have for a proxy's window.
static size_t window_of(const thing* proxy) {
  uint64_t window_id;
  OK(niso_window_proxy_get_id(proxy->dom, proxy->handle, &window_id));
  for (size_t id = 1; id < MAX_IDS; id++)
    if (things[id].window_id == window_id) return id;
  FAIL("the source is no window that was made");
}

// Names the source, if there is one.
static void do_sender(thing* it) {
  thing source = {.dom = current.dom, .type = PROXY};
  niso_string origin;
  OK(niso_message_event_get_origin(current.dom, current.handle, &origin));
  OK(niso_message_event_get_source(current.dom, current.handle, &source.handle));
  see("origin '%s source %zu\n", origin.ptr, source.handle ? window_of(&source) : 0);
  niso_string_free(&origin);
  if (source.handle) *it = source;
}

static void do_prevent_default(thing* unused) {
  (void)unused;
  OK(niso_event_prevent_default(current.dom, current.handle));
}

// ---- Kept events

static void do_keep(thing* it) {
  *it = current;
  OK(niso_retain(it->dom, it->handle));
}

// Reads the bytes at the address that was first lent, and only then asks for them again.
static void do_reread(thing* it) {
  see("still %s\n", describe(it->bytes));
  niso_bytes again = message_event(it->dom, it->handle).bytes;
  CHECK(again.len == it->bytes.len && !memcmp(again.ptr, it->bytes.ptr, again.len));
}

const command event_commands[] = {
    COMMAND(handler), COMMAND(add),    COMMAND(remove), COMMAND(add_waiter), COMMAND(remove_waiter),   COMMAND(open),
    COMMAND(target),  COMMAND(sender), COMMAND(keep),   COMMAND(reread),     COMMAND(prevent_default), {0},
};
