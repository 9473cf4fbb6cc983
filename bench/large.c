// Large data between two processes, whose second one sends back what it gets.
//   large shared   times a round trip with a shared buffer of 64 MiB, and one with 64 bytes
//   large peak     says by how many times its size a message of 100 MiB raises each side's peak of resident memory
#include <sys/resource.h>

#include "child.h"

enum { COUNT = 5000, SHARED_SIZE = 64 << 20, PEAK_SIZE = 100 << 20 };

static niso_dom* dom;
static niso_handle port;
static niso_attachment buffer;
static uint8_t* shared;
static uint8_t small[64];
static double resident_at_start, answered_peak;
static bool has_answer, is_closed;

static double peak(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (1024.0 * (double)usage.ru_maxrss - resident_at_start) / PEAK_SIZE;
}

static void send_with(const niso_attachment* attachment) {
  MUST(!niso_attachment_retain(attachment));
  MUST(!niso_message_port_send_with_attachments(dom, port, NULL, 0, NULL, 0, attachment, 1));
}

// It changes a shared buffer before it sends that back, and answers a huge message with its own peak.
static void echo(void* userdata, niso_dom* from, niso_handle event) {
  niso_bytes data;
  niso_attachments attachments;
  niso_attachment_info info;
  (void)userdata;
  MUST(!niso_message_event_get_data(from, event, &data));
  if (data.len == PEAK_SIZE) data = (niso_bytes){memcpy(small, &(double){peak()}, sizeof(double)), sizeof(double)};
  if (data.len > 0) {
    MUST(!niso_message_port_send(dom, port, data.ptr, data.len, NULL, 0));
    return;
  }
  MUST(!niso_message_event_get_attachments(from, event, &attachments) && !niso_attachment_describe(attachments.ptr, &info));
  info.ptr[info.len - 1]++;
  send_with(attachments.ptr);
  niso_attachments_free(&attachments);
}

static void on_answer(void* userdata, niso_dom* from, niso_handle event) {
  niso_bytes data;
  (void)userdata;
  MUST(!niso_message_event_get_data(from, event, &data));
  if (data.len == sizeof answered_peak) memcpy(&answered_peak, data.ptr, data.len);
  has_answer = true;
}

static void on_close(void* userdata, niso_dom* from, niso_handle event) {
  (void)userdata, (void)from, (void)event;
  is_closed = true;
}

static void await_answer(void) {
  for (has_answer = false; !has_answer;) MUST(!niso_dom_run(dom, -1, NULL) && !is_closed);
}

static void ask_with_bytes(void) {
  MUST(!niso_message_port_send(dom, port, small, sizeof small, NULL, 0));
  await_answer();
}

static void ask_with_buffer(void) {
  uint8_t before = shared[SHARED_SIZE - 1];
  send_with(&buffer);
  await_answer();
  MUST(shared[SHARED_SIZE - 1] == (uint8_t)(before + 1));
}

static void measure_shared(void) {
  niso_attachment_info info;
  MUST(!niso_shared_buffer_new(SHARED_SIZE, &buffer) && !niso_attachment_describe(&buffer, &info));
  shared = memset(info.ptr, 1, info.len);
  report("round trip with a shared buffer of 64 MiB", time_rounds(ask_with_buffer, COUNT));
  report("64 bytes: round trip with a shared buffer of 64 MiB", time_rounds(ask_with_bytes, COUNT));
}

// The sender's figure includes its own copy of the message.
static void measure_peak(void) {
  uint8_t* message = memset(malloc(PEAK_SIZE), 1, PEAK_SIZE);
  for (int i = 0; i < 3; i++) {
    MUST(!niso_message_port_send(dom, port, message, PEAK_SIZE, NULL, 0));
    await_answer();
  }
  report("sender's peak with 100 MiB, times", peak());
  report("receiver's peak with 100 MiB, times", answered_peak);
}

int main(int argc, char** argv) {
  MUST(argc >= 2);
  int socket_fd = join_other_process(argc, argv);
  MUST(!niso_dom_new(NULL, &dom) && !niso_message_port_from_fd(dom, socket_fd, &port));
  MUST(!niso_message_port_set_onmessage(dom, port, is_child(argc, argv) ? echo : on_answer, NULL, NULL));
  MUST(!niso_message_port_set_onclose(dom, port, on_close, NULL, NULL));
  resident_at_start = resident_bytes();
  if (is_child(argc, argv)) {
    while (!is_closed) MUST(!niso_dom_run(dom, -1, NULL));
  } else {
    (strcmp(argv[1], "peak") ? measure_shared : measure_peak)();
    end_report();
  }
  return niso_dom_free(dom);
}
