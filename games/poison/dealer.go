package poison

import (
	"math/bits"

	"github.com/hemlock/hemlock/games"
)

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

func (id cardID) card() Card {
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

// packet is a few cards that are drawn from at random.
type packet struct {
	ids [idCount]cardID
	len int
}

// fill moves the cards out of a set and into the packet.
func (p *packet) fill(cards Cards, from *idSet) {
	for card := range cards.All() {
		id := (*from & idsOfKind[card]).first()
		*from &^= 1 << id
		p.ids[p.len] = id
		p.len++
	}
}

// drawsPerWord is how many draws share 64 random bits. Each multiplies the
// leftover by a count below 51, so together they are uniform to within 2^-30.
const drawsPerWord = 6

// shuffle makes ids[from:to] a uniform draw, in order, from ids[from:].
func (p *packet) shuffle(from, to int, rng *games.RNG) {
	for i := from; i < to; {
		word := rng.Uint64()
		for end := min(i+drawsPerWord, to); i < end; i++ {
			var offset uint64
			offset, word = bits.Mul64(word, uint64(p.len-i))
			a, b := uint(i)%idCount, (uint(i)+uint(offset))%idCount
			p.ids[a], p.ids[b] = p.ids[b], p.ids[a]
		}
	}
}

// dealer draws the cards that a view cannot see, each possible way equally often.
type dealer struct {
	players   int
	handSizes [MaxPlayers]int
	known     [MaxPlayers]packet
	// unseen has the hidden hands first, seat by seat, then the face-down piles,
	// then the cards aside.
	unseen      packet
	hiddenCards int

	// A board gives the colours of taken cards but not their values, so those
	// are drawn first, colour by colour, and the rest go into unseen.
	byColour     [Colourless + 1]packet
	forgotten    [Colourless + 1]int
	anyForgotten bool

	// faceDown holds the cards of face-down piles: first the remembered ones.
	faceDown      packet
	remembered    Pile
	faceDownSizes [MaxPlayers]uint8
	faceDownDrawn int
}

func (d *dealer) init(v *View) {
	d.players, d.faceDownSizes = v.Rules.Players, v.FaceDown
	rest, played := ^idSet(0), v.CardsPlayed()
	for seat := range d.players {
		d.handSizes[seat] = v.Rules.HandSize(games.Player(seat), played)
		d.known[seat].fill(v.Hands[seat], &rest)
		d.hiddenCards += d.handSizes[seat] - d.known[seat].len
		d.faceDownDrawn += int(v.FaceDown[seat])
	}
	unseen := v.Unseen()
	for colour := range Colourless + 1 {
		d.byColour[colour].fill(unseen.OfColour(colour), &rest)
		forgotten := v.forgotten(colour)
		d.forgotten[colour], d.remembered[colour] = max(forgotten, 0), uint8(max(-forgotten, 0))
		d.anyForgotten = d.anyForgotten || forgotten > 0
	}
	d.faceDownDrawn -= d.remembered.Len()
	d.gatherUnseen()
}

func (d *dealer) gatherUnseen() {
	d.unseen.len = 0
	for colour := range d.byColour {
		p := &d.byColour[colour]
		d.unseen.len += copy(d.unseen.ids[d.unseen.len:], p.ids[d.forgotten[colour]:p.len])
	}
}

// shuffle draws the hidden hands and the face-down piles afresh.
func (d *dealer) shuffle(rng *games.RNG) {
	if d.anyForgotten {
		for colour := range d.byColour {
			d.byColour[colour].shuffle(0, d.forgotten[colour], rng)
		}
		d.gatherUnseen()
	}
	d.unseen.shuffle(0, d.hiddenCards+d.faceDownDrawn, rng)
}

// hands returns where each seat's cards lie, now and after any shuffle.
func (d *dealer) hands() (hands [MaxPlayers][]cardID) {
	hidden := d.unseen.ids[:]
	for seat, size := range d.handSizes[:d.players] {
		if d.known[seat].len == size {
			hands[seat] = d.known[seat].ids[:size]
		} else {
			hands[seat], hidden = hidden[:size], hidden[size:]
		}
	}
	return hands
}

func (d *dealer) hasFaceDown() bool { return d.faceDownSizes != [MaxPlayers]uint8{} }

// turnOver adds the face-down cards of the last shuffle to the piles.
func (d *dealer) turnOver(piles *[MaxPlayers]Pile, rng *games.RNG) {
	p := &d.faceDown
	p.len = copy(p.ids[:], d.unseen.ids[d.hiddenCards:][:d.faceDownDrawn])
	for colour, n := range d.remembered {
		for range n {
			p.ids[p.len] = idsOfKind[colour*ranks].first()
			p.len++
		}
	}
	p.shuffle(0, p.len, rng)
	ids := p.ids[:]
	for seat, size := range d.faceDownSizes {
		for _, id := range ids[:size] {
			piles[seat][id.card().Colour()]++
		}
		ids = ids[size:]
	}
}

func setOf(ids []cardID) (set idSet) {
	for _, id := range ids {
		set |= 1 << (id % idCount)
	}
	return set
}

// Sample returns a state that fits a valid view, drawn uniformly: it does not
// ask what the moves so far say about the hands.
func (g *Game) Sample(v View, rng *games.RNG) State {
	var d dealer
	d.init(&v)
	d.shuffle(rng)
	played := v.CardsPlayed()
	s := State{
		table: v.Table, taken: v.Taken,
		stock:   setOf(d.unseen.ids[d.hiddenCards+d.faceDownDrawn : d.unseen.len]).cards(),
		players: uint8(v.Rules.Players), seat: uint8(v.Rules.TurnAfter(played)),
		toPlay: uint8(DeckSize - v.Rules.Aside - played),
	}
	for seat, ids := range d.hands() {
		s.hands[seat] = setOf(ids).cards()
	}
	if d.hasFaceDown() {
		d.turnOver(&s.taken, rng)
	}
	return s
}
