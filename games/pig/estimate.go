package pig

import "math"

// Estimate guesses each seat's win chance in a game that is not over. It takes
// the best of three plans: bank now, bank at the break-even total, or roll to the
// goal.
func (g *Game) Estimate(s State, dst []float64) {
	mine, theirs := float64(g.rules.Goal)-float64(s.mine), float64(g.rules.Goal)-float64(s.theirs)
	total := float64(s.total)
	bust := 1 - g.race(theirs, mine)
	bankAt := func(target float64) float64 {
		banked := 1.0
		if target < mine {
			banked -= g.race(theirs, mine-target)
		}
		return bust + g.survives(target-total)*(banked-bust)
	}
	win := max(bankAt(mine), bankAt(min(max(g.breakEven(), total+g.meanSafeRoll()), mine)))
	if !s.rolling && s.total > 0 {
		win = max(win, bankAt(total))
	}
	dst[s.mover], dst[1-s.mover] = win, 1-win
}

func (g *Game) meanSafeRoll() float64 { return float64(g.rules.Sides+2) / 2 }

// breakEven is the turn total at which a roll risks as much as it gains.
func (g *Game) breakEven() float64 { return float64(g.rules.Sides-1) * g.meanSafeRoll() }

// survives is roughly the chance of rolling so many more points without a 1.
func (g *Game) survives(points float64) float64 {
	if points == 0 {
		return 1
	}
	return math.Pow(1-1/float64(g.rules.Sides), max(points/g.meanSafeRoll(), 1))
}

// race is roughly the win chance at the start of a turn, given the points that
// the mover and the other player need.
func (g *Game) race(mine, theirs float64) float64 {
	// In a short race both roll for the goal, and the first to get there wins.
	p, q := g.survives(mine), g.survives(theirs)
	sprint := p / max(p+q-p*q, math.SmallestNonzeroFloat64)

	// In a long one the lead counts against a spread that grows as its square root.
	const steepness = 1.3
	perTurn := g.survives(g.breakEven()) * g.breakEven()
	slog := 1 / (1 + math.Exp(-steepness*(theirs-mine+perTurn/2)/math.Sqrt(perTurn*(mine+theirs))))

	length := min((mine+theirs)/(6*g.breakEven()), 1)
	return sprint + length*(slog-sprint)
}
