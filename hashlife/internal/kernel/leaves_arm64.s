//go:build !purego

#include "textflag.h"

// A row of two squares is four 32-bit rows of leaves: west, east, west, east.
// That is how ST4 interleaves four vectors, and LD4 parts them again. Where
// there is only one square or leaf, it stands in for the second.

#define PREFETCH_SQUARE(offset) \
	LDP  (offset)(R1), (R4, R5);    \
	LDP  (offset+16)(R1), (R6, R7); \
	PRFM (R4), PLDL1KEEP;           \
	PRFM 64(R4), PLDL1KEEP;         \
	PRFM (R5), PLDL1KEEP;           \
	PRFM 64(R5), PLDL1KEEP;         \
	PRFM (R6), PLDL1KEEP;           \
	PRFM 64(R6), PLDL1KEEP;         \
	PRFM (R7), PLDL1KEEP;           \
	PRFM 64(R7), PLDL1KEEP

#define GATHER_EIGHT_ROWS \
	FLDPQ.P 32(R4), (F0, F4);                     \
	FLDPQ.P 32(R5), (F1, F5);                     \
	FLDPQ.P 32(R6), (F2, F6);                     \
	FLDPQ.P 32(R7), (F3, F7);                     \
	VST4.P  [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0); \
	VST4.P  [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)

#define GATHER_HALF(offset) \
	LDP offset(R1), (R4, R5); \
	LDP offset(R3), (R6, R7); \
	GATHER_EIGHT_ROWS;        \
	GATHER_EIGHT_ROWS;        \
	GATHER_EIGHT_ROWS;        \
	GATHER_EIGHT_ROWS

// func gatherNEON(rows []uint64, in []Square, lanes int)
TEXT ·gatherNEON(SB), NOSPLIT, $0-56
	MOVD rows_base+0(FP), R0
	MOVD in_base+24(FP), R1
	MOVD in_len+32(FP), R2
	ADD  $32, R1, R3
	CMP  $1, R2
	CSEL GT, R3, R1, R3
	CMP  $3, R2
	BLT  prefetched
	PREFETCH_SQUARE(64)
	BEQ  prefetched
	PREFETCH_SQUARE(96)

prefetched:
	GATHER_HALF(0)
	GATHER_HALF(16)
	RET

// func scatterNEON(out []Leaf, rows []uint64, lanes int)
TEXT ·scatterNEON(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R2
	MOVD rows_base+24(FP), R3
	ADD  $128, R0, R1
	CMP  $1, R2
	CSEL GT, R1, R0, R1
	ADD  $128, R0, R2

rows:
	VLD4.P  64(R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VSHL    $16, V1.S4, V1.S4
	VSHL    $16, V3.S4, V3.S4
	VSRI    $16, V0.S4, V1.S4
	VSRI    $16, V2.S4, V3.S4
	FMOVQ.P F3, 16(R1)          // first, so that a lone leaf ends with its own rows
	FMOVQ.P F1, 16(R0)
	CMP     R0, R2
	BNE     rows
	RET

// Go's assembler lacks these. They add to V7 the products of the low and of the
// high 32-bit lanes of V0 and V1.
#define UMLAL_V0_V1_V7 WORD $0x2ea18007
#define UMLAL2_V0_V1_V7 WORD $0x6ea18007

// HASH_EIGHT_ROWS gathers the cells in V6 and the total in V7.
#define HASH_EIGHT_ROWS(evenKeys, oddKeys) \
	VLD2.P 32(R0), [V0.S4, V1.S4]; \
	VORR   V0.B16, V6.B16, V6.B16; \
	VORR   V1.B16, V6.B16, V6.B16; \
	VADD   evenKeys, V0.S4, V0.S4; \
	VADD   oddKeys, V1.S4, V1.S4;  \
	UMLAL_V0_V1_V7;                \
	UMLAL2_V0_V1_V7

// func hashNEON(leaves []Leaf, out []uint32, keys *Leaf, multiplier uint64)
TEXT ·hashNEON(SB), NOSPLIT, $0-64
	MOVD   leaves_base+0(FP), R0
	MOVD   leaves_len+8(FP), R1
	MOVD   out_base+24(FP), R2
	MOVD   keys+48(FP), R3
	MOVD   multiplier+56(FP), R4
	VLD2.P 32(R3), [V16.S4, V17.S4]
	VLD2.P 32(R3), [V18.S4, V19.S4]
	VLD2.P 32(R3), [V20.S4, V21.S4]
	VLD2   (R3), [V22.S4, V23.S4]

leaf:
	VMOVI  $0, V6.B16
	VMOVI  $0, V7.B16
	HASH_EIGHT_ROWS(V16.S4, V17.S4)
	HASH_EIGHT_ROWS(V18.S4, V19.S4)
	HASH_EIGHT_ROWS(V20.S4, V21.S4)
	HASH_EIGHT_ROWS(V22.S4, V23.S4)
	VADDP  V7.D2, V7.D2, V7.D2
	VMOV   V7.D[0], R5
	EOR    R5>>32, R5
	MUL    R4, R5
	LSR    $32, R5
	CMP    $0, R5
	CINC   EQ, R5, R5
	VMOV   V6.D[0], R6
	VMOV   V6.D[1], R7
	ORR    R7, R6
	CMP    $0, R6
	CSEL   EQ, ZR, R5, R5
	MOVW.P R5, 4(R2)
	SUB    $1, R1
	CBNZ   R1, leaf
	RET
