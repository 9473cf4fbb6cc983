#include <dirent.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

// These cases leave the process in states in which nothing can be counted. The suite looks for leaks.
void check_leaks(void) {}

size_t count_entries(const char* folder) {
  DIR* entries = opendir(folder);
  CHECK(entries != NULL);
  size_t count = 0;
  for (struct dirent* entry; (entry = readdir(entries));) count += entry->d_name[0] != '.';
  closedir(entries);
  return count;
}

void set_soft_limit(int resource, rlim_t limit) {
  struct rlimit limits;
  CHECK_EQ(getrlimit(resource, &limits), 0);
  limits.rlim_cur = limit == RLIM_INFINITY ? limits.rlim_max : limit;
  CHECK_EQ(setrlimit(resource, &limits), 0);
}

int status_of_child(void (*run)(void)) {
  pid_t child = fork();
  if (child == 0) {
    set_soft_limit(RLIMIT_CORE, 0);
    alarm(60);  // a child has none of its parent's watchdog
    run();
    _exit(0);
  }
  int status;
  CHECK_EQ(waitpid(child, &status, 0), child);
  return status;
}

void deliver_to(niso_event_listener_fn listener, void* userdata) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, listener, userdata, NULL));
  send_text(dom, ports.near, "message");
  CHECK_EQ(drain(dom), 1);
  OK(niso_dom_free(dom));
}

void work_hard(void) {
  static const uint8_t large[1 << 20];
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom), stalled = new_pair(dom);
  int32_t fd = -1;
  if (niso_message_port_to_fd(dom, stalled.far, &fd) == NISO_OK) {
    OK(niso_message_port_send(dom, stalled.near, large, sizeof large, NULL, 0));
    FAILS(NISO_TIMEOUT_ERROR, "still have", niso_message_port_flush(dom, 1));
    close(fd);
  }
  OK(niso_message_port_start(dom, ports.far));
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i < 32; i++) OK(niso_message_port_send(dom, ports.near, large, sizeof large, NULL, 0));
    CHECK_EQ(drain(dom), 32);
  }
  OK(niso_dom_free(dom));
}
