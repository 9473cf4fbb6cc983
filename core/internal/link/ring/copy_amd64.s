#include "textflag.h"

// func moveString(to, from *byte, size int)
TEXT ·moveString(SB), NOSPLIT, $0-24
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ size+16(FP), CX
	REP; MOVSB
	RET
