// Train rebuilds Poison's learned weights by self-play. From the root of the
// repository,
//
//	go run ./cmd/train
//
// rewrites the files that hemlock embeds. It is seeded: the same code gives the
// same bytes.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/hemlock/hemlock/internal/instinct"
	"github.com/hemlock/hemlock/internal/selfplay"
)

// foundation starts from random weights, and each of the others from its result.
var (
	foundation = selfplay.Stage{Players: 4, Asides: []int{0, 0, 0, 0, 0, 2, 6, 12}, Games: 1_600_000, Rate: 0.004, Temperature: [2]float64{0.2, 0.04}, Seed: 4}
	others     = []selfplay.Stage{
		{Players: 2, Asides: []int{0, 0, 0, 0, 2, 6, 12, 20}, Games: 300_000, Rate: 0.003, Temperature: [2]float64{0.3, 0.08}, Seed: 2},
		{Players: 3, Asides: []int{0, 0, 0, 0, 2, 12, 12, 12}, Games: 350_000, Rate: 0.003, Temperature: [2]float64{0.2, 0.05}, Seed: 3},
		{Players: 5, Asides: []int{0, 0, 0, 0, 0, 0, 5, 10}, Games: 350_000, Rate: 0.003, Temperature: [2]float64{0.15, 0.04}, Seed: 5},
		{Players: 6, Asides: []int{0, 0, 0, 0, 0, 2, 2, 8}, Games: 350_000, Rate: 0.003, Temperature: [2]float64{0.15, 0.04}, Seed: 6},
	}
)

// recipe is what the flags ask for.
type recipe struct {
	folder  string
	players []int
	scale   float64
}

func main() {
	log.SetFlags(log.Ltime)
	var r recipe
	pflag.StringVar(&r.folder, "out", filepath.Join("internal", "instinct", "weights"), "folder of the weights")
	pflag.IntSliceVar(&r.players, "players", []int{2, 3, 4, 5, 6}, "table sizes to train; all start from the weights for 4")
	pflag.Float64Var(&r.scale, "scale", 1, "multiplies the number of games")
	pflag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := r.follow(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (r recipe) follow(ctx context.Context) error {
	const mostScale = 1000
	if !(r.scale > 0 && r.scale <= mostScale) || slices.Min(r.players) < 2 || slices.Max(r.players) > 6 {
		return fmt.Errorf("expected --players from 2 to 6, and a --scale above 0 and at most %d", mostScale)
	}
	if err := os.MkdirAll(r.folder, 0o755); err != nil {
		return err
	}
	if slices.Contains(r.players, foundation.Players) {
		if err := r.train(ctx, foundation, selfplay.Untrained(foundation.Seed)); err != nil {
			return err
		}
	}
	start, err := os.ReadFile(r.path(foundation))
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, stage := range others {
		if slices.Contains(r.players, stage.Players) {
			group.Go(func() error {
				networks, err := instinct.Decode(start)
				if err != nil {
					return err
				}
				return r.train(ctx, stage, networks)
			})
		}
	}
	return group.Wait()
}

func (r recipe) path(stage selfplay.Stage) string {
	return filepath.Join(r.folder, instinct.FileName(stage.Players))
}

func (r recipe) train(ctx context.Context, stage selfplay.Stage, networks instinct.Networks) error {
	stage.Games = int(float64(stage.Games) * r.scale)
	err := stage.Train(ctx, networks, func(played int, s selfplay.Statistics) {
		log.Printf("%d players, %d of %d games: points %.2f, spread %.2f, regret %.3f, value error %.3f",
			stage.Players, played, stage.Games, s.Points(), s.Spread(), s.Regret(), s.ValueError())
	})
	if err != nil {
		return err
	}
	draft := r.path(stage) + ".new"
	if err := os.WriteFile(draft, networks.Encode(), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, r.path(stage))
}
