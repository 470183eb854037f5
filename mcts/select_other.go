//go:build !amd64 || purego

package mcts

func (t *tree) selectEdges(l *level, count int) { t.selectEdgesPortable(l, count) }

func (*tree) prefetch(*level, int) {}
