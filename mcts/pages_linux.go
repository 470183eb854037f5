package mcts

import "golang.org/x/sys/unix"

func preferHugePages(memory []byte) {
	const hugePage = 2 << 20
	if len(memory) >= 2*hugePage {
		// It is only advice: where it is refused, the search is a little slower.
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
	}
}
