// Package stack spares a new goroutine the cost of growing its stack step by step.
package stack

// Grow makes room for a walk of a document. Each step would otherwise copy a deep stack, and a
// series starts several goroutines for every generation.
//
//go:noinline
func Grow() {
	var frame [24 << 10]byte
	keep(frame[:])
}

//go:noinline
func keep([]byte) {}
