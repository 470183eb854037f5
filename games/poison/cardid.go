package poison

import "math/bits"

// cardID tells the copies of a kind apart, so that a hand is a set of bits and a
// card has one place in a shuffle. A potion's copies are the low three bits of
// its kind's nibble; the eight poisons are the top bits of the first eight:
//
//	bit   ... 7  6  5  4  3  2  1  0
//	card  ... X R2 R2 R2  X R1 R1 R1
type cardID uint8

// idSet holds card i as bit i.
type idSet uint64

const (
	idCount         = 64
	poisonIDs idSet = 0x8888_8888
)

var idsOfKind = func() (ids [Kinds]idSet) {
	for card := range X {
		ids[card] = (1<<Deck.Count(card) - 1) << (4 * card)
	}
	ids[X] = poisonIDs
	return ids
}()

func kindOf(id cardID) Card {
	if id%4 == 3 {
		return X
	}
	return Card(id / 4)
}

func (ids idSet) first() cardID { return cardID(bits.TrailingZeros64(uint64(ids))) }

func (ids idSet) cards() Cards {
	potions := ids&nibbleOnes + ids>>1&nibbleOnes + ids>>2&nibbleOnes
	return Cards(potions) + Cards(bits.OnesCount64(uint64(ids&poisonIDs)))*single(X)
}

// present is [Cards.present] without a branch: any poison carries into X's nibble.
func (ids idSet) present() uint64 {
	const poisonBit = 1 << (4 * X)
	return uint64((ids|ids>>1|ids>>2)&nibbleOnes | (ids&poisonIDs+poisonBit-1)&poisonBit)
}

// take moves the IDs of some cards out of the set, and appends them to dst.
func (ids *idSet) take(cards Cards, dst []cardID) []cardID {
	for card := range cards.All() {
		id := (*ids & idsOfKind[card]).first()
		*ids &^= 1 << id
		dst = append(dst, id)
	}
	return dst
}
