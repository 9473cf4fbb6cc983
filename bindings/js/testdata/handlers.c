// When it is loaded, it says whether the handlers of two signals would run on a signal stack.
#include <signal.h>
#include <stdio.h>

static const char* describe(int number) {
  struct sigaction action;
  sigaction(number, NULL, &action);
  return action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ? "none" : action.sa_flags & SA_ONSTACK ? "safe" : "UNSAFE";
}

__attribute__((constructor)) static void report(void) { dprintf(1, "SIGUSR2 %s, SIGCHLD %s\n", describe(SIGUSR2), describe(SIGCHLD)); }
