// Package collector makes the garbage collector run less often. Import it for that side effect.
//
// It is a separate package so that it takes effect before Kubernetes' libraries are initialised,
// which would trigger a collection.
package collector

import (
	"runtime"
	"runtime/debug"
)

const (
	startupGCPercent   = 800
	startupMemoryLimit = 64 << 20
	ballastSize        = 26 << 20
)

// ballast makes the collector wait until some garbage has built up, without the several-fold growth that a higher GOGC
// would cause on a large file. It is never written to, so it takes no physical memory.
var ballast []byte //nolint:unused // it only has to be reachable

// gcSettings are the values of GOGC and GOMEMLIMIT.
type gcSettings struct {
	percent     int
	memoryLimit int64
}

// init delays the first collection, so that checking one generation needs none.
func init() { //nolint:gochecknoinits // main would be too late
	original := gcSettings{
		percent:     debug.SetGCPercent(startupGCPercent),
		memoryLimit: debug.SetMemoryLimit(-1), // a negative limit only reads the current one
	}
	// A cleanup runs only after a sweep. Without a limit, a busy process delays that until its heap is nine times as large.
	debug.SetMemoryLimit(min(original.memoryLimit, startupMemoryLimit))
	// The new object is garbage at once, so its cleanup runs after the first collection.
	runtime.AddCleanup(new(*int), afterFirstCollection, original)
}

// afterFirstCollection restores the original settings, and adds the ballast.
func afterFirstCollection(original gcSettings) {
	debug.SetMemoryLimit(original.memoryLimit)
	ballast = make([]byte, ballastSize)
	debug.SetGCPercent(original.percent)
}
