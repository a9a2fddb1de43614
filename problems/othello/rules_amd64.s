//go:build !purego

#include "textflag.h"

// The four lanes of a vector are the four axes, with steps of 1, 8, 9 and 7.
DATA axes<>+0(SB)/8, $1
DATA axes<>+8(SB)/8, $8
DATA axes<>+16(SB)/8, $9
DATA axes<>+24(SB)/8, $7
DATA axes<>+32(SB)/8, $0x7e7e7e7e7e7e7e7e
DATA axes<>+40(SB)/8, $-1
DATA axes<>+48(SB)/8, $0x7e7e7e7e7e7e7e7e
DATA axes<>+56(SB)/8, $0x7e7e7e7e7e7e7e7e
GLOBL axes<>(SB), RODATA|NOPTR, $64

// Y14, Y13 and Y12 hold the steps times 1, 2 and 4, Y11 the squares that a run may
// cover, Y10 all ones, Y9 zero, and R12 the table of squares.
#define CONSTANTS \
	VMOVDQU  axes<>+0(SB), Y14; \
	VMOVDQU  axes<>+32(SB), Y11; \
	VPADDQ   Y14, Y14, Y13; \
	VPADDQ   Y13, Y13, Y12; \
	VPCMPEQQ Y10, Y10, Y10; \
	VPXOR    Y9, Y9, Y9; \
	LEAQ     ·squares(SB), R12

// SPREAD puts the mover's discs in each lane of Y0, and the other's in Y1.
#define SPREAD(own, other) \
	VMOVQ        own, X0; \
	VMOVQ        other, X1; \
	VPBROADCASTQ X0, Y0; \
	VPBROADCASTQ X1, Y1

// GATHER joins the lanes of Y2.
#define GATHER(out) \
	VEXTRACTI128 $1, Y2, X3; \
	VPOR         X3, X2, X2; \
	VPSHUFD      $0x4e, X2, X3; \
	VPOR         X3, X2, X2; \
	VMOVQ        X2, out

// GROW lengthens the runs upward in Y2 and downward in Y3.
#define GROW(step, overUp, overDown) \
	VPSLLVQ step, Y2, Y7; \
	VPSRLVQ step, Y3, Y8; \
	VPAND   overUp, Y7, Y7; \
	VPAND   overDown, Y8, Y8; \
	VPOR    Y7, Y2, Y2; \
	VPOR    Y8, Y3, Y3

// MOVES is legalMovesGo of Y0 and Y1.
#define MOVES(out) \
	VPAND   Y11, Y1, Y4; \
	VPSLLVQ Y14, Y0, Y2; \
	VPSRLVQ Y14, Y0, Y3; \
	VPSLLVQ Y14, Y4, Y5; \
	VPAND   Y4, Y2, Y2; \
	VPAND   Y4, Y3, Y3; \
	VPAND   Y4, Y5, Y5; \
	VPSRLVQ Y14, Y5, Y6; \
	GROW(Y14, Y4, Y4); \
	GROW(Y13, Y5, Y6); \
	GROW(Y13, Y5, Y6); \
	VPSLLVQ Y14, Y2, Y2; \
	VPSRLVQ Y14, Y3, Y3; \
	VPOR    Y0, Y1, Y4; \
	VPOR    Y3, Y2, Y2; \
	VPANDN  Y2, Y4, Y2; \
	GATHER(out)

// FLIPS is flippedGo of Y0 and Y1, at the square whose geometry is at an offset.
// Upward, the lowest square that is not the other's must be the mover's. Downward, the
// mover's highest disc must lie above every empty square, and hides all below it.
#define FLIPS(offset, out) \
	VMOVDQU  0(R12)(offset*1), Y4; \
	VMOVDQU  32(R12)(offset*1), Y5; \
	VPAND    Y0, Y5, Y3; \
	VPANDN   Y4, Y1, Y2; \
	VPANDN   Y5, Y1, Y6; \
	VPSUBQ   Y2, Y9, Y7; \
	VPAND    Y0, Y2, Y2; \
	VPXOR    Y3, Y6, Y6; \
	VPAND    Y7, Y2, Y2; \
	VPCMPGTQ Y6, Y3, Y6; \
	VPSRLVQ  Y14, Y3, Y8; \
	VPCMPEQQ Y9, Y2, Y7; \
	VPOR     Y8, Y3, Y3; \
	VPADDQ   Y10, Y2, Y2; \
	VPSRLVQ  Y13, Y3, Y8; \
	VPANDN   Y4, Y7, Y4; \
	VPOR     Y8, Y3, Y3; \
	VPAND    Y5, Y6, Y6; \
	VPSRLVQ  Y12, Y3, Y8; \
	VPANDN   Y6, Y3, Y6; \
	VPAND    Y4, Y2, Y2; \
	VPANDN   Y6, Y8, Y6; \
	VPOR     Y6, Y2, Y2; \
	GATHER(out)

#define DISPATCH(twin) \
	CMPB ·useAVX2(SB), $0; \
	JNE  wide; \
	JMP  twin(SB); \
wide:

TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JB   done
	MOVL $1, AX
	CPUID
	NOTL CX
	TESTL $0x18800000, CX // POPCNT, OSXSAVE, AVX
	JNE  done
	XORL CX, CX
	XGETBV
	NOTL AX
	TESTL $6, AX
	JNE  done
	MOVL $7, AX
	XORL CX, CX
	CPUID
	NOTL BX
	TESTL $0x128, BX // BMI1, AVX2, BMI2
	SETEQ ret+0(FP)

done:
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       b+0(FP), AX
	PREFETCHT0 (AX)
	RET

TEXT ·legalMoves(SB), NOSPLIT, $0-24
	DISPATCH(·legalMovesGo)
	CONSTANTS
	VPBROADCASTQ own+0(FP), Y0
	VPBROADCASTQ other+8(FP), Y1
	MOVES(AX)
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·flipped(SB), NOSPLIT, $0-32
	DISPATCH(·flippedGo)
	CONSTANTS
	VPBROADCASTQ own+0(FP), Y0
	VPBROADCASTQ other+8(FP), Y1
	MOVQ square+16(FP), CX
	ANDL $63, CX
	SHLL $7, CX
	FLIPS(CX, AX)
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET

TEXT ·expand(SB), NOSPLIT, $0-40
	DISPATCH(·expandGo)
	CONSTANTS
	MOVQ    moves+16(FP), DX
	MOVQ    children+24(FP), DI
	POPCNTQ DX, AX
	MOVQ    AX, ret+32(FP)
	MOVQ    $0x8100000000000081, R8
	TESTQ   DX, DX
	JEQ     done

next:
	VPBROADCASTQ own+0(FP), Y0
	VPBROADCASTQ other+8(FP), Y1
	TZCNTQ       DX, CX
	BLSIQ        DX, BX
	ORQ          own+0(FP), BX
	MOVL         CX, 28(DI)
	SHLL         $7, CX
	VMOVQ        BX, X15
	FLIPS(CX, AX)
	VPXOR        X2, X1, X0
	VPOR         X2, X15, X1
	VMOVQ        X0, 0(DI)
	VMOVQ        X1, 8(DI)
	VPBROADCASTQ X0, Y0
	VPBROADCASTQ X1, Y1
	MOVES(AX)
	MOVQ         AX, 16(DI)
	POPCNTQ      AX, BX
	ANDQ         R8, AX
	POPCNTQ      AX, AX
	ADDL         BX, AX
	MOVL         AX, 24(DI)
	ADDQ         $32, DI
	BLSRQ        DX, DX
	JNE          next

done:
	VZEROUPPER
	RET

TEXT ·follow(SB), NOSPLIT, $0-32
	DISPATCH(·followGo)
	LEAQ    ·placeValues(SB), SI
	VMOVDQU ·emptyFeatures+0(SB), Y0
	VMOVDQU ·emptyFeatures+32(SB), Y1
	VMOVDQU ·emptyFeatures+64(SB), Y2
	MOVQ    flips+24(FP), DX

next:
	TZCNTQ DX, AX
	IMUL3Q $96, AX, AX
	VPSUBW 0(SI)(AX*1), Y0, Y0
	VPSUBW 32(SI)(AX*1), Y1, Y1
	VPSUBW 64(SI)(AX*1), Y2, Y2
	BLSRQ  DX, DX
	JNE    next

	MOVQ    square+16(FP), AX
	IMUL3Q  $96, AX, AX
	MOVQ    before+8(FP), BX
	MOVQ    f+0(FP), DI
	VPADDW  Y0, Y0, Y0
	VPADDW  Y1, Y1, Y1
	VPADDW  Y2, Y2, Y2
	VPSUBW  0(SI)(AX*1), Y0, Y0
	VPSUBW  32(SI)(AX*1), Y1, Y1
	VPSUBW  64(SI)(AX*1), Y2, Y2
	VPSUBW  0(BX), Y0, Y0
	VPSUBW  32(BX), Y1, Y1
	VPSUBW  64(BX), Y2, Y2
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VZEROUPPER
	RET

// The routines for the last squares call each other with registers: the mover's discs
// in AX, the other's in BX, the bar in CX and the odd quadrants in DX. They return the
// bound in AX, count nodes in R13, and keep R12 and the constant vectors.

// COUNT is lastFlipCount of AX at the square in SI, into R8. It uses R9 to R11 and DX.
#define COUNT \
	LEAQ    ·lastFlips(SB), R11; \
	MOVL    SI, R9; \
	ANDL    $7, R9; \
	SHRXQ   R9, AX, R8; \
	SHLL    $8, R9; \
	ADDQ    R11, R9; \
	MOVQ    $0x0101010101010101, DX; \
	ANDQ    DX, R8; \
	MOVQ    $0x0102040810204080, R10; \
	IMULQ   R10, R8; \
	SHRQ    $56, R8; \
	MOVL    SI, R10; \
	ANDL    $56, R10; \
	ADDQ    R11, R8; \
	SHRXQ   R10, AX, R11; \
	SHLL    $5, R10; \
	MOVBLZX (R8)(R10*1), R8; \
	MOVBLZX R11, R11; \
	ADDB    (R9)(R11*1), R8; \
	MOVL    SI, R11; \
	SHLL    $7, R11; \
	MOVQ    72(R12)(R11*1), R10; \
	MOVQ    80(R12)(R11*1), R11; \
	ANDQ    AX, R10; \
	ANDQ    AX, R11; \
	IMULQ   DX, R10; \
	IMULQ   DX, R11; \
	SHRQ    $56, R10; \
	SHRQ    $56, R11; \
	ADDB    (R9)(R10*1), R8; \
	ADDB    (R9)(R11*1), R8

// last1 is lastMove of AX at the square in SI. It keeps BX, CX and DI.
TEXT last1<>(SB), NOSPLIT|NOFRAME, $0-0
	INCQ    R13
	COUNT
	JEQ     other
	POPCNTQ AX, AX
	LEAQ    -62(R8)(AX*2), AX
	RET

other:
	NOTQ    AX
	COUNT
	NOTQ    AX
	POPCNTQ AX, AX
	LEAQ    -64(AX)(AX*1), AX
	SUBQ    R8, AX
	TESTQ   R8, R8
	JNE     done
	LEAQ    2(AX), R8
	TESTQ   AX, AX
	CMOVQGE R8, AX

done:
	RET

// finalScore is Board.Score.
TEXT finalScore<>(SB), NOSPLIT|NOFRAME, $0-0
	POPCNTQ AX, R8
	POPCNTQ BX, R9
	LEAQ    -64(R8)(R8*1), R10
	LEAQ    -64(R9)(R9*1), R11
	NEGQ    R11
	XORL    AX, AX
	CMPQ    R8, R9
	CMOVQGT R11, AX
	CMOVQLT R10, AX
	RET

// Each of the others keeps in its frame the board, the bar, the odd quadrants, the
// best bound, a sign that a pass turns, and the moves still to try, now and later.
#define OWN 0(SP)
#define OTHER 8(SP)
#define BAR 16(SP)
#define ODD 24(SP)
#define BEST 32(SP)
#define SIGN 40(SP)
#define NOW 48(SP)
#define LATER 56(SP)

#define RETURN \
	IMULQ SIGN, AX; \
	RET

#define PASS_OR_END \
	CMPQ  SIGN, $0; \
	JLT   over; \
	XCHGQ AX, BX; \
	NEGQ  CX; \
	MOVQ  $-1, SIGN; \
	JMP   start; \
over: \
	CALL  finalScore<>(SB); \
	RETURN

// last2 finds the flips of both squares at once, which costs less than a wrong guess.
TEXT last2<>(SB), NOSPLIT, $64-0
	INCQ R13
	MOVQ $1, SIGN

start:
	SPREAD(AX, BX)
	MOVQ   AX, R8
	ORQ    BX, R8
	NOTQ   R8
	TZCNTQ R8, DI
	BLSRQ  R8, R8
	TZCNTQ R8, SI
	MOVL   DI, R8
	MOVL   SI, R9
	SHLL   $7, R8
	SHLL   $7, R9
	FLIPS(R8, R10)
	FLIPS(R9, R11)
	MOVQ   R11, LATER
	MOVQ   $-65, BEST
	TESTQ  R10, R10
	JEQ    onlySecond
	MOVQ   BX, AX
	XORQ   R10, AX
	CALL   last1<>(SB)
	NEGQ   AX
	CMPQ   AX, CX
	JGT    done
	MOVQ   LATER, R11
	TESTQ  R11, R11
	JEQ    done
	MOVQ   AX, BEST

second:
	MOVQ    BX, AX
	XORQ    R11, AX
	MOVQ    DI, SI
	CALL    last1<>(SB)
	NEGQ    AX
	CMPQ    AX, BEST
	CMOVQLT BEST, AX

done:
	RETURN

onlySecond:
	TESTQ R11, R11
	JNE   second
	PASS_OR_END

// SEARCH is solveLastGo for one number of empties. R14 is useParity.
#define SEARCH(deeper) \
	INCQ    R13; \
	MOVQ    $1, SIGN; \
start: \
	SPREAD(AX, BX); \
	MOVES(R8); \
	TESTQ   R8, R8; \
	JEQ     stuck; \
	MOVQ    AX, OWN; \
	MOVQ    BX, OTHER; \
	MOVQ    CX, BAR; \
	MOVQ    DX, ODD; \
	MOVQ    $-65, BEST; \
	MOVQ    R8, R9; \
	ANDQ    R14, R9; \
	ANDQ    DX, R9; \
	CMOVQEQ R8, R9; \
	XORQ    R9, R8; \
next: \
	TZCNTQ  R9, SI; \
	BLSIQ   R9, DI; \
	BLSRQ   R9, R9; \
	CMOVQEQ R8, R9; \
	ANDNQ   R8, R9, R8; \
	MOVQ    R9, NOW; \
	MOVQ    R8, LATER; \
	SHLL    $7, SI; \
	FLIPS(SI, R8); \
	ORQ     OWN, DI; \
	MOVQ    OTHER, AX; \
	XORQ    R8, AX; \
	MOVQ    DI, BX; \
	ORQ     R8, BX; \
	NEGQ    CX; \
	MOVQ    ODD, DX; \
	XORQ    64(R12)(SI*1), DX; \
	CALL    deeper<>(SB); \
	NEGQ    AX; \
	MOVQ    BAR, CX; \
	CMPQ    AX, CX; \
	JGT     done; \
	CMPQ    AX, BEST; \
	CMOVQLT BEST, AX; \
	MOVQ    NOW, R9; \
	TESTQ   R9, R9; \
	JEQ     done; \
	MOVQ    AX, BEST; \
	MOVQ    LATER, R8; \
	VPBROADCASTQ OWN, Y0; \
	VPBROADCASTQ OTHER, Y1; \
	JMP     next; \
done: \
	RETURN; \
stuck: \
	PASS_OR_END

TEXT last3<>(SB), NOSPLIT, $64-0
	SEARCH(last2)

TEXT last4<>(SB), NOSPLIT, $64-0
	SEARCH(last3)

TEXT last5<>(SB), NOSPLIT, $64-0
	SEARCH(last4)

TEXT last6<>(SB), NOSPLIT, $64-0
	SEARCH(last5)

TEXT lastAny<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ    AX, R8
	ORQ     BX, R8
	NOTQ    R8
	TZCNTQ  R8, SI
	POPCNTQ R8, R8
	CMPL    R8, $6
	JNE     2(PC)
	JMP     last6<>(SB)
	CMPL    R8, $5
	JNE     2(PC)
	JMP     last5<>(SB)
	CMPL    R8, $4
	JNE     2(PC)
	JMP     last4<>(SB)
	CMPL    R8, $3
	JNE     2(PC)
	JMP     last3<>(SB)
	CMPL    R8, $2
	JNE     2(PC)
	JMP     last2<>(SB)
	JMP     last1<>(SB)

TEXT ·solveLast(SB), NOSPLIT|NOFRAME, $0-56
	DISPATCH(·solveLastGo)
	JMP ·solveLastWide(SB)

TEXT ·solveLastWide(SB), NOSPLIT, $8-56
	CONSTANTS
	MOVQ own+0(FP), AX
	MOVQ other+8(FP), BX
	MOVQ bar+16(FP), CX
	MOVQ odd+24(FP), DX
	MOVQ useParity+32(FP), R14
	XORL R13, R13
	CALL lastAny<>(SB)
	MOVQ AX, bound+40(FP)
	MOVQ R13, nodes+48(FP)
	VZEROUPPER
	RET
