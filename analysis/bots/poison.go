package bots

import (
	"context"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/internal/botspec"
	"github.com/hemlock/hemlock/internal/poisonsearch"
)

// Poison makes the bots of a spec. They play under whatever rules a view holds.
func Poison(spec string, opts Options) (Maker[poison.View], error) {
	if err := checkName(spec, "poison"); err != nil {
		return nil, err
	}
	var maker Maker[poison.View]
	switch name, _ := botspec.Split(spec); name {
	case "random":
		maker = func() Bot[poison.View] { return new(randomPoison) }
	case "greedy":
		maker = func() Bot[poison.View] { return greedy{} }
	default:
		return poisonEngine(spec, opts)
	}
	if err := botspec.Apply(spec); err != nil {
		return nil, err
	}
	return maker, nil
}

func poisonEngine(spec string, opts Options) (Maker[poison.View], error) {
	if _, err := poisonsearch.New(spec); err != nil {
		return nil, err
	}
	return func() Bot[poison.View] {
		engine, _ := poisonsearch.New(spec) // The spec has passed once.
		opts.fillBudget(&engine.Options)
		return engine
	}, nil
}

// randomPoison is [Random] without the cost of dealing the unseen cards.
type randomPoison struct{ buffer [3 * poison.Kinds]games.Move }

func (b *randomPoison) Move(_ context.Context, view poison.View, rng *games.RNG) (games.Move, error) {
	legal := view.Moves(b.buffer[:0])
	return legal[rng.IntN(len(legal))], nil
}

type greedy struct{}

func (greedy) Move(_ context.Context, view poison.View, rng *games.RNG) (games.Move, error) {
	return view.Table.GreedyMove(view.Hands[view.Seat], rng), nil
}
