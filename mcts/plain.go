package mcts

import "github.com/hemlock/hemlock/games"

const (
	// plainBatch is the number of playouts between looks at the clock.
	plainBatch = 64
	// One descent is a chain of steps that each wait for the last. Several made
	// side by side keep the processor busy, but do not learn from one another; so
	// one more joins only after every playoutsPerWalker.
	maxWalkers        = 8
	playoutsPerWalker = 1024
)

// plainWorker is textbook ISMCTS: UCB in the tree, one new node an iteration,
// and a random playout from there.
type plainWorker struct {
	simulate    func() games.Simulation
	tree        *tree
	rng         games.RNG
	exploration float32
	seat        games.Player
	tallies     []tally // by move
	made        int
	walkers     [maxWalkers]walker
}

// walker is one iteration. To the tree, an outcome of chance is the one legal move.
type walker struct {
	sim   games.Simulation
	legal games.MoveSet
	mover games.Player
	// link holds the node that the walker has reached, and untried its legal
	// moves that have no edge yet.
	link    *blockID
	untried games.MoveSet
	path    []step
	// first is the number of the first move, which is whole once firstMade is set.
	first     games.Move
	firstMade bool
	// The edge that the walker adds, and its mover's payoff.
	newMove   games.Move
	newPayoff float32
}

// step is one edge on a walker's way down.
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
			tree: s.trees[i], rng: *p.rng(i), exploration: float32(p.opts.Exploration),
			seat: p.seat, tallies: make([]tally, highest+1),
		}
		plain[i].simulate = func() games.Simulation { return simulate(&p) }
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
	for end := w.made + count; w.made < end; {
		walkers := w.walkers[:min(1+w.made/playoutsPerWalker, maxWalkers, end-w.made)]
		w.descend(walkers)
		for i := range walkers {
			w.finish(&walkers[i])
		}
		// Growing can move a node, so it waits until every path has been updated.
		for i := range walkers {
			if k := &walkers[i]; k.untried != 0 {
				w.tree.grow(k.link, k.newMove, k.newPayoff, w.exploration)
			}
		}
		w.made += len(walkers)
	}
	return count
}

// descend samples a state for each walker, and follows the tree with it to the
// end of the game or to a node with an untried move.
func (w *plainWorker) descend(walkers []walker) {
	var going [maxWalkers]*walker
	for i := range walkers {
		k := &walkers[i]
		if k.sim == nil {
			k.sim = w.simulate()
		}
		k.mover, k.legal = k.sim.Restart(&w.rng)
		k.link, k.path, k.first, k.firstMade = &w.tree.root, k.path[:0], 0, false
		going[i] = k
	}
	for active := going[:len(walkers)]; len(active) > 0; {
		var nodes [maxWalkers][]block
		var edges [maxWalkers]uint
		for i, k := range active {
			nodes[i] = w.tree.node(*k.link)
			k.untried = k.legal &^ nodes[i][0].tried
		}
		for i, k := range active {
			edges[i] = selectEdge(nodes[i], k.legal)
		}
		still := active[:0]
		for i, k := range active {
			if k.untried == 0 && k.legal != 0 {
				b, lane := &nodes[i][edges[i]/lanes], uint8(edges[i]%lanes)
				k.path = append(k.path, step{b, lane, k.mover})
				k.link = &b.child[lane]
				k.play(games.Move(b.move[lane]))
				still = append(still, k)
			}
		}
		active = still
	}
}

func (k *walker) play(move games.Move) {
	if !k.firstMade {
		k.first, k.firstMade = k.first+move, move != nextPage
	}
	k.mover, k.legal = k.sim.Play(move)
}

// finish makes an untried move, plays to the end, and updates the path.
func (w *plainWorker) finish(k *walker) {
	chooser := k.mover
	if k.untried != 0 {
		k.newMove = k.untried.Pick(&w.rng)
		k.play(k.newMove)
		for move := k.newMove; move == nextPage; k.play(move) {
			move = k.legal.Pick(&w.rng)
		}
	}
	ending := k.sim.Finish(&w.rng)
	w.tallies[k.first].record(ending.Payoffs[w.seat], &ending.Report)
	// Chance has no choice to make, so whose payoff its edges get does not matter.
	k.newPayoff = float32(ending.Payoffs[uint8(chooser)%games.MaxPlayers])
	for _, s := range k.path {
		s.block.update(s.lane, float32(ending.Payoffs[uint8(s.mover)%games.MaxPlayers]), w.exploration)
	}
}
