//go:build !purego

#include "go_asm.h"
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

// GATHER joins the lanes of Y2.
#define GATHER(out) \
	VEXTRACTI128 $1, Y2, X3; \
	VPOR         X3, X2, X2; \
	VPSHUFD      $0x4e, X2, X3; \
	VPOR         X3, X2, X2; \
	VMOVQ        X2, out

// JOIN leaves the same in each lane of a vector.
#define JOIN(out) \
	VPERM2I128 $1, Y2, Y2, Y3; \
	VPOR       Y3, Y2, Y2; \
	VPSHUFD    $0x4e, Y2, Y3; \
	VPOR       Y3, Y2, out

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

// FLIPS is flippedGo of Y0 and Y1 in the lanes of Y2, at the square whose geometry is at an offset.
// Upward, the lowest square that is not the other's must be the mover's. Downward, the
// mover's highest disc must lie above every empty square, and hides all below it.
#define FLIPS(offset) \
	VMOVDQU  geometry_up(R12)(offset*1), Y4; \
	VMOVDQU  geometry_down(R12)(offset*1), Y5; \
	VPAND    Y0, Y5, Y3; \
	VPANDN   Y4, Y1, Y2; \
	VPANDN   Y5, Y1, Y6; \
	VPSRLVQ  Y14, Y3, Y8; \
	VPADDQ   Y10, Y2, Y7; \
	VPXOR    Y3, Y6, Y6; \
	VPXOR    Y7, Y2, Y2; \
	VPCMPGTQ Y6, Y3, Y6; \
	VPOR     Y8, Y3, Y3; \
	VPAND    Y4, Y2, Y4; \
	VPSRLVQ  Y13, Y3, Y8; \
	VPANDN   Y4, Y0, Y2; \
	VPOR     Y8, Y3, Y3; \
	VPCMPEQQ Y4, Y2, Y7; \
	VPAND    Y5, Y6, Y6; \
	VPSRLVQ  Y12, Y3, Y8; \
	VPANDN   Y6, Y3, Y6; \
	VPANDN   Y2, Y7, Y2; \
	VPANDN   Y6, Y8, Y6; \
	VPOR     Y6, Y2, Y2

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
	FLIPS(CX)
	GATHER(AX)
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
	FLIPS(CX)
	GATHER(AX)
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

// The routines for the last squares call each other with registers: the mover's discs in each lane
// of Y0, the other's in Y1, the empty squares in AX, the bar in CX and the odd quadrants in DX.
// From six squares up they also take the moves in R8. They return the bound in AX, count nodes in R13,
// and keep R12, the constant vectors and the lastOrder in R14.

// COUNT is lastFlipCount. R8 has a byte for each of three lines, by row, and R9 the byte of the
// row. R10 and R11 are the parts of lastFlips for the square's row and column. It uses DX, and sets the flags.
#define COUNT(out) \
	MOVBLZX R9, DX; \
	MOVBLZX (R11)(DX*1), out; \
	MOVBLZX R8, DX; \
	ADDB    (R10)(DX*1), out; \
	RORXL   $8, R8, DX; \
	MOVBLZX DX, DX; \
	ADDB    (R10)(DX*1), out; \
	RORXL   $16, R8, DX; \
	MOVBLZX DX, DX; \
	ADDB    (R10)(DX*1), out

// LAST is lastMove of the discs in Y2, at the square whose geometry is at an offset, into AX.
// It uses BX, DX, R8 to R11 and a label of its own.
#define LAST(offset, counted) \
	VPAND     geometry_lines(R12)(offset*1), Y2, Y3; \
	VPSUBB    Y3, Y9, Y3; \
	VPMOVMSKB Y3, R8; \
	VMOVQ     X2, AX; \
	MOVBLZX   geometry_rowStart(R12)(offset*1), R9; \
	SHRXQ     R9, AX, R9; \
	MOVQ      geometry_byRow(R12)(offset*1), R10; \
	MOVQ      geometry_byColumn(R12)(offset*1), R11; \
	POPCNTQ   AX, AX; \
	COUNT(BX); \
	LEAQ      -62(BX)(AX*2), AX; \
	JNE       counted; \
	XORL      geometry_lineRows(R12)(offset*1), R8; \
	NOTL      R9; \
	COUNT(BX); \
	LEAQ      -2(AX), R8; \
	SUBQ      BX, R8; \
	TESTQ     AX, AX; \
	CMOVQLE   R8, AX; \
	TESTL     BX, BX; \
	CMOVQNE   R8, AX; \
counted:

// finalScore is Board.Score.
TEXT finalScore<>(SB), NOSPLIT|NOFRAME, $0-0
	VMOVQ   X0, R8
	VMOVQ   X1, R9
	POPCNTQ R8, R8
	POPCNTQ R9, R9
	LEAQ    -64(R8)(R8*1), R10
	LEAQ    -64(R9)(R9*1), R11
	NEGQ    R11
	XORL    AX, AX
	CMPQ    R8, R9
	CMOVQGT R11, AX
	CMOVQLT R10, AX
	RET

// Each of the others keeps in its frame a sign that a pass turns, the best bound, the board, the
// bar, the odd quadrants, the moves left and the squares to try first, or else the keys, and the flips of each empty square.
#define SIGN 0(SP)
#define BEST 8(SP)
#define OWN 16(SP)
#define OTHER 24(SP)
#define EMPTY 32(SP)
#define BAR 40(SP)
#define ODD 48(SP)
#define LEFT 56(SP)
#define FIRST 64(SP)
#define KEYS 56
#define FLIPSAT 72

#define RETURN \
	IMULQ SIGN, AX; \
	RET

#define PASS_OR_END \
	CMPQ    SIGN, $0; \
	JLT     over; \
	VMOVDQA Y0, Y2; \
	VMOVDQA Y1, Y0; \
	VMOVDQA Y2, Y1; \
	NEGQ    CX; \
	MOVQ    $-1, SIGN; \
	JMP     start; \
over: \
	CALL    finalScore<>(SB); \
	RETURN

TEXT last1<>(SB), NOSPLIT|NOFRAME, $0-0
	INCQ    R13
	TZCNTQ  AX, SI
	SHLL    $7, SI
	VMOVDQA Y0, Y2
	LAST(SI, counted)
	RET

// last2 finds the flips of both squares at once, which costs less than a wrong guess.
TEXT last2<>(SB), NOSPLIT, $64-0
	INCQ   R13
	MOVQ   $1, SIGN
	MOVQ   $-65, BEST
	TZCNTQ AX, DI
	BLSRQ  AX, AX
	TZCNTQ AX, SI
	SHLL   $7, DI
	SHLL   $7, SI

start:
	FLIPS(DI)
	JOIN(Y15)
	FLIPS(SI)
	JOIN(Y4)
	VMOVQ X15, R8
	VMOVQ X4, R9
	TESTQ R8, R8
	JEQ   onlySecond
	MOVQ  R9, LEFT
	INCQ  R13
	VPXOR Y15, Y1, Y2
	LAST(SI, firstCounted)
	NEGQ  AX
	CMPQ  AX, CX
	JGT   done
	CMPQ  LEFT, $0
	JEQ   done
	MOVQ  AX, BEST

second:
	INCQ    R13
	VPXOR   Y4, Y1, Y2
	LAST(DI, secondCounted)
	NEGQ    AX
	CMPQ    AX, BEST
	CMOVQLT BEST, AX

done:
	RETURN

onlySecond:
	TESTQ R9, R9
	JNE   second
	PASS_OR_END

// TRY takes the next empty square from R9, stores its flips, and adds it to the moves in R8 if there are any.
#define TRY(index) \
	TZCNTQ  R9, SI; \
	BLSIQ   R9, DI; \
	BLSRQ   R9, R9; \
	SHLL    $7, SI; \
	FLIPS(SI); \
	GATHER(BX); \
	MOVQ    BX, (FLIPSAT+8*index)(SP); \
	TESTQ   BX, BX; \
	CMOVQEQ BX, DI; \
	ORQ     DI, R8

// With few squares, finding the flips of them all at once is quicker than first asking which are legal.
#define TRY3 \
	XORL R8, R8; \
	MOVQ AX, R9; \
	TRY(0); \
	TRY(1); \
	TRY(2)

#define TRY4 TRY3; TRY(3)

#define STORED_FLIPS \
	LEAQ         -1(DI), BX; \
	ANDQ         AX, BX; \
	POPCNTQ      BX, BX; \
	VPBROADCASTQ FLIPSAT(SP)(BX*8), Y2

#define LEGAL MOVES(R8)

// The caller has found the moves, unless there has been a pass.
#define GIVEN \
	CMPQ SIGN, $0; \
	JGT  given; \
	MOVES(R8); \
given:

#define FRESH_FLIPS \
	FLIPS(SI); \
	JOIN(Y2)

// STRONG is strongSquares of the empty squares in AX, into R10. It uses BX and R11.
#define STRONG \
	MOVQ  $0xfefefefefefefefe, R11; \
	LEAQ  (AX)(AX*1), R10; \
	ANDQ  R11, R10; \
	ANDQ  AX, R11; \
	SHRQ  $1, R11; \
	ORQ   R11, R10; \
	MOVQ  R10, R11; \
	ORQ   AX, R11; \
	MOVQ  R11, BX; \
	SHLQ  $8, R11; \
	SHRQ  $8, BX; \
	ORQ   R11, R10; \
	ORQ   BX, R10; \
	MOVQ  $const_corners, R11; \
	NOTQ  R10; \
	ORQ   R11, R10

// SEARCH is solveUnsortedGo for one number of empties. list puts the moves into R8, and flips
// those of the square in SI and DI into Y2.
#define SEARCH(list, flips, deeper) \
	INCQ    R13; \
	MOVQ    $1, SIGN; \
	MOVQ    AX, EMPTY; \
	MOVQ    DX, ODD; \
start: \
	list; \
	TESTQ   R8, R8; \
	JEQ     stuck; \
	VMOVQ   X0, OWN; \
	VMOVQ   X1, OTHER; \
	MOVQ    CX, BAR; \
	MOVQ    $-65, BEST; \
	STRONG; \
	ANDQ    lastOrder_useParity(R14), R10; \
	MOVQ    R10, FIRST; \
next: \
	MOVQ    ODD, R9; \
	ANDQ    lastOrder_useParity(R14), R9; \
	ANDQ    R8, R9; \
	CMOVQEQ R8, R9; \
	ANDQ    R8, R10; \
	CMOVQNE R10, R9; \
	TZCNTQ  R9, SI; \
	BLSIQ   R9, DI; \
	XORQ    DI, R8; \
	MOVQ    R8, LEFT; \
	SHLL    $7, SI; \
	flips; \
	VMOVQ   DI, X3; \
	VPBROADCASTQ X3, Y3; \
	VPOR    Y0, Y3, Y3; \
	VPXOR   Y1, Y2, Y0; \
	VPOR    Y3, Y2, Y1; \
	XORQ    DI, AX; \
	NEGQ    CX; \
	MOVQ    ODD, DX; \
	XORQ    geometry_quadrant(R12)(SI*1), DX; \
	CALL    deeper<>(SB); \
	NEGQ    AX; \
	MOVQ    BAR, CX; \
	CMPQ    AX, CX; \
	JGT     done; \
	CMPQ    AX, BEST; \
	CMOVQLT BEST, AX; \
	MOVQ    LEFT, R8; \
	TESTQ   R8, R8; \
	JEQ     done; \
	MOVQ    AX, BEST; \
	MOVQ    FIRST, R10; \
	MOVQ    EMPTY, AX; \
	VPBROADCASTQ OWN, Y0; \
	VPBROADCASTQ OTHER, Y1; \
	JMP     next; \
done: \
	RETURN; \
stuck: \
	PASS_OR_END

TEXT last3<>(SB), NOSPLIT, $96-0
	SEARCH(TRY3, STORED_FLIPS, last2)

TEXT last4<>(SB), NOSPLIT, $104-0
	SEARCH(TRY4, STORED_FLIPS, last3)

TEXT last5<>(SB), NOSPLIT, $72-0
	SEARCH(LEGAL, FRESH_FLIPS, last4)

TEXT last6<>(SB), NOSPLIT, $72-0
	SEARCH(GIVEN, FRESH_FLIPS, last5)

// last7 is solveSortedGo. The keys fill one vector, so that a single instruction finds the least.
// While the children are listed, DI is four times a child's index.
TEXT last7<>(SB), NOSPLIT, $72-0
	INCQ    R13
	MOVQ    $1, SIGN
	MOVQ    AX, EMPTY
	MOVQ    DX, ODD

start:
	GIVEN
	TESTQ   R8, R8
	JEQ     stuck
	VMOVQ   X0, OWN
	VMOVQ   X1, OTHER
	MOVQ    CX, BAR
	MOVQ    $-65, BEST
	VMOVDQU X10, KEYS(SP)
	STRONG
	MOVQ    R8, R9
	XORL    DI, DI

each:
	TZCNTQ  R9, SI
	SHRXQ   SI, DX, R11
	ANDL    $1, R11
	IMULL   lastOrder_parity(R14), R11
	ADDL    lastOrder_squareBonus(R14)(SI*4), R11
	MOVW         SI, (lastOrder_children+child_square)(R14)(DI*8)
	BLSIQ        R9, BX
	SHLL         $7, SI
	FLIPS(SI)
	JOIN(Y2)
	VMOVQ        BX, X3
	VPBROADCASTQ X3, Y3
	VPOR         Y0, Y3, Y3
	VPXOR        Y1, Y2, Y0
	VPOR         Y3, Y2, Y1
	VMOVQ        X0, (lastOrder_children+Board_Own)(R14)(DI*8)
	VMOVQ        X1, (lastOrder_children+Board_Other)(R14)(DI*8)
	MOVES(R8)
	MOVQ         R8, (lastOrder_children+child_replies)(R14)(DI*8)
	POPCNTQ R8, BX
	ANDQ    R10, R8
	POPCNTQ R8, R8
	ADDL    R8, BX
	IMULL   lastOrder_mobility(R14), BX
	SUBL    R11, BX
	ADDL    $const_middleKey, BX
	ANDL    $const_lastKey, BX
	MOVL    DI, SI
	SHRL    $1, SI
	MOVW    BX, KEYS(SP)(SI*1)
	ADDL    $4, DI
	VPBROADCASTQ OWN, Y0
	VPBROADCASTQ OTHER, Y1
	BLSRQ   R9, R9
	JNE     each
	VPHMINPOSUW KEYS(SP), X2
	VMOVD   X2, DI

next:
	SHRL    $16, DI
	MOVW    $-1, KEYS(SP)(DI*2)
	SHLL    $5, DI
	VPBROADCASTQ (lastOrder_children+Board_Own)(R14)(DI*1), Y0
	VPBROADCASTQ (lastOrder_children+Board_Other)(R14)(DI*1), Y1
	MOVQ    (lastOrder_children+child_replies)(R14)(DI*1), R8
	MOVWLZX (lastOrder_children+child_square)(R14)(DI*1), SI
	MOVQ    EMPTY, AX
	BTRQ    SI, AX
	SHLL    $7, SI
	MOVQ    ODD, DX
	XORQ    geometry_quadrant(R12)(SI*1), DX
	NEGQ    CX
	CALL    last6<>(SB)
	NEGQ    AX
	MOVQ    BAR, CX
	CMPQ    AX, CX
	JGT     done
	CMPQ    AX, BEST
	CMOVQLT BEST, AX
	MOVQ    AX, BEST
	VPHMINPOSUW KEYS(SP), X2
	VMOVD   X2, DI
	CMPW    DI, $-1
	JNE     next

done:
	RETURN

stuck:
	PASS_OR_END

#define WITH(empties, routine) \
	CMPL R9, $empties; \
	JNE  2(PC); \
	JMP  routine<>(SB)

TEXT lastAny<>(SB), NOSPLIT|NOFRAME, $0-0
	POPCNTQ AX, R9
	WITH(7, last7)
	WITH(6, last6)
	WITH(5, last5)
	WITH(4, last4)
	WITH(3, last3)
	WITH(2, last2)
	JMP last1<>(SB)

TEXT ·solveLast(SB), NOSPLIT|NOFRAME, $0-64
	DISPATCH(·solveLastGo)
	JMP ·solveLastWide(SB)

TEXT ·solveLastWide(SB), NOSPLIT, $8-64
	CONSTANTS
	VPBROADCASTQ own+0(FP), Y0
	VPBROADCASTQ other+8(FP), Y1
	MOVQ own+0(FP), AX
	ORQ  other+8(FP), AX
	NOTQ AX
	MOVQ moves+16(FP), R8
	MOVQ bar+24(FP), CX
	MOVQ odd+32(FP), DX
	MOVQ order+40(FP), R14
	XORL R13, R13
	CALL lastAny<>(SB)
	MOVQ AX, bound+48(FP)
	MOVQ R13, nodes+56(FP)
	VZEROUPPER
	RET
