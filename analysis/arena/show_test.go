package arena

import (
	"math"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/games/dicerecord"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/games/poison/board"
)

func TestShownGamesReadBack(t *testing.T) {
	r, text := save(t, poisonRun(30, "greedy", "random"))
	lowest := math.Inf(1)
	var worst *Shown
	for deal := 1; deal <= r.Deals; deal++ {
		for seat := range 4 {
			shown := must(Show(t.Context(), Pick{Deal: deal, Game: seat + 1}, inMemory(text)))
			points := poison.Score(must(board.Read(strings.NewReader(shown.Record), board.Overrides{})).View.Taken)
			if margin := float64(points[0]+points[1]+points[2]+points[3]-4*points[seat]) / 3; margin < lowest {
				lowest, worst = margin, shown
			}
		}
	}
	if got := must(Show(t.Context(), Pick{Worst: "greedy"}, inMemory(text))); got.Record != worst.Record {
		t.Errorf("the worst game is\n%s\nwant\n%s", got.Record, worst.Record)
	}

	forfeited := must(Show(t.Context(), Pick{Worst: "1"}, inMemory(sample))).Record
	if !strings.Contains(forfeited, "FORFEITED") || !must(board.Read(strings.NewReader(forfeited), board.Overrides{})).HasHand() {
		t.Errorf("a forfeit is shown as\n%s", forfeited)
	}
	for _, name := range []string{"tree", "pig"} {
		s := everyKind()[name]
		_, text := save(t, s)
		record := must(Show(t.Context(), Pick{Worst: "random"}, inMemory(text))).Record
		if _, err := dicerecord.Read(strings.NewReader(record)); err != nil || !strings.Contains(record, "random: lost") {
			t.Errorf("%v in\n%s", err, record)
		}
	}
}
