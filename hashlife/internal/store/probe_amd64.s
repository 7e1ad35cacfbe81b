//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// The Go twins of the second loop are Quad.hash, lines.home and lines.at.
TEXT ·locate(SB), NOSPLIT, $0-56
	MOVQ keys+0(FP), SI
	MOVQ results+8(FP), BX
	MOVQ n+16(FP), CX
	MOVQ p+40(FP), R9
	XORL DI, DI
	XORL R10, R10
	MOVQ SI, DX
	JMP  more

list:
	MOVQ Quad_north(DX), AX
	ORQ  Quad_south(DX), AX
	MOVL $0, (BX)(DI*4)
	MOVB DI, probes_unanswered(R9)(R10*1)
	NEGQ AX
	ADCQ $0, R10
	ADDQ $Quad__size, DX
	INCQ DI

more:
	CMPQ DI, CX
	JLT  list
	MOVQ R10, ret+48(FP)
	MOVQ pages+24(FP), BX
	MOVL size+32(FP), R8
	MOVQ $const_northSalt, R11
	MOVQ $const_southSalt, R12
	MOVQ $const_hashMixer, R13
	XORL CX, CX
	JMP  check

next:
	MOVBLZX    probes_unanswered(R9)(CX*1), DI
	LEAQ       (DI)(DI*1), DX
	MOVQ       Quad_north(SI)(DX*8), AX
	MOVQ       Quad_south(SI)(DX*8), DX
	XORQ       R11, AX
	XORQ       R12, DX
	MULQ       DX
	XORQ       DX, AX
	IMULQ      R13, AX
	SHRQ       $32, AX
	MOVL       AX, probes_hashes(R9)(DI*4)
	IMULQ      R8, AX
	MOVQ       AX, DX
	SHRQ       $(32+const_pageShift-6), DX
	SHRQ       $(32-6), AX
	ANDL       $(const_pageSize-const_lineSize), AX
	ADDQ       (BX)(DX*8), AX
	PREFETCHT0 (AX)
	PREFETCHT0 const_lineSize(AX)
	MOVQ       AX, probes_addresses(R9)(DI*8)
	INCQ       CX

check:
	CMPQ CX, R10
	JLT  next
	RET

// Hit or miss cannot be predicted, so this loop has no branch.
TEXT ·answer(SB), NOSPLIT, $0-48
	MOVQ    keys+0(FP), SI
	MOVQ    results+8(FP), R8
	MOVQ    p+16(FP), R9
	MOVQ    n+24(FP), R11
	MOVBLZX now+32(FP), R12
	XORL    R10, R10
	XORL    DI, DI
	MOVL    $const_pending, R14
	XORL    R15, R15
	PCMPEQB X5, X5
	JMP     check

next:
	MOVBLZX probes_unanswered(R9)(R10*1), R13
	INCQ    R10
	MOVQ    probes_addresses(R9)(R13*8), BX
	LEAQ    (R13)(R13*1), AX
	MOVOU   (SI)(AX*8), X0

	// The header is read before the keys: a slot that it shows as used is whole.
	MOVL bucket_header(BX), DX

	// A bit for each of the three slots, and a fourth that is always set.
	MOVO     X0, X1
	MOVO     X0, X2
	PCMPEQL  bucket_keys+0(BX), X0
	PCMPEQL  bucket_keys+16(BX), X1
	PCMPEQL  bucket_keys+32(BX), X2
	PACKSSLW X1, X0
	PACKSSLW X5, X2
	PACKSSWB X2, X0
	PCMPEQL  X5, X0
	MOVMSKPS X0, CX

	// The slot that matches, or else 3, whose byte of the header is no moment.
	TZCNTL CX, CX // an older CPU runs this as BSF, which gives the same
	MOVL   bucket_results(BX)(CX*4), AX
	SHLL   $3, CX
	SHRL   CX, DX

	// AX becomes a mark unless the slot was used now. The key stays listed if it is one.
	CMPB    DX, R12
	CMOVLNE R14, AX
	MOVB    R13, probes_unanswered(R9)(DI*1)
	CMPL    AX, $const_abandoned
	CMOVLCC R15, AX
	SBBQ    $-1, DI
	MOVL    AX, (R8)(R13*4)

check:
	CMPQ R10, R11
	JLT  next
	MOVQ DI, ret+40(FP)
	RET
