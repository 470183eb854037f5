package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"slices"

	"github.com/hemlock/hemlock/analysis/bots"
	"github.com/hemlock/hemlock/analysis/protocol"
	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/pig"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/games/treebattle"
	"github.com/hemlock/hemlock/internal/botspec"
	"github.com/hemlock/hemlock/internal/fault"
)

const usualPoisonPlayers = 4

// Run plays Poison, Tree Battle or Pig, as [RunGame] does. The bots are specs of
// package bots, or "exec:COMMAND", which runs that command through the shell.
func Run(ctx context.Context, settings Settings, opts Options) (*Report, error) {
	settings.MoveTimeout = cmp.Or(settings.MoveTimeout, protocol.DefaultMoveTimeout)
	if !slices.ContainsFunc(settings.Bots, isOutside) {
		settings.MoveTimeout, settings.Startup = 0, 0
	}
	botOptions := bots.Options{Playouts: settings.Playouts, Progress: opts.Solving}
	switch settings.Game {
	case "poison":
		settings.Players, settings.Margins = cmp.Or(settings.Players, usualPoisonPlayers), true
		return run(ctx, settings, opts, func(s *Settings) (*contest[poison.State, poison.View], error) {
			return poisonContest(s, botOptions)
		})
	case "tree":
		game, err := diceGame(&settings, treebattle.New)
		if err != nil {
			return nil, err
		}
		return run(ctx, settings, opts, func(s *Settings) (*contest[treebattle.State, treebattle.State], error) {
			c, err := diceContest(s, game, protocol.Tree(game), func(spec string) (bots.Maker[treebattle.State], error) {
				return bots.Tree(ctx, spec, game, botOptions)
			})
			if err == nil && game.Positions() <= mostPositionsSolved {
				c.solved, err = solvePair(ctx, game, c.makers, opts.Solving)
			}
			return c, err
		})
	case "pig":
		game, err := diceGame(&settings, pig.New)
		if err != nil {
			return nil, err
		}
		return run(ctx, settings, opts, func(s *Settings) (*contest[pig.State, pig.State], error) {
			return diceContest(s, game, protocol.Pig(game), func(spec string) (bots.Maker[pig.State], error) {
				return bots.Pig(ctx, spec, game, botOptions)
			})
		})
	}
	return nil, fault.Inputf("unknown game %.40q; expected poison, tree or pig", settings.Game)
}

func isOutside(spec string) bool {
	name, _ := botspec.Split(spec)
	return name == "exec"
}

// makersOf makes outside bots in a dialect, and the others with builtIn.
func makersOf[V any](s *Settings, dialect protocol.Dialect[V], builtIn func(spec string) (bots.Maker[V], error)) ([]bots.Maker[V], error) {
	makers := make([]bots.Maker[V], len(s.Bots))
	for i, spec := range s.Bots {
		var err error
		switch first := slices.Index(s.Bots, spec); {
		case first < i:
			makers[i] = makers[first]
		case isOutside(spec):
			_, command := botspec.Split(spec)
			makers[i], err = protocol.Program(command, dialect, protocol.Limits{MoveTimeout: s.MoveTimeout, Startup: s.Startup})
		default:
			makers[i], err = builtIn(spec)
		}
		if err != nil {
			return nil, err
		}
	}
	return makers, nil
}

// poisonRules returns the rules of a game's first round.
func (s *Settings) poisonRules() poison.Rules {
	rules := poison.Rules{Players: s.Players, Aside: s.Aside}
	if s.Rounds > 0 {
		rules.Match = poison.Match{Round: 1, Rounds: s.Rounds}
	}
	return rules
}

func poisonContest(s *Settings, opts bots.Options) (*contest[poison.State, poison.View], error) {
	type round = games.Hidden[poison.State, poison.View]
	game, err := poison.New(s.poisonRules())
	if err != nil {
		return nil, err
	}
	makers, err := makersOf(s, protocol.Poison(), func(spec string) (bots.Maker[poison.View], error) { return bots.Poison(spec, opts) })
	return &contest[poison.State, poison.View]{
		game:   game,
		makers: makers,
		deal:   func(r round, rng *games.RNG) poison.State { return r.(*poison.Game).Deal(rng) },
		next: func(r round, end poison.State) round {
			rules, more := r.(*poison.Game).Rules().NextRound(end.Points())
			if !more {
				return nil
			}
			next, _ := poison.New(rules) // Valid rules lead to valid rules.
			return next
		},
		// The list of moves has only the first of cauldrons that are alike.
		accepts: func(s *poison.State, seat games.Player, m games.Move) bool {
			card := poison.CardOf(m)
			return s.Hand(seat).Count(card) > 0 && s.Table().Accepts(card, poison.CauldronOf(m))
		},
		shortcut: poisonShortcut,
		hand:     func(s poison.State, seat games.Player) string { return s.Hand(seat).String() },
	}, err
}

// reflex is a Poison bot that needs only the table and its own hand.
type reflex interface {
	React(table poison.Table, hand poison.Cards, rng *games.RNG) games.Move
}

func poisonShortcut(bot bots.Bot[poison.View]) shortcut[poison.State] {
	quick, ok := bot.(reflex)
	if !ok {
		return nil
	}
	return func(s *poison.State, seat games.Player, rng *games.RNG) games.Move {
		return quick.React(s.Table(), s.Hand(seat), rng)
	}
}

// diceRules reads the settings' rules over the game's defaults.
func diceRules[R any](s *Settings) (R, error) {
	var rules R
	object := s.Rules
	if len(object) == 0 {
		object = json.RawMessage("{}")
	}
	err := json.Unmarshal(object, &rules)
	return rules, fault.Input(err)
}

// diceGame builds a dice game, and writes its rules into the settings in full.
func diceGame[R any, G interface{ Rules() R }](s *Settings, build func(R) (G, error)) (game G, err error) {
	if s.Players != 0 && s.Players != 2 || s.Aside != 0 || s.Rounds != 0 {
		return game, fault.Inputf("%s is for two players, with no cards aside and no rounds", s.Game)
	}
	s.Players, s.Margins = 2, false
	rules, err := diceRules[R](s)
	if err != nil {
		return game, err
	}
	if game, err = build(rules); err != nil {
		return game, err
	}
	s.Rules, err = json.Marshal(game.Rules())
	return game, err
}

func diceContest[S comparable](s *Settings, game games.Game[S], dialect protocol.Dialect[S], builtIn func(string) (bots.Maker[S], error)) (*contest[S, S], error) {
	makers, err := makersOf(s, dialect, builtIn)
	return &contest[S, S]{game: games.Open(game), makers: makers}, err
}

// mostPositionsSolved keeps the solver's check to a few seconds.
const mostPositionsSolved = 100_000

// solvePair returns each of two fixed bots' true win chance, as the mean of its
// two seats. For other bots it returns nothing.
func solvePair[S comparable](ctx context.Context, game games.Game[S], makers []bots.Maker[S], progress func(float64)) ([]Solved, error) {
	var policies []expectimax.Policy[S]
	for _, maker := range makers {
		if bot, ok := maker().(bots.Fixed[S]); ok {
			policies = append(policies, bot.Choices)
		}
	}
	if len(makers) != 2 || len(policies) != 2 {
		return nil, nil
	}
	var first Solved
	fraction, half := new(big.Rat), big.NewRat(1, 2)
	for seat := range games.Player(2) {
		fixed := expectimax.Fix(game, policies[seat], policies[1-seat])
		solution, err := expectimax.Solve(ctx, fixed, expectimax.Options[S]{Progress: progress})
		if errors.Is(err, expectimax.ErrTooLarge) {
			return nil, nil
		} else if errors.Is(err, expectimax.ErrEndless) {
			return nil, fault.Inputf("a game between these two bots could go on for ever under these rules")
		} else if err != nil {
			return nil, err
		}
		first.Win += solution.Value(fixed.Start(), seat) / 2
		// The floor covers the rounding of these sums.
		first.ErrorBound = max(first.ErrorBound, solution.ErrorBound()+1e-15)
		if part := solution.Fraction(fixed.Start(), seat); part != nil && fraction != nil {
			fraction.Add(fraction, new(big.Rat).Mul(part, half))
		} else {
			fraction = nil
		}
	}
	if fraction == nil {
		return []Solved{first, {Win: 1 - first.Win, ErrorBound: first.ErrorBound}}, nil
	}
	return []Solved{exactly(fraction), exactly(new(big.Rat).Sub(big.NewRat(1, 1), fraction))}, nil
}

func exactly(fraction *big.Rat) Solved {
	win, _ := fraction.Float64()
	return Solved{Win: win, WinExact: fraction.RatString()}
}
