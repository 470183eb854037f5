package mcts

import (
	"math"
	"unsafe"
)

const (
	chunkBits  = 10
	chunkItems = 1 << chunkBits
)

// arena hands out a tree's nodes by index; index 0 means none. It grows by
// chunks, which hold no pointers and never move, and keeps them for the next search.
type arena[T any, ID ~uint32] struct {
	chunks      []*[chunkItems]T
	next, limit ID
}

// reset forgets every item, and caps the arena at about so many bytes.
func (a *arena[T, ID]) reset(memory int) {
	var item T
	chunks := min(max(memory/(chunkItems*int(unsafe.Sizeof(item))), 1), math.MaxUint32/chunkItems)
	if len(a.chunks) > chunks {
		clear(a.chunks[chunks:])
		a.chunks = a.chunks[:chunks]
	}
	a.next, a.limit = 1, ID(chunks*chunkItems)
	if len(a.chunks) == 0 {
		a.grow()
	}
}

func (a *arena[T, ID]) at(id ID) *T { return &a.chunks[id/chunkItems][id%chunkItems] }

// allocate returns the first of some adjacent items, which may hold anything,
// or 0 if the arena is full.
func (a *arena[T, ID]) allocate(count ID) ID {
	id := a.next
	if room := chunkItems - id%chunkItems; room < count {
		id += room
	}
	if id >= a.limit {
		return 0
	}
	if int(id/chunkItems) == len(a.chunks) {
		a.grow()
	}
	a.next = id + count
	return id
}

// grow adds a slab of chunks. Slabs get larger, up to a size that huge pages can
// back: a big tree is read at random, and small pages would swamp the TLB.
func (a *arena[T, ID]) grow() {
	const largestSlab = 16 << 20
	chunkBytes := int(unsafe.Sizeof(*a.chunks[0]))
	slab := make([][chunkItems]T, min(1+8*len(a.chunks), largestSlab/chunkBytes, int(a.limit/chunkItems)-len(a.chunks)))
	preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&slab[0])), len(slab)*chunkBytes))
	for i := range slab {
		a.chunks = append(a.chunks, &slab[i])
	}
}
