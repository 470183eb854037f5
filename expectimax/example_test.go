package expectimax_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/pig"
	"github.com/hemlock/hemlock/games/treebattle"
)

func ExampleSolve() {
	game, err := pig.New(pig.Rules{Goal: 4, Sides: 2})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := expectimax.Solve(context.Background(), game, expectimax.Options[pig.State]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the first player wins", solution.Fraction(game.Start(), 0))
	// Output: the first player wins 4/7
}

func ExampleFlow() {
	game, err := treebattle.New(treebattle.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	turns := 0.0
	err = expectimax.Flow(context.Background(), game, func(from treebattle.State, _ games.Move, to treebattle.State, times float64) {
		if from.EndsTurn(to) {
			turns += times
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a game lasts %.2f turns\n", turns)
	// Output: a game lasts 13.64 turns
}
