package poison

import (
	"math/bits"

	"github.com/hemlock/hemlock/games"
)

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
	dealer dealer
	plies  int
	hands  [games.MaxPlayers]idSet
	ply    int            // moves since Restart
	mover  [idCount]uint8 // by ply
	place  [idCount]uint8 // by ply, where the dealer has the card for it
	toss   [anyByte]toss  // by card

	game   *Game
	start  position
	points [MaxPlayers]int
	ending games.Ending
}

// Simulate returns the fast form of a valid view. Its random playouts pick each
// card in hand, and for poison each cauldron, equally often.
func (g *Game) Simulate(v View) games.Simulation {
	played := v.CardsPlayed()
	sim := &simulation{game: g, plies: DeckSize - v.Rules.Aside - played}
	sim.dealer.init(&v)
	for i := range idCount {
		sim.mover[i] = uint8(v.Rules.TurnAfter(played + i))
		sim.place[i] = uint8(sim.dealer.hands[i%v.Rules.Players].from + i/v.Rules.Players)
		card := kindOf(cardID(i))
		sim.toss[i] = tossOf(card, card.Colour())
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
	sim.dealer.shuffle(&sim.hands, rng)
	if sim.dealer.hasFaceDown() {
		var piles [MaxPlayers]Pile
		sim.dealer.turnOver(&piles, rng)
		sim.addPiles(&piles)
	}
	return sim.next()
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
	sim.dealer.swapInto(sim.place[ply], id)
	sim.ply++

	before, class := sim.table>>(laneBits*cauldron)&laneMask, sim.layout>>(layoutBits*cauldron)&7
	added, taken, after := laneOfCard[card], before, layout(Colourless)
	if (before+added)&sumMask <= Limit {
		taken, after = 0, class
	}
	// A colourless cauldron holds only poison, which counts the same in any lane.
	sim.taken[seat] += taken << (laneBits * min(class, layout(Purple)) % 64)
	sim.table += (added - taken) << (laneBits * cauldron)
	after = layoutAfter[card][after%8]
	sim.layout ^= (class ^ after) << (layoutBits * cauldron)
	return sim.next()
}

func (sim *simulation) Finish(rng *games.RNG) *games.Ending {
	word := rng.Uint64()
	for id := 3; id < 32; id += 4 {
		var lane uint64
		lane, word = bits.Mul64(word, 3)
		sim.toss[id] = poisonTosses[lane]
	}
	var table lanes
	for i, shift := range colourLanes[sim.layout%layouts] {
		table |= sim.table >> (laneBits * i) & laneMask << (shift % 64)
	}
	sim.playOut(table)
	scoreLanes(sim.taken[:sim.dealer.players], &sim.points)
	sim.game.judge(&sim.points, games.Player(sim.mover[0]), &sim.ending)
	return &sim.ending
}

// playOut plays the remaining cards into a table that has a lane for each colour.
// Both results of each card are worked out, so that only a choice between them
// waits for the card before.
//
//go:noinline
func (sim *simulation) playOut(table lanes) {
	seat, players := uint(sim.mover[uint(sim.ply)%idCount]), uint(sim.dealer.players)
	for ply, end := uint(sim.ply), min(uint(sim.plies), idCount); ply < end; ply++ {
		t := &sim.toss[sim.dealer.cards[sim.place[ply]]]
		filled, after := table+t.add, table&t.others|t.add
		if table&t.sum < t.boilsAt {
			after = filled
		}
		sim.taken[seat%games.MaxPlayers] += filled - after
		table = after
		if seat++; seat == players {
			seat = 0
		}
	}
}
