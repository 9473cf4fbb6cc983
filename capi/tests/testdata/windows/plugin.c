// A DLL that tries niso while it is being loaded, and with PLUGIN undefined the program that loads it.
#include <niso.h>
#include <stdio.h>
#include <windows.h>

static const char* try_niso(void) { return niso_status_name(niso_dom_new(NULL, &(niso_dom*){NULL})); }

#ifdef PLUGIN
__declspec(dllexport) const char* outcome;

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void* reserved) {
  (void)module, (void)reserved;
  if (reason == DLL_PROCESS_ATTACH) outcome = try_niso();
  return TRUE;
}
#else
int main(int argc, char** argv) {
  puts(*(const char**)(uintptr_t)GetProcAddress(LoadLibraryA(argv[argc - 1]), "outcome"));
  puts(try_niso());
}
#endif
