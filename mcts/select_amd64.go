//go:build !purego

package mcts

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (t *tree) selectEdges(l *level, count int) {
	if hasAVX2 {
		selectAVX2(t.chunks, l, count)
	} else {
		t.selectEdgesPortable(l, count)
	}
}

func (t *tree) prefetch(l *level, count int) { prefetchBlocks(t.chunks, l, count) }

//go:noescape
func selectAVX2(chunks []*[chunkItems]block, l *level, count int)

//go:noescape
func prefetchBlocks(chunks []*[chunkItems]block, l *level, count int)
