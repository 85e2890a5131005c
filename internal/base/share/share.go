// Package share spreads numbered pieces of work over the processors.
package share

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Pool bounds the goroutines that calls of [Pool.Each] start, even where one call is
// made within another. The zero Pool starts none.
type Pool struct{ idle atomic.Int32 }

// Fill lets p use every processor.
func (p *Pool) Fill() { p.idle.Store(int32(runtime.GOMAXPROCS(0) - 1)) }

// Idle reports whether p could start a goroutine now.
func (p *Pool) Idle() bool { return p.idle.Load() > 0 }

// Each hands out the numbers from 0 to n-1 in order, to this goroutine and to as many
// more as are idle, and waits for them all. Each goroutine does its pieces with a
// function of its own from start. Once one returns false, no more pieces are begun.
func (p *Pool) Each(n int, start func() func(i int) bool) {
	var next atomic.Int64
	work := func() {
		do := start()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if !do(i) {
				next.Store(int64(n))
			}
		}
	}
	var helpers sync.WaitGroup
	for range n - 1 {
		if p.idle.Add(-1) < 0 {
			p.idle.Add(1)
			break
		}
		helpers.Go(func() {
			defer p.idle.Add(1)
			work()
		})
	}
	work()
	helpers.Wait()
}

// Try is [Pool.Each] for pieces that may fail. It returns the error of the lowest.
func (p *Pool) Try(n int, do func(i int) error) error {
	errs := make([]error, n)
	p.Each(n, func() func(int) bool {
		return func(i int) bool {
			errs[i] = do(i)
			return errs[i] == nil
		}
	})
	return cmp.Or(errs...)
}
