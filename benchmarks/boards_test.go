package benchmarks

import (
	"os"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/analysis/review"
	"github.com/hemlock/hemlock/games/poison/board"
)

func exampleFile(b *testing.B, name string) string {
	text, err := os.ReadFile("../examples/" + name)
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}

func BenchmarkReadBoard(b *testing.B) {
	const prose = "We played this last night and nobody could agree about it.\n"
	midgame := exampleFile(b, "midgame.txt")
	for _, c := range []struct{ name, text string }{
		{"board", midgame},
		{"record", exampleFile(b, "round.txt")},
		{"in_100_lines", midgame + strings.Repeat(prose, 100)},
		{"in_1_MB", midgame + strings.Repeat(prose, 1_000_000/len(prose))},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := board.Read(strings.NewReader(c.text), board.Overrides{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkReview(b *testing.B) {
	for _, name := range []string{"round", "tree"} {
		game, err := review.Read(strings.NewReader(exampleFile(b, name+".txt")), 0)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := game.Review(b.Context(), review.Options{Seed: 1}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
