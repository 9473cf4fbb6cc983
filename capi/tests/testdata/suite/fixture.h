// What many cases need. Each helper checks the calls that it makes.
#pragma once
#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <sys/types.h>

#include "check.h"

// A string as the two arguments of a call.
#define TEXT(text) (text), NISO_AUTO_LENGTH
#define BYTES(text) (const uint8_t*)(text), strlen(text)

// No call yields this, so an out parameter that still holds it was left alone.
#define UNTOUCHED ((uint64_t)0xa5a5a5a5a5a5a5a5)

// ---- Objects

typedef struct { niso_handle near, far; } pair;

niso_dom* new_dom(void);
niso_dom* new_dom_with(niso_dom_options options);  // sets struct_size
niso_dom* new_dom_at(const char* origin);
niso_dom* new_frame(niso_dom* dom, const char* origin);
niso_handle new_target(niso_dom* dom);
niso_handle new_event(niso_dom* dom, const char* type);
niso_handle new_error(niso_dom* dom, const char* message);
niso_handle new_broadcast(niso_dom* dom, const char* name);
niso_handle new_window(niso_dom* dom);
niso_handle new_worker(niso_dom* dom);

// Return dom's proxy for a window of owner, and the scope that makes dom a worker of parent.
niso_handle find_window(niso_dom* dom, niso_dom* owner, niso_handle window);
niso_handle attach(niso_dom* dom, niso_dom* parent, niso_handle worker);

// The ports of a channel that has itself been released.
pair new_pair(niso_dom* dom);
pair new_pair_across(niso_dom* near, niso_dom* far);

void send_text(niso_dom* dom, niso_handle port, const char* text);
void send_port(niso_dom* dom, niso_handle port, const char* text, niso_handle transferred);

// Runs the one task of a port that has a message queued, and returns the event, retained.
niso_handle receive(niso_dom* dom, niso_handle port);
// Waits for a port's next message, and returns its event.
niso_handle await_message(niso_dom* dom, niso_handle port);
void await_close(niso_dom* dom, niso_handle port);
niso_handle only_port_of(niso_dom* dom, niso_handle event);
bool dispatch_new(niso_dom* dom, niso_handle target, const char* type);

// Both return the number of tasks: of one run that does not wait, and of as many as it takes.
size_t run_ready(niso_dom* dom);
size_t drain(niso_dom* dom);

bool is_valid(niso_dom* dom, niso_handle handle);
bool is_readable(niso_dom* dom);
bool has_text(niso_bytes bytes, const char* text);

// Pushes so much through the library that it reuses or collects all memory that it believes unused.
void churn(void);

// ---- The trace: words that callbacks append, for the case to compare

__attribute__((format(gnu_printf, 1, 2))) void trace(const char* format, ...);
const char* take_trace(void);
#define CHECK_TRACE(want) CHECK_STR(take_trace(), want)

// Traces the data of a message, and "<type>" for any other event.
void trace_event(void* unused, niso_dom* dom, niso_handle event);
// Traces the origin of a message, in brackets.
void trace_origin(void* unused, niso_dom* dom, niso_handle event);
// Traces "place:message" for an ErrorEvent.
void trace_error(void* place, niso_dom* dom, niso_handle event);
// Trace "word" and "~word".
void trace_word(void* word, niso_dom* dom, niso_handle event);
void trace_drop(void* word);
// Makes trace_event all three handlers of a port, which starts it.
void trace_port(niso_dom* dom, niso_handle port);

// ---- The system. On Windows a descriptor is a handle.

bool await_readable(int fd, int timeout_ms);
// A descriptor that has been marked is told from a later one of its number, which the runtime may open at any time on Windows.
void mark_descriptor(int fd);
bool is_still_open(int fd);
bool is_inherited(int fd);
void open_pipe(int ends[2]);
void close_descriptor(int fd);
void write_text(int fd, const char* text);
size_t read_some(int fd, char* into, size_t room);  // 0 once every writer has closed
// Changes a byte of shared memory by way of its descriptor.
void write_to_memory(int fd, size_t offset, char byte);
// Returns an address that it would end the process to read.
void* unreadable(void);
// Returns what niso has left open, or NULL.
const char* find_system_leak(void);

// ---- Processes, which Windows is without

// Returns a server at server_path(), or on Windows no handle.
niso_handle new_server(niso_dom* dom);
const char* server_path(void);

// Starts the suite again with that FAULT, and returns a port to it. There, parent_port returns the other.
niso_handle start_child(niso_dom* dom, const char* fault, pid_t* child);
niso_handle parent_port(niso_dom* dom);
void await_success(pid_t child);

// These count what has that text in its name.
int count_descriptors(const char* kind);
int count_mappings(const char* kind);
#define SHARED_MEMORY "niso-buffer"

// ---- Threads

pthread_t start_thread(void (*run)(void*), void* argument);
void join_thread(pthread_t thread);
void on_another_thread(void (*run)(void*), void* argument);

sem_t* new_gate(void);
void open_gate(sem_t* gate);
void pass_gate(sem_t* gate);

// Returns once a new thread is inside niso_dom_run(dom, -1, ran).
pthread_t start_waiting_run(niso_dom* dom, size_t* ran);
