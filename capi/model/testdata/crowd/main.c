// Starts the members in their threads and processes, and checks what is left at the end.
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "crowd.h"

crowd* shared;

// ---- Members

static void on_end(void* me, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  take_from(me, *(const int*)data.ptr, event);
}

// The member that hears the last close frees its dom, which dismisses the others.
static void on_leave(void* me, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  CHECK(shared->finished == CHANNELS);
  ((member*)me)->dismissed = true;
}

static void* work(void* argument) {
  member* me = argument;
  for (int other = 0; other < shared->members; other++) {
    if (other == me->number) continue;
    OK(niso_message_port_set_onclose(me->dom, me->mesh[other], on_leave, me, NULL));
    OK(niso_message_port_set_onmessage(me->dom, me->mesh[other], on_end, me, NULL));
  }
  for (int channel = me->number; channel < CHANNELS; channel += shared->members) {
    niso_handle even, odd;
    new_channel(me->dom, &even, &odd);
    take(me, 2 * channel, even);
    take(me, 2 * channel + 1, odd);
  }
  while (!me->dismissed) {
    bool busy = false;
    for (int end = 0; end < ENDS; end++) busy |= tend(&me->held[end]);
    end_loan(me);
    OK(niso_dom_run(me->dom, busy ? 0 : -1, NULL));  // a lost wake ends in the watchdog
  }
  for (int end = 0; end < ENDS; end++) release_kept(me, end);
  OK(niso_dom_free(me->dom));
  return NULL;
}

// ---- Processes

static bool same_process(int a, int b) { return a / shared->threads == b / shared->threads; }

static void join(member* a, member* b) {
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
  for (int tries = 0; (c.links || c.ends || c.tickets) && tries < (shared->members > shared->threads ? 3000 : 0); tries++) {
    OK(niso_dom_run(idle, 10, NULL));
    c = take_census();
  }
  OK(niso_dom_free(idle));
  c = take_census();
  if (c.doms || c.ends || c.tickets || c.links) FAIL("left: %d doms, %d ends, %d tickets, %d links", c.doms, c.ends, c.tickets, c.links);
  check_tokens_are_dropped();
}

static void run_process(int first) {
  static member members[MAX_MEMBERS];
  pthread_t threads[MAX_MEMBERS];
  for (int a = 0; a < shared->members; a++) {
    member* me = &members[a];
    *me = (member){.number = a, .random = shared->seed * MAX_MEMBERS + (unsigned)a};
    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.no_spin = below(me, 2);
    if (same_process(a, first)) OK(niso_dom_new(&options, &me->dom));
    for (int b = 0; b < shared->members; b++) {
      if (same_process(a, b)) {
        if (me->dom && b < a) join(me, &members[b]);
      } else if (me->dom) {
        OK(niso_message_port_from_fd(me->dom, shared->sockets[a][b], &me->mesh[b]));
      } else {
        close(shared->sockets[a][b]);
      }
    }
  }
  for (int i = 0; i < shared->threads; i++) CHECK(pthread_create(&threads[i], NULL, work, &members[first + i]) == 0);
  for (int i = 0; i < shared->threads; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  check_nothing_is_left();
}

static void map_shared(int fd) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  CHECK(shared != MAP_FAILED);
}

static void prepare(int processes, int threads, unsigned seed) {
  shared->threads = threads, shared->members = processes * threads, shared->seed = seed;
  CHECK(shared->members <= MAX_MEMBERS);
  for (int end = 0; end < ENDS; end++) shared->ends[end].quota = rand_r(&seed) % (end % 3 ? MAX_QUOTA : 4);
  for (int a = 0; a < shared->members; a++)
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
  for (int first = shared->threads; first < shared->members; first += shared->threads) spawn(argv[0], fd, first);
  run_process(0);
  for (int status; wait(&status) > 0;) CHECK(status == 0);

  int messages = 0;
  for (int end = 0; end < ENDS; end++) {
    CHECK(shared->ends[end].received == shared->ends[end ^ 1].quota && shared->ends[end].closes == end % 2);
    messages += shared->ends[end].received;
  }
  CHECK(shared->kept_large && shared->kept_handed_over && shared->pauses && shared->drains);
  CHECK(shared->round_trips || shared->members == shared->threads);
  printf("%d messages, %d moves, %d closes, %d drops, ", messages, shared->moves, shared->finished, shared->drops);
  printf("%d pauses, %d drains, ", shared->pauses, shared->drains);
  printf("%d kept events, %d of them large, %d of them handed over, ", shared->kept, shared->kept_large, shared->kept_handed_over);
  printf("%d round trips through a socket\n", shared->round_trips);
  return 0;
}
