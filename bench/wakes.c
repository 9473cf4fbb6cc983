// Times a round trip of 64 bytes between two processes, on niso or with blocking calls on a plain Unix socket.
//   wakes spinning|no_spin|busy niso|socket
// With busy, niso may spin, and each core also has a process that never sleeps.
#include <signal.h>
#include <sys/prctl.h>

#include "child.h"

enum { COUNT = 3000 };

static int socket_fd;
static niso_dom* dom;  // NULL for the plain socket
static niso_handle port;
static uint64_t sent, received;

static void on_message(void* userdata, niso_dom* from, niso_handle event) {
  niso_bytes data;
  (void)userdata;
  MUST(!niso_message_event_get_data(from, event, &data) && data.len == 64);
  check_order(&received, data.ptr);
}

static void post(void) {
  uint64_t message[8] = {sent++};
  MUST(dom ? !niso_message_port_send(dom, port, (const uint8_t*)message, sizeof message, NULL, 0)
           : write(socket_fd, message, sizeof message) == sizeof message);
}

static void receive(void) {
  uint64_t message[8], before = received;
  while (dom && received == before) MUST(!niso_dom_run(dom, -1, NULL));
  if (dom) return;
  MUST(read(socket_fd, message, sizeof message) == sizeof message);
  check_order(&received, message);
}

static void ask(void) { post(), receive(); }

static void occupy_cores(void) {
  for (long core = sysconf(_SC_NPROCESSORS_ONLN); core > 0; core--) {
    if (fork() != 0) continue;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (;;) continue;
  }
}

int main(int argc, char** argv) {
  MUST(argc >= 3);
  bool no_spin = !strcmp(argv[1], "no_spin"), busy = !strcmp(argv[1], "busy");
  if (busy && !is_child(argc, argv)) occupy_cores();
  socket_fd = join_other_process(argc, argv);
  if (!strcmp(argv[2], "niso")) {
    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.no_spin = no_spin;
    MUST(!niso_dom_new(&options, &dom) && !niso_message_port_from_fd(dom, socket_fd, &port));
    MUST(!niso_message_port_set_onmessage(dom, port, on_message, NULL, NULL));
  }
  if (is_child(argc, argv)) {
    while (sent < ROUNDS * COUNT) receive(), post();
  } else {
    report(busy ? "round trip with every core busy" : no_spin ? "round trip with spinning off" : "round trip with spinning", time_rounds(ask, COUNT));
    end_report();
  }
  return dom ? niso_dom_free(dom) : 0;
}
