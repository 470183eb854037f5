package games

// Report is how a game went for one seat, whichever of these it played for.
type Report struct {
	// Points is the seat's own score, in the game's units.
	Points float64
	// Margin is its lead over the mean of the other seats. Higher is better.
	Margin float64
	// Win is its share of first place, from 0 to 1; a tie is split evenly.
	Win float64
}

// Reporter is a game whose results say more than its payoffs do.
type Reporter[S comparable] interface {
	// Report returns a seat's result in a finished game.
	Report(s S, seat Player) Report
}

// ReportOf returns a seat's result in a finished game: from the game itself if
// it is a [Reporter], and otherwise from its payoffs.
func ReportOf[S comparable](g Game[S], s S, seat Player) Report {
	if reporter, ok := As[Reporter[S]](g); ok {
		return reporter.Report(s, seat)
	}
	payoffs := make([]float64, g.Players())
	g.Payoff(s, payoffs)
	return ReportPayoffs(payoffs, seat)
}

// ReportPayoffs returns a seat's result when its payoff is its points and the
// highest payoff wins.
func ReportPayoffs(payoffs []float64, seat Player) Report {
	own := payoffs[seat]
	lead, level, beaten := 0.0, 0, false
	for _, p := range payoffs {
		lead += own - p
		beaten = beaten || p > own
		if p == own {
			level++
		}
	}
	report := Report{Points: own, Margin: lead / float64(max(len(payoffs)-1, 1))}
	if !beaten {
		report.Win = 1 / float64(level)
	}
	return report
}
