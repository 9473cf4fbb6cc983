// Loads the library named by its argument under a low soft limit on open files, and says what became of the limits.
#include <dlfcn.h>
#include <niso.h>
#include <stdio.h>
#include <sys/resource.h>

#define FIND(library, name) __extension__(__typeof__(name)*) dlsym(library, #name)

int main(int argc, char** argv) {
  struct rlimit before, after;
  getrlimit(RLIMIT_NOFILE, &before);
  before.rlim_cur = 64;
  if (argc != 2 || setrlimit(RLIMIT_NOFILE, &before) != 0) return 2;
  void* library = dlopen(argv[1], RTLD_NOW);
  niso_dom* dom;
  if (!library || (FIND(library, niso_dom_new))(NULL, &dom) != NISO_OK) return 1;
  getrlimit(RLIMIT_NOFILE, &after);
  printf("soft: hard - %lu\n", (unsigned long)(after.rlim_max - after.rlim_cur));
  printf("hard: %s\n", after.rlim_max == before.rlim_max ? "same" : "changed");

  setrlimit(RLIMIT_NOFILE, &before);
  if ((FIND(library, niso_dom_new))(NULL, &dom) != NISO_OK) return 1;
  getrlimit(RLIMIT_NOFILE, &after);
  printf("set again: %lu\n", (unsigned long)after.rlim_cur);
  return 0;
}
