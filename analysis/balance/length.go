package balance

import "context"

// Length is the distribution of a game's turns, both players counted.
type Length struct {
	// Quantiles leaves out any that lie beyond the histogram.
	Quantiles []Quantile `json:"quantiles"`
	// Histogram runs from the shortest game until Longer is under 1e-12, or for
	// 10,000 turns.
	Histogram []TurnChance `json:"histogram"`
	// Longer is the chance of a game past the end of the histogram.
	Longer float64 `json:"longer"`
}

// Quantile is the fewest turns within which a share P of games end.
type Quantile struct {
	P     float64 `json:"p"`
	Turns int     `json:"turns"`
}

// TurnChance is the chance that a game lasts exactly so many turns.
type TurnChance struct {
	Turns int     `json:"turns"`
	P     float64 `json:"p"`
}

const (
	longestGame = 10_000
	// negligible is a chance too small to follow, and the slack left for rounding.
	negligible = 1e-12
)

// chain is play with no choices left, as numbered states. The start is 0.
type chain struct {
	numbers map[treeState]int32
	links   [][]link
}

type link struct {
	to       int32 // Negative once the game is over.
	endsTurn bool
	times    float64
}

func newChain(start treeState) *chain {
	return &chain{map[treeState]int32{start: 0}, make([][]link, 1)}
}

func (c *chain) number(s treeState) int32 {
	n, found := c.numbers[s]
	if !found {
		n = int32(len(c.links))
		c.numbers[s], c.links = n, append(c.links, nil)
	}
	return n
}

func (c *chain) add(from, to treeState, times float64) {
	if times == 0 {
		return
	}
	source, l := c.number(from), link{-1, from.EndsTurn(to), times}
	if to.Tree(1-from.Mover()).Branches > 0 {
		l.to = c.number(to)
	}
	c.links[source] = append(c.links[source], l)
}

// front is probability that is waiting in states to move on.
type front struct {
	chance []float64
	queue  []int32
}

func (f *front) add(state int32, p float64) {
	if f.chance[state] == 0 && p > 0 {
		f.queue = append(f.queue, state)
	}
	f.chance[state] += p
}

// length pushes the probability of the start through the chain, a turn at a time.
func (c *chain) length(ctx context.Context, progress func(float64)) (Length, error) {
	now, next := &front{chance: make([]float64, len(c.links))}, &front{chance: make([]float64, len(c.links))}
	now.add(0, 1)
	result := Length{Quantiles: []Quantile{}, Histogram: []TurnChance{}, Longer: 1}
	shares := []float64{0.05, 0.25, 0.5, 0.75, 0.95, 0.99}
	for turn := 1; turn <= longestGame && result.Longer >= negligible; turn++ {
		if err := ctx.Err(); err != nil {
			return Length{}, err
		}
		var ended float64
		if ended, result.Longer = c.playTurn(now, next); ended > 0 || len(result.Histogram) > 0 {
			result.Histogram = append(result.Histogram, TurnChance{turn, min(ended, 1)})
		}
		for ; len(shares) > 0 && 1-result.Longer >= shares[0]-negligible; shares = shares[1:] {
			result.Quantiles = append(result.Quantiles, Quantile{shares[0], turn})
		}
		now, next = next, now
		progress(max(1-result.Longer, 0))
	}
	return result, nil
}

// playTurn empties now into next, and returns how much ended and how much goes on.
func (c *chain) playTurn(now, next *front) (ended, goesOn float64) {
	for i := 0; i < len(now.queue); i++ {
		state := now.queue[i]
		p, visits := now.chance[state], 0.0
		if now.chance[state] = 0; p < negligible*negligible {
			continue
		}
		for _, l := range c.links[state] {
			visits += l.times
		}
		for _, l := range c.links[state] {
			switch share := p * (l.times / visits); {
			case l.to < 0:
				ended += share
			case l.endsTurn:
				goesOn += share
				next.add(l.to, share)
			default:
				now.add(l.to, share)
			}
		}
	}
	now.queue = now.queue[:0]
	return ended, goesOn
}
