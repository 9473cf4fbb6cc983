/* `soak CHANNELS [leak]` makes so many channels, one after another. Each hands a port to a second thread and sends it 100
 * numbered messages. After each tenth it prints the resident KiB. With "leak", the first thread keeps its ports. */
#include <pthread.h>

#include "support.h"

enum { MESSAGES = 100, IN_FLIGHT = 16 };

static size_t channels, received, finished;

typedef struct { niso_handle port; size_t next; } reader;

static void on_message(void* userdata, niso_dom* dom, niso_handle event) {
  reader* self = userdata;
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  CHECK(memcmp(data.ptr, &self->next, sizeof self->next) == 0);
  received++;
  if (++self->next < MESSAGES) return;
  niso_handle port = self->port;
  OK(niso_message_port_send(dom, port, NULL, 0, NULL, 0));
  OK(niso_message_port_close(dom, port));
  OK(niso_release(dom, port));
}

static void on_port(void* userdata, niso_dom* dom, niso_handle event) {
  (void)userdata;
  niso_handles ports;
  OK(niso_message_event_get_ports(dom, event, &ports));
  reader* made = malloc(sizeof *made);
  *made = (reader){ports.ptr[0], 0};
  OK(niso_message_port_set_onmessage(dom, made->port, on_message, made, free));
  niso_handles_free(&ports);
}

static void* receive(void* ticket) {
  niso_dom* dom = new_dom();
  niso_handle carrier;
  OK(niso_message_port_import(dom, *(uint64_t*)ticket, &carrier));
  OK(niso_message_port_set_onmessage(dom, carrier, on_port, NULL, NULL));
  while (received < channels * MESSAGES) OK(niso_dom_run(dom, -1, NULL));
  OK(niso_dom_free(dom));
  return NULL;
}

int main(int argc, char** argv) {
  CHECK(argc >= 2);
  channels = strtoul(argv[1], NULL, 10);
  niso_dom* dom = new_dom();
  channel carrier = new_channel(dom);
  uint64_t ticket;
  pthread_t thread;
  OK(niso_message_port_export(dom, carrier.far, &ticket));
  CHECK(pthread_create(&thread, NULL, receive, &ticket) == 0);
  for (size_t made = 1; made <= channels; made++) {
    channel ports = new_channel(dom);
    OK(niso_message_port_set_onmessage(dom, ports.near, count_event, &finished, NULL));
    OK(niso_message_port_send(dom, carrier.near, NULL, 0, &ports.far, 1));
    for (size_t number = 0; number < MESSAGES; number++) {
      size_t message[512];
      size_t size = number == made % MESSAGES ? sizeof message : 64;
      *(size_t*)memset(message, 0, size) = number;
      OK(niso_message_port_send(dom, ports.near, (uint8_t*)message, size, NULL, 0));
    }
    OK(niso_release(dom, ports.far));
    if (argc == 2) OK(niso_release(dom, ports.near));
    while (finished + (made < channels ? IN_FLIGHT : 0) < made) OK(niso_dom_run(dom, -1, NULL));
    if (made % (channels / 10) == 0) printf("%ld\n", status_kib("VmRSS:"));
  }
  CHECK(pthread_join(thread, NULL) == 0);
  OK(niso_dom_free(dom));
}
