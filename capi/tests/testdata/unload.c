// Loads the library named by its argument, as a plugin host does, and closes it while it is in use.
// PREFIX begins the names of its functions.
#include <dlfcn.h>
#include <niso.h>
#include <signal.h>
#include <stdio.h>

#define FIND(library, name) __extension__(__typeof__(niso_##name)*) dlsym(library, PREFIX #name)

static void on_signal(int number) { (void)number; }

int main(int argc, char** argv) {
  struct sigaction action = {.sa_handler = on_signal};
  if (argc != 2 || sigaction(SIGUSR1, &action, NULL) != 0) return 2;
  void* library = dlopen(argv[1], RTLD_NOW);
  if (!library) return fprintf(stderr, "%s\n", dlerror()), 1;
  sigaction(SIGUSR1, NULL, &action);
  printf("an earlier handler is adopted: %s\n", action.sa_flags & SA_ONSTACK ? "yes" : "no");

  niso_dom* dom;
  printf("new: %d\n", (FIND(library, dom_new))(NULL, &dom));
  printf("dlclose: %d\n", dlclose(library));
  library = dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD);
  printf("still loaded: %s\n", library ? "yes" : "no");
  if (library) printf("free: %d\n", (FIND(library, dom_free))(dom));
  return 0;
}
