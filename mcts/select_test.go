package mcts

import (
	"math"
	"slices"
	"testing"

	"github.com/hemlock/hemlock/games"
)

func TestSelectionFollowsUCB(t *testing.T) {
	const exploration = 2
	rng := games.NewRNG(1)
	var tr tree
	for range 3000 {
		tr.reset(1 << 20)
		for range 1 + rng.IntN(100) {
			tr.grow(&tr.root, games.Move(rng.IntN(64)), float32(8*rng.Float64()-6), exploration)
		}
		node, legal := tr.at(tr.root).node(), games.MoveSet(rng.Uint64())
		// The plain formula, with the logarithm as low and as high as the kernels may take it.
		var low, high [64]float64
		floor := math.Inf(-1)
		for i := range node {
			for lane, move := range node[i].move {
				b := &node[i]
				if move == unusedLane {
					continue
				}
				for range rng.IntN(5) {
					b.update(uint8(lane), float32(8*rng.Float64()-6), exploration)
				}
				b.available[lane] = b.visits[lane] + uint32(rng.IntN(1<<rng.IntN(30)))
				ln, mean, visits := math.Log(float64(b.available[lane]+1)), float64(b.mean[lane]), float64(b.visits[lane])
				low[move], high[move] = mean+exploration*math.Sqrt((ln-0.06)/visits), mean+exploration*math.Sqrt(ln/visits)
				if legal>>move&1 == 1 {
					floor = max(floor, low[move])
				}
			}
		}
		before, portable := slices.Clone(node), slices.Clone(node)
		var l level
		l.node[0], l.legal[0] = &node[0], legal
		l.selectEdges(1)
		edge := selectPortable(portable, legal)
		if l.node[0] != &node[edge/lanes] || uint(l.lane[0]) != edge%lanes || !slices.Equal(node, portable) {
			t.Fatalf("lane %d of %+v; the portable path gives edge %d", l.lane[0], l.node[0], edge)
		}
		if move := node[edge/lanes].move[edge%lanes]; legal&node[0].tried != 0 && (legal>>move&1 == 0 || high[move] < floor-1e-3) {
			t.Fatalf("chose move %d with a bound of %v; another has %v", move, high[move], floor)
		}
		l.node, l.legal = [walkers]*block{&node[0], &node[0], &node[0]}, [walkers]games.MoveSet{legal, legal, legal}
		if l.selectOnce(3); l.node[2] != l.node[0] || l.lane[2] != l.lane[0] {
			t.Fatalf("walkers that are alike chose differently: %+v", l)
		}
		for i := range node {
			for lane, move := range node[i].move {
				if got, want := node[i].available[lane]-before[i].available[lane], 4*uint32(legal>>move&1); got != want {
					t.Fatalf("move %d became available %d more times; want %d", move, got, want)
				}
			}
		}
	}
}
