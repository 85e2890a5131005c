//go:build !purego

#include "textflag.h"

// The macros serve both widths of float, by way of SIZE, SPREAD, FMA and PLUS.

// A tile has its rows of a in R8 to R13, b in SI, c in DI with its stride in DX, and counts AX up to CX.
#define START(at, row) MOVQ at(DX), row; LEAQ (SI)(row*SIZE), row
#define TILE_ARGUMENTS \
	MOVQ k+0(FP), CX; MOVQ a+8(FP), SI; MOVQ starts+16(FP), DX; \
	START(0, R8); START(8, R9); START(16, R10); START(24, R11); START(32, R12); START(40, R13); \
	MOVQ b+24(FP), SI; MOVQ c+32(FP), DI; MOVQ stride+40(FP), DX; MOVBQZX add+48(FP), BX; \
	IMULQ $SIZE, DX; XORQ AX, AX

// With AVX-512, a row of the tile is four registers, and that of b is in Z24 to Z27.
#define ROWS4(DO) \
	DO(R8, Z0, Z1, Z2, Z3); DO(R9, Z4, Z5, Z6, Z7); DO(R10, Z8, Z9, Z10, Z11); \
	DO(R11, Z12, Z13, Z14, Z15); DO(R12, Z16, Z17, Z18, Z19); DO(R13, Z20, Z21, Z22, Z23)
#define CLEAR4(row, p, q, r, s) VPXORD p, p, p; VPXORD q, q, q; VPXORD r, r, r; VPXORD s, s, s
#define STEP4(row, p, q, r, s) SPREAD (row)(AX*SIZE), Z28; FMA Z24, Z28, p; FMA Z25, Z28, q; FMA Z26, Z28, r; FMA Z27, Z28, s
#define ADD4(row, p, q, r, s) PLUS (SI), p, p; PLUS 64(SI), q, q; PLUS 128(SI), r, r; PLUS 192(SI), s, s; ADDQ DX, SI
#define STORE4(row, p, q, r, s) VMOVUPS p, (DI); VMOVUPS q, 64(DI); VMOVUPS r, 128(DI); VMOVUPS s, 192(DI); ADDQ DX, DI
#define NEXT4 VMOVUPS (SI), Z24; VMOVUPS 64(SI), Z25; VMOVUPS 128(SI), Z26; VMOVUPS 192(SI), Z27; ADDQ $256, SI

// With AVX2, it is two, and that of b is in Y12 and Y13.
#define ROWS2(DO) DO(R8, Y0, Y1); DO(R9, Y2, Y3); DO(R10, Y4, Y5); DO(R11, Y6, Y7); DO(R12, Y8, Y9); DO(R13, Y10, Y11)
#define CLEAR2(row, p, q) VPXOR p, p, p; VPXOR q, q, q
#define STEP2(row, p, q) SPREAD (row)(AX*SIZE), Y14; FMA Y12, Y14, p; FMA Y13, Y14, q
#define ADD2(row, p, q) PLUS (SI), p, p; PLUS 32(SI), q, q; ADDQ DX, SI
#define STORE2(row, p, q) VMOVUPS p, (DI); VMOVUPS q, 32(DI); ADDQ DX, DI
#define NEXT2 VMOVUPS (SI), Y12; VMOVUPS 32(SI), Y13; ADDQ $64, SI

#define TILE(clearAll, next, stepAll, addAll, storeAll) \
	TILE_ARGUMENTS; clearAll; \
loop: \
	next; stepAll; INCQ AX; CMPQ AX, CX; JLT loop; \
	TESTQ BX, BX; JZ store; \
	MOVQ DI, SI; addAll; \
store: \
	storeAll; VZEROUPPER; RET

#define TILE4 TILE(ROWS4(CLEAR4), NEXT4, ROWS4(STEP4), ROWS4(ADD4), ROWS4(STORE4))
#define TILE2 TILE(ROWS2(CLEAR2), NEXT2, ROWS2(STEP2), ROWS2(ADD2), ROWS2(STORE2))

// The lines are in R8 to R11, the other vector in DI, and AX counts bytes up to CX.
// The factors, or the sums, are in Y0 to Y3.
#define COMBINE \
	IMULQ $SIZE, CX; XORQ AX, AX; \
loop: \
	VMOVUPS (DI)(AX*1), Y4; \
	FMA (R8)(AX*1), Y0, Y4; FMA (R9)(AX*1), Y1, Y4; FMA (R10)(AX*1), Y2, Y4; FMA (R11)(AX*1), Y3, Y4; \
	VMOVUPS Y4, (DI)(AX*1); \
	ADDQ $32, AX; CMPQ AX, CX; JLT loop; \
	VZEROUPPER; RET

#define DOTS \
	MOVQ n+0(FP), CX; MOVQ x+8(FP), DI; \
	MOVQ lines_0+16(FP), R8; MOVQ lines_1+24(FP), R9; MOVQ lines_2+32(FP), R10; MOVQ lines_3+40(FP), R11; \
	IMULQ $SIZE, CX; XORQ AX, AX; CLEAR2(R8, Y0, Y1); CLEAR2(R8, Y2, Y3); \
loop: \
	VMOVUPS (DI)(AX*1), Y4; \
	FMA (R8)(AX*1), Y4, Y0; FMA (R9)(AX*1), Y4, Y1; FMA (R10)(AX*1), Y4, Y2; FMA (R11)(AX*1), Y4, Y3; \
	ADDQ $32, AX; CMPQ AX, CX; JLT loop

#define SIZE 4
#define SPREAD VBROADCASTSS
#define FMA VFMADD231PS
#define PLUS VADDPS

TEXT ·tile32AVX512(SB), NOSPLIT, $0-49
	TILE4

TEXT ·tile32AVX2(SB), NOSPLIT, $0-49
	TILE2

TEXT ·combine32(SB), NOSPLIT, $0-64
	MOVQ n+0(FP), CX
	MOVQ z+8(FP), DI
	LEAQ factors+16(FP), SI
	SPREAD (SI), Y0; SPREAD 4(SI), Y1; SPREAD 8(SI), Y2; SPREAD 12(SI), Y3
	MOVQ lines_0+32(FP), R8
	MOVQ lines_1+40(FP), R9
	MOVQ lines_2+48(FP), R10
	MOVQ lines_3+56(FP), R11
	COMBINE

TEXT ·dots32(SB), NOSPLIT, $0-64
	DOTS
	VHADDPS Y1, Y0, Y0
	VHADDPS Y3, Y2, Y2
	VHADDPS Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS X1, X0, X0
	LEAQ sums+48(FP), SI
	VMOVUPS X0, (SI)
	VZEROUPPER
	RET

#undef SIZE
#undef SPREAD
#undef FMA
#undef PLUS
#define SIZE 8
#define SPREAD VBROADCASTSD
#define FMA VFMADD231PD
#define PLUS VADDPD

TEXT ·tile64AVX512(SB), NOSPLIT, $0-49
	TILE4

TEXT ·tile64AVX2(SB), NOSPLIT, $0-49
	TILE2

TEXT ·combine64(SB), NOSPLIT, $0-80
	MOVQ n+0(FP), CX
	MOVQ z+8(FP), DI
	LEAQ factors+16(FP), SI
	SPREAD (SI), Y0; SPREAD 8(SI), Y1; SPREAD 16(SI), Y2; SPREAD 24(SI), Y3
	MOVQ lines_0+48(FP), R8
	MOVQ lines_1+56(FP), R9
	MOVQ lines_2+64(FP), R10
	MOVQ lines_3+72(FP), R11
	COMBINE

TEXT ·dots64(SB), NOSPLIT, $0-80
	DOTS
	VHADDPD Y1, Y0, Y0
	VHADDPD Y3, Y2, Y2
	VPERM2F128 $0x20, Y2, Y0, Y1
	VPERM2F128 $0x31, Y2, Y0, Y3
	VADDPD Y3, Y1, Y0
	LEAQ sums+48(FP), SI
	VMOVUPS Y0, (SI)
	VZEROUPPER
	RET
