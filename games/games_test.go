package games_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hemlock/hemlock/games"
)

func TestRNGIsSplitMix64(t *testing.T) {
	// The first outputs of the reference implementation for seed 0.
	var rng games.RNG
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := rng.Uint64(); got != want {
			t.Errorf("got %#x; want %#x", got, want)
		}
	}
}

func TestStreamsDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		seen[games.NewRNG(seed).Uint64()] = true
		for a := range uint64(20) {
			seen[games.NewRNG(seed, a).Uint64()] = true
			for b := range uint64(20) {
				seen[games.NewRNG(seed, a, b).Uint64()] = true
			}
		}
	}
	if want := 20 + 20*20 + 20*20*20; len(seen) != want {
		t.Errorf("%d distinct streams; want %d", len(seen), want)
	}
}

func TestDrawsFollowTheirWeights(t *testing.T) {
	const draws = 60_000
	rng := games.NewRNG(1)
	for name, test := range map[string]struct {
		draw func() int
		want [4]float64
	}{
		"IntN":   {func() int { return rng.IntN(3) }, [4]float64{1. / 3, 1. / 3, 1. / 3, 0}},
		"Draw":   {func() int { return int(rng.Draw([]games.Outcome{{Move: 3, Weight: 1}, {Move: 0, Weight: 3}})) }, [4]float64{0.75, 0, 0, 0.25}},
		"Choose": {func() int { return rng.Choose([]float32{0.1, 0, 0.6, 0.3}) }, [4]float64{0.1, 0, 0.6, 0.3}},
		"Pick":   {func() int { return int(games.MoveSet(0b1010).Pick(rng)) }, [4]float64{0, 0.5, 0, 0.5}},
	} {
		var counts [4]float64
		for range draws {
			counts[test.draw()]++
		}
		for i, p := range test.want {
			if math.Abs(counts[i]-draws*p) > 5*math.Sqrt(draws*p*(1-p)) {
				t.Errorf("%s gave %d in %v of %d draws; want a share of %v", name, i, counts[i], draws, p)
			}
		}
	}
}

func TestPickTakesTheMoveOfARandomRank(t *testing.T) {
	rng := games.NewRNG(1)
	for range 10_000 {
		set := games.MoveSet(rng.Uint64()>>rng.IntN(64) | 1<<rng.IntN(64))
		var moves []games.Move
		for m := range games.Move(64) {
			if set>>m&1 == 1 {
				moves = append(moves, m)
			}
		}
		twin := *rng
		if got, want := set.Pick(rng), moves[twin.IntN(len(moves))]; got != want {
			t.Fatalf("picked %d from %x; want %d", got, set, want)
		}
	}
}

func ExampleReportPayoffs() {
	payoffs := []float64{7, 7, 1}
	fmt.Printf("%+v\n", games.ReportPayoffs(payoffs, 0))
	fmt.Printf("%+v\n", games.ReportPayoffs(payoffs, 2))
	// Output:
	// {Points:7 Margin:3 Win:0.5}
	// {Points:1 Margin:-6 Win:0}
}
