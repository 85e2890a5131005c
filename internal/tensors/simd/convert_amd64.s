//go:build !purego

#include "textflag.h"

// A loop that takes eight elements from SI to DI, and counts them in AX.
#define LOOP(body) \
	MOVQ n+0(FP), CX; MOVQ z+8(FP), DI; MOVQ x+16(FP), SI; XORQ AX, AX; \
loop: \
	body; ADDQ $8, AX; CMPQ AX, CX; JLT loop; \
	VZEROUPPER; RET

#define STORE VMOVUPS Y0, (DI)(AX*4)

#define SQRT VSQRTPS (SI)(AX*4), Y0; STORE
TEXT ·sqrt(SB), NOSPLIT, $0-24
	LOOP(SQRT)

#define FROM_INT8 VPMOVSXBD (SI)(AX*1), Y0; VCVTDQ2PS Y0, Y0; STORE
TEXT ·fromInt8(SB), NOSPLIT, $0-24
	LOOP(FROM_INT8)

#define FROM_F16 VCVTPH2PS (SI)(AX*2), Y0; STORE
TEXT ·fromF16(SB), NOSPLIT, $0-24
	LOOP(FROM_F16)

#define FROM_BF16 VPMOVZXWD (SI)(AX*2), Y0; VPSLLD $16, Y0, Y0; STORE
TEXT ·fromBF16(SB), NOSPLIT, $0-24
	LOOP(FROM_BF16)

#define TO_F16 VMOVUPS (SI)(AX*4), Y0; VCVTPS2PH $0, Y0, (DI)(AX*2)
TEXT ·toF16(SB), NOSPLIT, $0-24
	LOOP(TO_F16)

// It adds 0x7FFF and the last bit that is kept, but to a NaN, which is made quiet.
#define TO_BF16 \
	VMOVUPS (SI)(AX*4), Y0; VPSRLD $16, Y0, Y1; VPAND Y5, Y1, Y1; VPADDD Y6, Y1, Y1; VPADDD Y0, Y1, Y1; \
	VCMPPS $3, Y0, Y0, Y2; VPOR Y7, Y0, Y0; VBLENDVPS Y2, Y0, Y1, Y0; \
	VPSRLD $16, Y0, Y0; VEXTRACTI128 $1, Y0, X1; VPACKUSDW X1, X0, X0; VMOVDQU X0, (DI)(AX*2)
TEXT ·toBF16(SB), NOSPLIT, $0-24
	VPCMPEQD Y4, Y4, Y4
	VPSRLD $31, Y4, Y5
	VPSRLD $17, Y4, Y6
	VPSLLD $22, Y5, Y7
	LOOP(TO_BF16)
