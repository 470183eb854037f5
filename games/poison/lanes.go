package poison

import "math/bits"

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
	sumMask     lanes = 1<<potionShift - 1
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

// layoutAfter gives a cauldron's part of the layout once a card has been added.
var layoutAfter = func() (all [Kinds][1 << layoutBits]layout) {
	for card := range Card(Kinds) {
		for before := range layout(1 << layoutBits) {
			after, _ := before.table()[0].Add(card)
			all[card][before] = after.layout()
		}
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
type toss struct {
	add         lanes
	others, sum lanes // masks of the other lanes, and of its own lane's sum
	boilsAt     lanes // the lowest sum that the card takes
}

func tossOf(card Card, lane Colour) toss {
	shift := laneBits * lane
	return toss{laneOfCard[card] << shift, ^(laneMask << shift), sumMask << shift, lanes(Limit+1-card.Value()) << shift}
}

var poisonTosses = [...]toss{tossOf(X, Red), tossOf(X, Blue), tossOf(X, Purple)}

// laneCounts is the potions of each lane, or after a further shift its poisons.
const laneCounts = 15 * everyLane

// laneGuards has the top bit of each lane set, so that a subtraction borrows from
// that and not from the next lane.
const laneGuards = everyLane << (laneBits - 1)

// excess is a - b in each lane, or 0 where b is the greater.
func excess(a, b lanes) lanes {
	difference := (a | laneGuards) - b
	guards := difference & laneGuards
	return difference & (guards - guards>>(laneBits-1))
}

// scoreLanes is [Score] for all three colours at once.
func scoreLanes(taken []lanes, points *[MaxPlayers]int) {
	var most, second lanes
	for _, t := range taken {
		potions := t >> potionShift & laneCounts
		more := excess(potions, most)
		second += excess(potions-more, second)
		most += more
	}
	for seat, t := range taken {
		potions := t >> potionShift & laneCounts
		notAhead := ((second | laneGuards) - potions) & laneGuards
		costs := potions&(notAhead-notAhead>>(laneBits-1)) + 2*(t>>poisonShift&laneCounts)
		points[seat] = int(costs * everyLane >> (2 * laneBits) & laneMask)
	}
}
