//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA constants<>+0(SB)/8, $0x0706050403020100 // each lane's number
DATA constants<>+8(SB)/4, $0x80000000         // the lowest int32
DATA constants<>+12(SB)/4, $const_bitsOfOne
DATA constants<>+16(SB)/4, $0x33b17218        // lnPerBit as a float32
DATA constants<>+20(SB)/4, $const_edgeMask
DATA constants<>+24(SB)/4, $const_lanes
DATA constants<>+28(SB)/4, $32
DATA constants<>+32(SB)/4, $1
GLOBL constants<>(SB), RODATA|NOPTR, $36

// LOCATE puts a walker's node in DX, and points SI at it. DI is the level, and R9 the chunks.
#define LOCATE(walker) \
	MOVL  level_node(DI)(walker*4), DX \
	MOVL  DX, AX                       \
	MOVL  DX, SI                       \
	SHRL  $const_chunkBits, AX         \
	ANDL  $(const_chunkItems-1), SI    \
	IMULL $block__size, SI             \
	ADDQ  (R9)(AX*8), SI

// selectAVX2 is selectEdgesPortable, a block at a time. The bounds are worked out
// as if every edge were legal, so that the square root need not wait for the set.
TEXT ·selectAVX2(SB), NOSPLIT, $0-40
	MOVQ         chunks_base+0(FP), R9
	MOVQ         l+24(FP), DI
	MOVQ         count+32(FP), R8
	VPBROADCASTD constants<>+8(SB), Y10
	VPBROADCASTD constants<>+12(SB), Y11
	VPBROADCASTD constants<>+16(SB), Y12
	VPBROADCASTD constants<>+20(SB), Y13
	VPBROADCASTD constants<>+24(SB), Y14
	VPBROADCASTD constants<>+28(SB), Y6
	VPBROADCASTD constants<>+32(SB), Y5
	XORL         BX, BX
	JMP          more

node:
	LOCATE(BX)
	POPCNTQ      block_tried(SI), CX
	VPBROADCASTD level_legal(DI)(BX*8), Y7     // moves 0 to 31
	VPBROADCASTD (level_legal+4)(DI)(BX*8), Y8 // moves 32 to 63
	VPMOVZXBD    constants<>+0(SB), Y9         // the edges of this block
	VMOVDQA      Y10, Y0                       // the best in each lane

next:
	// Y1 is 1 where the move is legal. A shift past 31 gives 0.
	VPMOVZXBD block_move(SI), Y2
	VPSRLVD   Y2, Y7, Y1
	VPSUBD    Y6, Y2, Y2
	VPSRLVD   Y2, Y8, Y2
	VPOR      Y2, Y1, Y1
	VPAND     Y5, Y1, Y1

	VMOVDQU block_available(SI), Y2
	VPADDD  Y1, Y2, Y3
	VMOVDQU Y3, block_available(SI)

	// Y2 = mean + bonus·√(ln(available + 1))
	VPADDD    Y5, Y2, Y2
	VCVTDQ2PS Y2, Y2
	VPSUBD    Y11, Y2, Y2
	VCVTDQ2PS Y2, Y2
	VMULPS    Y12, Y2, Y2
	VSQRTPS   Y2, Y2
	VMULPS    block_bonus(SI), Y2, Y2
	VADDPS    block_mean(SI), Y2, Y2

	// As ordered integers, with the edge in the low bits.
	VPSRAD $31, Y2, Y3
	VPSRLD $1, Y3, Y3
	VPXOR  Y3, Y2, Y2
	VPANDN Y2, Y13, Y2
	VPOR   Y9, Y2, Y2

	VPSLLD    $31, Y1, Y1
	VBLENDVPS Y1, Y2, Y10, Y2
	VPMAXSD   Y2, Y0, Y0

	VPADDD Y14, Y9, Y9
	ADDQ   $block__size, SI
	SUBQ   $const_lanes, CX
	JGT    next

	VEXTRACTI128 $1, Y0, X1
	VPMAXSD      X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPMAXSD      X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPMAXSD      X1, X0, X0
	VMOVD        X0, AX

	MOVL AX, CX
	ANDL $(const_lanes-1), CX
	MOVL CX, (level_chosen+edge_lane)(DI)(BX*8)
	ANDL $const_edgeMask, AX
	SHRL $3, AX
	ADDL DX, AX
	MOVL AX, (level_chosen+edge_block)(DI)(BX*8)
	INCQ BX

more:
	CMPQ BX, R8
	JLT  node
	VZEROUPPER
	RET

TEXT ·prefetchBlocks(SB), NOSPLIT, $0-40
	MOVQ chunks_base+0(FP), R9
	MOVQ l+24(FP), DI
	MOVQ count+32(FP), CX
	JMP  more

node:
	LOCATE(CX)
	PREFETCHT0 (SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)

more:
	DECQ CX
	JGE  node
	RET
