// Shared buffers and descriptors, which live for as long as anything holds them.
#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "fixture.h"

enum { SIZE = 3 << 20 };

static niso_attachment new_buffer(size_t size) {
  niso_attachment buffer;
  OK(niso_shared_buffer_new(size, &buffer));
  return buffer;
}

// Returns a hold on the only writing end of a pipe.
static niso_attachment new_writer(int* reader) {
  int ends[2];
  niso_attachment writer;
  open_pipe(ends);
  OK(niso_descriptor_new(ends[1], &writer));
  close_descriptor(ends[1]);
  *reader = ends[0];
  return writer;
}

// Returns once every writer has closed.
static void check_pipe_ends_with(int reader, const char* want) {
  char got[32] = "";
  for (size_t have = 0, more = 1; more > 0; have += more) more = read_some(reader, got + have, sizeof got - 1 - have);
  CHECK_STR(got, want);
}

static niso_attachment_info describe(niso_attachment attachment) {
  niso_attachment_info info;
  OK(niso_attachment_describe(&attachment, &info));
  return info;
}

static niso_attachment retained(niso_attachment attachment) {
  OK(niso_attachment_retain(&attachment));
  return attachment;
}

static bool is_freed(niso_attachment attachment) { return niso_attachment_describe(&attachment, &(niso_attachment_info){0}) == NISO_TYPE_ERROR; }

static int32_t send_one(niso_dom* dom, niso_handle port, niso_attachment attachment) {
  return niso_message_port_send_with_attachments(dom, port, BYTES("m"), NULL, 0, &attachment, 1);
}

static niso_attachment attachment_of(niso_dom* dom, niso_handle event, size_t index) {
  niso_attachments list;
  OK(niso_message_event_get_attachments(dom, event, &list));
  CHECK(index < list.len);
  niso_attachment attachment = list.ptr[index];
  niso_attachments_free(&list);
  return attachment;
}

CASE(a_shared_buffer_is_zeroed_pages_until_its_last_hold_ends) {
  niso_attachment first = new_buffer(SIZE), second = retained(first), stale = first;
  niso_attachment_info info = describe(first);
  CHECK(info.kind == NISO_ATTACHMENT_SHARED_BUFFER && info.len == SIZE && (uintptr_t)info.ptr % 4096 == 0);
  CHECK(info.ptr[0] == 0 && memcmp(info.ptr, info.ptr + 1, SIZE - 1) == 0);
  mark_descriptor(info.fd);
  write_to_memory(info.fd, SIZE - 1, 'x');
  niso_attachment_drop(&first);
  CHECK(first.userdata == NULL && first.drop == NULL);
  niso_attachment_drop(&first);
  CHECK(info.ptr[SIZE - 1] == 'x' && count_mappings(SHARED_MEMORY) == 1);
  niso_attachment_drop(&second);
  CHECK_EQ(count_mappings(SHARED_MEMORY), 0);
  CHECK(is_freed(stale) && !is_still_open(info.fd));
}

CASE(an_empty_shared_buffer_has_an_address) {
  niso_attachment buffer = new_buffer(0);
  CHECK(describe(buffer).ptr != NULL && describe(buffer).len == 0);
  niso_attachment_drop(&buffer);
}

CASE(a_descriptor_is_a_duplicate_that_closes_with_its_last_hold) {
  int reader;
  niso_attachment first = new_writer(&reader), second = retained(first);
  niso_attachment_info info = describe(first);
  CHECK(info.kind == NISO_ATTACHMENT_DESCRIPTOR && info.len == 0 && !is_inherited(info.fd));
  niso_attachment_drop(&first);
  write_text(info.fd, "open");
  niso_attachment_drop(&second);
  check_pipe_ends_with(reader, "open");
}

CASE(the_hosts_own_attachment_is_described_and_dropped_but_not_counted) {
  niso_attachment own = {"own", trace_drop};
  CHECK(describe(own).kind == NISO_ATTACHMENT_HOST && describe(own).fd == -1 && describe(own).len == 0);
  FAILS(NISO_TYPE_ERROR, "the host's own", niso_attachment_retain(&own));
  niso_attachment_drop(&own);
  niso_attachment_drop(NULL);
  CHECK_TRACE("~own");
}

CASE(the_functions_on_holds_refuse_bad_arguments) {
  niso_attachment out = {NULL, NULL};
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_shared_buffer_new(1, NULL));
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "above the limit", niso_shared_buffer_new(NISO_MAX_SHARED_BUFFER_SIZE + 1, &out));
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "above the limit", niso_shared_buffer_new(SIZE_MAX, &out));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_descriptor_new(2, NULL));
  FAILS(NISO_TYPE_ERROR, "descriptor -1 is not open", niso_descriptor_new(-1, &out));
  FAILS(NISO_TYPE_ERROR, "descriptor 999 is not open", niso_descriptor_new(999, &out));
  FAILS(NISO_TYPE_ERROR, "attachment is NULL", niso_attachment_retain(NULL));
  FAILS(NISO_TYPE_ERROR, "attachment is NULL", niso_attachment_describe(NULL, &(niso_attachment_info){0}));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_attachment_describe(&out, NULL));
  CHECK(out.drop == NULL);
}

#ifndef _WIN32
CASE(no_hold_is_made_without_a_free_descriptor) {
  new_dom();
  struct rlimit before;
  niso_attachment out;
  CHECK_EQ(getrlimit(RLIMIT_NOFILE, &before), 0);
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, before.rlim_max}), 0);
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "too many open files", niso_shared_buffer_new(1, &out));
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "refused a duplicate", niso_descriptor_new(STDERR_FILENO, &out));
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &before), 0);
}
#endif

CASE(a_stale_hold_is_refused_and_harms_no_later_one) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_attachment buffer = new_buffer(1), stale = buffer;
  niso_attachment_drop(&buffer);
  buffer = new_buffer(1);
  FAILS(NISO_TYPE_ERROR, "dropped by its last holder", niso_attachment_retain(&stale));
  FAILS(NISO_TYPE_ERROR, "index 0 has been freed", send_one(dom, ports.near, stale));
  FAILS(NISO_TYPE_ERROR, "index 0 has been freed", niso_broadcast_channel_send_segments(dom, new_broadcast(dom, "news"), NULL, 0, &stale, 1));
  niso_attachment_drop(&stale);
  CHECK(!is_freed(buffer));
  niso_attachment_drop(&buffer);
}

CASE(a_send_takes_a_hold_over_and_an_event_lends_it) {
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair ports = new_pair_across(sender, dom);
  niso_attachment buffer = new_buffer(SIZE);
  OK(send_one(sender, ports.near, retained(buffer)));
  OK(send_one(sender, ports.near, buffer));
  OK(niso_release(dom, receive(dom, ports.far)));
  niso_handle event = receive(dom, ports.far);
  niso_attachment arrived = retained(attachment_of(dom, event, 0));
  CHECK(arrived.userdata == buffer.userdata);
  OK(niso_release(dom, event));
  CHECK(!is_freed(buffer));
  niso_attachment_drop(&arrived);
  CHECK(is_freed(buffer));
}

// The send fails, and ends the one hold of `buffer` that it is given.
#define DROPS_ITS_HOLD(status, words, send)   \
  do {                                        \
    niso_attachment buffer = new_buffer(1);   \
    niso_attachment other = retained(buffer); \
    FAILS(status, words, send);               \
    CHECK(!is_freed(buffer));                 \
    niso_attachment_drop(&other);             \
    CHECK(is_freed(buffer));                  \
  } while (0)

CASE(a_refused_send_ends_its_holds) {
  niso_dom* dom = new_dom_with((niso_dom_options){.queue_limit = 1});
  pair ports = new_pair(dom);
  niso_handle closed = new_broadcast(dom, "news"), proxy = find_window(dom, dom, new_window(dom)), worker = new_worker(dom);
  niso_handle scope = attach(new_frame(dom, ""), dom, worker);
  OK(niso_broadcast_channel_close(dom, closed));
  DROPS_ITS_HOLD(NISO_TYPE_ERROR, "dom is NULL", send_one(NULL, ports.near, buffer));
  DROPS_ITS_HOLD(NISO_TYPE_ERROR, "segments is NULL", niso_message_port_send_segments(dom, ports.near, NULL, 1, NULL, 0, &buffer, 1));
  DROPS_ITS_HOLD(NISO_DATA_CLONE_ERROR, "itself", niso_message_port_send_segments(dom, ports.near, NULL, 0, &ports.near, 1, &buffer, 1));
  DROPS_ITS_HOLD(NISO_INVALID_STATE_ERROR, "closed", niso_broadcast_channel_send_segments(dom, closed, NULL, 0, &buffer, 1));
  DROPS_ITS_HOLD(NISO_SYNTAX_ERROR, "URL", niso_window_proxy_send_segments(dom, proxy, NULL, 0, TEXT("?"), NULL, 0, &buffer, 1));
  DROPS_ITS_HOLD(NISO_TYPE_ERROR, "has the type", niso_worker_send_segments(dom, worker, NULL, 0, &closed, 1, &buffer, 1));
  DROPS_ITS_HOLD(NISO_TYPE_ERROR, "segments is NULL", niso_dedicated_worker_global_scope_send_segments(dom, scope, NULL, 1, NULL, 0, &buffer, 1));
  send_text(dom, ports.near, "fills the queue");
  DROPS_ITS_HOLD(NISO_QUOTA_EXCEEDED_ERROR, "full", send_one(dom, ports.near, buffer));
}

CASE(a_message_that_nobody_will_read_ends_its_holds) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_attachment queued = new_buffer(1), late = new_buffer(1), unheard = new_buffer(1);
  OK(send_one(dom, ports.near, queued));
  OK(niso_message_port_close(dom, ports.far));
  OK(send_one(dom, ports.near, late));
  OK(niso_broadcast_channel_send_segments(dom, new_broadcast(dom, "news"), NULL, 0, &unheard, 1));
  CHECK(is_freed(queued) && is_freed(late) && is_freed(unheard));
}

CASE(a_broadcast_shared_buffer_lasts_until_its_last_hearer_is_done) {
  niso_dom* dom = new_dom();
  niso_handle hearers[] = {new_broadcast(dom, "news"), new_broadcast(dom, "news")}, event;
  niso_attachment buffer = new_buffer(1);
  OK(niso_broadcast_channel_send_segments(dom, new_broadcast(dom, "news"), NULL, 0, &buffer, 1));
  for (size_t i = 0; i < COUNT(hearers); i++) {
    OK(niso_broadcast_channel_receive(dom, hearers[i], &event));
    CHECK_EQ(describe(attachment_of(dom, event, 0)).ptr[0]++, i);
    OK(niso_release(dom, event));
  }
  CHECK(is_freed(buffer));
}

static void retain_and_drop(void* attachment) {
  for (int i = 0; i < 10000; i++) {
    niso_attachment hold = retained(*(niso_attachment*)attachment);
    niso_attachment_drop(&hold);
  }
}

CASE(threads_count_holds_together) {
  niso_attachment buffer = new_buffer(1), stale = buffer;
  pthread_t other = start_thread(retain_and_drop, &buffer);
  retain_and_drop(&buffer);
  join_thread(other);
  niso_attachment_drop(&buffer);
  CHECK(is_freed(stale));
}

#ifndef _WIN32
CASE(a_forked_child_gets_a_status_and_leaves_the_parents_holds_alone) {
  int reader;
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  niso_attachment buffer = new_buffer(1), writer = new_writer(&reader), out;
  niso_attachment_info memory = describe(buffer), file = describe(writer);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_shared_buffer_new(1, &out));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_descriptor_new(reader, &out));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_attachment_retain(&buffer));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_attachment_describe(&buffer, &file));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_value_encode_segments(&(niso_value){0}, &(niso_segments){0}));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_value_decode_in_place(BYTES("\xff\x0f_"), &(niso_value*){0}));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", send_one(dom, port, writer));
    niso_attachment_drop(&buffer);
    CHECK(!is_still_open(file.fd) && !is_still_open(memory.fd));
    _exit(0);
  }
  await_success(child);
  describe(buffer).ptr[0] = 1;
  write_text(describe(writer).fd, "parent");
  niso_attachment_drop(&buffer);
  niso_attachment_drop(&writer);
  check_pipe_ends_with(reader, "parent");
}

// Counts up in the buffer that it gets, writes to the descriptor, and sends the buffer back.
FAULT(use_a_buffer_and_a_descriptor) {
  niso_dom* dom = new_dom();
  niso_handle port = parent_port(dom), event = await_message(dom, port);
  describe(attachment_of(dom, event, 0)).ptr[SIZE - 1]++;
  write_text(describe(attachment_of(dom, event, 1)).fd, "child");
  OK(send_one(dom, port, retained(attachment_of(dom, event, 0))));
  await_close(dom, port);
}

static niso_handle start_user(niso_dom* dom, niso_attachment buffer, int* reader, pid_t* child) {
  niso_handle port = start_child(dom, "use_a_buffer_and_a_descriptor", child);
  niso_attachment both[] = {buffer, new_writer(reader)};
  OK(niso_message_port_send_with_attachments(dom, port, NULL, 0, NULL, 0, both, 2));
  return port;
}

CASE(another_process_sees_the_same_memory_and_file) {
  niso_dom* dom = new_dom();
  niso_attachment buffer = new_buffer(SIZE);
  uint8_t* last = describe(buffer).ptr + SIZE - 1;
  *last = 41;
  int reader;
  pid_t child;
  niso_handle port = start_user(dom, retained(buffer), &reader, &child), event = await_message(dom, port);
  CHECK_EQ(*last, 42);
  CHECK(attachment_of(dom, event, 0).userdata == buffer.userdata && count_mappings(SHARED_MEMORY) == 1);
  OK(niso_message_port_close(dom, port));
  await_success(child);
  check_pipe_ends_with(reader, "child");
  niso_attachment_drop(&buffer);
}

CASE(a_killed_holder_frees_what_it_alone_held_and_spoils_nothing_else) {
  niso_dom* dom = new_dom();
  int reader, status;
  pid_t child;
  niso_handle port = start_user(dom, new_buffer(SIZE), &reader, &child), event = await_message(dom, port);
  CHECK_EQ(kill(child, SIGKILL), 0);
  CHECK(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
  check_pipe_ends_with(reader, "child");
  OK(send_one(dom, port, new_buffer(SIZE)));
  await_close(dom, port);
  CHECK_EQ(describe(attachment_of(dom, event, 0)).ptr[SIZE - 1], 1);
}  // check_leaks then finds no shared memory
#endif
