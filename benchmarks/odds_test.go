package benchmarks

import (
	"testing"

	"github.com/hemlock/hemlock/analysis/odds"
)

func BenchmarkOdds(b *testing.B) {
	for _, expression := range []string{"100d100", "50d10kh10", "1000d6", "500d10kh100", "100d100>100d100", "100d6!"} {
		b.Run(expression, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := odds.Compute(b.Context(), expression); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
