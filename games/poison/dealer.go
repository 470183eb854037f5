package poison

import (
	"github.com/hemlock/hemlock/games"
)

// anyByte sizes an array that a byte indexes with no bounds check.
const anyByte = 256

// dealtHand is where one seat's cards lie. It draws them from cards[from:poolEnd].
type dealtHand struct {
	from, to, poolEnd int
	seat              games.Player
}

// dealer draws the cards that a view cannot see, each possible way equally often.
type dealer struct {
	// cards holds, in turn order, the known hands and then the hidden ones; then
	// the face-down piles; and last the cards aside.
	cards                    [anyByte]cardID
	placeOf                  [anyByte]uint8 // of each card in a hand
	firstUnseen, held, total int
	// hands holds each seat's cards, in turn order from the mover.
	hands   [MaxPlayers]dealtHand
	players int

	// A board gives the colours of taken cards but not their values, so those
	// are drawn first, colour by colour, and the others are laid out.
	byColour     [Colourless + 1][14]cardID
	unseen       Pile
	forgotten    Pile
	anyForgotten bool

	faceDown      [MaxPlayers]uint8
	faceDownDrawn int
	remembered    Pile // known to be in the face-down piles
}

func (d *dealer) init(v *View) {
	played, unused := v.CardsPlayed(), ^idSet(0)
	d.players, d.faceDown = v.Rules.Players, v.FaceDown
	for _, known := range []bool{true, false} {
		d.firstUnseen = d.held
		for wait := range d.players {
			if seat := v.Rules.TurnAfter(played + wait); known == (v.Hands[seat] != 0) {
				from := d.held
				d.held += v.Rules.HandSize(seat, played)
				d.hands[wait] = dealtHand{from, d.held, d.held, seat}
				unused.take(v.Hands[seat], d.cards[from:from])
			}
		}
	}

	unseen := v.Unseen()
	for colour := range Colourless + 1 {
		forgotten := v.forgotten(colour)
		d.unseen[colour] = uint8(len(unused.take(unseen.OfColour(colour), d.byColour[colour][:0])))
		d.forgotten[colour], d.remembered[colour] = uint8(max(forgotten, 0)), uint8(max(-forgotten, 0))
		d.anyForgotten = d.anyForgotten || forgotten > 0
	}
	d.layUnseen()
	d.faceDownDrawn = -d.remembered.Len()
	for wait := range d.players {
		hand := &d.hands[wait]
		d.faceDownDrawn += int(d.faceDown[hand.seat])
		if hand.from >= d.firstUnseen {
			hand.poolEnd = d.total
		}
	}
}

func (d *dealer) layUnseen() {
	d.total = d.firstUnseen
	for colour := range d.byColour {
		d.total += copy(d.cards[d.total:], d.byColour[colour][d.forgotten[colour]:d.unseen[colour]])
	}
}

// shuffle draws every hidden hand afresh, and puts every hand in a random order.
func (d *dealer) shuffle(hands *[games.MaxPlayers]idSet, rng *games.RNG) {
	if d.anyForgotten {
		for colour := range d.byColour {
			drawToFront(d.byColour[colour][:d.unseen[colour]], int(d.forgotten[colour]), rng)
		}
		d.layUnseen()
	}
	for i := range d.hands[:d.players] {
		hand := &d.hands[i]
		hands[hand.seat] = d.draw(hand, rng.Uint64())
	}
}

// draw fills a hand by a Fisher-Yates shuffle. It needs only a few random
// numbers, so a multiplicative congruential step makes each from the last.
func (d *dealer) draw(hand *dealtHand, random uint64) (set idSet) {
	const multiplier = 0xf135_7aea_2e62_a9c5
	random |= 1
	for here, to, left := uint8(hand.from), uint8(hand.to), uint64(hand.poolEnd-hand.from); here < to; here, left = here+1, left-1 {
		random *= multiplier
		there := here + uint8(random>>32*left>>32)
		d.cards[here], d.cards[there] = d.cards[there], d.cards[here]
	}
	// In the loop above, these stores would hold up each next load.
	for here, to := uint8(hand.from), uint8(hand.to); here < to; here++ {
		id := d.cards[here]
		d.placeOf[id] = here
		set |= 1 << (id % idCount)
	}
	return set
}

// swapInto puts a held card at a place, and the card that was there in its own.
func (d *dealer) swapInto(place uint8, id cardID) {
	displaced, vacated := d.cards[place], d.placeOf[id]
	d.cards[vacated], d.placeOf[displaced] = displaced, vacated
	d.cards[place] = id
}

func drawToFront(ids []cardID, count int, rng *games.RNG) {
	for i := range count {
		j := i + rng.IntN(len(ids)-i)
		ids[i], ids[j] = ids[j], ids[i]
	}
}

func (d *dealer) hasFaceDown() bool { return d.faceDown != [MaxPlayers]uint8{} }

// turnOver draws the face-down cards from those that shuffle left, and adds them to the piles.
func (d *dealer) turnOver(piles *[MaxPlayers]Pile, rng *games.RNG) {
	left := d.cards[d.held:d.total]
	drawToFront(left, d.faceDownDrawn, rng)
	var buffer [idCount]cardID
	ids := append(buffer[:0], left[:d.faceDownDrawn]...)
	for colour, n := range d.remembered {
		for range n {
			ids = append(ids, idsOfKind[colour*ranks].first())
		}
	}
	drawToFront(ids, len(ids), rng)
	for seat, size := range d.faceDown {
		for _, id := range ids[:size] {
			piles[seat][kindOf(id).Colour()]++
		}
		ids = ids[size:]
	}
}

// Sample returns a state that fits a valid view, drawn uniformly: it does not
// ask what the moves so far say about the hands.
func (g *Game) Sample(v View, rng *games.RNG) State {
	var d dealer
	var hands [games.MaxPlayers]idSet
	d.init(&v)
	d.shuffle(&hands, rng)
	s := State{table: v.Table, taken: v.Taken, players: uint8(d.players), seat: uint8(d.hands[0].seat), toPlay: uint8(d.held)}
	for seat := range s.hands {
		s.hands[seat] = hands[seat].cards()
	}
	if d.hasFaceDown() {
		d.turnOver(&s.taken, rng)
	}
	for _, id := range d.cards[d.held+d.faceDownDrawn : d.total] {
		s.stock += single(kindOf(id))
	}
	return s
}
