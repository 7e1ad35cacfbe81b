//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// The Go twins of the second loop are Quad.hash, lines.home and lines.at.
TEXT ·locate(SB), NOSPLIT, $0-56
	MOVD keys+0(FP), R0
	MOVD results+8(FP), R2
	MOVD n+16(FP), R3
	MOVD p+40(FP), R4
	ADD  $probes_unanswered, R4, R12
	MOVD ZR, R1
	MOVD ZR, R13
	MOVD R0, R11
	CBZ  R3, listed

list:
	LDP.P  Quad__size(R11), (R9, R10)
	MOVW.P ZR, 4(R2)
	MOVB   R13, (R12)(R1)
	ORR    R10, R9
	CMP    $0, R9
	CINC   NE, R1, R1
	ADD    $1, R13
	CMP    R13, R3
	BNE    list

listed:
	MOVD  R1, ret+48(FP)
	MOVD  pages+24(FP), R2
	MOVWU size+32(FP), R3
	ADD   $probes_addresses, R4, R5
	ADD   $probes_hashes, R4
	MOVD  $const_northSalt, R6
	MOVD  $const_southSalt, R7
	MOVD  $const_hashMixer, R8
	CBZ   R1, done

next:
	MOVBU  (R12), R13
	ADD    $1, R12
	ADD    R13<<4, R0, R9
	LDP    (R9), (R9, R10)
	EOR    R6, R9
	EOR    R7, R10
	UMULH  R9, R10, R11
	MUL    R10, R9
	EOR    R11, R9
	MUL    R8, R9
	LSR    $32, R9
	MOVW   R9, (R4)(R13<<2)
	MUL    R3, R9
	LSR    $(32+const_pageShift-6), R9, R10
	UBFX   $32, R9, $(const_pageShift-6), R9
	MOVD   (R2)(R10<<3), R10
	ADD    R9<<6, R10
	PRFM   (R10), PLDL1KEEP
	PRFM   const_lineSize(R10), PLDL1KEEP
	MOVD   R10, (R5)(R13<<3)
	SUB    $1, R1
	CBNZ   R1, next

done:
	RET

// MATCH sets R12 to a slot's number if it has the key in R9 and R10.
#define MATCH(slot, number) \
	LDP  (bucket_keys+slot*Quad__size)(R8), (R13, R14); \
	CMP  R9, R13;                                       \
	CCMP EQ, R10, R14, $0;                              \
	CSEL EQ, number, R12, R12

// Hit or miss cannot be predicted, so this loop has no branch.
TEXT ·answer(SB), NOSPLIT, $0-48
	MOVD  keys+0(FP), R0
	MOVD  results+8(FP), R1
	MOVD  p+16(FP), R2
	MOVD  n+24(FP), R4
	MOVBU now+32(FP), R6
	ADD   $probes_unanswered, R2, R3
	MOVD  R3, R5
	MOVD  R3, R23
	ADD   $probes_addresses, R2
	MOVD  $1, R19
	MOVD  $2, R20
	MOVD  $3, R21
	MOVD  $const_abandoned, R22
	CBZ   R4, done

next:
	MOVBU.P 1(R3), R7
	MOVD    (R2)(R7<<3), R8
	ADD     R7<<4, R0, R9
	LDP     (R9), (R9, R10)

	// The header is acquired before the keys: a slot that it shows as used is whole.
	ADD   $bucket_header, R8, R11
	LDARW (R11), R11

	// The first slot that matches, or else 3, whose byte of the header is no moment.
	MOVD R21, R12
	MATCH(2, R20)
	MATCH(1, R19)
	MATCH(0, ZR)

	// The result is acquired too, since another thread may just have made its square.
	ADD   $bucket_results, R8
	ADD   R12<<2, R8
	LDARW (R8), R13
	LSL   $3, R12
	LSRW  R12, R11

	// The flags say LO if the slot was used now and holds no mark.
	CMPW  R11.UXTB, R6
	CCMPW EQ, R13, R22, $2
	CSELW LO, R13, ZR, R13
	MOVW  R13, (R1)(R7<<2)

	// The index stays in the list unless that is so.
	MOVB R7, (R5)
	CINC HS, R5, R5
	SUB  $1, R4
	CBNZ R4, next

done:
	SUB  R23, R5
	MOVD R5, ret+40(FP)
	RET
