// A thread waits for tasks here, on its own stack, where any signal handler can run.
#include "runtime.h"
#include "system.h"

void nisort_sleep(uintptr_t word, uint32_t value, int64_t timeout_ns) {
  nisort_after_go();
  nisort_wait_on((uint32_t*)word, value, timeout_ns);
  nisort_before_go();
}

void nisort_sleep_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns) {
  nisort_after_go();
  nisort_wait_on_words(list, count, deadline_ns);
  nisort_before_go();
}
