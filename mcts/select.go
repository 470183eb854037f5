package mcts

import (
	"math"
	"math/bits"

	"github.com/hemlock/hemlock/games"
)

// A float's bits, read as an integer, are a scaled and shifted log₂ of it, exact
// at powers of two and within 0.09 between them. That is ample for UCB.
const (
	bitsOfOne = 0x3f80_0000
	lnPerBit  = math.Ln2 / (1 << 23)
)

// edgeMask is the low bits of a bound, which are given over to its edge's number
// so that one maximum finds both.
const edgeMask = 63

// selectPortable counts a node's legal edges as available, and returns the one
// with the highest bound, mean + bonus·√(ln available); 0 if none is legal. The
// vector version gives the same answer to the last bit.
func selectPortable(node []block, legal games.MoveSet) uint {
	best := int32(math.MinInt32)
	for i := range node {
		b := &node[i]
		var offered uint
		for lane, move := range &b.move {
			offered |= uint(legal>>(move%64)&1) << lane
		}
		offered &= 1<<min(uint(bits.OnesCount64(uint64(node[0].tried))-i*lanes), lanes) - 1
		for ; offered != 0; offered &= offered - 1 {
			lane := bits.TrailingZeros(offered) % lanes
			b.available[lane]++
			ln := float32(int32(math.Float32bits(float32(int32(b.available[lane])))-bitsOfOne)) * lnPerBit
			bound := b.mean[lane] + float32(b.bonus[lane]*float32(math.Sqrt(float64(ln))))
			best = max(best, ordered(bound)&^edgeMask|int32(i*lanes+lane))
		}
	}
	return uint(best & edgeMask)
}

// ordered maps floats to integers in the same order.
func ordered(x float32) int32 {
	signed := int32(math.Float32bits(x))
	return signed ^ int32(uint32(signed>>31)>>1)
}
