// Measures loading the library and making its first dom, which starts the Go runtime.
//   load PATH
// Prints one JSON object: the milliseconds that it takes, and the resident megabytes that it adds.
#include <dlfcn.h>
#include <niso.h>

#include "bench.h"

int main(int argc, char** argv) {
  MUST(argc == 2);
  int32_t (*dom_new)(const niso_dom_options*, niso_dom**);
  niso_dom* dom;
  double bytes = resident_bytes(), start = now();
  void* library = dlopen(argv[1], RTLD_NOW);
  MUST(library && (*(void**)&dom_new = dlsym(library, "niso_dom_new")) && !dom_new(NULL, &dom));
  report("loading, ms", (now() - start) / 1e6);
  report("loading, MB", (resident_bytes() - bytes) / 1e6);
  end_report();
}
