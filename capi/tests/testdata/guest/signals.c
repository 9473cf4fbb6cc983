// The host keeps its signals, its masks and its stacks.
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

static void install(int number, void (*handler)(int), int flags) {
  CHECK_EQ(sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL), 0);
}

static struct sigaction action_of(int number) {
  struct sigaction action = {0};
  sigaction(number, NULL, &action);
  return action;
}

static void do_nothing(int number) { (void)number; }

static bool is_blocked(int number) {
  sigset_t mask;
  CHECK_EQ(pthread_sigmask(SIG_BLOCK, NULL, &mask), 0);
  return sigismember(&mask, number);
}

CASE(handlers_and_signal_stacks_stay_as_they_are) {
  struct sigaction before[NSIG];
  install(SIGSEGV, do_nothing, 0);
  install(SIGUSR1, do_nothing, 0);
  for (int number = 1; number < NSIG; number++) before[number] = action_of(number);
  work_hard();
  for (int number = 1; number < NSIG; number++)
    check(HERE, action_of(number).sa_handler == before[number].sa_handler && action_of(number).sa_flags == before[number].sa_flags, "signal %d", number);
  stack_t stack;
  CHECK_EQ(sigaltstack(NULL, &stack), 0);
  CHECK(stack.ss_flags & SS_DISABLE);
}

static void block_all_and_work(void* unused) {
  (void)unused;
  sigset_t all;
  sigfillset(&all);
  CHECK_EQ(pthread_sigmask(SIG_SETMASK, &all, NULL), 0);
  work_hard();
  for (int number = 1; number < NSIG; number++)
    check(HERE, is_blocked(number) == (sigismember(&all, number) && number != SIGKILL && number != SIGSTOP), "signal %d", number);
}

CASE(a_callers_mask_is_the_same_after_its_calls) {
  on_another_thread(block_all_and_work, NULL);
  on_another_thread(block_all_and_work, NULL);
  work_hard();
  for (int number = 1; number < NSIG; number++) CHECK(!is_blocked(number));
}

// They are blocked only after niso has started, so its threads cannot have inherited that.
CASE(signals_that_the_host_blocks_wait_for_it) {
  work_hard();
  const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGPIPE, SIGTERM, SIGCHLD, SIGURG, SIGPROF, SIGWINCH, SIGRTMIN, SIGRTMAX};
  for (size_t i = 0; i < COUNT(numbers); i++) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, numbers[i]);
    CHECK_EQ(pthread_sigmask(SIG_BLOCK, &set, NULL), 0);
    CHECK_EQ(kill(getpid(), numbers[i]), 0);
    churn();  // in which a thread that could take it would
    CHECK_EQ(sigtimedwait(&set, NULL, &(struct timespec){0}), numbers[i]);
  }
}

static char* own_stack;  // an address near the top of the main thread's

static bool is_on_own_stack(void) { return labs(own_stack - (char*)__builtin_frame_address(0)) < 8 << 20; }

static void interrupt_often(void (*handler)(int)) {
  own_stack = __builtin_frame_address(0);
  install(SIGPROF, handler, SA_RESTART);
  CHECK_EQ(setitimer(ITIMER_PROF, &(struct itimerval){{0, 500}, {0, 500}}, NULL), 0);
}

static volatile sig_atomic_t interruptions, within_niso;

static void use_much_stack(int number) {
  volatile char report[4 << 20];
  for (size_t i = 0; i < sizeof report; i += 1024) report[i] = (char)number;
  within_niso += !is_on_own_stack();
}

CASE(a_late_handler_that_interrupts_niso_has_megabytes_of_stack) {
  new_dom();
  interrupt_often(use_much_stack);
  while (within_niso < 20) churn();
  deliver_to(trace_event, NULL);
  CHECK_TRACE("message");
}

static volatile bool goes_deeper = true;

static void overflow(int number) {
  volatile char frame[1000] = {1};
  if (goes_deeper) overflow(number);
  (void)frame[0];
}

static void overflow_within_niso(int number) {
  if (!is_on_own_stack()) overflow(number);
}

// A guard is mapped, and forbidden.
static void check_fault(int number, siginfo_t* info, void* context) {
  (void)number, (void)context;
  _exit(info->si_code == SEGV_ACCERR ? 42 : 1);
}

static void overflow_in_a_handler(void) {
  static char signal_stack[1 << 16];
  CHECK_EQ(sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL), 0);
  CHECK_EQ(sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = check_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL), 0);
  interrupt_often(overflow_within_niso);
  for (;;) churn();
}

CASE(a_handler_that_overflows_that_stack_meets_a_guard) { CHECK_EQ(status_of_child(overflow_in_a_handler), 42 << 8); }

static void note_stack(int number) {
  (void)number;
  interruptions++;
  within_niso += !is_on_own_stack();
}

static void check_not_blocked(void* number) { CHECK(!is_blocked((int)(intptr_t)number)); }

static void check_not_blocked_in_listener(void* number, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  check_not_blocked(number);
}

CASE(a_deferred_signal_is_handled_only_on_the_threads_own_stack) {
  FAILS(NISO_TYPE_ERROR, "can be blocked", niso_defer_signal(SIGKILL));
  FAILS(NISO_TYPE_ERROR, "can be blocked", niso_defer_signal(0));
  OK(niso_defer_signal(SIGPROF));
  interrupt_often(note_stack);
  while (interruptions < 20) churn();
  CHECK_EQ(within_niso, 0);
  deliver_to(check_not_blocked_in_listener, (void*)SIGPROF);
  niso_dom* dom = new_dom();
  OK(niso_event_target_add_event_listener(dom, new_target(dom), TEXT("x"), NULL, (void*)SIGPROF, check_not_blocked, NULL));
  OK(niso_message_port_set_onmessage(dom, new_pair(dom).far, trace_event, (void*)SIGPROF, check_not_blocked));
  OK(niso_dom_free(dom));
}

static sem_t* handled;

static void open_handled(int number) {
  (void)number;
  open_gate(handled);
}

CASE(a_waiting_run_takes_signals_also_deferred_ones_and_waits_on) {
  OK(niso_defer_signal(SIGUSR2));
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair ports = new_pair_across(sender, dom);
  trace_port(dom, ports.far);
  handled = new_gate();
  install(SIGUSR1, open_handled, 0);
  install(SIGUSR2, open_handled, 0);
  pthread_t runner = start_waiting_run(dom, NULL);
  for (int i = 0; i < 100; i++) {
    CHECK_EQ(pthread_kill(runner, i % 2 ? SIGUSR1 : SIGUSR2), 0);
    pass_gate(handled);
  }
  send_text(sender, ports.near, "after");
  join_thread(runner);
  CHECK_TRACE("after");
}

CASE(adopting_adds_the_flag_to_handlers_and_changes_nothing_else) {
  install(SIGUSR1, do_nothing, SA_RESTART);
  install(SIGUSR2, SIG_IGN, 0);
  install(SIGRTMAX, do_nothing, 0);
  OK(niso_defer_signal(SIGRTMAX));
  int flags = action_of(SIGUSR1).sa_flags;
  niso_adopt_signal_handlers();
  CHECK(action_of(SIGUSR1).sa_flags == (flags | SA_ONSTACK) && action_of(SIGUSR1).sa_handler == do_nothing);
  CHECK(!((action_of(SIGUSR2).sa_flags | action_of(SIGRTMAX).sa_flags) & SA_ONSTACK));
}

CASE(the_c_library_can_still_change_the_user_of_every_thread) {
  work_hard();
  CHECK_EQ(setgid(getgid()), 0);
}
