package poison

import (
	"math"
	"slices"
	"testing"

	"github.com/hemlock/hemlock/games"
)

// playRandomly makes up to count random moves.
func playRandomly(g *Game, s State, count int, rng *games.RNG) (State, []games.Move) {
	var history []games.Move
	for ; count > 0 && g.Turn(s) != games.Over; count-- {
		moves := g.Moves(s, nil)
		history = append(history, moves[rng.IntN(len(moves))])
		s = g.Apply(s, history[len(history)-1])
	}
	return s, history
}

// The simulation is followed move by move, through the tree and the playout, by
// the plain rules, which must accept every move and reach the same result.
func TestSimulationFollowsTheRules(t *testing.T) {
	for seed := range uint64(2000) {
		rng := games.NewRNG(seed)
		g := randomGame(t, rng)
		start := g.Deal(rng)
		s, history := playRandomly(g, start, rng.IntN(start.CardsLeft()), rng)
		seat := g.Turn(s)
		sim := g.Simulate(g.View(s, history, seat)).(*simulation)
		sim.Restart(rng)
		sim.Finish(rng)

		mover, legal := sim.Restart(rng)
		if got := sim.hands[seat].cards(); got != s.hands[seat] {
			t.Fatalf("seed %d: own hand %v; want %v", seed, got, s.hands[seat])
		}
		for i := range s.hands {
			s.hands[i] = sim.hands[i].cards()
		}
		for range rng.IntN(s.CardsLeft() + 1) {
			var want games.MoveSet
			for _, m := range g.Moves(s, nil) {
				want |= 1 << m
			}
			if mover != g.Turn(s) || legal != want {
				t.Fatalf("seed %d: seat %d may play %x; want seat %d and %x", seed, mover, legal, g.Turn(s), want)
			}
			m := legal.Pick(rng)
			s = g.Apply(s, m)
			mover, legal = sim.Play(m)
		}

		ending := sim.Finish(rng)
		shifts := colourLanes[s.table.layout()]
		for _, place := range sim.place[sim.ply:sim.plies] {
			id := sim.dealer.cards[place]
			cauldron := slices.IndexFunc(shifts[:], func(shift uint8) bool { return ^sim.toss[id].others == laneMask<<shift })
			m, err := g.ParseMove(s, FormatMove(MoveOf(kindOf(id), cauldron)))
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			s = g.Apply(s, m)
		}
		var want games.Ending
		g.Payoff(s, want.Payoffs[:])
		want.Report = g.Report(s, seat)
		if g.Turn(s) != games.Over || !nearly(ending, &want) {
			t.Fatalf("seed %d: the playout ends in %+v; want %+v", seed, *ending, want)
		}
	}
}

func nearly(a, b *games.Ending) bool {
	flat := func(e *games.Ending) []float64 {
		return append(e.Payoffs[:], e.Report.Points, e.Report.Margin, e.Report.Win)
	}
	return slices.EqualFunc(flat(a), flat(b), func(x, y float64) bool { return math.Abs(x-y) < 1e-12 })
}
