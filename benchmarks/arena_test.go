package benchmarks

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/analysis/arena"
	"github.com/hemlock/hemlock/analysis/protocol"
)

func greedyAgainstRandom(deals int) arena.Settings {
	return arena.Settings{Game: "poison", Bots: []string{"greedy", "random"}, Deals: deals, Seed: 1}
}

// BenchmarkArena is the referee's own cost: the bots here hardly think.
func BenchmarkArena(b *testing.B) {
	const deals = 5000
	for name, opts := range map[string]arena.Options{
		"threads=1": {Threads: 1},
		"threads=2": {Threads: 2},
		"saved":     {Threads: 1, Out: filepath.Join(b.TempDir(), "results.jsonl"), Fresh: true},
	} {
		b.Run(name, func(b *testing.B) {
			games := 0
			for b.Loop() {
				report, err := arena.Run(b.Context(), greedyAgainstRandom(deals), opts)
				if err != nil {
					b.Fatal(err)
				}
				games += report.Games
			}
			b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
		})
	}
}

// BenchmarkArenaMemory reports the most that is live during a run, which should
// not depend on its length.
func BenchmarkArenaMemory(b *testing.B) {
	for _, deals := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint("deals=", deals), func(b *testing.B) {
			var peak uint64
			measure := func(*arena.Report) {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				peak = max(peak, memory.HeapAlloc)
			}
			for b.Loop() {
				if _, err := arena.Run(b.Context(), greedyAgainstRandom(deals), arena.Options{Threads: 1, Progress: measure}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(peak)/1e6, "live-MB")
		})
	}
}

func BenchmarkArenaMerge(b *testing.B) {
	const deals = 5000
	path := filepath.Join(b.TempDir(), "results.jsonl")
	if _, err := arena.Run(b.Context(), greedyAgainstRandom(deals), arena.Options{Out: path}); err != nil {
		b.Fatal(err)
	}
	file := arena.File{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	for b.Loop() {
		if _, err := arena.Merge(b.Context(), file); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*deals)/b.Elapsed().Seconds(), "deals/s")
}

// BenchmarkBotRequest is what the protocol adds to each move of "hemlock bot".
func BenchmarkBotRequest(b *testing.B) {
	const requests = 1000
	const request = `{"game":"poison","players":4,"seat":1,"leader":1,"hand":["R1","R7","B2","B2","B5","P1","P4","P5","X","X"],` +
		`"moves":["R1@1","R5@1","X@1","R2@1","R4@1","B7@2","R5@1","B5@2","P7@3","R2@1","B1@2","X@3"],` +
		`"legal":["R1@1","R7@1","B2@2","B5@2","P1@3","P4@3","P5@3","X@1","X@2","X@3"]}` + "\n"
	input := []byte(strings.Repeat(request, requests))
	for b.Loop() {
		if err := protocol.Serve(b.Context(), "greedy", bytes.NewReader(input), io.Discard, protocol.ServeOptions{}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*requests), "µs/request")
}
