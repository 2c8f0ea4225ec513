package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection puts off the first garbage collection until 128 MiB are in use.
// A rebuild from the cache ends soon after, and would otherwise spend a tenth
// of its time collecting a heap that only grows.
func deferCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(128 << 20)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
