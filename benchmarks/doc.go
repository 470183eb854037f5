// Package benchmarks holds the measurements of speed and memory. Run them with
//
//	go test ./benchmarks -run '^$' -bench .
//
// docs/benchmarks.md has the current figures.
package benchmarks
