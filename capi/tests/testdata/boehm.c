// A host whose collector stops every thread by a signal, again and again, while they are inside niso.
#define GC_THREADS
#include <gc.h>
#include <niso.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define OK(call) ((call) == NISO_OK ? (void)0 : abort())

static atomic_bool collecting = true;
static atomic_int rounds;
static niso_dom* _Atomic waiting;

static void allocate(void* unused) { (void)unused, (void)GC_MALLOC(100); }

static void* work(void* unused) {
  niso_dom* dom;
  OK(niso_dom_new(NULL, &dom));
  for (niso_handle channel, port; collecting; rounds++) {
    OK(niso_message_channel_new(dom, &channel));
    OK(niso_message_channel_get_port1(dom, channel, &port));
    OK(niso_message_port_send_with_attachments(dom, port, NULL, 0, NULL, 0, &(niso_attachment){NULL, allocate}, 1));
    OK(niso_release(dom, port));
    OK(niso_release(dom, channel));
  }
  return unused;
}

static void* wait_for_tasks(void* unused) {
  niso_dom* dom;
  OK(niso_dom_new(NULL, &dom));
  waiting = dom;
  OK(niso_dom_run(dom, -1, NULL));
  return unused;
}

int main(void) {
  GC_INIT();
  pthread_t worker, waiter;
  if (pthread_create(&worker, NULL, work, NULL) || pthread_create(&waiter, NULL, wait_for_tasks, NULL)) return 1;
  while (!waiting || !rounds) GC_gcollect();
  for (int i = 0; i < 300; i++) GC_gcollect();
  collecting = false;
  OK(niso_dom_wake(waiting));
  puts("collected");
  return pthread_join(worker, NULL) || pthread_join(waiter, NULL);
}
