//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// The Go twins of the first loop are Quad.hash, lines.home and lines.at.
TEXT ·locate(SB), NOSPLIT, $0-48
	MOVQ keys+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ pages+16(FP), BX
	MOVL size+24(FP), R8
	MOVQ hashes+32(FP), R9
	MOVQ buckets+40(FP), R10
	MOVQ $const_northSalt, R11
	MOVQ $const_southSalt, R12
	MOVQ $const_hashMixer, R13
	XORL DI, DI
	JMP  check

next:
	MOVQ       Quad_north(SI), AX
	MOVQ       Quad_south(SI), DX
	XORQ       R11, AX
	XORQ       R12, DX
	MULQ       DX
	XORQ       DX, AX
	IMULQ      R13, AX
	SHRQ       $32, AX
	MOVL       AX, (R9)(DI*4)
	IMULQ      R8, AX
	MOVQ       AX, DX
	SHRQ       $(32+const_pageShift-6), DX
	SHRQ       $(32-6), AX
	ANDL       $(const_pageSize-const_lineSize), AX
	ADDQ       (BX)(DX*8), AX
	PREFETCHT0 (AX)
	PREFETCHT0 const_lineSize(AX)
	MOVQ       AX, (R10)(DI*8)
	ADDQ       $Quad__size, SI
	INCQ       DI

check:
	CMPQ DI, CX
	JLT  next
	RET

// Hit or miss cannot be predicted, so this loop has no branch.
TEXT ·answer(SB), NOSPLIT, $0-72
	MOVQ    keys+0(FP), SI
	MOVQ    results+8(FP), R8
	MOVQ    buckets+16(FP), R9
	MOVQ    from_base+24(FP), R10
	MOVQ    from_len+32(FP), R11
	MOVQ    to+48(FP), DI
	MOVBLZX now+56(FP), R12
	ADDQ    R10, R11
	PXOR    X4, X4
	PCMPEQB X5, X5
	JMP     check

next:
	MOVBLZX (R10), R13
	INCQ    R10
	MOVQ    (R9)(R13*8), BX
	LEAQ    (R13)(R13*1), AX
	MOVOU   (SI)(AX*8), X0

	// The header is read before the keys: a slot that it shows as used is whole.
	MOVL bucket_header(BX), DX

	// A bit for each of the three slots, and one for "the key is empty".
	MOVO     X0, X1
	MOVO     X0, X2
	MOVO     X0, X3
	PCMPEQL  bucket_keys+0(BX), X0
	PCMPEQL  bucket_keys+16(BX), X1
	PCMPEQL  bucket_keys+32(BX), X2
	PCMPEQL  X4, X3
	PACKSSLW X1, X0
	PACKSSLW X3, X2
	PACKSSWB X2, X0
	PCMPEQL  X5, X0
	MOVMSKPS X0, R14

	// The slot that matches, or else 3, whose byte of the header is no moment.
	MOVL   R14, CX
	ORL    $8, CX
	TZCNTL CX, CX // an older CPU runs this as BSF, which gives the same
	MOVL   bucket_results(BX)(CX*4), AX
	SHLL   $3, CX
	SHRL   CX, DX

	// DX becomes all ones if the slot was used now and holds no mark, else 0.
	XORL    R12, DX
	MOVBLZX DX, DX
	CMPL    AX, $const_abandoned
	SBBL    $-1, DX
	CMPL    DX, $1
	SBBL    DX, DX

	ANDL DX, AX
	MOVL AX, (R8)(R13*4)
	MOVB R13, (DI)
	ANDL $8, R14
	ORL  R14, DX
	CMPL DX, $1
	ADCQ $0, DI

check:
	CMPQ R10, R11
	JCS  next
	SUBQ to+48(FP), DI
	MOVQ DI, ret+64(FP)
	RET
