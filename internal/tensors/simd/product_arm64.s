//go:build !purego

#include "textflag.h"

// The macros serve both widths of float, by way of SIZE and of T, which arranges a register.
// The assembler has no plain sum of vectors, so a sum is a product with ONE that is added.

// A tile has its rows of a in R4 to R9, b in R1, and c in R2 with its stride in R3. A row
// of the tile is four registers, and that of b is in V24 to V27.
#define ROWS(DO) \
	DO(R4, V0, V1, V2, V3); DO(R5, V4, V5, V6, V7); DO(R6, V8, V9, V10, V11); \
	DO(R7, V12, V13, V14, V15); DO(R8, V16, V17, V18, V19); DO(R9, V20, V21, V22, V23)
#define ZERO(p) VEOR p.B16, p.B16, p.B16
#define CLEAR(row, p, q, r, s) ZERO(p); ZERO(q); ZERO(r); ZERO(s)
#define FMA(x, y, z) VFMLA T(x), T(y), T(z)
#define FMA4(p, q, r, s) FMA(V24, V28, p); FMA(V25, V28, q); FMA(V26, V28, r); FMA(V27, V28, s)
#define STEP(row, p, q, r, s) VLD1R.P SIZE(row), [T(V28)]; FMA4(p, q, r, s)
#define ADDTO(row, p, q, r, s) VLD1.P (R1)(R3), [T(V24), T(V25), T(V26), T(V27)]; FMA4(p, q, r, s)
#define STORE(row, p, q, r, s) VST1.P [T(p), T(q), T(r), T(s)], (R2)(R3)

#define START(row, p, q, r, s) MOVD.P 8(R2), row; MUL R11, row; ADD R1, row

#define TILE \
	MOVD k+0(FP), R0; MOVD a+8(FP), R1; MOVD starts+16(FP), R2; MOVD $SIZE, R11; ROWS(START); \
	MOVD b+24(FP), R1; MOVD c+32(FP), R2; MOVD stride+40(FP), R3; MOVBU add+48(FP), R10; \
	MUL R11, R3; ROWS(CLEAR); \
loop: \
	VLD1.P 64(R1), [T(V24), T(V25), T(V26), T(V27)]; ROWS(STEP); SUBS $1, R0; BNE loop; \
	CBZ R10, store; \
	MOVD $ONE, R11; VDUP R11, T(V28); MOVD R2, R1; ROWS(ADDTO); \
store: \
	ROWS(STORE); RET

// The lines are in R4 to R7, the other vector in R1, and R0 counts elements down, by two registers.
#define LOAD2(from, p, q) VLD1.P 32(from), [T(p), T(q)]
#define FACTOR(p) VLD1R.P SIZE(R2), [T(p)]
#define ADDLINE(line, factor) LOAD2(line, V6, V7); FMA(V6, factor, V4); FMA(V7, factor, V5)
#define COMBINE \
	FACTOR(V0); FACTOR(V1); FACTOR(V2); FACTOR(V3); \
loop: \
	VLD1 (R1), [T(V4), T(V5)]; ADDLINE(R4, V0); ADDLINE(R5, V1); ADDLINE(R6, V2); ADDLINE(R7, V3); \
	VST1.P [T(V4), T(V5)], 32(R1); SUBS $(32/SIZE), R0; BNE loop; RET

// Each sum ends up in the lanes of one of V0 to V3.
#define DOT(line, p, q) LOAD2(line, V10, V11); FMA(V10, V8, p); FMA(V11, V9, q)
#define DOTS \
	MOVD n+0(FP), R0; MOVD x+8(FP), R1; \
	MOVD lines_0+16(FP), R4; MOVD lines_1+24(FP), R5; MOVD lines_2+32(FP), R6; MOVD lines_3+40(FP), R7; \
	CLEAR(R4, V0, V1, V2, V3); CLEAR(R4, V4, V5, V6, V7); \
loop: \
	LOAD2(R1, V8, V9); DOT(R4, V0, V4); DOT(R5, V1, V5); DOT(R6, V2, V6); DOT(R7, V3, V7); \
	SUBS $(32/SIZE), R0; BNE loop; \
	MOVD $ONE, R11; VDUP R11, T(V8); FMA(V4, V8, V0); FMA(V5, V8, V1); FMA(V6, V8, V2); FMA(V7, V8, V3)

#define SIZE 4
#define T(v) v.S4
#define ONE 0x3F800000

TEXT ·tile32(SB), NOSPLIT, $0-49
	TILE

TEXT ·combine32(SB), NOSPLIT, $0-64
	MOVD n+0(FP), R0
	MOVD z+8(FP), R1
	MOVD $factors+16(FP), R2
	MOVD lines_0+32(FP), R4
	MOVD lines_1+40(FP), R5
	MOVD lines_2+48(FP), R6
	MOVD lines_3+56(FP), R7
	COMBINE

TEXT ·dots32(SB), NOSPLIT, $0-64
	DOTS
	WORD $0x6E21D400 // FADDP V0.4S, V0.4S, V1.4S
	WORD $0x6E23D442 // FADDP V2.4S, V2.4S, V3.4S
	WORD $0x6E22D400 // FADDP V0.4S, V0.4S, V2.4S
	MOVD $sums+48(FP), R2
	VST1 [V0.S4], (R2)
	RET

#undef SIZE
#undef T
#undef ONE
#define SIZE 8
#define T(v) v.D2
#define ONE 0x3FF0000000000000

TEXT ·tile64(SB), NOSPLIT, $0-49
	TILE

TEXT ·combine64(SB), NOSPLIT, $0-80
	MOVD n+0(FP), R0
	MOVD z+8(FP), R1
	MOVD $factors+16(FP), R2
	MOVD lines_0+48(FP), R4
	MOVD lines_1+56(FP), R5
	MOVD lines_2+64(FP), R6
	MOVD lines_3+72(FP), R7
	COMBINE

TEXT ·dots64(SB), NOSPLIT, $0-80
	DOTS
	WORD $0x6E61D400 // FADDP V0.2D, V0.2D, V1.2D
	WORD $0x6E63D441 // FADDP V1.2D, V2.2D, V3.2D
	MOVD $sums+48(FP), R2
	VST1 [V0.D2, V1.D2], (R2)
	RET
