package mcts

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/hemlock/hemlock/games"
)

// lanes is the number of edges in a block: one 256-bit vector of each field.
const lanes = 8

// block holds up to eight of a node's edges, field by field, in three cache
// lines. A node is a run of adjacent blocks, and the first has its tried set.
// select_amd64.s knows this layout.
type block struct {
	tried     games.MoveSet
	move      [lanes]uint8
	_         [16]byte
	available [lanes]uint32  // how often the move was legal
	mean      [lanes]float32 // of its mover's payoffs
	bonus     [lanes]float32 // exploration / √visits
	visits    [lanes]uint32
	child     [lanes]blockID
}

// unusedLane is a move that no set holds.
const unusedLane = 0xff

func (b *block) update(lane uint8, payoff, exploration float32) {
	lane %= lanes
	b.visits[lane]++
	share := 1 / float32(b.visits[lane])
	b.mean[lane] += float32((payoff - b.mean[lane]) * share)
	b.bonus[lane] = exploration * float32(math.Sqrt(float64(share)))
}

// blockID is a block's place in its tree.
type blockID uint32

const (
	none blockID = 0

	chunkBlocks = 1 << 10
	chunkBytes  = chunkBlocks * int(unsafe.Sizeof(block{}))
	// runBlocks is the longest run, for a node with 64 edges.
	runBlocks = 64 / lanes
)

// tree is an arena of blocks. It grows by chunks, which hold no pointers and
// never move, and keeps them for the next search.
type tree struct {
	chunks []*[chunkBlocks]block
	root   blockID
	next   blockID
	limit  blockID
}

func (t *tree) reset(memory int) {
	chunks := min(max(memory/chunkBytes, 1), math.MaxUint32/chunkBlocks)
	if len(t.chunks) > chunks {
		clear(t.chunks[chunks:])
		t.chunks = t.chunks[:chunks]
	}
	t.root, t.next, t.limit = none, none+1, blockID(chunks*chunkBlocks)
}

func (t *tree) at(id blockID) *block { return &t.chunks[id/chunkBlocks][id%chunkBlocks] }

// allocate returns a run of blocks, or none if the tree is full.
func (t *tree) allocate(count blockID) blockID {
	id := t.next
	if room := chunkBlocks - id%chunkBlocks; room < count {
		id += room
	}
	if id >= t.limit {
		return none
	}
	if int(id/chunkBlocks) == len(t.chunks) {
		t.chunks = append(t.chunks, new([chunkBlocks]block))
	}
	t.next = id + count
	return id
}

// grow adds an edge to the node at *link, which it may create or move. It
// returns nil if the tree is full.
func (t *tree) grow(link *blockID, move games.Move) (*block, uint8) {
	var edges blockID
	if *link != none {
		edges = blockID(bits.OnesCount64(uint64(t.at(*link).tried)))
	}
	full, lane := edges/lanes, uint8(edges%lanes)
	if lane == 0 {
		id := t.allocate(full + 1)
		if id == none {
			return nil, 0
		}
		for i := range full {
			*t.at(id + i) = *t.at(*link + i)
		}
		*t.at(id + full) = block{move: [lanes]uint8{unusedLane, unusedLane, unusedLane, unusedLane, unusedLane, unusedLane, unusedLane, unusedLane}}
		*link = id
	}
	t.at(*link).tried |= 1 << (move % 64)
	b := t.at(*link + full)
	b.move[lane], b.available[lane] = uint8(move), 1
	return b, lane
}

// offer counts the legal edges of a node as available and, if asked to choose,
// returns the one with the highest upper confidence bound.
func (t *tree) offer(id blockID, legal games.MoveSet, _ bool) (*block, uint8) {
	chunk, at := t.chunks[id/chunkBlocks], int(id%chunkBlocks)
	count := (bits.OnesCount64(uint64(chunk[at].tried)) + lanes - 1) / lanes
	edge := selectPortable(chunk[at:at+count], legal)
	return &chunk[(uint(at)+edge/lanes)%chunkBlocks], uint8(edge % lanes)
}

func selectPortable(node []block, legal games.MoveSet) (edge uint) {
	best := float32(math.Inf(-1))
	for i := range node {
		b := &node[i]
		for lane, move := range b.move {
			if legal>>move&1 == 0 {
				continue
			}
			b.available[lane]++
			if bound := b.mean[lane] + b.bonus[lane]*float32(math.Sqrt(math.Log(float64(b.available[lane])))); bound > best {
				best, edge = bound, uint(i*lanes+lane)
			}
		}
	}
	return edge
}
