// Package collector makes the garbage collector run less. Import it for that effect.
//
// It is a package of its own so that it takes effect before Kubernetes' libraries are initialised,
// which would start a collection.
package collector

import (
	"runtime"
	"runtime/debug"
)

// ballast is never touched, and so takes no memory. It makes the collector wait until there is some
// garbage, without the several-fold growth that a higher GOGC would bring to a large file.
var ballast []byte //nolint:unused // being reachable is its use

// init puts off the first collection, which one generation never reaches, and then adds the ballast.
func init() { //nolint:gochecknoinits // main would be too late
	usualPercent, usualLimit := debug.SetGCPercent(800), debug.SetMemoryLimit(-1)
	// The cleanup waits for a sweep, which a busy process puts off until its heap is nine times the size.
	debug.SetMemoryLimit(min(usualLimit, 64<<20))
	runtime.AddCleanup(new(*int), func(struct{}) {
		debug.SetMemoryLimit(usualLimit)
		ballast = make([]byte, 26<<20)
		debug.SetGCPercent(usualPercent)
	}, struct{}{})
}
