package mcts

import (
	"cmp"
	"math"
	"slices"

	"github.com/hemlock/hemlock/games"
)

const (
	// priorHeats is how many heats the priors are worth.
	priorHeats = 8.0
	// priorSlope is the lead, in standard deviations of one heat, that the
	// priors claim for a move that they think e times as likely.
	priorSlope = 0.1
	// contention is how many standard errors behind a move may be and still run.
	contention = 2.0
	// everyoneRuns is how often a heat includes every move, so that none is
	// written off for good and each gets a figure.
	everyoneRuns = 16
	// pickEvery is how many heats pass between choices of who contends.
	pickEvery = 4
	// stretchHeats is the length of a stretch. Its first heat includes every move.
	stretchHeats = 2 * everyoneRuns
)

// runner is one first move's part in a heat.
type runner struct {
	move   int
	payoff float64
	report games.Report
}

// pair tallies one move's figures less another's.
type pair struct {
	tally
	stretches stretches
}

// race compares the first moves of a guided search, pair by pair, over the heats
// that both ran in. It spends its heats on those that may yet be the best.
type race struct {
	logPriors  []float64
	alone      []tally
	gaps       [][]pair // gaps[a][b], for a < b
	heats      int
	leader     int
	contenders []runner
	everyone   []runner
}

func newRace(priors []float32) *race {
	const leastPrior = 1e-12
	r := &race{alone: make([]tally, len(priors)), contenders: make([]runner, 0, len(priors))}
	for i, p := range priors {
		r.logPriors = append(r.logPriors, math.Log(max(float64(p), leastPrior)))
		r.gaps = append(r.gaps, make([]pair, len(priors)))
		r.everyone = append(r.everyone, runner{move: i})
	}
	// A budget that ends within the first heat is spent on the likeliest moves.
	slices.SortStableFunc(r.everyone, func(a, b runner) int { return cmp.Compare(priors[b.move], priors[a.move]) })
	r.leader = r.everyone[0].move
	return r
}

// nextHeat returns at most limit runners.
func (r *race) nextHeat(limit int) []runner {
	if r.heats%pickEvery == 1 {
		r.pickContenders()
	}
	runners := r.contenders
	if r.heats%everyoneRuns == 0 {
		runners = r.everyone
	}
	r.heats++
	return runners[:min(len(runners), limit)]
}

func (r *race) record(runners []runner) {
	for i := range runners {
		a := &runners[i]
		r.alone[a.move].record(a.payoff, &a.report)
		for j := range runners {
			if b := &runners[j]; a.move < b.move {
				gap := &r.gaps[a.move][b.move]
				if r.heats%stretchHeats == 1 {
					gap.stretches.close()
				}
				gap.stretches.record(a.payoff - b.payoff)
				gap.record(a.payoff-b.payoff, &games.Report{
					Points: a.report.Points - b.report.Points, Margin: a.report.Margin - b.report.Margin, Win: a.report.Win - b.report.Win,
				})
			}
		}
	}
}

// gap tallies a's figures less b's.
func (r *race) gap(a, b int) tally {
	if a <= b {
		return r.gaps[a][b].tally
	}
	t := r.gaps[b][a].tally
	t.payoff, t.report = -t.payoff, games.Report{Points: -t.report.Points, Margin: -t.report.Margin, Win: -t.report.Win}
	return t
}

// noise is the typical deviation of a gap in one heat. It gives the priors a
// scale, whatever the units of the payoff.
func (r *race) noise() float64 {
	// least leaves the priors to decide while nothing has been seen to vary.
	const least = 1e-9
	squares, count := 0.0, 0
	for a := range r.gaps {
		for b := a + 1; b < len(r.gaps); b++ {
			if t := &r.gaps[a][b]; t.visits > 0 {
				squares += t.squares - t.payoff*t.mean()
				count += t.visits - 1
			}
		}
	}
	return max(math.Sqrt(max(squares, 0)/float64(max(count, 1))), least)
}

// lead estimates how far a is ahead of b, from the priors and the heats together.
func (r *race) lead(a, b int, noise float64) (lead, standardError float64) {
	t := r.gap(a, b)
	heats, weight := float64(t.visits), priorHeats
	if t.visits < 2 {
		// Without a scale, a lone heat would outweigh any prior.
		t = tally{}
	}
	expected := priorSlope * noise * (r.logPriors[a] - r.logPriors[b])
	variance := (max(t.squares-t.payoff*t.mean(), 0) + weight*noise*noise) / (heats + weight)
	return (t.payoff + weight*expected) / (heats + weight), math.Sqrt(variance / (heats + weight))
}

// findLeader passes the lead to whichever move is most surely ahead of the leader.
func (r *race) findLeader(noise float64) {
	// Pairs share different heats, so leads can form a circle: the passes are counted.
	for range r.alone {
		next, surest := r.leader, 0.0
		for move := range r.alone {
			if lead, spread := r.lead(move, r.leader, noise); lead/spread > surest {
				next, surest = move, lead/spread
			}
		}
		if next == r.leader {
			return
		}
		r.leader = next
	}
}

// pickContenders keeps the leader, its nearest rival, and any other that is close.
func (r *race) pickContenders() {
	noise := r.noise()
	r.findLeader(noise)
	r.contenders = append(r.contenders[:0], runner{move: r.leader})
	nearest, nearestScore := -1, math.Inf(-1)
	for move := range r.alone {
		if move == r.leader {
			continue
		}
		lead, spread := r.lead(move, r.leader, noise)
		if score := lead / spread; score > -contention {
			r.contenders = append(r.contenders, runner{move: move})
		} else if score > nearestScore {
			nearest, nearestScore = move, score
		}
	}
	if len(r.contenders) == 1 && nearest >= 0 {
		r.contenders = append(r.contenders, runner{move: nearest})
	}
}

func mergeRaces(races []*race) *race {
	merged := newRace(make([]float32, len(races[0].alone)))
	merged.logPriors, merged.leader = races[0].logPriors, races[0].leader
	for _, r := range races {
		for a := range r.alone {
			merged.alone[a].merge(r.alone[a])
			for b := range r.gaps[a] {
				merged.gaps[a][b].merge(r.gaps[a][b].tally)
				merged.gaps[a][b].stretches.merge(r.gaps[a][b].stretches)
			}
		}
	}
	return merged
}

// rank gives the leader its own means, and each other move those plus its gaps.
func (r *race) rank(moves []games.Move) []MoveResult {
	noise := r.noise()
	r.findLeader(noise)
	best := &r.alone[r.leader]
	results := make([]MoveResult, len(moves))
	for i, m := range moves {
		gap, report := r.gap(i, r.leader), best.meanReport()
		shift := gap.meanReport()
		results[i] = MoveResult{
			Move: m, Visits: r.alone[i].visits, Payoff: best.mean() + gap.mean(), Loss: max(-gap.mean(), 0),
			Report:   games.Report{Points: report.Points + shift.Points, Margin: report.Margin + shift.Margin, Win: min(max(report.Win+shift.Win, 0), 1)},
			Measured: gap.visits >= fewestMeasured || i == r.leader && best.visits >= fewestMeasured,
		}
		if results[i].Measured {
			p := &r.gaps[min(i, r.leader)][max(i, r.leader)]
			results[i].LossError = math.Sqrt(max(p.varianceOfMean(), p.stretches.varianceOfMean(&p.tally)))
		}
	}
	results[0], results[r.leader] = results[r.leader], results[0]
	slices.SortStableFunc(results[1:], func(a, b MoveResult) int {
		return cmp.Or(cmp.Compare(min(b.Visits, 1), min(a.Visits, 1)), cmp.Compare(b.Payoff, a.Payoff))
	})
	return results
}
