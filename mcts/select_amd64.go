//go:build !purego

package mcts

import (
	"golang.org/x/sys/cpu"

	"github.com/hemlock/hemlock/games"
)

var hasAVX2 = cpu.X86.HasAVX2

func selectEdge(node []block, legal games.MoveSet) uint {
	if hasAVX2 {
		return selectAVX2(&node[0], len(node), legal)
	}
	return selectPortable(node, legal)
}

//go:noescape
func selectAVX2(node *block, blocks int, legal games.MoveSet) uint
