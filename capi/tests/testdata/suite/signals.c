// A handler without SA_ONSTACK can abort a process that holds a Go runtime.
#include <signal.h>

#include "fixture.h"

static sem_t* handled;

static void on_signal(int number, siginfo_t* info, void* context) {
  (void)number, (void)info, (void)context;
  open_gate(handled);
}

static struct sigaction action_of(int number) {
  struct sigaction action;
  CHECK_EQ(sigaction(number, NULL, &action), 0);
  return action;
}

static void install(int number) {
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, SIGTERM);
  CHECK_EQ(sigaction(number, &action, NULL), 0);
}

CASE(adopting_adds_the_flag_to_late_handlers_and_changes_nothing_else) {
  new_dom();
  install(SIGUSR1);
  install(SIGRTMAX);
  CHECK_EQ(sigaction(SIGUSR2, &(struct sigaction){.sa_handler = SIG_IGN}, NULL), 0);
  int flags = action_of(SIGUSR1).sa_flags;
  CHECK(!(flags & SA_ONSTACK));
  niso_adopt_signal_handlers();
  struct sigaction adopted = action_of(SIGUSR1), ignored = action_of(SIGUSR2);
  CHECK_EQ(adopted.sa_flags, flags | SA_ONSTACK);
  CHECK(adopted.sa_sigaction == on_signal && sigismember(&adopted.sa_mask, SIGTERM));
  CHECK(action_of(SIGRTMAX).sa_flags & SA_ONSTACK);
  CHECK(ignored.sa_handler == SIG_IGN && !(ignored.sa_flags & SA_ONSTACK));
}

CASE(making_a_dom_adopts_handlers) {
  new_dom();
  install(SIGUSR1);
  new_dom();
  CHECK(action_of(SIGUSR1).sa_flags & SA_ONSTACK);
}

CASE(an_adopted_handler_runs_inside_niso_and_the_run_waits_on) {
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair ports = new_pair_across(sender, dom);
  trace_port(dom, ports.far);
  handled = new_gate();
  install(SIGUSR1);
  niso_adopt_signal_handlers();
  pthread_t runner = start_waiting_run(dom, NULL);
  for (int i = 0; i < 100; i++) {
    CHECK_EQ(pthread_kill(runner, SIGUSR1), 0);
    pass_gate(handled);
  }
  send_text(sender, ports.near, "after");
  join_thread(runner);
  CHECK_TRACE("after");
}
