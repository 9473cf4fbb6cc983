// Measures whether the memory of a burst is given back: two million messages of 64 bytes pile up and are drained.
// Prints one JSON object: the resident megabytes before the burst, and after five idle seconds behind it.
#include "pair.h"

enum { BURST = 2000000, IDLE_MS = 5000 };

static void burst(end* from, end* to, size_t count) {
  for (size_t i = 0; i < count; i++) send_numbered(from->dom, from->port, &from->sent);
  run_until(to->dom, &to->received, from->sent);
}

int main(void) {
  end from = {0}, to = {0};
  open_ends(&from, &to);
  count_messages(to.dom, to.port, &to.received);
  burst(&from, &to, 1000);
  report("before it: resident 5 s after a burst, MB", resident_bytes() / 1e6);
  burst(&from, &to, BURST);
  for (double end = now() + IDLE_MS * 1e6; now() < end;) MUST(!niso_dom_run(to.dom, 1 + (int32_t)((end - now()) / 1e6), NULL));
  report("resident 5 s after a burst, MB", resident_bytes() / 1e6);
  end_report();
}
