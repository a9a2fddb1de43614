// Stands in for bcryptprimitives.dll, from which Go's runtime takes random bytes.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
	return RtlGenRandom(bytes, (ULONG)count);
}
