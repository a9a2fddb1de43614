//go:build !purego

#include "textflag.h"

// A block of hidden units is in Y0 to Y3. DI, SI and R8 point to its part of hidden, of the first row of first, and of second.
// BX is the bytes of a row, R9 the offset of the biases, and CX the bytes of hidden that are left.
#define BEGIN \
	SHLQ $2, BX; \
	SHLQ $2, R9; \
	SUBQ BX, R9; \
	MOVQ BX, CX; \
	VXORPS Y7, Y7, Y7

#define NEXT_BLOCK \
	ADDQ $128, DI; \
	ADDQ $128, SI; \
	ADDQ $128, R8; \
	SUBQ $128, CX

// ROW sets AX to the offset of the row of feature number DX.
#define ROW \
	MOVWQZX (R10)(DX*2), AX; \
	IMULQ BX, AX

// WEIGH stores the positive part of eight units, and adds it to Y6 by its weights.
#define WEIGH(at, units) \
	VMAXPS Y7, units, units; \
	VMOVUPS units, at(DI); \
	VMULPS at(R8), units, units; \
	VADDPS units, Y6, Y6

// func wideForward(hidden, first, second []float32, features []uint16) float32
TEXT ·wideForward(SB), NOSPLIT, $0-100
	MOVQ hidden_base+0(FP), DI
	MOVQ hidden_len+8(FP), BX
	MOVQ first_base+24(FP), SI
	MOVQ first_len+32(FP), R9
	MOVQ second_base+48(FP), R8
	MOVQ features_base+72(FP), R10
	MOVQ features_len+80(FP), R11
	BEGIN
	VXORPS Y6, Y6, Y6

block:
	VMOVUPS (SI)(R9*1), Y0
	VMOVUPS 32(SI)(R9*1), Y1
	VMOVUPS 64(SI)(R9*1), Y2
	VMOVUPS 96(SI)(R9*1), Y3
	XORQ DX, DX
	JMP test

feature:
	ROW
	VADDPS (SI)(AX*1), Y0, Y0
	VADDPS 32(SI)(AX*1), Y1, Y1
	VADDPS 64(SI)(AX*1), Y2, Y2
	VADDPS 96(SI)(AX*1), Y3, Y3
	INCQ DX

test:
	CMPQ DX, R11
	JLT feature
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	WEIGH(64, Y2)
	WEIGH(96, Y3)
	NEXT_BLOCK
	JGT block

	VEXTRACTF128 $1, Y6, X0
	VADDPS X0, X6, X6
	VMOVHLPS X6, X6, X0
	VADDPS X0, X6, X6
	VMOVSHDUP X6, X0
	VADDSS X0, X6, X6
	VZEROUPPER
	MOVSS X6, ret+96(FP)
	RET

// DESCEND moves the weights of eight units by the step in Y8, and sets change to what it adds to their rows.
#define DESCEND(at, change) \
	VMOVUPS at(DI), Y4; \
	VCMPPS $1, Y4, Y7, Y5; \
	VMULPS at(R8), Y8, change; \
	VANDPS Y5, change, change; \
	VMULPS Y8, Y4, Y4; \
	VADDPS at(R8), Y4, Y4; \
	VMOVUPS Y4, at(R8)

#define ADD_TO(at, change) \
	VADDPS at(SI)(AX*1), change, Y4; \
	VMOVUPS Y4, at(SI)(AX*1)

#define ADD_TO_ROW \
	ADD_TO(0, Y0); \
	ADD_TO(32, Y1); \
	ADD_TO(64, Y2); \
	ADD_TO(96, Y3)

// func wideBackward(hidden, first, second []float32, features []uint16, step float32)
TEXT ·wideBackward(SB), NOSPLIT, $0-100
	MOVQ hidden_base+0(FP), DI
	MOVQ hidden_len+8(FP), BX
	MOVQ first_base+24(FP), SI
	MOVQ first_len+32(FP), R9
	MOVQ second_base+48(FP), R8
	MOVQ features_base+72(FP), R10
	MOVQ features_len+80(FP), R11
	VBROADCASTSS step+96(FP), Y8
	BEGIN

block:
	DESCEND(0, Y0)
	DESCEND(32, Y1)
	DESCEND(64, Y2)
	DESCEND(96, Y3)
	MOVQ R9, AX
	ADD_TO_ROW
	XORQ DX, DX
	JMP test

feature:
	ROW
	ADD_TO_ROW
	INCQ DX

test:
	CMPQ DX, R11
	JLT feature
	NEXT_BLOCK
	JGT block
	VZEROUPPER
	RET
