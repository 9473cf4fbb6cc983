// Uses niso and another Go library in turn, on one thread. The argument says which goes first.
#include <niso.h>
#include <stdio.h>
#include <string.h>

bool other_work(void);

static bool use_niso(void) {
  niso_dom* dom;
  return niso_dom_new(NULL, &dom) == NISO_OK && niso_dom_free(dom) == NISO_OK;
}

int main(int argc, char** argv) {
  bool works = argc == 2 && (strcmp(argv[1], "niso") != 0 || use_niso());
  puts(works && other_work() && use_niso() && other_work() ? "both work" : "one failed");
}
