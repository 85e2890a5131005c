//go:build !purego

#include "textflag.h"

// A loop over x in Y0 and y in Y1, which leaves z in Y0.
#define BINARY(body) \
	MOVQ n+0(FP), CX; MOVQ z+8(FP), DI; MOVQ x+16(FP), SI; MOVQ y+24(FP), DX; XORQ AX, AX; \
loop: \
	VMOVUPS (SI)(AX*4), Y0; VMOVUPS (DX)(AX*4), Y1; body; VMOVUPS Y0, (DI)(AX*4); \
	ADDQ $8, AX; CMPQ AX, CX; JLT loop; \
	VZEROUPPER; RET

#define PLAIN(OP) OP Y1, Y0, Y0

// The processor's maximum gives its second operand for two zeros, and for a NaN. So it
// is taken both ways and the signs are joined, and where there is a NaN the sum is taken.
#define EXTREME(OP, JOIN) \
	OP Y1, Y0, Y2; OP Y0, Y1, Y3; JOIN Y3, Y2, Y2; \
	VCMPPS $3, Y1, Y0, Y3; VADDPS Y1, Y0, Y0; VBLENDVPS Y3, Y0, Y2, Y0

TEXT ·add(SB), NOSPLIT, $0-32
	BINARY(PLAIN(VADDPS))

TEXT ·subtract(SB), NOSPLIT, $0-32
	BINARY(PLAIN(VSUBPS))

TEXT ·multiply(SB), NOSPLIT, $0-32
	BINARY(PLAIN(VMULPS))

TEXT ·divide(SB), NOSPLIT, $0-32
	BINARY(PLAIN(VDIVPS))

TEXT ·maximum(SB), NOSPLIT, $0-32
	BINARY(EXTREME(VMAXPS, VANDPS))

TEXT ·minimum(SB), NOSPLIT, $0-32
	BINARY(EXTREME(VMINPS, VORPS))

DATA constants<>+0(SB)/8, $200.0
DATA constants<>+8(SB)/8, $(-200.0)
DATA constants<>+16(SB)/8, $1.4426950408889634
DATA constants<>+24(SB)/8, $0.6931471805599453
DATA constants<>+32(SB)/8, $6755399441056767.0 // 1.5 × 2^52 + 1023
DATA constants<>+40(SB)/8, $1.0
DATA constants<>+48(SB)/8, $2.505210838544172e-08 // 1/11!
DATA constants<>+56(SB)/8, $2.755731922398589e-07 // 1/10!
DATA constants<>+64(SB)/8, $2.7557319223985893e-06 // 1/9!
DATA constants<>+72(SB)/8, $2.48015873015873e-05 // 1/8!
DATA constants<>+80(SB)/8, $0.0001984126984126984 // 1/7!
DATA constants<>+88(SB)/8, $0.001388888888888889 // 1/6!
DATA constants<>+96(SB)/8, $0.008333333333333333 // 1/5!
DATA constants<>+104(SB)/8, $0.041666666666666664 // 1/4!
DATA constants<>+112(SB)/8, $0.16666666666666666 // 1/3!
DATA constants<>+120(SB)/8, $0.5 // 1/2!
GLOBL constants<>(SB), RODATA|NOPTR, $128

#define GREATEST Y15
#define LEAST Y14
#define LOG2E Y13
#define LN2 Y12
#define ROUNDER Y11
#define ONE Y10

// A loop over x as four float64 in Y0, which leaves z there.
#define UNARY(body) \
	MOVQ n+0(FP), CX; MOVQ z+8(FP), DI; MOVQ x+16(FP), SI; XORQ AX, AX; LEAQ constants<>(SB), BX; \
	VBROADCASTSD (BX), GREATEST; VBROADCASTSD 8(BX), LEAST; VBROADCASTSD 16(BX), LOG2E; \
	VBROADCASTSD 24(BX), LN2; VBROADCASTSD 32(BX), ROUNDER; VBROADCASTSD 40(BX), ONE; \
loop: \
	VCVTPS2PD (SI)(AX*4), Y0; body; VCVTPD2PSY Y0, X0; VMOVUPS X0, (DI)(AX*4); \
	ADDQ $4, AX; CMPQ AX, CX; JLT loop; \
	VZEROUPPER; RET

#define TERM(at) VBROADCASTSD at(BX), Y3; VFMADD213PD Y3, Y0, Y2

// With Y0 = k ln 2 + r for a whole k, this leaves 2^k in Y1 and exp(r) - 1 in Y0. Adding
// ROUNDER puts k, with an exponent's bias, in the low bits. A NaN passes through.
#define SPLIT \
	VMINPD Y0, GREATEST, Y0; VMAXPD Y0, LEAST, Y0; \
	VMOVAPD ROUNDER, Y1; VFMADD231PD LOG2E, Y0, Y1; VSUBPD ROUNDER, Y1, Y2; VPSLLQ $52, Y1, Y1; \
	VFNMADD231PD LN2, Y2, Y0; \
	VBROADCASTSD 48(BX), Y2; TERM(56); TERM(64); TERM(72); TERM(80); TERM(88); TERM(96); TERM(104); TERM(112); TERM(120); \
	VFMADD213PD ONE, Y0, Y2; VMULPD Y2, Y0, Y0

#define EXP SPLIT; VFMADD213PD Y1, Y1, Y0

// With e = exp(x), it is e / (e + 1).
#define LOGISTIC EXP; VADDPD ONE, Y0, Y1; VDIVPD Y1, Y0, Y0

// With t = exp(2x) - 1, it is t / (t + 2), and has the sign of x even at zero.
#define TANH \
	VPSRLQ $63, Y0, Y4; VPSLLQ $63, Y4, Y4; VADDPD Y0, Y0, Y0; SPLIT; \
	VSUBPD ONE, Y1, Y2; VFMADD213PD Y2, Y1, Y0; \
	VADDPD ONE, Y0, Y1; VADDPD ONE, Y1, Y1; VDIVPD Y1, Y0, Y0; VORPD Y4, Y0, Y0

TEXT ·exp(SB), NOSPLIT, $0-24
	UNARY(EXP)

TEXT ·tanh(SB), NOSPLIT, $0-24
	UNARY(TANH)

TEXT ·logistic(SB), NOSPLIT, $0-24
	UNARY(LOGISTIC)

#define RSQRT VSQRTPD Y0, Y0; VDIVPD Y0, ONE, Y0

TEXT ·rsqrt(SB), NOSPLIT, $0-24
	UNARY(RSQRT)

// These are 11, 3, and then the polynomial in u = (x - 3) / (x + 3) that interpolates
// erfc(x) exp(x²) (x + 3) at Chebyshev's points for x from 0 to 11, from its highest power.
DATA erfcConstants<>+0(SB)/8, $11.0
DATA erfcConstants<>+8(SB)/8, $3.0
DATA erfcConstants<>+16(SB)/8, $(-8.787050868759029e-08)
DATA erfcConstants<>+24(SB)/8, $(-1.4639046648428918e-07)
DATA erfcConstants<>+32(SB)/8, $9.961268075841531e-07
DATA erfcConstants<>+40(SB)/8, $2.5046251110425683e-06
DATA erfcConstants<>+48(SB)/8, $(-4.858885328210224e-06)
DATA erfcConstants<>+56(SB)/8, $(-1.7362480315370316e-05)
DATA erfcConstants<>+64(SB)/8, $3.0471637564906658e-05
DATA erfcConstants<>+72(SB)/8, $0.00010754020578324064
DATA erfcConstants<>+80(SB)/8, $(-0.00027679953047840035)
DATA erfcConstants<>+88(SB)/8, $(-0.0005483079356873824)
DATA erfcConstants<>+96(SB)/8, $0.003034065345283593
DATA erfcConstants<>+104(SB)/8, $(-0.0012124166266300866)
DATA erfcConstants<>+112(SB)/8, $(-0.026827234891574524)
DATA erfcConstants<>+120(SB)/8, $0.11952776128038979
DATA erfcConstants<>+128(SB)/8, $(-0.31046726189095153)
DATA erfcConstants<>+136(SB)/8, $0.5902283571043218
DATA erfcConstants<>+144(SB)/8, $(-0.8833944531699863)
DATA erfcConstants<>+152(SB)/8, $1.074006907088339
GLOBL erfcConstants<>(SB), RODATA|NOPTR, $160

#define ERFC_TERM(at) VBROADCASTSD at(DX), Y3; VFMADD213PD Y3, Y6, Y7

// For x below zero it is 2 - erfc(-x).
#define ERFC \
	VMOVAPD Y0, Y4; VPSLLQ $1, Y0, Y0; VPSRLQ $1, Y0, Y0; VBROADCASTSD (DX), Y3; VMINPD Y0, Y3, Y0; \
	VBROADCASTSD 8(DX), Y3; VADDPD Y3, Y0, Y5; VDIVPD Y5, ONE, Y5; VSUBPD Y3, Y0, Y6; VMULPD Y5, Y6, Y6; \
	VBROADCASTSD 16(DX), Y7; \
	ERFC_TERM(24); ERFC_TERM(32); ERFC_TERM(40); ERFC_TERM(48); ERFC_TERM(56); ERFC_TERM(64); \
	ERFC_TERM(72); ERFC_TERM(80); ERFC_TERM(88); ERFC_TERM(96); ERFC_TERM(104); ERFC_TERM(112); \
	ERFC_TERM(120); ERFC_TERM(128); ERFC_TERM(136); ERFC_TERM(144); ERFC_TERM(152); \
	VXORPD Y1, Y1, Y1; VFNMADD213PD Y1, Y0, Y0; EXP; VMULPD Y5, Y7, Y7; VMULPD Y7, Y0, Y0; \
	VADDPD ONE, ONE, Y1; VSUBPD Y0, Y1, Y1; VBLENDVPD Y4, Y1, Y0, Y0

TEXT ·erfc(SB), NOSPLIT, $0-24
	LEAQ erfcConstants<>(SB), DX
	UNARY(ERFC)
