// The interpreter plays commands from the standard input on libniso, and prints each with what it shows. A callback plays
// the commands that come next, up to a "return". It knows none of the rules.
#pragma once
#include "../support.h"

enum { MAX_IDS = 1 << 18, MAX_LIST = 512 };

typedef enum { PORT, WORKER, SCOPE, WINDOW, BROADCAST, PROXY } interface;

// Whatever has an id: a dom, an object, a ticket, a listener, a message, an attachment or a loan.
typedef struct {
  niso_dom* dom;       // that calls name. For an object of a frame that is the first dom, since the frame may be freed
  niso_dom* first;     // of a dom or a frame
  niso_handle handle;  // or a ticket, or a dom's descriptor
  interface type;      // of an object
  const char* kind;    // of a listener
  uint64_t window_id;
  niso_bytes bytes;    // that an event was first lent, or that a message or its first owner handed over
  niso_bytes* batch;   // that a loan was lent
  uint32_t* batch_ids;
  size_t batch_count;
} thing;

extern thing things[MAX_IDS];
extern thing current;  // the event of the innermost callback

// A command gets the thing that its first argument names. Each list of commands ends with an empty one.
typedef struct {
  const char* name;
  void (*run)(thing*);
} command;
#define COMMAND(name) {#name, do_##name}
extern const command dom_commands[], message_commands[], event_commands[], target_commands[];

// Plays commands with an event as the current one. Returns the value of the "return" that ends them.
bool play_with(thing event);

// ---- Output

// Ids that are printed in ascending order ahead of the next line, because the order in which they happened is left open.
typedef struct {
  int ids[MAX_IDS];
  size_t count;
} id_list;
extern id_list dropped, drained;
extern int in_hooks;  // while this is above 0, the lists wait

void note(id_list* list, const thing* it);
__attribute__((format(printf, 1, 2))) void see(const char* format, ...);
const char* describe(niso_bytes data);
void see_error(int32_t status);

// ---- Arguments. A command reads all of its own before it calls niso.

const char* word(void);
const char* text(void);  // follows a quote, so that it can be empty
size_t number(void);
thing* named(void);
size_t port_list(niso_handle* ports);
void name_ports(thing* first, niso_dom* dom, niso_handles* ports);

// ---- Callbacks

extern bool drains_together;  // drain listeners and waiters only note that they were called

thing message_event(niso_dom* dom, niso_handle event);
void drop(void* userdata);
bool deserialize(void* unused, niso_dom* dom, const niso_delivery* delivery);
bool after_task(void* unused, niso_dom* dom);
void report_error(void* unused, niso_dom* dom, niso_handle target, niso_handle event);
