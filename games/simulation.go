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

// Simulation is a game in progress that is changed in place, for searches that
// play millions. One goroutine uses it.
//
// Restart and Play return who is to move and their legal moves. For Chance the
// set holds one outcome, already drawn; for Over it is empty.
type Simulation interface {
	// Restart begins again from a fresh sample of the view.
	Restart(rng *RNG) (Player, MoveSet)
	// Play makes one of the moves last returned.
	Play(m Move) (Player, MoveSet)
	// Finish plays random moves to the end. The result holds until the next call.
	Finish(rng *RNG) *Ending
}

// Simulator is a game, with every move below 63, that offers its own
// [Simulation] because that is faster than going through [Game].
type Simulator[V any] interface {
	Simulate(view V) Simulation
}

// Pick returns a uniformly random move of a set that is not empty.
func (set MoveSet) Pick(rng *RNG) Move {
	for skip := rng.IntN(bits.OnesCount64(uint64(set))); skip > 0; skip-- {
		set &= set - 1
	}
	return Move(bits.TrailingZeros64(uint64(set)))
}
