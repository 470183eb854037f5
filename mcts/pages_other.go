//go:build !linux

package mcts

func preferHugePages([]byte) {}
