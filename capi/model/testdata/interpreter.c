// Plays commands from the standard input on libniso, and prints each with what it shows. A callback plays the commands
// that come next, up to a "return". It knows none of the rules.
#include <poll.h>
#include <stdarg.h>

#include "support.h"

enum { MAX_IDS = 1 << 18, MAX_LIST = 512 };

// Whatever has an id: a dom, a port, an event, a ticket, a listener or an attachment.
typedef struct {
  niso_dom* dom;
  niso_handle handle;
  const char* kind;  // of a listener
  uint8_t* bytes;    // that an attachment owns
  size_t size;
} thing;

static thing things[MAX_IDS];
static thing current;  // the event of the innermost callback
static int in_hooks;
static int dropped[MAX_IDS];
static size_t dropped_count;

// ---- Output

static int ascending(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

__attribute__((format(printf, 1, 2))) static void see(const char* format, ...) {
  if (dropped_count && !in_hooks) {
    qsort(dropped, dropped_count, sizeof *dropped, ascending);
    printf("dropped");
    for (size_t i = 0; i < dropped_count; i++) printf(" %d", dropped[i]);
    printf("\n");
    dropped_count = 0;
  }
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

static const char* describe(niso_bytes data) {
  static char text[32];
  if (!data.len) return "empty";
  snprintf(text, sizeof text, "%u:%zu", id_of(data), data.len);
  return text;
}

static const char* describe_event(thing event) {
  niso_bytes data;
  OK(niso_message_event_get_data(event.dom, event.handle, &data));
  return describe(data);
}

static bool succeeds(int32_t status) {
  if (status != NISO_OK) see("%s\n", niso_status_name(status));
  return status == NISO_OK;
}

// ---- Arguments. A command reads all of its own before it calls niso.

static const char* word(void) {
  const char* next = strtok(NULL, " \n");
  CHECK(next);
  return next;
}

static size_t number(void) { return strtoul(word(), NULL, 10); }

static thing* named(void) {
  size_t id = number();
  CHECK(id < MAX_IDS - MAX_LIST);
  return &things[id];
}

static const char* kind(void) {
  const char* name = word();
  return !strcmp(name, "close") ? "close" : !strcmp(name, "message") ? "message" : "messageerror";
}

static size_t port_list(niso_handle* ports) {
  size_t count = number();
  for (size_t i = 0; i < count; i++) ports[i] = named()->handle;
  return count;
}

static void name_ports(thing* first, niso_dom* dom, niso_handles* ports) {
  for (size_t i = 0; i < ports->len; i++) first[i] = (thing){.dom = dom, .handle = ports->ptr[i]};
  niso_handles_free(ports);
}

// ---- Callbacks

static bool play(void);

static bool play_with(niso_dom* dom, niso_handle event) {
  thing outer = current;
  current = (thing){.dom = dom, .handle = event};
  bool verdict = play();
  current = outer;
  return verdict;
}

static void drop(void* userdata) {
  thing* it = userdata;
  if (it->bytes) memset(it->bytes, 0xdd, it->size);  // so that a later reader shows
  dropped[dropped_count++] = (int)(it - things);
}

// It asks only for the data, since any other call would end a series.
static void listener(void* userdata, niso_dom* dom, niso_handle event) {
  thing* it = userdata;
  if (strcmp(it->kind, "message")) see("%s %td\n", it->kind, it - things);
  else see("message %td %s\n", it - things, describe_event((thing){.dom = dom, .handle = event}));
  play_with(dom, event);
}

static bool deserialize(void* unused, niso_dom* dom, const niso_delivery* delivery) {
  (void)unused;
  in_hooks++;
  see("deserialize %s %zu %zu\n", describe(delivery->data), delivery->port_count, delivery->attachment_count);
  bool verdict = play_with(dom, delivery->event);
  in_hooks--;
  return verdict;
}

static bool after_task(void* unused, niso_dom* dom) {
  (void)unused;
  in_hooks++;
  see("after_task\n");
  bool verdict = play_with(dom, 0);
  in_hooks--;
  return verdict;
}

// ---- Commands on a dom

static void do_dom(thing* it) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  if (number()) options.deserialize = deserialize, options.after_task = after_task;
  options.no_close_events = number();
  options.queue_limit = number();
  OK(niso_dom_new(&options, &it->dom));
}

static void do_run(thing* it) {
  size_t ran;
  if (succeeds(niso_dom_run(it->dom, 0, &ran))) see("ran %zu\n", ran);
}

static void do_run_one(thing* it) {
  size_t ran;
  if (succeeds(niso_dom_run_one(it->dom, &ran))) see("ran %zu\n", ran);
}

// Asks for the descriptor only once, because asking brings it up to date.
static void do_poll(thing* it) {
  struct pollfd watch = {.fd = (int)it->handle, .events = POLLIN};
  if (!watch.fd) OK(niso_dom_fd(it->dom, &watch.fd));
  it->handle = (niso_handle)watch.fd;
  see("readable %d\n", poll(&watch, 1, 0));
}

static void do_report(thing* it) {
  niso_string report;
  OK(niso_dom_report(it->dom, &report));
  niso_string_free(&report);
}

static void do_close_dom(thing* it) { OK(niso_dom_close(it->dom)); }
static void do_free(thing* it) { OK(niso_dom_free(it->dom)); }
static void do_discard(thing* it) { OK(niso_message_port_discard_ticket(it->dom, named()->handle)); }

static void do_channel(thing* it) {
  thing* ports = named();
  ports[0].dom = ports[1].dom = it->dom;
  new_channel(it->dom, &ports[0].handle, &ports[1].handle);
}

static void do_transfer(thing* it) {
  thing* first = named();
  niso_handle ports[MAX_LIST];
  size_t count = port_list(ports);
  niso_handles moved;
  if (succeeds(niso_message_port_transfer_here(it->dom, ports, count, &moved))) name_ports(first, it->dom, &moved);
}

static void do_import(thing* it) {
  thing *ticket = named(), *port = named();
  OK(niso_message_port_import(port->dom = it->dom, ticket->handle, &port->handle));
}

// ---- Commands on a port

static void do_start(thing* it) { OK(niso_message_port_start(it->dom, it->handle)); }
static void do_close(thing* it) { OK(niso_message_port_close(it->dom, it->handle)); }
static void do_release(thing* it) { OK(niso_release(it->dom, it->handle)); }
static void do_export(thing* it) { succeeds(niso_message_port_export(it->dom, it->handle, &named()->handle)); }

static void do_amount(thing* it) {
  uint64_t amount;
  OK(niso_message_port_get_buffered_amount(it->dom, it->handle, &amount));
  see("buffered %zu\n", (size_t)amount);
}

static void send_plain(thing* it, bool as_batch) {
  size_t first = number(), size = number(), count = number();
  niso_bytes messages[MAX_LIST];
  CHECK(count <= MAX_LIST);
  for (size_t i = 0; i < count; i++) messages[i] = (niso_bytes){new_message((uint32_t)(first + i), size), size};
  if (as_batch) succeeds(niso_message_port_send_batch(it->dom, it->handle, messages, count));
  for (size_t i = 0; i < count; i++) {
    if (!as_batch) succeeds(niso_message_port_send(it->dom, it->handle, messages[i].ptr, size, NULL, 0));
    free((void*)messages[i].ptr);
  }
}

static void send_cargo(thing* it, bool hand_over) {
  size_t id = number(), size = number();
  niso_handle ports[MAX_LIST];
  niso_attachment extras[MAX_LIST];
  size_t port_count = port_list(ports), extra_count = number();
  for (size_t i = 0; i < extra_count; i++) extras[i] = (niso_attachment){named(), drop};
  uint8_t* bytes = new_message((uint32_t)id, size);
  if (hand_over) {
    *(thing*)extras[0].userdata = (thing){.bytes = bytes, .size = size};
    succeeds(niso_message_port_hand_over(it->dom, it->handle, bytes, size, ports, port_count, extras, extra_count));
    return;
  }
  succeeds(extra_count ? niso_message_port_send_with_attachments(it->dom, it->handle, bytes, size, ports, port_count, extras, extra_count)
                       : niso_message_port_send(it->dom, it->handle, bytes, size, ports, port_count));
  free(bytes);
}

static void do_stream(thing* it) { send_plain(it, false); }
static void do_batch(thing* it) { send_plain(it, true); }
static void do_post(thing* it) { send_cargo(it, false); }
static void do_hand_over(thing* it) { send_cargo(it, true); }

static void do_receive(thing* it) {
  thing event = {.dom = it->dom};
  OK(niso_message_port_receive(it->dom, it->handle, &event.handle));
  if (!event.handle) return;
  see("received %s\n", describe_event(event));
  play_with(event.dom, event.handle);
  do_release(&event);
}

// One call may stop short of the messages that are there, so it asks until it gets none.
static void do_receive_batch(thing* it) {
  niso_bytes messages[MAX_LIST];
  in_hooks++;
  for (size_t room = number(), count = 1; room && count; room -= count) {
    OK(niso_message_port_receive_batch(it->dom, it->handle, 0, messages, room, &count));
    for (size_t i = 0; i < count; i++) see("received %s\n", describe(messages[i]));
  }
  OK(niso_message_port_receive_batch(it->dom, it->handle, 0, NULL, 0, &(size_t){0}));  // which ends the last loan
  in_hooks--;
}

static thing* named_listener(void) {
  const char* its_kind = kind();
  thing* it = named();
  it->kind = its_kind;
  return it;
}

static void do_handler(thing* it) {
  thing* handler = named_listener();
  int32_t (*set)(niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn) = niso_message_port_set_onmessageerror;
  if (!strcmp(handler->kind, "message")) set = niso_message_port_set_onmessage;
  if (!strcmp(handler->kind, "close")) set = niso_message_port_set_onclose;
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

static void do_target(thing* it) { OK(niso_event_get_target(it->dom = current.dom, current.handle, &it->handle)); }

static void do_keep(thing* it) {
  *it = current;
  OK(niso_retain(it->dom, it->handle));
}

static void do_forget(thing* it) {
  see("forgot %s\n", describe_event(*it));
  do_release(it);
}

#define COMMAND(name) {#name, do_##name}
static const struct {
  const char* name;
  void (*run)(thing*);
} commands[] = {
    COMMAND(dom),       COMMAND(run),     COMMAND(run_one),       COMMAND(poll),     COMMAND(close_dom), COMMAND(free),
    COMMAND(discard),   COMMAND(channel), COMMAND(transfer),      COMMAND(import),   COMMAND(start),     COMMAND(close),
    COMMAND(release),   COMMAND(export),  COMMAND(stream),        COMMAND(batch),    COMMAND(post),      COMMAND(hand_over),
    COMMAND(receive),   COMMAND(handler), COMMAND(receive_batch), COMMAND(add),      COMMAND(remove),    COMMAND(open),
    COMMAND(target),    COMMAND(keep),    COMMAND(forget),        COMMAND(report),   COMMAND(amount),
};

// Returns the value of the "return" that ends a callback.
static bool play(void) {
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    see("> %s", line);
    const char* name = strtok(line, " \n");
    if (!strcmp(name, "return")) return number();
    if (!strcmp(name, "census")) {
      census c = take_census();
      see("doms %d ends %d tickets %d\n", c.doms, c.ends, c.tickets);
      continue;
    }
    size_t i = 0;
    while (strcmp(name, commands[i].name)) CHECK(++i < sizeof commands / sizeof *commands);
    commands[i].run(named());
  }
  return true;
}

int main(void) {
  alarm(WATCHDOG_SECONDS);
  play();
  return 0;
}
