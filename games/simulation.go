package games

import "math/bits"

// MoveSet holds move m, which is below 64, as bit m.
type MoveSet uint64

// Ending is the result of one simulated or evaluated game.
type Ending struct {
	// Payoffs holds what each seat maximises.
	Payoffs [MaxPlayers]float64
	// Report is the result of the seat that was to move when the search began.
	Report Report
}

// BatchSize is the most games that a [Simulation] plays side by side.
const BatchSize = 32

// Batch is what a search and a [Simulation] tell each other, game by game.
type Batch struct {
	// Size is the number of games in use.
	Size int
	// Mover and Legal say who is to move and how. For Chance the set holds one
	// outcome, already drawn; for Over it is empty.
	Mover [BatchSize]Player
	Legal [BatchSize]MoveSet
	// Chosen is the search's choice among the legal moves.
	Chosen  [BatchSize]Move
	Endings [BatchSize]Ending
}

// Simulation is a batch of games in progress that are changed in place, for
// searches that play millions. One goroutine uses it, with one Batch.
type Simulation interface {
	// Restart begins each game from a fresh sample of the view, and sets its
	// Mover and Legal.
	Restart(batch *Batch, rng *RNG)
	// Play makes the chosen move in each listed game, and sets its Mover and
	// Legal. A game that is left out stays out until the next Restart, so it may
	// be played on at random.
	Play(batch *Batch, listed []uint8, rng *RNG)
	// Finish plays random moves to the end of each game, and sets its Ending.
	Finish(batch *Batch, rng *RNG)
}

// Simulator is a game, with every move below 63, that offers its own
// [Simulation] because that is faster than going through [Game].
type Simulator[V any] interface {
	Simulate(view V) Simulation
}

// Pick returns a uniformly random move of a set that is not empty.
func (set MoveSet) Pick(rng *RNG) Move {
	const ones = 0x0101_0101_0101_0101
	// Byte i of upTo counts the moves in the set's bytes up to i. A loop would be
	// shorter, but the processor could never predict its end.
	upTo := uint64(set - set>>1&(0x55*ones))
	upTo = upTo&(0x33*ones) + upTo>>2&(0x33*ones)
	upTo = (upTo + upTo>>4) & (0x0f * ones) * ones
	rank := uint64(rng.IntN(int(upTo >> 56)))
	shift := uint(bits.TrailingZeros64((upTo+(0x7f-rank)*ones)&(0x80*ones))) & 56
	return Move(shift) + Move(nthBit[uint8(set>>shift)][(rank-upTo<<8>>shift)%8])
}

// nthBit lists the set bits of each byte.
var nthBit = func() (all [256][8]uint8) {
	for b := range all {
		for n, rest := 0, uint8(b); rest != 0; n, rest = n+1, rest&(rest-1) {
			all[b][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return all
}()
