package session

import (
	"context"
	"fmt"

	"github.com/hemlock/hemlock/analysis/bots"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/dicerecord"
	"github.com/hemlock/hemlock/games/pig"
)

// Pig starts a game of Pig.
func Pig(ctx context.Context, terms Terms, game *pig.Game) (Session, error) {
	return newDuel(ctx, pigGame{game}, terms, nil)
}

type pigGame struct{ *pig.Game }

func (g pigGame) title() string { return g.Rules().String() }

func (g pigGame) blankRecord() *dicerecord.Record { return &dicerecord.Record{Pig: g.Game} }

func (g pigGame) gauges(s pig.State, seat games.Player) []Gauge {
	gauges := []Gauge{{"banked", s.Score(seat), g.Rules().Goal}}
	if seat == s.Mover() {
		gauges = append(gauges, Gauge{"with this turn", s.Score(seat) + s.Position().Total, g.Rules().Goal})
	}
	return gauges
}

func (g pigGame) throw(s pig.State, rng *games.RNG) string {
	return g.FormatMove(s, rng.Draw(g.Outcomes(s, nil)))
}

func (pigGame) awaitsRoll(pig.State) bool { return false }

func (g pigGame) tell(s pig.State, text string, next pig.State) string {
	rolled, turnEnds := g.Turn(s) == games.Chance, next.Mover() != s.Mover()
	switch {
	case rolled && turnEnds:
		return fmt.Sprintf("rolled %s and lost a turn total of %d", text, s.Position().Total)
	case rolled:
		return fmt.Sprintf("rolled %s, making %d", text, next.Position().Total)
	case turnEnds:
		return fmt.Sprintf("held and banked %d", s.Position().Total)
	}
	return ""
}

func (g pigGame) bot(ctx context.Context, spec string) (bots.Maker[pig.State], error) {
	return bots.Pig(ctx, spec, g.Game, bots.Options{})
}
