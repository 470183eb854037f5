package mcts_test

import (
	"math"
	"testing"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/treebattle"
	"github.com/hemlock/hemlock/mcts"
)

func TestFindsTheSolversMoveInTreeBattle(t *testing.T) {
	const clearGap = 0.08
	rules := treebattle.DefaultRules()
	rules.Turn = treebattle.Choose
	game, err := treebattle.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	sol, err := expectimax.Solve(t.Context(), game, expectimax.Options[treebattle.State]{From: game.Grid(), FloatsOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	var searcher mcts.Searcher[treebattle.State, treebattle.State]
	asked := map[games.Move]int{}
	for s := range game.Grid() {
		gap := sol.Value(game.Apply(s, treebattle.Gather), 0) - sol.Value(game.Apply(s, treebattle.Attack), 0)
		if math.Abs(gap) < clearGap {
			continue
		}
		found, err := searcher.Search(t.Context(), games.Open(game), s, mcts.Options{Playouts: 5000, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		want := sol.Best(s, nil)[0]
		asked[want]++
		if found.Best() != want {
			t.Errorf("%v: mcts plays %s, which loses %.3f", s.Position(), game.FormatMove(s, found.Best()), math.Abs(gap))
		}
	}
	t.Log(asked)
	if asked[treebattle.Gather] < 50 || asked[treebattle.Attack] < 50 {
		t.Errorf("too few clear positions for each move: %v", asked)
	}
}
