package games

import (
	"math"
	"math/bits"
)

// RNG is a seeded random stream, SplitMix64. It is a math/rand/v2 Source, but
// its methods inline, which those of rand.Rand do not, and search calls them in
// its innermost loop. The zero value is the stream of seed 0. It is not safe
// for concurrent use, nor for secrets.
type RNG struct{ counter uint64 }

// goldenGamma is 2^64 divided by the golden ratio, SplitMix64's increment.
const goldenGamma = 0x9e3779b97f4a7c15

// NewRNG returns the stream of a seed. Each distinct path of numbers, such as a
// deal and a seat, names an independent stream under that seed.
func NewRNG(seed uint64, path ...uint64) *RNG {
	return &RNG{streamStart(seed, path)}
}

// streamStart is apart so that NewRNG inlines, and a passing stream stays on the stack.
func streamStart(seed uint64, path []uint64) uint64 {
	counter := scramble(seed)
	for _, step := range path {
		counter = scramble(counter + goldenGamma + scramble(step+goldenGamma))
	}
	return counter
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns 64 random bits.
func (r *RNG) Uint64() uint64 {
	r.counter += goldenGamma
	return scramble(r.counter)
}

// IntN returns a number from 0 to n-1, uniform to within n/2^64. n is positive.
func (r *RNG) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float64 returns a uniform number in [0, 1).
func (r *RNG) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

// Draw picks one of the outcomes, of which there is at least one, by weight.
func (r *RNG) Draw(outcomes []Outcome) Move {
	var total uint64
	for _, o := range outcomes {
		total += uint64(o.Weight)
	}
	ticket, _ := bits.Mul64(r.Uint64(), total)
	for ticket >= uint64(outcomes[0].Weight) {
		ticket -= uint64(outcomes[0].Weight)
		outcomes = outcomes[1:]
	}
	return outcomes[0].Move
}

// Choose returns an index with the given probability. They sum to about 1.
func (r *RNG) Choose(probabilities []float32) int {
	ticket, index := float32(r.Float64()), 0
	for _, p := range probabilities[:len(probabilities)-1] {
		ticket -= p
		index += int(^math.Float32bits(ticket) >> 31) // Counts on until the ticket is spent.
	}
	return index
}
