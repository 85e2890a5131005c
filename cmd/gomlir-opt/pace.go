package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// pace sets when the next collection begins, and has itself called again after that.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthAfter(live[0].Value.Uint64()))
	runtime.AddCleanup(new([32]byte), func(struct{}) { pace() }, struct{}{})
}

// growthAfter returns by how many percent a heap of so many live bytes may grow. Most of what
// a run allocates is IR, which lives to the end. So collecting a small heap costs time and frees
// little, and a large one needs little room.
func growthAfter(live uint64) (percent int) {
	const (
		room    = 128 << 20
		least   = 20
		minHeap = 4 << 20 // of Go's collector, which applies the percentage to that too
	)
	return max(least, int(100*room/max(live, minHeap)))
}
