// Loads the library named by its argument, as a plugin host does, and closes it while it is in use.
// PREFIX begins the names of its functions.
#include <dlfcn.h>
#include <niso.h>
#include <stdio.h>

#define FIND(library, name) __extension__(__typeof__(niso_##name)*) dlsym(library, PREFIX #name)

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  void* library = dlopen(argv[1], RTLD_NOW);
  if (!library) return fprintf(stderr, "%s\n", dlerror()), 1;

  niso_dom* dom;
  printf("new: %d\n", (FIND(library, dom_new))(NULL, &dom));
  printf("dlclose: %d\n", dlclose(library));
  library = dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD);
  printf("still loaded: %s\n", library ? "yes" : "no");
  if (library) printf("free: %d\n", (FIND(library, dom_free))(dom));
  return 0;
}
