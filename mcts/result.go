package mcts

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hemlock/hemlock/games"
)

// Result is what a search has found. Every figure in it is an estimate.
type Result struct {
	// Moves holds every legal move, the best first.
	Moves    []MoveResult
	Playouts int
	Elapsed  time.Duration
	// Done is the share of the budget that has been spent, from 0 to 1.
	Done float64
}

// Best returns the move to play.
func (r Result) Best() games.Move { return r.Moves[0].Move }

// MoveResult is what is known of one move. With no visits, nothing is.
type MoveResult struct {
	Move   games.Move
	Visits int
	// Report and Payoff are what the searching seat can expect after the move.
	games.Report
	Payoff float64
	// Loss is the payoff given up against the best move; it is never negative.
	Loss float64
	// Measured says that Loss has a standard error, LossError, which covers the
	// noise of sampling. It is false for a move that was visited so rarely that
	// its mean is too biased or too rough for one.
	Measured  bool
	LossError float64
}

// tally sums what followed one root move.
type tally struct {
	visits          int
	payoff, squares float64
	report          games.Report
}

func (t *tally) record(payoff float64, report *games.Report) {
	t.merge(tally{1, payoff, payoff * payoff, *report})
}

func (t *tally) merge(other tally) {
	t.visits += other.visits
	t.payoff += other.payoff
	t.squares += other.squares
	t.report.Points += other.report.Points
	t.report.Margin += other.report.Margin
	t.report.Win += other.report.Win
}

func (t *tally) mean() float64 { return t.payoff / float64(max(t.visits, 1)) }

func (t *tally) meanReport() games.Report {
	n := float64(max(t.visits, 1))
	return games.Report{Points: t.report.Points / n, Margin: t.report.Margin / n, Win: t.report.Win / n}
}

// varianceOfMean is the square of the mean's standard error.
func (t *tally) varianceOfMean() float64 {
	n := float64(max(t.visits, 2))
	return max(t.squares/n-t.mean()*t.mean(), 0) / (n - 1)
}

const (
	// fewestMeasured is the fewest visits that give a usable standard error.
	fewestMeasured = 30
	// A move with under 1/comparableVisits of the best move's visits has a much
	// shallower subtree, so the two means are biased by different amounts.
	comparableVisits = 4
)

// rankByVisits turns the tallies of a UCB search into results.
func rankByVisits(moves []games.Move, tallies []tally) []MoveResult {
	order := make([]int, len(moves))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(tallies[b].visits, tallies[a].visits), cmp.Compare(tallies[b].mean(), tallies[a].mean()))
	})
	best := &tallies[order[0]]
	results := make([]MoveResult, len(moves))
	for rank, i := range order {
		t := &tallies[i]
		r := MoveResult{Move: moves[i], Visits: t.visits, Report: t.meanReport(), Payoff: t.mean()}
		r.Measured = t.visits >= fewestMeasured && t.visits*comparableVisits >= best.visits
		if t.visits > 0 {
			r.Loss = max(best.mean()-t.mean(), 0)
		}
		if r.Measured && rank > 0 {
			r.LossError = math.Sqrt(best.varianceOfMean() + t.varianceOfMean())
		}
		results[rank] = r
	}
	return results
}
