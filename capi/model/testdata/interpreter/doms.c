// Commands that make, run and end doms.
#include <poll.h>

#include "interpreter.h"

// Reads the options that a frame has too.
static niso_dom_options read_options(void) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.origin = (niso_string){text(), NISO_AUTO_LENGTH};
  options.no_close_events = number();
  return options;
}

static void do_dom(thing* it) {
  niso_dom_options options = read_options();
  bool has_hooks = number(), reports_errors = number();
  if (has_hooks) options.deserialize = deserialize, options.after_task = after_task;
  if (reports_errors) options.report_error = report_error;
  options.queue_limit = number();
  OK(niso_dom_new(&options, &it->dom));
  it->first = it->dom;
}

static void do_frame(thing* it) {
  it->first = named()->dom;
  niso_dom_options options = read_options();
  OK(niso_dom_new_frame(it->first, &options, &it->dom));
}

static void do_run(thing* it) {
  size_t ran;
  int32_t status = niso_dom_run(it->dom, 0, &ran);
  if (status == NISO_OK) see("ran %zu\n", ran);
  see_error(status);
}

static void do_run_one(thing* it) {
  size_t ran;
  int32_t status = niso_dom_run_one(it->dom, &ran);
  if (status == NISO_OK) see("ran %zu\n", ran);
  see_error(status);
}

static void do_run_uncounted(thing* it) {
  bool outer = drains_together;
  drains_together = number();
  OK(niso_dom_run(it->dom, 0, NULL));
  drains_together = outer;
  see("ran\n");
}

// Asks for the descriptor only once, because asking brings it up to date.
static void do_poll(thing* it) {
  struct pollfd watch = {.fd = (int)it->handle, .events = POLLIN};
  if (!watch.fd) OK(niso_dom_fd(it->dom, &watch.fd));
  it->handle = (niso_handle)watch.fd;
  see("readable %d\n", poll(&watch, 1, 0));
}

static void do_report(thing* it) {
  niso_string report;
  OK(niso_dom_report(it->dom, &report));
  niso_string_free(&report);
}

static void do_limit(thing* it) { OK(niso_message_port_set_queue_limit(it->dom, number())); }
static void do_close_dom(thing* it) { OK(niso_dom_close(it->dom)); }
static void do_free(thing* it) { OK(niso_dom_free(it->dom)); }

static void do_census(thing* unused) {
  (void)unused;
  census c = take_census();
  see("doms %d ends %d tickets %d\n", c.doms, c.ends, c.tickets);
}

const command dom_commands[] = {
    COMMAND(dom),    COMMAND(frame), COMMAND(run),       COMMAND(run_one), COMMAND(run_uncounted), COMMAND(poll),
    COMMAND(report), COMMAND(limit), COMMAND(close_dom), COMMAND(free),    COMMAND(census),        {0},
};
