//go:build !purego

package mcts

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (l *level) selectEdges(count int) {
	if hasAVX2 {
		selectAVX2(l, count)
	} else {
		l.selectEdgesPortable(count)
	}
}

func (l *level) prefetch(count int) { prefetchBlocks(l, count) }

//go:noescape
func selectAVX2(l *level, count int)

//go:noescape
func prefetchBlocks(l *level, count int)
