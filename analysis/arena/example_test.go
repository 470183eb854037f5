package arena_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hemlock/hemlock/analysis/arena"
	"github.com/hemlock/hemlock/analysis/bots"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/pig"
)

func ExampleRun() {
	settings := arena.Settings{Game: "poison", Bots: []string{"greedy", "random"}, Deals: 1000, Seed: 1}
	report, err := arena.Run(context.Background(), settings, arena.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("margin %.0f, real: %v\n", *report.Bots[0].Margin, report.Real)
	// Output: margin 9, real: true
}

// Any games.Game can take the place of Pig here.
func ExampleRunGame() {
	rules, err := pig.New(pig.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	game := games.Open(rules)
	careful := bots.Func[pig.State](func(_ context.Context, s pig.State, _ *games.RNG) (games.Move, error) {
		if s.Position().Total >= 15 {
			return pig.Hold, nil
		}
		return pig.Roll, nil
	})
	makers := []bots.Maker[pig.State]{func() bots.Bot[pig.State] { return careful }, bots.Random(game)}
	settings := arena.Settings{Game: "my game", Bots: []string{"careful", "random"}, Deals: 200, Seed: 1}
	report, err := arena.RunGame(context.Background(), game, makers, settings, arena.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Real, report.Bots[0].Elo > 0)
	// Output: true true
}
