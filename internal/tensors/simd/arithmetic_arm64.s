//go:build !purego

#include "textflag.h"

// A loop that applies an instruction to V0 and V2, and to V1 and V3. The assembler lacks
// these, so each is given by its encoding with all registers 0.
#define BINARY(encoding) \
	MOVD n+0(FP), R0; MOVD z+8(FP), R1; MOVD x+16(FP), R2; MOVD y+24(FP), R3; \
loop: \
	VLD1.P 32(R2), [V0.S4, V1.S4]; VLD1.P 32(R3), [V2.S4, V3.S4]; \
	WORD $(encoding | 2<<16); WORD $(encoding | 3<<16 | 1<<5 | 1); \
	VST1.P [V0.S4, V1.S4], 32(R1); SUBS $8, R0; BNE loop; RET

TEXT ·add(SB), NOSPLIT, $0-32
	BINARY(0x4E20D400) // FADD

TEXT ·subtract(SB), NOSPLIT, $0-32
	BINARY(0x4EA0D400) // FSUB

TEXT ·multiply(SB), NOSPLIT, $0-32
	BINARY(0x6E20DC00) // FMUL

TEXT ·divide(SB), NOSPLIT, $0-32
	BINARY(0x6E20FC00) // FDIV

TEXT ·maximum(SB), NOSPLIT, $0-32
	BINARY(0x4E20F400) // FMAX

TEXT ·minimum(SB), NOSPLIT, $0-32
	BINARY(0x4EA0F400) // FMIN
