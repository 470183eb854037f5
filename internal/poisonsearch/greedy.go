package poisonsearch

import (
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
)

// greedyGame is Poison with greedy moves in place of random playouts: the
// strongest search that has learned nothing, and so the yardstick for one that has.
type greedyGame struct{ *poison.Game }

func (g greedyGame) Simulate(view poison.View) games.Simulation {
	return &greedySimulation{game: g.Game, view: view}
}

type greedySimulation struct {
	game   *poison.Game
	view   poison.View
	state  poison.State
	moves  []games.Move
	ending games.Ending
}

func (sim *greedySimulation) Restart(rng *games.RNG) (games.Player, games.MoveSet) {
	return sim.enter(sim.game.Sample(sim.view, rng))
}

func (sim *greedySimulation) Play(m games.Move) (games.Player, games.MoveSet) {
	return sim.enter(sim.game.Apply(sim.state, m))
}

func (sim *greedySimulation) enter(s poison.State) (mover games.Player, legal games.MoveSet) {
	sim.state, sim.moves = s, sim.game.Moves(s, sim.moves[:0])
	for _, m := range sim.moves {
		legal |= 1 << m
	}
	return sim.game.Turn(s), legal
}

func (sim *greedySimulation) Finish(rng *games.RNG) *games.Ending {
	s := sim.state
	for sim.game.Turn(s) != games.Over {
		s = sim.game.Apply(s, s.Table().GreedyMove(s.Hand(sim.game.Turn(s)), rng))
	}
	sim.game.Payoff(s, sim.ending.Payoffs[:])
	sim.ending.Report = sim.game.Report(s, sim.view.Seat)
	return &sim.ending
}
