//go:build !amd64 || purego

package mcts

func (l *level) selectEdges(count int) { l.selectEdgesPortable(count) }

func (*level) prefetch(int) {}
