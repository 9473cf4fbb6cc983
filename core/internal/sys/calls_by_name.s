//go:build darwin || openbsd

#include "textflag.h"

#define ENTRY(variable, jump, function) \
	GLOBL variable(SB), RODATA, $8 \
	DATA variable(SB)/8, $jump<>(SB) \
	TEXT jump<>(SB), NOSPLIT, $0-0 \
	JMP function(SB)

ENTRY(·pollCall, to_poll, niso_libc_poll)
ENTRY(·yieldCall, to_sched_yield, niso_libc_sched_yield)
ENTRY(·optionCall, to_getsockopt, niso_libc_getsockopt)
