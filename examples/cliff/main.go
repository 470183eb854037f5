// Cliff is a whole game in one file, solved by expectimax and played by mcts.
//
// Two climbers race up a cliff. A turn is a safe step of 1, or a leap: roll a
// die and climb that far, except that a 1 or a 2 is a fall to the bottom.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/gametest"
	"github.com/hemlock/hemlock/mcts"
)

const top = 8

// The moves. An outcome of a leap is the height gained, or fall.
const (
	step games.Move = iota
	leap

	fall games.Move = 0
)

var moveNames = []string{step: "step", leap: "leap"}

type state struct {
	height  [2]int8
	mover   games.Player
	leaping bool
}

type cliff struct{}

func (cliff) Players() int { return 2 }
func (cliff) Start() state { return state{} }

func (cliff) Turn(s state) games.Player {
	switch {
	case max(s.height[0], s.height[1]) >= top:
		return games.Over
	case s.leaping:
		return games.Chance
	}
	return s.mover
}

func (cliff) Moves(_ state, dst []games.Move) []games.Move {
	return append(dst, step, leap)
}

func (cliff) Outcomes(_ state, dst []games.Outcome) []games.Outcome {
	dst = append(dst, games.Outcome{Move: fall, Weight: 2})
	for face := games.Move(3); face <= 6; face++ {
		dst = append(dst, games.Outcome{Move: face, Weight: 1})
	}
	return dst
}

func (cliff) Apply(s state, m games.Move) state {
	switch {
	case s.leaping && m == fall:
		s.height[s.mover] = 0
	case s.leaping:
		s.height[s.mover] += int8(m)
	case m == step:
		s.height[s.mover]++
	default:
		s.leaping = true
		return s
	}
	return state{height: s.height, mover: 1 - s.mover}
}

// Payoff gives the win to the climber who has just moved.
func (cliff) Payoff(s state, dst []float64) { dst[1-s.mover], dst[s.mover] = 1, 0 }

func main() {
	ctx, game := context.Background(), cliff{}
	if err := gametest.Check(game, gametest.Options[state]{}); err != nil {
		log.Fatal(err)
	}

	solution, err := expectimax.Solve(ctx, game, expectimax.Options[state]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The first climber wins %.2f%%.\n", 100*solution.Value(game.Start(), 0))

	for _, s := range []state{{height: [2]int8{6, 0}}, {height: [2]int8{6, 7}}} {
		found, err := mcts.Search(ctx, games.Open(game), s, mcts.Options{Playouts: 20_000, Seed: 1})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("At %d against %d the solver says %s, which wins %s; mcts says %s.\n", s.height[0], s.height[1],
			moveNames[solution.Best(s, nil)[0]], solution.Fraction(s, 0).RatString(), moveNames[found.Best()])
	}
}
