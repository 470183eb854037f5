package mcts

import (
	"math/bits"

	"github.com/hemlock/hemlock/games"
)

// plainBatch is the number of playouts between looks at the clock.
const plainBatch = 64

// plainWorker is textbook ISMCTS: UCB in the tree, one new node an iteration,
// and a random playout from there.
type plainWorker struct {
	sim         games.Simulation
	tree        *tree
	rng         games.RNG
	exploration float32
	path        []step
	seat        games.Player
	tallies     []tally // by move
}

// step is one edge on an iteration's way down.
type step struct {
	block *block
	lane  uint8
	mover games.Player
}

func (s *Searcher[S, V]) plainTeam(p problem[S, V]) team {
	for len(s.trees) < p.opts.Threads {
		s.trees = append(s.trees, new(tree))
	}
	highest := games.Move(0)
	for _, m := range p.moves {
		highest = max(highest, m)
	}
	plain, workers := make([]*plainWorker, p.opts.Threads), make([]worker, p.opts.Threads)
	for i := range plain {
		s.trees[i].reset(p.opts.Memory / p.opts.Threads)
		plain[i] = &plainWorker{
			sim: simulate(&p), tree: s.trees[i], rng: *p.rng(i), exploration: float32(p.opts.Exploration),
			path: make([]step, 0, 64), seat: p.seat, tallies: make([]tally, highest+1),
		}
		workers[i] = plain[i]
	}
	return team{workers, func() []MoveResult {
		merged := make([]tally, len(p.moves))
		for _, w := range plain {
			for i, m := range p.moves {
				merged[i].merge(w.tallies[m])
			}
		}
		return rankByVisits(p.moves, merged)
	}}
}

func (w *plainWorker) advance(limit int) int {
	count := min(limit, plainBatch)
	for range count {
		first := w.descend()
		ending := w.sim.Finish(&w.rng)
		w.tallies[first].record(ending.Payoffs[w.seat], &ending.Report)
		for _, s := range w.path {
			payoff := 0.0
			if s.mover >= 0 {
				payoff = ending.Payoffs[s.mover%games.MaxPlayers]
			}
			s.block.update(s.lane, float32(payoff), w.exploration)
		}
	}
	return count
}

// descend samples a state and follows the tree until it adds a node. It returns
// the first move. To the tree, an outcome of chance is the one legal move.
func (w *plainWorker) descend() (first games.Move) {
	w.path = w.path[:0]
	mover, legal := w.sim.Restart(&w.rng)
	link, pages := &w.tree.root, 0
	for legal != 0 {
		var move games.Move
		var b *block
		var lane uint8
		untried := legal
		if *link != none {
			node := w.tree.at(*link)
			untried &^= node.tried
			b, lane = w.tree.offer(*link, legal, untried == 0)
		}
		if untried == 0 {
			move = games.Move(b.move[lane%lanes])
		} else {
			move = w.pick(untried)
			b, lane = w.tree.grow(link, move)
		}
		if len(w.path) == pages {
			first += move
			if move == nextPage {
				pages++
			}
		}
		if b == nil {
			return first + w.finishMove(move, len(w.path) < pages)
		}
		w.path = append(w.path, step{b, lane, mover})
		mover, legal = w.sim.Play(move)
		if untried != 0 && move != nextPage {
			break
		}
		link = &b.child[lane%lanes]
	}
	return first
}

// finishMove makes a move that a full tree has no room for. If that move is the
// first of the game, it returns what the further pages add to its number.
func (w *plainWorker) finishMove(move games.Move, isFirst bool) (rest games.Move) {
	for {
		_, legal := w.sim.Play(move)
		if move != nextPage {
			return rest
		}
		if move = w.pick(legal); isFirst {
			rest += move
		}
	}
}

func (w *plainWorker) pick(set games.MoveSet) games.Move {
	if set&(set-1) == 0 {
		return games.Move(bits.TrailingZeros64(uint64(set)))
	}
	return set.Pick(&w.rng)
}
