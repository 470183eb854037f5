package poisonsearch

import (
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/internal/instinct"
	"github.com/hemlock/hemlock/internal/nn"
	"github.com/hemlock/hemlock/internal/standings"
)

// priorTemperature is how many points of margin make a move e times as likely in a playout.
const priorTemperature = 0.15

// guidedGame is Poison with what the networks know, as mcts's optional interfaces.
type guidedGame struct {
	*poison.Game
	networks instinct.Networks
	levers   levers
}

func (g *guidedGame) NewPrior() func(poison.State, []games.Move, []float32) {
	judge := instinct.NewJudge(g.Game, g.networks)
	return func(s poison.State, moves []games.Move, dst []float32) {
		if g.levers.policy {
			judge.Scores(&s, moves, dst)
		} else {
			clear(dst)
		}
		nn.Softmax(dst, priorTemperature)
	}
}

func (g *guidedGame) NewEvaluator(seat games.Player) func(poison.State, *games.Ending) {
	judge, rules := instinct.NewJudge(g.Game, g.networks), g.Rules()
	match := (*standings.Match)(&rules.Match)
	return func(s poison.State, dst *games.Ending) {
		var points [poison.MaxPlayers]float64
		for i, p := range judge.Forecast(&s) {
			points[i] = max(float64(p), 0)
		}
		standings.Judge(points[:rules.Players], unplayed(s.CardsLeft()), match, seat, dst)
	}
}

// unplayed is the share of a round's variance that a forecast leaves, with so many cards left.
func unplayed(cardsLeft int) float64 { return float64(cardsLeft) / poison.DeckSize }

func (g *guidedGame) NewSampler(view poison.View, rng *games.RNG) func() poison.State {
	if g.levers.inference && instinct.CanInfer(&view) {
		return instinct.NewJudge(g.Game, g.networks).NewSampler(view, rng)
	}
	return func() poison.State { return g.Sample(view, rng) }
}
