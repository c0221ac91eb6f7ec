/* A stand-in for the one function of Windows' bcryptprimitives.dll that the Go runtime needs
 * and Wine 8 lacks. It is for tests under Wine, and is in no archive. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
