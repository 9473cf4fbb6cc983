// Shows that linking niso starts no thread, and that using it installs no signal handler. It is both C and C++.
#include <signal.h>
#include <stdio.h>

#ifdef __cplusplus
#include <niso.hpp>
#else
#include <niso.h>
#endif

static int count_threads(void) {
  char line[256];
  int threads = 0;
  FILE* status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status)) sscanf(line, "Threads: %d", &threads);
  fclose(status);
  return threads;
}

static int count_handlers(void) {
  int handlers = 0;
  struct sigaction action;
  for (int number = 1; number < NSIG; number++)
    handlers += sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
  return handlers;
}

int main(void) {
  int before = count_threads();
  niso_dom* dom;
  if (niso_dom_new(NULL, &dom) != NISO_OK) return 1;
  printf("linked: %d thread; used: %s threads, %d handlers\n", before, count_threads() > before ? "more" : "no more", count_handlers());
  return niso_dom_free(dom);
}
