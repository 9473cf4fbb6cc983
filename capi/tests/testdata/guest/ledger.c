// Prints the rows of the table in docs/host.md that says what niso takes.
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "guest.h"

static size_t count_handlers(void) {
  size_t count = 0;
  struct sigaction action;
  for (int number = 1; number < NSIG; number++)
    count += sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
  return count;
}

static size_t threads = 1, descriptors;

static void print_row(const char* name) {
  printf("| %s | %zu | %zu | %zu |\n", name, THREADS() - threads, DESCRIPTORS() - descriptors, count_handlers());
  threads = THREADS(), descriptors = DESCRIPTORS();
}

static void open_channel(niso_dom* dom) {
  int sockets[2];
  CHECK_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
  descriptors++;  // the other side's
  OK(niso_message_port_from_fd(dom, sockets[0], &(niso_handle){0}));
}

static sem_t *called, *counted;

static void call_and_stay(void* unused) {
  (void)unused;
  new_dom();
  open_gate(called);
  pass_gate(counted);
}

FAULT(print_the_ledger) {
  for (int fd = 3; fd < 1024; fd++) close(fd);
  descriptors = 3;
  print_row("Loading");
  work_hard();
  print_row("The first call, for good");
  called = new_gate(), counted = new_gate();
  start_thread(call_and_stay, NULL);
  pass_gate(called);
  threads++;  // the host's own
  print_row("Each further thread that uses it at the same time, up to the number of cores, for good");
  niso_dom* dom = new_dom();
  OK(niso_dom_fd(dom, &(int32_t){0}));
  print_row("Each dom whose descriptor has been asked for");
  open_channel(dom);
  descriptors++;  // which the next row has
  print_row("Having any channel to another process, or any server");
  open_channel(dom);
  print_row("Each such channel or server");
}
