//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// The Go twins of the first loop are Quad.hash, lines.home and lines.at.
TEXT ·locate(SB), NOSPLIT, $0-48
	MOVD  keys+0(FP), R0
	MOVD  n+8(FP), R1
	MOVD  pages+16(FP), R2
	MOVWU size+24(FP), R3
	MOVD  hashes+32(FP), R4
	MOVD  buckets+40(FP), R5
	MOVD  $const_northSalt, R6
	MOVD  $const_southSalt, R7
	MOVD  $const_hashMixer, R8
	CBZ   R1, done

next:
	LDP.P  Quad__size(R0), (R9, R10)
	EOR    R6, R9
	EOR    R7, R10
	UMULH  R9, R10, R11
	MUL    R10, R9
	EOR    R11, R9
	MUL    R8, R9
	LSR    $32, R9
	MOVW.P R9, 4(R4)
	MUL    R3, R9
	LSR    $(32+const_pageShift-6), R9, R10
	UBFX   $32, R9, $(const_pageShift-6), R9
	MOVD   (R2)(R10<<3), R10
	ADD    R9<<6, R10
	PRFM   (R10), PLDL1KEEP
	PRFM   const_lineSize(R10), PLDL1KEEP
	MOVD.P R10, 8(R5)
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
TEXT ·answer(SB), NOSPLIT, $0-72
	MOVD  keys+0(FP), R0
	MOVD  results+8(FP), R1
	MOVD  buckets+16(FP), R2
	MOVD  from_base+24(FP), R3
	MOVD  from_len+32(FP), R4
	MOVD  to+48(FP), R5
	MOVBU now+56(FP), R6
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

	// The index stays in the list unless that is so or the key is empty.
	MOVB R7, (R5)
	ORR  R10, R9
	CCMP HS, R9, $0, $4
	CINC NE, R5, R5
	SUB  $1, R4
	CBNZ R4, next

done:
	MOVD to+48(FP), R0
	SUB  R0, R5
	MOVD R5, ret+64(FP)
	RET
