package poisonsearch

import (
	"cmp"
	"time"

	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/mcts"
)

// Exploration constants, in points of margin.
const (
	textbookExploration = 8
	guidedExploration   = 100
)

// inPayoffUnits converts points of margin to what the search maximises.
func inPayoffUnits(points float64, rules poison.Rules) float64 {
	// winPerPoint is about what one point is worth in a close match.
	const winPerPoint = 0.05
	if rules.InMatch() {
		return points * winPerPoint
	}
	return points
}

// tuned fills in the options of a guided search that the spec left open.
func tuned(opts mcts.Options, view *poison.View) mcts.Options {
	opts.Exploration = cmp.Or(opts.Exploration, inPayoffUnits(guidedExploration, view.Rules))
	return opts
}

// timePerPlayout relates the two kinds of budget.
const timePerPlayout = 4 * time.Microsecond
