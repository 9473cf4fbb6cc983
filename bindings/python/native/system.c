// What POSIX has no call for.
#include "native.h"

#if defined(__linux__)
#include <sys/syscall.h>

bool is_main_thread(void) { return syscall(SYS_gettid) == getpid(); }
#else
#ifdef __FreeBSD__
#include <pthread_np.h>
#define pthread_getattr_np(thread, attributes) (pthread_attr_init(attributes) || pthread_attr_get_np(thread, attributes))
#endif

bool is_main_thread(void) { return pthread_main_np(); }
#endif

#ifdef __APPLE__
void* lowest_stack_address(void) { return (char*)pthread_get_stackaddr_np(pthread_self()) - pthread_get_stacksize_np(pthread_self()); }
#else
void* lowest_stack_address(void) {
  pthread_attr_t attributes;
  void* lowest = NULL;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return NULL;
  pthread_attr_getstack(&attributes, &lowest, &(size_t){0});
  pthread_attr_destroy(&attributes);
  return lowest;
}
#endif
