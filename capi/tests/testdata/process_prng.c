// A stand-in for bcryptprimitives.dll, which Go's runtime needs, and which Wine has only from version 9 on.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T size) { return RtlGenRandom(bytes, (ULONG)size); }
