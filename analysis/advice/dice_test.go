package advice_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/hemlock/hemlock/analysis/advice"
	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games/pig"
	"github.com/hemlock/hemlock/games/treebattle"
)

func ExampleTree() {
	rules := treebattle.DefaultRules()
	rules.Turn = treebattle.Choose
	game, err := treebattle.New(rules)
	if err != nil {
		log.Fatal(err)
	}
	me, them := treebattle.Tree{Branches: 1, Food: 13}, treebattle.Tree{Branches: 1, Food: 19}
	result, err := advice.Tree(context.Background(), game, treebattle.Position{Me: me, Them: them}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range result.Moves {
		fmt.Printf("%s wins %s, a loss of %.3f\n", m.Move, m.WinExact, m.Loss)
	}
	// Output:
	// attack wins 5/24, a loss of 0.000
	// gather wins 0, a loss of 0.208
}

func ExamplePig() {
	game, err := pig.New(pig.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	result, err := advice.Pig(context.Background(), game, pig.Position{Me: 90, Them: 99, Total: 8}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Best, "and holding wins", result.Moves[1].WinExact)
	// Output: [roll] and holding wins 1/7
}

func TestSolvedAdvisesEitherSeat(t *testing.T) {
	game, err := pig.New(pig.Rules{Goal: 4, Sides: 2})
	if err != nil {
		t.Fatal(err)
	}
	sol, err := expectimax.Solve(t.Context(), game, expectimax.Options[pig.State]{})
	if err != nil {
		t.Fatal(err)
	}
	afterBust := game.Apply(game.Apply(game.Start(), pig.Roll), 1)
	if got, err := advice.Solved(game, sol, afterBust, 1); err != nil || got.WinExact != "4/7" || got.Moves[0].WinExact != "4/7" {
		t.Errorf("the second seat gets %+v, %v; want 4/7", got, err)
	}
	if _, err := advice.Solved(game, sol, afterBust, 0); err == nil {
		t.Error("a seat was advised out of turn")
	}
	// Every safe roll is a 2, so no score is ever odd.
	unreachable, err := game.State(pig.Position{Me: 1}, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := advice.Solved(game, sol, unreachable, 0); err == nil {
		t.Error("a position outside the solution was advised on")
	}
}
