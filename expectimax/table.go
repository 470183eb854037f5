package expectimax

import (
	"hash/maphash"
	"math"
	"slices"
	"unsafe"

	"github.com/hemlock/hemlock/games"
)

const (
	// tableBytes is for the entries. Their slots, and growth, take as much again.
	tableBytes  = 128 << 20
	fewestSlots = 1 << 10
)

// proof is what is known of seat 0's payoff from a state.
type proof struct {
	low, high float64
	best      games.Move
}

// table is alpha-beta's transposition table. It holds whole states, so a clash of
// hashes cannot give a wrong value. It never evicts one entry for another, but
// empties when full, so what it holds does not depend on the hash's random seed.
type table[S comparable] struct {
	seed    maphash.Seed
	entries []tableEntry[S]
	// slots is a power of two in length, at most half full, and probed linearly.
	slots []slot
}

type tableEntry[S comparable] struct {
	state S
	hash  uint32
	proof proof
}

type slot struct {
	hash uint32
	// entry is an index plus one, so that 0 is an empty slot.
	entry uint32
}

func (t *table[S]) reset() {
	if t.slots == nil {
		t.seed = maphash.MakeSeed()
	}
	t.entries = t.entries[:0]
	t.resize(fewestSlots)
}

func (t *table[S]) resize(slots int) {
	t.slots = slices.Grow(t.slots[:0], slots)[:slots]
	clear(t.slots)
	for i := range t.entries {
		e := &t.entries[i]
		*t.find(&e.state, e.hash) = slot{e.hash, uint32(i + 1)}
	}
}

func (t *table[S]) hash(s *S) uint32 { return uint32(maphash.Comparable(t.seed, *s)) }

// find returns the slot of s, or the empty one where it belongs.
func (t *table[S]) find(s *S, hash uint32) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := hash; ; i++ {
		at := &t.slots[i&mask]
		if at.entry == 0 || at.hash == hash && t.entries[at.entry-1].state == *s {
			return at
		}
	}
}

func (t *table[S]) get(s *S, hash uint32) (known proof, found bool) {
	if at := t.find(s, hash); at.entry != 0 {
		return t.entries[at.entry-1].proof, true
	}
	return proof{low: math.Inf(-1), high: math.Inf(1)}, false
}

func (t *table[S]) put(s *S, hash uint32, known proof) {
	if len(t.entries) >= tableBytes/int(unsafe.Sizeof(tableEntry[S]{})) {
		t.reset()
	} else if 2*len(t.entries) >= len(t.slots) {
		t.resize(2 * len(t.slots))
	}
	at := t.find(s, hash)
	if at.entry == 0 {
		t.entries = append(t.entries, tableEntry[S]{state: *s, hash: hash})
		*at = slot{hash, uint32(len(t.entries))}
	}
	t.entries[at.entry-1].proof = known
}
