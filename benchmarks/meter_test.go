//go:build unix

package main

import (
	"runtime"
	"syscall"
	"testing"
	"time"
)

// measure times work, which handles one round of items, and reports the cost of
// an item. If prepare is not nil it runs before each round, untimed.
func measure(b *testing.B, prepare, work func()) { measureEach(b, items, prepare, work) }

// measureEach is like measure for rounds of n items.
func measureEach(b *testing.B, n int, prepare, work func()) {
	var cpu time.Duration
	var bytes uint64
	start := func() {
		runtime.GC() // what was made beforehand is not work's to collect
		bytes -= allocated()
		cpu -= processorTime(b)
	}
	stop := func() {
		cpu += processorTime(b)
		bytes += allocated()
	}
	// With nothing to prepare the meter runs throughout, so it sees all of the
	// garbage collector's work.
	start()
	for b.Loop() {
		if prepare != nil {
			b.StopTimer()
			stop()
			prepare()
			start()
			b.StartTimer()
		}
		work()
	}
	stop()
	total := float64(b.N) * float64(n)
	b.ReportMetric(float64(b.Elapsed())/total, wallUnit)
	b.ReportMetric(float64(cpu)/total, cpuUnit)
	b.ReportMetric(float64(bytes)/total, bytesUnit)
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
