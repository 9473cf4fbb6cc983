// What a member does with an end that it holds.
#include "crowd.h"

// Attachments cannot go through a socket, so only a crowd of one process has them.
static bool may_attach(void) { return shared->members == shared->threads; }

// ---- Moving ends

void take(member* me, int end, niso_handle port) {
  CHECK(!me->held[end].port);
  me->held[end] = (holding){.holder = me, .port = port, .end = end};
}

static void give_up(holding* h) {
  OK(niso_release(h->holder->dom, h->port));
  h->port = 0;
}

void take_from(member* me, int end, niso_handle event) {
  niso_handles ports;
  OK(niso_message_event_get_ports(me->dom, event, &ports));
  CHECK(ports.len == 1);
  take(me, end, ports.ptr[0]);
  niso_handles_free(&ports);
}

// Sends the end out through a socket and takes it back, so that it is reunited with its peer. That is refused, and this
// returns false, if the peer is in another process.
static bool round_trip(holding* h) {
  member* me = h->holder;
  // Left out: a socket cannot say that its port has fired close already, so after this trip the port would fire it again.
  if (shared->ends[h->end].closes) return false;
  int32_t fd;
  int32_t status = niso_message_port_to_fd(me->dom, h->port, &fd);
  if (status == NISO_INVALID_STATE_ERROR) return false;
  OK(status);
  niso_handle back;
  OK(niso_message_port_from_fd(me->dom, fd, &back));
  give_up(h);
  take(me, h->end, back);
  shared->round_trips++;
  return true;
}

static void pass_on(holding* h) {
  member* me = h->holder;
  int to = below(me, shared->members);
  shared->moves++;
  if (to == me->number && !may_attach() && below(me, 2)) {
    bool is_back = round_trip(h);
    if (is_back) return;
  }
  if (to == me->number) {
    niso_handles moved;
    OK(niso_message_port_transfer_here(me->dom, &h->port, 1, &moved));
    give_up(h);
    take(me, h->end, moved.ptr[0]);
    niso_handles_free(&moved);
  } else {
    OK(niso_message_port_send(me->dom, me->mesh[to], (const uint8_t*)&h->end, sizeof h->end, &h->port, 1));
    give_up(h);
  }
}

// ---- Sending

static niso_bytes next_message(holding* h) {
  size_t size = (size_t)(4 + below(h->holder, below(h->holder, 200) ? 60 : 40000));
  if (!below(h->holder, 20000)) size = HUGE_SIZE;
  return (niso_bytes){new_message((uint32_t)((h->end ^ 1) * ID_STEP + shared->ends[h->end].sent++), size), size};
}

// An end rides only on an earlier channel, so that no two can wait in each other's queues.
static holding* pick_passenger(holding* h) {
  for (int end = below(h->holder, ENDS); end < ENDS; end++)
    if (h->holder->held[end].port && end / 2 > h->end / 2 && !shared->ends[end].closes) return &h->holder->held[end];
  return NULL;
}

static void send_cargo(holding* h) {
  member* me = h->holder;
  record* peer = &shared->ends[h->end ^ 1];
  int place = shared->ends[h->end].sent;
  holding* passenger = below(me, 2) ? pick_passenger(h) : NULL;
  niso_handle* ports = passenger ? &passenger->port : NULL;
  niso_bytes m = next_message(h);
  niso_attachment owner = {new_token((uint8_t*)m.ptr, m.len), drop_token};
  peer->passenger[place] = (short)(passenger ? passenger->end : 0);
  peer->attached[place] = may_attach() && below(me, 2);
  peer->handed_over[place] = !peer->attached[place];
  OK((peer->attached[place] ? niso_message_port_send_with_attachments : niso_message_port_hand_over)(me->dom, h->port, m.ptr, m.len, ports,
                                                                                                   passenger != NULL, &owner, 1));
  if (passenger) give_up(passenger), shared->moves++;
}

static void send_some(holding* h) {
  member* me = h->holder;
  record* r = &shared->ends[h->end];
  int count = 1 + below(me, below(me, 4) ? 4 : MAX_BURST), way = below(me, 4);
  if (count > r->quota - r->sent) count = r->quota - r->sent;
  if (count && way == 0) {
    send_cargo(h);
    return;
  }
  niso_bytes messages[MAX_BURST];
  for (int i = 0; i < count; i++) messages[i] = next_message(h);
  if (count && way == 1) OK(niso_message_port_send_batch(me->dom, h->port, messages, (size_t)count));
  for (int i = 0; i < count; i++) {
    if (way != 1) OK(niso_message_port_send(me->dom, h->port, messages[i].ptr, messages[i].len, NULL, 0));
    free((void*)messages[i].ptr);
  }
}

static void on_drain(void* h, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  ((holding*)h)->awaits_drain = false;
  shared->drains++;
}

// Leaves the end alone until its peer has caught up, so a lost call ends in the watchdog. The end has to be listening, or
// two could wait for each other.
static void await_drain(holding* h) {
  member* me = h->holder;
  h->awaits_drain = true;
  OK(niso_message_port_add_drain_waiter(me->dom, h->port, below(me, 2) ? 0 : (uint64_t)below(me, 2000), on_drain, h, NULL));
}

// ---- Receiving

static void pause_listening(holding* h) {
  OK(niso_message_port_pause(h->holder->dom, h->port));
  h->listening = h->awaits_drain = false;
  shared->pauses++;
}

// Returns the message's place in the order.
static int check_next(holding* h, niso_bytes data) {
  record* r = &shared->ends[h->end];
  int id = (int)id_of(data);
  if (id != h->end * ID_STEP + r->received || r->closes)
    FAIL("end %d, with %d closes, is due message %d, and got message %d of end %d", h->end, r->closes, r->received, id % ID_STEP, id / ID_STEP);
  return r->received++;
}

// Returns whether it has kept the event. It keeps none with a port, since that port could then not close by being released.
static bool read_event(holding* h, niso_handle event, bool eager_to_keep) {
  niso_dom* dom = h->holder->dom;
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  record* r = &shared->ends[h->end];
  int place = check_next(h, data);
  if (r->passenger[place]) take_from(h->holder, r->passenger[place], event);
  if (r->attached[place]) {
    niso_attachments attachments;
    OK(niso_message_event_get_attachments(dom, event, &attachments));
    CHECK(attachments.len == 1 && ((token*)attachments.ptr->userdata)->drops == 0);
    niso_attachments_free(&attachments);
  }
  bool is_large = data.len >= LARGE;
  if (r->passenger[place] || !(eager_to_keep || is_large || r->handed_over[place] || !below(h->holder, 100))) return false;
  keep(h->holder, event, data);
  shared->kept++;
  shared->kept_large += is_large;
  shared->kept_handed_over += r->handed_over[place];
  return true;
}

static void on_message(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom;
  holding* h = userdata;
  CHECK(h->port && h->listening);
  bool kept = read_event(h, event, false);
  int choice = below(h->holder, kept ? 10 : 150);
  if (choice == 0) pass_on(h);
  else if (choice < 4) send_some(h);
  else if (choice == 4) pause_listening(h);
}

// The port stays, or is started again elsewhere, so that a second close would be heard.
static void on_close(void* userdata, niso_dom* dom, niso_handle event) {
  (void)event;
  holding* h = userdata;
  record* r = &shared->ends[h->end];
  r->closes++;
  const record* peer = &shared->ends[h->end ^ 1];
  if (h->end % 2 == 0 || r->closes > 1 || r->received != peer->quota) {
    niso_string failure;
    OK(niso_message_port_get_failure(dom, h->port, &failure));
    FAIL("end %d heard close %d after %d of %d messages, of which %d were sent; its failure is \"%s\"", h->end, r->closes, r->received,
         peer->quota, peer->sent, failure.ptr);
  }
  int finished = ++shared->finished;
  if (finished == CHANNELS) h->holder->dismissed = true;
  else if (below(h->holder, 2)) pass_on(h);
}

static void on_message_error(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  FAIL("a message could not be read");
}

static void start_listening(holding* h) {
  niso_dom* dom = h->holder->dom;
  h->listening = true;
  OK(niso_message_port_set_onmessageerror(dom, h->port, on_message_error, new_token(NULL, 0), drop_token));
  OK(niso_message_port_set_onclose(dom, h->port, on_close, h, NULL));
  OK(niso_message_port_set_onmessage(dom, h->port, on_message, h, NULL));
}

static void receive_some(holding* h) {
  niso_bytes messages[MAX_BURST];
  size_t count;
  end_loan(h->holder);
  OK(niso_message_port_receive_batch(h->holder->dom, h->port, 0, messages, (size_t)(1 + below(h->holder, MAX_BURST)), &count));
  for (size_t i = 0; i < count; i++) CHECK(!shared->ends[h->end].passenger[check_next(h, messages[i])]);
  borrow(h->holder, messages, count);
}

// The end often leaves at once, with the rest of its queue, while the event stays.
static void receive_one(holding* h) {
  niso_dom* dom = h->holder->dom;
  niso_handle event;
  end_loan(h->holder);
  OK(niso_message_port_receive(dom, h->port, &event));
  if (!event) return;
  read_event(h, event, true);
  OK(niso_release(dom, event));
  if (below(h->holder, 2)) pass_on(h);
}

// ---- Closing

static void stop_listening(holding* h) {
  OK(niso_message_port_set_onclose(h->holder->dom, h->port, NULL, NULL, NULL));
  OK(niso_message_port_set_onmessage(h->holder->dom, h->port, NULL, NULL, NULL));
}

static void give_up_in_drop(void* h) { give_up(h); }

static void* give_up_in_thread(void* h) {
  give_up(h);
  return NULL;
}

static void close_somehow(holding* h) {
  niso_dom* dom = h->holder->dom;
  niso_handle closed, other;
  uint64_t ticket;
  pthread_t finalizer;
  release_kept(h->holder, h->end);  // an event would keep its port open
  switch (below(h->holder, 6)) {
    case 0: OK(niso_message_port_close(dom, h->port)); break;
    case 1: stop_listening(h); break;
    case 2:
      stop_listening(h);
      CHECK(pthread_create(&finalizer, NULL, give_up_in_thread, h) == 0 && pthread_join(finalizer, NULL) == 0);
      return;
    case 3:  // by the drop of a listener of its own
      stop_listening(h);
      OK(niso_message_port_set_onmessageerror(dom, h->port, on_message_error, h, give_up_in_drop));
      OK(niso_message_port_set_onmessageerror(dom, h->port, NULL, NULL, NULL));
      CHECK(!h->port);
      return;
    case 4:
      OK(niso_message_port_export(dom, h->port, &ticket));
      OK(niso_message_port_discard_ticket(dom, ticket));
      break;
    default:  // with the message that carries it
      new_channel(dom, &other, &closed);
      OK(niso_message_port_send(dom, other, NULL, 0, &h->port, 1));
      OK(niso_release(dom, closed));
      OK(niso_release(dom, other));
  }
  give_up(h);
}

// ---- Choosing

// Does one thing with an end, and returns false if it can only wait.
bool tend(holding* h) {
  record* r = &shared->ends[h->end];
  bool has_sent_all = r->sent == r->quota;
  if (!h->port) return false;
  if (has_sent_all && h->end % 2 == 0 && r->received == shared->ends[h->end ^ 1].quota) {
    close_somehow(h);
    return true;
  }
  if (h->awaits_drain || (has_sent_all && h->listening)) return false;
  int choice = below(h->holder, 11);
  if (choice < 2) pass_on(h);
  else if (choice < 3) receive_some(h);
  else if (choice < 4) receive_one(h);
  else if (choice < 8 && !h->listening) start_listening(h);
  else if (choice == 4) await_drain(h);
  else send_some(h);
  return true;
}
