//go:build !amd64 || purego

package mcts

import "github.com/hemlock/hemlock/games"

func selectEdge(node []block, legal games.MoveSet) uint { return selectPortable(node, legal) }
