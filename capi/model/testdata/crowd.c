// crowd PROCESSES THREADS SEED: each thread has a dom, and a port to every other. They make channels, send numbered messages
// both ways, and keep passing both ends around, unread messages and all. Each message has to arrive once and in order,
// each close and each drop has to happen once, and nothing may be left. It prints its totals, or the first broken rule.
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "support.h"

enum { MAX_WORKERS = 12, CHANNELS = 96, ENDS = 2 * CHANNELS, MAX_QUOTA = 1500, MAX_BURST = 200 };
enum { ID_STEP = 2048 };  // a message's id is its receiver's number times this, plus its place in the order

// Ends 2n and 2n+1 are a channel. The even one closes when it has sent and received everything, and the odd one hears of it.
// Only whoever holds an end writes its record, so it is niso that orders those writes.
typedef struct {
  int quota, sent, received, closes;
  short passenger[MAX_QUOTA];  // for each message to this end, the end that it carries, or 0
  bool attached[MAX_QUOTA];
} record;

// All processes map this.
static struct {
  int threads, workers;
  unsigned seed;
  int sockets[MAX_WORKERS][MAX_WORKERS];
  record ends[ENDS];
  atomic_int finished, moves, drops;
} * shared;

typedef struct worker worker;

// An end that a worker holds, or with no port, does not.
typedef struct {
  worker* holder;
  niso_handle port;
  int end;
  bool listening;
} holding;

struct worker {
  niso_dom* dom;
  int number;
  unsigned random;
  bool dismissed;
  niso_handle mesh[MAX_WORKERS];
  holding held[ENDS];
};

static int below(worker* w, int limit) { return rand_r(&w->random) % limit; }

// ---- Drops

typedef struct {
  atomic_int drops;
  uint8_t* bytes;
  size_t size;
} token;

static token tokens[1 << 18];
static atomic_size_t token_count;

static token* new_token(uint8_t* bytes, size_t size) {
  size_t index = token_count++;
  CHECK(index < sizeof tokens / sizeof *tokens);
  tokens[index].bytes = bytes, tokens[index].size = size;
  return &tokens[index];
}

static void drop_token(void* userdata) {
  token* it = userdata;
  CHECK(it->drops++ == 0);
  if (it->bytes) memset(it->bytes, 0xdd, it->size);
  free(it->bytes);
  shared->drops++;
}

// ---- Moving ends

static void take(worker* w, int end, niso_handle port) {
  CHECK(!w->held[end].port);
  w->held[end] = (holding){w, port, end, false};
}

static void give_up(holding* h) {
  OK(niso_release(h->holder->dom, h->port));
  h->port = 0;
}

static void take_from(worker* w, int end, niso_handle event) {
  niso_handles ports;
  OK(niso_message_event_get_ports(w->dom, event, &ports));
  CHECK(ports.len == 1);
  take(w, end, ports.ptr[0]);
  niso_handles_free(&ports);
}

static void pass_on(holding* h) {
  worker* w = h->holder;
  int to = below(w, shared->workers);
  if (to == w->number) {
    niso_handles moved;
    OK(niso_message_port_transfer_here(w->dom, &h->port, 1, &moved));
    give_up(h);
    take(w, h->end, moved.ptr[0]);
    niso_handles_free(&moved);
  } else {
    OK(niso_message_port_send(w->dom, w->mesh[to], (const uint8_t*)&h->end, sizeof h->end, &h->port, 1));
    give_up(h);
  }
  shared->moves++;
}

// ---- Sending

static niso_bytes next_message(holding* h) {
  size_t size = (size_t)(4 + below(h->holder, below(h->holder, 200) ? 60 : 40000));
  return (niso_bytes){new_message((uint32_t)((h->end ^ 1) * ID_STEP + shared->ends[h->end].sent++), size), size};
}

// An end rides only on an earlier channel, so that no two can wait in each other's queues.
static holding* pick_passenger(holding* h) {
  for (int end = below(h->holder, ENDS); end < ENDS; end++)
    if (h->holder->held[end].port && end / 2 > h->end / 2 && !shared->ends[end].closes) return &h->holder->held[end];
  return NULL;
}

static void send_cargo(holding* h) {
  worker* w = h->holder;
  record* peer = &shared->ends[h->end ^ 1];
  int place = shared->ends[h->end].sent;
  holding* passenger = below(w, 2) ? pick_passenger(h) : NULL;
  niso_handle* ports = passenger ? &passenger->port : NULL;
  niso_bytes m = next_message(h);
  niso_attachment owner = {new_token((uint8_t*)m.ptr, m.len), drop_token};
  peer->passenger[place] = (short)(passenger ? passenger->end : 0);
  peer->attached[place] = shared->workers == shared->threads && below(w, 2);  // attachments cannot leave a process
  OK((peer->attached[place] ? niso_message_port_send_with_attachments : niso_message_port_hand_over)(w->dom, h->port, m.ptr, m.len, ports,
                                                                                                   passenger != NULL, &owner, 1));
  if (passenger) give_up(passenger), shared->moves++;
}

static void send_some(holding* h) {
  worker* w = h->holder;
  record* r = &shared->ends[h->end];
  int count = 1 + below(w, below(w, 4) ? 4 : MAX_BURST), way = below(w, 4);
  if (count > r->quota - r->sent) count = r->quota - r->sent;
  if (count && way == 0) {
    send_cargo(h);
    return;
  }
  niso_bytes messages[MAX_BURST];
  for (int i = 0; i < count; i++) messages[i] = next_message(h);
  if (count && way == 1) OK(niso_message_port_send_batch(w->dom, h->port, messages, (size_t)count));
  for (int i = 0; i < count; i++) {
    if (way != 1) OK(niso_message_port_send(w->dom, h->port, messages[i].ptr, messages[i].len, NULL, 0));
    free((void*)messages[i].ptr);
  }
}

// ---- Receiving

// Returns the message's place in the order.
static int check_next(holding* h, niso_bytes data) {
  record* r = &shared->ends[h->end];
  int id = (int)id_of(data);
  if (id != h->end * ID_STEP + r->received || r->closes)
    FAIL("end %d, with %d closes, is due message %d, and got message %d of end %d", h->end, r->closes, r->received, id % ID_STEP, id / ID_STEP);
  return r->received++;
}

static void on_message(void* userdata, niso_dom* dom, niso_handle event) {
  holding* h = userdata;
  CHECK(h->port && h->listening);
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
  int choice = below(h->holder, 150);
  if (choice == 0) pass_on(h);
  else if (choice < 4) send_some(h);
}

// The port stays, or is started again elsewhere, so that a second close would be heard.
static void on_close(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  holding* h = userdata;
  record* r = &shared->ends[h->end];
  if (h->end % 2 == 0 || r->closes++ || r->received != shared->ends[h->end ^ 1].quota)
    FAIL("end %d heard close %d after %d of %d messages (from %d sent)", h->end, r->closes, r->received, shared->ends[h->end ^ 1].quota,
         shared->ends[h->end ^ 1].sent);
  if (++shared->finished == CHANNELS) h->holder->dismissed = true;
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
  OK(niso_message_port_receive_batch(h->holder->dom, h->port, 0, messages, (size_t)(1 + below(h->holder, MAX_BURST)), &count));
  for (size_t i = 0; i < count; i++) CHECK(!shared->ends[h->end].passenger[check_next(h, messages[i])]);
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

// ---- Workers

// Does one thing with an end, and returns false if it can only wait.
static bool tend(holding* h) {
  record* r = &shared->ends[h->end];
  bool has_sent_all = r->sent == r->quota;
  if (!h->port) return false;
  if (has_sent_all && h->end % 2 == 0 && r->received == shared->ends[h->end ^ 1].quota) {
    close_somehow(h);
    return true;
  }
  if (has_sent_all && h->listening) return false;
  int choice = below(h->holder, 10);
  if (choice < 2) pass_on(h);
  else if (choice < 3) receive_some(h);
  else if (choice < 7 && !h->listening) start_listening(h);
  else send_some(h);
  return true;
}

static void on_end(void* w, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  take_from(w, *(const int*)data.ptr, event);
}

// The worker that hears the last close frees its dom, which dismisses the others.
static void on_leave(void* w, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  CHECK(shared->finished == CHANNELS);
  ((worker*)w)->dismissed = true;
}

static void* work(void* argument) {
  worker* w = argument;
  for (int other = 0; other < shared->workers; other++) {
    if (other == w->number) continue;
    OK(niso_message_port_set_onclose(w->dom, w->mesh[other], on_leave, w, NULL));
    OK(niso_message_port_set_onmessage(w->dom, w->mesh[other], on_end, w, NULL));
  }
  for (int channel = w->number; channel < CHANNELS; channel += shared->workers) {
    niso_handle even, odd;
    new_channel(w->dom, &even, &odd);
    take(w, 2 * channel, even);
    take(w, 2 * channel + 1, odd);
  }
  while (!w->dismissed) {
    bool busy = false;
    for (int end = 0; end < ENDS; end++) busy |= tend(&w->held[end]);
    OK(niso_dom_run(w->dom, busy ? 0 : -1, NULL));  // a lost wake ends in the watchdog
  }
  OK(niso_dom_free(w->dom));
  return NULL;
}

// ---- Processes

static bool same_process(int a, int b) { return a / shared->threads == b / shared->threads; }

static void join(worker* a, worker* b) {
  niso_handle far;
  uint64_t ticket;
  new_channel(a->dom, &a->mesh[b->number], &far);
  OK(niso_message_port_export(a->dom, far, &ticket));
  OK(niso_message_port_import(b->dom, ticket, &b->mesh[a->number]));
}

// Links end on niso's own thread, so this waits for them.
static void check_nothing_is_left(void) {
  niso_dom* idle;
  OK(niso_dom_new(NULL, &idle));
  census c = take_census();
  for (int tries = 0; (c.links || c.ends || c.tickets) && tries < (shared->workers > shared->threads ? 3000 : 0); tries++) {
    OK(niso_dom_run(idle, 10, NULL));
    c = take_census();
  }
  OK(niso_dom_free(idle));
  c = take_census();
  if (c.doms || c.ends || c.tickets || c.links) FAIL("left: %d doms, %d ends, %d tickets, %d links", c.doms, c.ends, c.tickets, c.links);
  for (size_t i = 0; i < token_count; i++) CHECK(tokens[i].drops == 1);
}

static void run_process(int first) {
  static worker workers[MAX_WORKERS];
  pthread_t threads[MAX_WORKERS];
  for (int a = 0; a < shared->workers; a++) {
    worker* w = &workers[a];
    *w = (worker){.number = a, .random = shared->seed * MAX_WORKERS + (unsigned)a};
    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.no_spin = below(w, 2);
    if (same_process(a, first)) OK(niso_dom_new(&options, &w->dom));
    for (int b = 0; b < shared->workers; b++) {
      if (same_process(a, b)) {
        if (w->dom && b < a) join(w, &workers[b]);
      } else if (w->dom) {
        OK(niso_message_port_from_fd(w->dom, shared->sockets[a][b], &w->mesh[b]));
      } else {
        close(shared->sockets[a][b]);
      }
    }
  }
  for (int i = 0; i < shared->threads; i++) CHECK(pthread_create(&threads[i], NULL, work, &workers[first + i]) == 0);
  for (int i = 0; i < shared->threads; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  check_nothing_is_left();
}

static void map_shared(int fd) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  CHECK(shared != MAP_FAILED);
}

static void prepare(int processes, int threads, unsigned seed) {
  shared->threads = threads, shared->workers = processes * threads, shared->seed = seed;
  CHECK(shared->workers <= MAX_WORKERS);
  for (int end = 0; end < ENDS; end++) shared->ends[end].quota = rand_r(&seed) % (end % 3 ? MAX_QUOTA : 4);
  for (int a = 0; a < shared->workers; a++)
    for (int b = 0; b < a; b++) {
      int pair[2];
      if (same_process(a, b)) continue;
      CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
      shared->sockets[a][b] = pair[0], shared->sockets[b][a] = pair[1];
    }
}

static void spawn(char* self, int fd, int first) {
  char fd_text[16], first_text[16];
  snprintf(fd_text, sizeof fd_text, "%d", fd);
  snprintf(first_text, sizeof first_text, "%d", first);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child > 0) return;
  execv(self, (char*[]){self, fd_text, first_text, NULL});
  _exit(127);
}

int main(int argc, char** argv) {
  alarm(WATCHDOG_SECONDS);
  if (argc == 3) {  // a child
    map_shared(atoi(argv[1]));
    run_process(atoi(argv[2]));
    return 0;
  }
  CHECK(argc == 4);
  char path[] = "/tmp/niso-crowd-XXXXXX";
  int fd = mkstemp(path);
  CHECK(fd >= 0 && unlink(path) == 0 && ftruncate(fd, sizeof *shared) == 0);
  map_shared(fd);
  prepare(atoi(argv[1]), atoi(argv[2]), (unsigned)atoi(argv[3]));
  for (int first = shared->threads; first < shared->workers; first += shared->threads) spawn(argv[0], fd, first);
  run_process(0);
  for (int status; wait(&status) > 0;) CHECK(status == 0);

  int messages = 0;
  for (int end = 0; end < ENDS; end++) {
    CHECK(shared->ends[end].received == shared->ends[end ^ 1].quota && shared->ends[end].closes == end % 2);
    messages += shared->ends[end].received;
  }
  printf("%d messages, %d moves, %d closes, %d drops\n", messages, shared->moves, shared->finished, shared->drops);
  return 0;
}
