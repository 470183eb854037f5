package arena

import (
	"cmp"

	"github.com/hemlock/hemlock/analysis/arena/internal/stats"
)

// score is how one bot did over some games of one deal.
type score struct {
	games, seats, win float64
	// margin is summed over finished, the seats that it held in unforfeited games.
	margin, finished float64
}

func (s *score) add(g *game, bot int) {
	seats := s.seats
	for seat, number := range g.Bots {
		if number != bot+1 {
			continue
		}
		s.seats++
		s.win += g.Win[seat]
		if len(g.Margin) > 0 {
			s.margin += g.Margin[seat]
			s.finished++
		}
	}
	if s.seats > seats {
		s.games++
	}
}

// share is the part of its games' wins that all the bot's seats took together.
func (s score) share() float64 { return min(s.win/s.games, 1) }

// score returns a bot's own figures for a deal.
func (p *schedule) score(d *deal, bot int) (s score) {
	for i := range d.Games {
		if p.counts(i, bot) {
			s.add(&d.Games[i], bot)
		}
	}
	return s
}

// record is one bot's scores over many deals.
type record struct {
	share  stats.Share
	margin stats.Ratio
	// It plays so many games in every deal, and holds so many seats in a mean game.
	games, seats float64
}

func (r *record) add(s score) {
	r.games, r.seats = s.games, s.seats/s.games
	r.share.Add(s.share())
	r.margin.Add(s.margin, s.finished)
}

// lead is one bot's scores less another's, deal by deal.
type lead struct {
	// share holds the difference moved onto 0 to 1, so that one half is level.
	share  stats.Share
	margin stats.Ratio
}

func (l *lead) add(a, b score) {
	l.share.Add((1 + a.share() - b.share()) / 2)
	if a.finished > 0 && b.finished > 0 {
		l.margin.Add(a.margin/a.finished-b.margin/b.finished, 1)
	}
}

// botTally is all that is counted about one bot.
type botTally struct {
	record
	moves, nanoseconds float64
	forfeits           map[string]*Forfeits
}

// tally counts a run's deals, in any order and in constant memory.
type tally struct {
	plan         *schedule
	solved       []Solved
	deals, games int
	bots         []botTally
	matchups     []record // of a round-robin
	leads        [][]lead // leads[i][j] is contender i over j, for j < i
	scores       []score  // scratch, by bot
	counted      []*deal  // scratch

	// A sequential test takes the deals in order; early ones wait here.
	waiting map[int]*deal
	decided bool
}

func newTally(s *Settings) *tally {
	t := &tally{plan: newSchedule(s), bots: make([]botTally, len(s.Bots)), scores: make([]score, len(s.Bots)), waiting: map[int]*deal{}}
	if s.Pairing == RoundRobin {
		t.matchups = make([]record, len(t.plan.matchups))
	}
	for i := range t.plan.contenders() {
		t.leads = append(t.leads, make([]lead, i))
	}
	return t
}

// add takes a deal that is new, and returns those that it has now counted. The
// list holds until the next call.
func (t *tally) add(d *deal) []*deal {
	t.counted = t.counted[:0]
	if t.plan.settings.SPRT == nil {
		t.count(d)
		return t.counted
	}
	if !t.decided {
		t.waiting[d.Number] = d
	}
	for next := t.waiting[t.deals+1]; next != nil && !t.decided; next = t.waiting[t.deals+1] {
		delete(t.waiting, next.Number)
		t.count(next)
		t.decided = t.test().Accepted != ""
	}
	return t.counted
}

func (t *tally) count(d *deal) {
	t.counted = append(t.counted, d)
	t.deals++
	t.games += len(d.Games)
	for bot := range t.bots {
		t.scores[bot] = t.plan.score(d, bot)
		t.bots[bot].add(t.scores[bot])
		t.bots[bot].addTime(d.Clocks[bot])
	}
	for i, row := range t.leads {
		for j := range row {
			row[j].add(t.scores[i], t.scores[j])
		}
	}
	players := t.plan.settings.Players
	for i := range t.matchups {
		var s score
		for seat := range players {
			s.add(&d.Games[i*players+seat], t.plan.matchups[i].hero)
		}
		t.matchups[i].add(s)
	}
	for i := range d.Games {
		if g := &d.Games[i]; g.Forfeit != nil {
			t.bots[g.Bots[g.Forfeit.Seat-1]-1].addForfeit(g.Forfeit, d.Number, i+1)
		}
	}
}

func (b *botTally) addTime(c clock) {
	b.moves += float64(c.Moves)
	b.nanoseconds += float64(c.Time)
}

// addForfeit keeps the earliest of each kind as its example.
func (b *botTally) addForfeit(f *forfeit, deal, game int) {
	if b.forfeits == nil {
		b.forfeits = map[string]*Forfeits{}
	}
	kind := cmp.Or(b.forfeits[f.Kind], &Forfeits{Kind: f.Kind})
	b.forfeits[f.Kind] = kind
	if kind.Count++; kind.Count == 1 || deal < kind.Deal {
		kind.Deal, kind.Game, kind.Reason = deal, game, f.Reason
	}
}

// test returns the state of the sequential test.
func (t *tally) test() *Test {
	s := t.plan.settings
	players := float64(s.Players)
	test := &Test{SPRT: *s.SPRT}
	test.LLR = t.bots[0].share.LogLikelihoodRatio(stats.ShareAt(test.Elo0, players), stats.ShareAt(test.Elo1, players))
	test.Lower, test.Upper = stats.WaldBounds(test.Alpha, test.Beta)
	if test.LLR >= test.Upper {
		test.Accepted = "elo1"
	} else if test.LLR <= test.Lower {
		test.Accepted = "elo0"
	}
	return test
}
