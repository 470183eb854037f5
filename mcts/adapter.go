package mcts

import "github.com/hemlock/hemlock/games"

// nextPage lets a set of 64 bits choose among any number of moves. It stands for
// "one of the higher moves", and leads to a further choice among the next 63.
const nextPage games.Move = 63

// simulate returns the game's own simulation, or else one made from its rules.
func simulate[S comparable, V any](p *problem[S, V]) games.Simulation {
	if simulator, ok := games.As[games.Simulator[V]](games.Game[S](p.game)); ok {
		return simulator.Simulate(p.view)
	}
	return &adapter[S, V]{referee: newReferee(p), view: p.view, hidden: p.game}
}

// referee plays out and scores a game through its plain interface.
type referee[S comparable] struct {
	game     games.Game[S]
	reporter games.Reporter[S]
	seat     games.Player
	moves    []games.Move
	outcomes []games.Outcome
	ending   games.Ending
}

func newReferee[S comparable, V any](p *problem[S, V]) referee[S] {
	reporter, _ := games.As[games.Reporter[S]](games.Game[S](p.game))
	return referee[S]{game: p.game, reporter: reporter, seat: p.seat}
}

func (r *referee[S]) roll(s S, rng *games.RNG) games.Move {
	r.outcomes = r.game.Outcomes(s, r.outcomes[:0])
	return rng.Draw(r.outcomes)
}

func (r *referee[S]) score(s S) *games.Ending {
	payoffs := r.ending.Payoffs[:r.game.Players()]
	r.game.Payoff(s, payoffs)
	if r.reporter != nil {
		r.ending.Report = r.reporter.Report(s, r.seat)
	} else {
		r.ending.Report = games.ReportPayoffs(payoffs, r.seat)
	}
	return &r.ending
}

// adapter is the simulation of a game that has none of its own.
type adapter[S comparable, V any] struct {
	referee[S]
	hidden games.Hidden[S, V]
	view   V
	rng    *games.RNG
	state  S
	mover  games.Player
	page   int // the number of the first move on the page
}

func (a *adapter[S, V]) Restart(rng *games.RNG) (games.Player, games.MoveSet) {
	a.rng = rng
	return a.enter(a.hidden.Sample(a.view, rng))
}

func (a *adapter[S, V]) Play(m games.Move) (games.Player, games.MoveSet) {
	if m == nextPage {
		a.page += int(nextPage)
		return a.mover, a.onPage()
	}
	return a.enter(a.game.Apply(a.state, games.Move(a.page)+m))
}

func (a *adapter[S, V]) enter(s S) (games.Player, games.MoveSet) {
	a.state, a.page, a.mover = s, 0, a.game.Turn(s)
	switch a.mover {
	case games.Over:
		return games.Over, 0
	case games.Chance:
		a.moves = append(a.moves[:0], a.roll(s, a.rng))
	default:
		a.moves = a.game.Moves(s, a.moves[:0])
	}
	return a.mover, a.onPage()
}

func (a *adapter[S, V]) onPage() (set games.MoveSet) {
	for _, m := range a.moves {
		if int(m) >= a.page {
			set |= 1 << min(int(m)-a.page, int(nextPage))
		}
	}
	return set
}

func (a *adapter[S, V]) Finish(rng *games.RNG) *games.Ending {
	for s := a.state; ; {
		switch a.game.Turn(s) {
		case games.Over:
			return a.score(s)
		case games.Chance:
			s = a.game.Apply(s, a.roll(s, rng))
		default:
			a.moves = a.game.Moves(s, a.moves[:0])
			s = a.game.Apply(s, a.moves[rng.IntN(len(a.moves))])
		}
	}
}
