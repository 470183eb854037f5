// Package poisonsearch is the engine behind Poison's thinking bots.
package poisonsearch

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/internal/botspec"
	"github.com/hemlock/hemlock/internal/fault"
	"github.com/hemlock/hemlock/internal/suggest"
	"github.com/hemlock/hemlock/mcts"
)

// Names lists the bots that [New] makes.
func Names() []string { return []string{"ismcts", "textbook", "instinct"} }

// Engine is one bot. It runs one search at a time, and remembers nothing between them.
type Engine struct {
	// Options holds what the spec set. A caller fills in its own defaults for
	// the budget and the threads; left at zero they are one second and one thread.
	Options  mcts.Options
	searcher mcts.Searcher[poison.State, poison.View]
}

// New returns the engine for a spec such as "ismcts:time=10ms".
func New(spec string) (*Engine, error) {
	name, _ := botspec.Split(spec)
	if !slices.Contains(Names(), name) {
		return nil, fault.Inputf("the bot %q cannot rank moves%s\nExpected one of: %s", name, suggest.Hint(name, Names()), strings.Join(Names(), ", "))
	}
	e := new(Engine)
	return e, botspec.Apply(spec, botspec.Textbook(&e.Options)...)
}

// Searches reports whether the bot uses a budget; instinct does not.
func (e *Engine) Searches() bool { return true }

// Result is the ranking of a position's moves.
type Result struct {
	mcts.Result
	// Solved says that every move's figures are exact under best play by both seats.
	Solved bool
}

// Analyse ranks every move in a valid view, whose seat is to move. If ctx ends
// first, it returns the best so far together with the context's error.
func (e *Engine) Analyse(ctx context.Context, view poison.View, seed uint64, progress func(mcts.Result)) (Result, error) {
	game, err := poison.New(view.Rules)
	if err != nil {
		return Result{}, err
	}
	opts := e.Options
	opts.Seed, opts.Progress = seed, progress
	if !view.Rules.InMatch() {
		opts.Exploration = cmp.Or(opts.Exploration, 8)
	}
	result, err := e.searcher.Search(ctx, game, view, opts)
	return Result{Result: result}, err
}

// Move is the best move of [Engine.Analyse], without thought where there is no choice.
func (e *Engine) Move(ctx context.Context, view poison.View, rng *games.RNG) (games.Move, error) {
	if moves := view.Moves(nil); len(moves) == 1 {
		return moves[0], nil
	}
	result, err := e.Analyse(ctx, view, rng.Uint64(), nil)
	if err != nil {
		return 0, err
	}
	return result.Best(), nil
}

// Belief is what the moves so far say about one hand.
type Belief struct {
	// Holds is the chance that the hand has at least one of each card.
	Holds [poison.Kinds]float64
	// Blind is that chance from counting cards alone.
	Blind [poison.Kinds]float64
}

// Beliefs returns a belief for each seat, or nil if the bot infers nothing from this view.
func (e *Engine) Beliefs(view poison.View, seed uint64) []Belief { return nil }
