// Commands that send and receive.
#include "interpreter.h"

// ---- Sending

typedef struct {
  uint32_t id;
  uint8_t* bytes;
  size_t size;
  niso_handle ports[4];
  size_t port_count;
  niso_attachment extras[4];  // attachments, or the owners of the bytes
  size_t extra_count;
} outgoing;

static outgoing read_outgoing(void) {
  outgoing m = {.id = (uint32_t)number()};
  m.size = number();
  m.port_count = port_list(m.ports);
  m.extra_count = number();
  for (size_t i = 0; i < m.extra_count; i++) m.extras[i] = (niso_attachment){named(), drop};
  m.bytes = new_message(m.id, m.size);
  return m;
}

static int32_t send_bare(const thing* it, const outgoing* m) {
  switch (it->type) {
    case WORKER: return niso_worker_send(it->dom, it->handle, m->bytes, m->size, m->ports, m->port_count);
    case SCOPE: return niso_dedicated_worker_global_scope_send(it->dom, it->handle, m->bytes, m->size, m->ports, m->port_count);
    case BROADCAST: return niso_broadcast_channel_send(it->dom, it->handle, m->bytes, m->size);
    default: return niso_message_port_send(it->dom, it->handle, m->bytes, m->size, m->ports, m->port_count);
  }
}

static int32_t send_with_attachments(const thing* it, const outgoing* m) {
  if (it->type == BROADCAST) return niso_broadcast_channel_send_with_attachments(it->dom, it->handle, m->bytes, m->size, m->extras, m->extra_count);
  return (it->type == WORKER  ? niso_worker_send_with_attachments
          : it->type == SCOPE ? niso_dedicated_worker_global_scope_send_with_attachments
                              : niso_message_port_send_with_attachments)(it->dom, it->handle, m->bytes, m->size, m->ports, m->port_count,
                                                                         m->extras, m->extra_count);
}

static void do_stream(thing* it) {
  size_t first = number(), size = number(), count = number();
  for (size_t i = 0; i < count; i++) {
    outgoing m = {.bytes = new_message((uint32_t)(first + i), size), .size = size};
    see_error(send_bare(it, &m));
    free(m.bytes);
  }
}

static void do_batch(thing* it) {
  size_t first = number(), size = number(), count = number();
  niso_bytes messages[MAX_LIST];
  CHECK(count <= MAX_LIST);
  for (size_t i = 0; i < count; i++) messages[i] = (niso_bytes){new_message((uint32_t)(first + i), size), size};
  see_error(niso_message_port_send_batch(it->dom, it->handle, messages, count));
  for (size_t i = 0; i < count; i++) free((void*)messages[i].ptr);
}

static void do_post(thing* it) {
  outgoing m = read_outgoing();
  see_error(m.extra_count ? send_with_attachments(it, &m) : send_bare(it, &m));
  free(m.bytes);
}

// The bytes are never freed, so that a reader who comes too late finds what the drop has scribbled.
static void do_hand_over(thing* it) {
  outgoing m = read_outgoing();
  thing* first_owner = m.extras[0].userdata;
  things[m.id].bytes = first_owner->bytes = (niso_bytes){m.bytes, m.size};
  see_error(niso_message_port_hand_over(it->dom, it->handle, m.bytes, m.size, m.ports, m.port_count, m.extras, m.extra_count));
}

static void do_post_to_window(thing* it) {
  outgoing m = read_outgoing();
  const char* origin = text();
  if (m.extra_count) {
    see_error(niso_window_proxy_send_with_attachments(it->dom, it->handle, m.bytes, m.size, origin, NISO_AUTO_LENGTH, m.ports, m.port_count,
                                                      m.extras, m.extra_count));
  } else {
    see_error((it->type == WINDOW ? niso_window_send : niso_window_proxy_send)(it->dom, it->handle, m.bytes, m.size, origin, NISO_AUTO_LENGTH,
                                                                               m.ports, m.port_count));
  }
  free(m.bytes);
}

// ---- Receiving

static void do_wait(thing* it) {
  static const char* const names[] = {
      [NISO_MESSAGE_PORT_WAIT_NOTHING] = "nothing", [NISO_MESSAGE_PORT_WAIT_MESSAGE] = "message", [NISO_MESSAGE_PORT_WAIT_CLOSED] = "closed"};
  uint16_t found;
  OK(niso_message_port_wait(it->dom, it->handle, 0, &found));
  CHECK(found < sizeof names / sizeof *names);
  see("found %s\n", names[found]);
}

static void do_receive(thing* it) {
  niso_handle handle;
  OK((it->type == BROADCAST ? niso_broadcast_channel_receive : niso_message_port_receive)(it->dom, it->handle, &handle));
  if (!handle) return;
  thing event = message_event(it->dom, handle);
  see("received %s\n", describe(event.bytes));
  play_with(event);
  OK(niso_release(it->dom, handle));
}

// One call may stop short of the messages that are there, so it asks until it has enough or gets none.
// Returns the number of messages in the last call.
static size_t receive_up_to(const thing* it, niso_bytes* messages, size_t room) {
  size_t count = 1;
  for (; room && count; room -= count) {
    OK(niso_message_port_receive_batch(it->dom, it->handle, 0, messages, room, &count));
    for (size_t i = 0; i < count; i++) see("received %s\n", describe(messages[i]));
  }
  return count;
}

static void do_receive_batch(thing* it) {
  niso_bytes messages[MAX_LIST];
  in_hooks++;
  receive_up_to(it, messages, number());
  OK(niso_message_port_receive_batch(it->dom, it->handle, 0, NULL, 0, &(size_t){0}));  // which ends the last loan
  in_hooks--;
}

static uint32_t id_or_0(niso_bytes data) { return data.len ? id_of(data) : 0; }

static void do_borrow(thing* it) {
  thing* loan = named();
  size_t room = number();
  loan->batch = calloc(room, sizeof *loan->batch);
  loan->batch_ids = calloc(room, sizeof *loan->batch_ids);
  CHECK(loan->batch && loan->batch_ids);
  loan->batch_count = receive_up_to(it, loan->batch, room);
  for (size_t i = 0; i < loan->batch_count; i++) loan->batch_ids[i] = id_or_0(loan->batch[i]);
}

static void do_reread_loan(thing* loan) {
  CHECK(loan->batch_count > 0);
  for (size_t i = 0; i < loan->batch_count; i++) CHECK(id_or_0(loan->batch[i]) == loan->batch_ids[i]);
  see("still %s\n", describe(loan->batch[loan->batch_count - 1]));
}

const command message_commands[] = {
    COMMAND(stream),  COMMAND(batch),         COMMAND(post),   COMMAND(hand_over),   COMMAND(post_to_window),
    COMMAND(receive), COMMAND(receive_batch), COMMAND(borrow), COMMAND(reread_loan), COMMAND(wait),
    {0},
};
