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

// level is the nodes that walkers have reached, the moves that are legal there,
// and the edges that they choose.
type level struct {
	node   [walkers]blockID
	legal  [walkers]games.MoveSet
	chosen [walkers]edge
}

// allAlike reports whether there are several walkers, all at one node with the
// same moves, as at the root.
func (l *level) allAlike(count int) bool {
	for i := 1; i < count; i++ {
		if l.node[i] != l.node[0] || l.legal[i] != l.legal[0] {
			return false
		}
	}
	return count > 1
}

// selectOnce is selectEdges for walkers that are all alike: the first chooses for all.
func (t *tree) selectOnce(l *level, count int) {
	t.selectEdges(l, 1)
	node := t.node(l.node[0])
	for i := range node {
		for lane, move := range &node[i].move {
			node[i].available[lane] += uint32(l.legal[0]>>move&1) * uint32(count-1)
		}
	}
	for i := 1; i < count; i++ {
		l.chosen[i] = l.chosen[0]
	}
}

// selectEdgesPortable chooses the best edge for each of the first walkers.
func (t *tree) selectEdgesPortable(l *level, count int) {
	for i, id := range l.node[:count] {
		best := selectPortable(t.node(id), l.legal[i])
		l.chosen[i] = edge{id + blockID(best/lanes), uint32(best % lanes)}
	}
}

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
