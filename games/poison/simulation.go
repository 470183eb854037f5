package poison

import (
	"math/bits"

	"github.com/hemlock/hemlock/games"
)

// lanes packs three heaps of cards into one word, 16 bits each:
//
//	bits  15..12   11..8    7..0
//	      poisons  potions  sum
//
// The heaps are the cauldrons, or what one seat has taken of each colour. The
// deck is too small for any field to overflow.
type lanes uint64

const (
	laneBits          = 16
	laneMask    lanes = 1<<laneBits - 1
	potionShift       = 8
	poisonShift       = 12
	everyLane   lanes = 1 | 1<<laneBits | 1<<(2*laneBits)

	// A sum plus boilBias has boilBit set exactly when it is over the limit.
	boilBit  = 16
	boilBias = boilBit - Limit - 1
)

func laneOf(c Cauldron) lanes {
	return lanes(c.sum) | lanes(c.potions)<<potionShift | lanes(c.poisons)<<poisonShift
}

var laneOfCard = func() (all [Kinds]lanes) {
	for card := range Card(Kinds) {
		alone, _ := Cauldron{}.Add(card)
		all[card] = laneOf(alone)
	}
	return all
}()

// colourLanes gives, for each layout, the lane of each cauldron in a playout:
// that of its colour, or for a colourless one that of a colour not yet begun.
var colourLanes = func() (all [layouts][3]uint8) {
	for l := range layout(layouts) {
		table, free := l.table(), uint8(0b111)
		for _, c := range table {
			free &^= 1 << c.Colour()
		}
		for i, c := range table {
			lane := int(c.Colour())
			if c.Colour() == Colourless {
				lane = bits.TrailingZeros8(free)
				free &= free - 1
			}
			all[l][i] = uint8(lane * laneBits)
		}
	}
	return all
}()

// toss is a card with its lane chosen, ready to be played without a branch.
type toss struct{ add, lane lanes }

func tossOf(card Card, lane uint64) toss {
	return toss{laneOfCard[card] << (lane * laneBits % 64), laneMask << (lane * laneBits % 64)}
}

// position is the part of a simulation that Restart puts back.
type position struct {
	table  lanes
	layout layout
	taken  [games.MaxPlayers]lanes
}

// simulation is the fast form of a round. Sampling shuffles each hand, and a
// playout plays the cards in that order, so it needs no list of moves. The
// tree's moves only swap the chosen card to the front.
type simulation struct {
	position
	hands [games.MaxPlayers]idSet
	ply   int             // moves since Restart
	order [idCount]cardID // the card for each ply
	plyOf [idCount]uint8  // its inverse
	mover [idCount]uint8  // the seat for each ply
	toss  [idCount]toss   // by card

	game   *Game
	start  position
	plies  int
	dealer dealer
	dealt  [MaxPlayers][]cardID
	ending games.Ending
}

// Simulate returns the fast form of a valid view. Its random playouts pick each
// card in hand, and for poison each cauldron, equally often.
func (g *Game) Simulate(v View) games.Simulation {
	played := v.CardsPlayed()
	sim := &simulation{game: g, plies: DeckSize - v.Rules.Aside - played}
	sim.dealer.init(&v)
	sim.dealt = sim.dealer.hands()
	for i := range idCount {
		sim.mover[i] = uint8(v.Rules.TurnAfter(played + i))
		card := cardID(i).card()
		sim.toss[i] = tossOf(card, uint64(card.Colour()))
	}
	sim.start.layout = v.Table.layout()
	for i, c := range v.Table {
		sim.start.table |= laneOf(c) << (laneBits * i)
	}
	sim.start.addPiles(&v.Taken)
	return sim
}

func (p *position) addPiles(piles *[MaxPlayers]Pile) {
	for seat, pile := range piles {
		p.taken[seat] += lanes(pile[Colourless]) << poisonShift
		for colour := range Colourless {
			p.taken[seat] += lanes(pile[colour]) << (laneBits*colour + potionShift)
		}
	}
}

func (sim *simulation) Restart(rng *games.RNG) (games.Player, games.MoveSet) {
	sim.position, sim.ply = sim.start, 0
	d := &sim.dealer
	d.shuffle(rng)
	if d.hasFaceDown() {
		var piles [MaxPlayers]Pile
		d.turnOver(&piles, rng)
		sim.addPiles(&piles)
	}
	for first, seat := range sim.mover[:d.players] {
		if known := &d.known[seat]; known.len > 1 {
			known.shuffle(0, known.len-1, rng)
		}
		sim.hands[seat] = sim.lineUp(sim.dealt[seat], uint(first), uint(d.players))
	}
	return sim.next()
}

// lineUp gives each card of a hand the ply at which a playout will play it.
func (sim *simulation) lineUp(hand []cardID, ply, players uint) (set idSet) {
	for _, id := range hand {
		id %= idCount
		sim.order[ply%idCount], sim.plyOf[id] = id, uint8(ply)
		set |= 1 << id
		ply += players
	}
	return set
}

func (sim *simulation) next() (games.Player, games.MoveSet) {
	if sim.ply == sim.plies {
		return games.Over, 0
	}
	seat := sim.mover[uint(sim.ply)%idCount] % games.MaxPlayers
	return games.Player(seat), legalMoves(sim.hands[seat].present(), sim.layout)
}

func (sim *simulation) Play(m games.Move) (games.Player, games.MoveSet) {
	ply, card, cauldron := uint(sim.ply)%idCount, CardOf(m)%Kinds, uint(CauldronOf(m))
	seat := sim.mover[ply] % games.MaxPlayers
	id := (sim.hands[seat] & idsOfKind[card]).first() % idCount
	sim.hands[seat] &^= 1 << id
	displaced, vacated := sim.order[ply]%idCount, sim.plyOf[id]%idCount
	sim.order[vacated], sim.plyOf[displaced] = displaced, vacated
	sim.ply++

	before, class := sim.table>>(laneBits*cauldron)&laneMask, sim.layout>>(layoutBits*cauldron)&7
	added, after := laneOfCard[card], class
	if (before+added+boilBias)&boilBit != 0 {
		// A colourless cauldron holds only poison, which counts the same in any lane.
		sim.taken[seat] += before << (laneBits * min(class, layout(Purple)))
		sim.table -= before << (laneBits * cauldron)
		after = layout(Colourless)
	}
	sim.table += added << (laneBits * cauldron)
	if after >= layout(Colourless) {
		after++
	}
	if card != X {
		after = layout(card.Colour())
	}
	sim.layout ^= (class ^ after) << (layoutBits * cauldron)
	return sim.next()
}

func (sim *simulation) Finish(rng *games.RNG) *games.Ending {
	word := rng.Uint64()
	for id := 3; id < 32; id += 4 {
		var lane uint64
		lane, word = bits.Mul64(word, 3)
		sim.toss[id] = tossOf(X, lane)
	}
	var table lanes
	for i, shift := range colourLanes[sim.layout%layouts] {
		table |= sim.table >> (laneBits * i) & laneMask << (shift % 64)
	}
	sim.playOut(table)
	sim.game.judge(sim.points(), games.Player(sim.mover[0]), &sim.ending)
	return &sim.ending
}

// playOut plays the remaining cards into a table that has a lane for each colour.
func (sim *simulation) playOut(table lanes) {
	for ply, end := uint(sim.ply), uint(sim.plies); ply < end; ply++ {
		t := &sim.toss[sim.order[ply%idCount]%idCount]
		taken := table & t.lane
		table += t.add
		if (table+boilBias*everyLane)&(boilBit*everyLane) == 0 {
			taken = 0
		}
		table -= taken
		sim.taken[sim.mover[ply%idCount]%games.MaxPlayers] += taken
	}
}

func (sim *simulation) points() [MaxPlayers]int {
	var piles [MaxPlayers]Pile
	for seat, taken := range sim.taken[:sim.dealer.players] {
		for colour := range Colourless {
			lane := taken >> (laneBits * colour)
			piles[seat][colour] = uint8(lane >> potionShift & 15)
			piles[seat][Colourless] += uint8(lane >> poisonShift & 15)
		}
	}
	return Score(piles)
}
