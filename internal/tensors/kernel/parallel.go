package kernel

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// share is the least work, in about nanoseconds, that is worth another goroutine.
	share = 15_000
	// patience is how long a goroutine waits for another before it sleeps. Waking one takes as long as many a kernel.
	patience = 200 * time.Microsecond
)

// A team is the goroutines that help a machine.
type team struct {
	job     atomic.Pointer[job]
	helpers atomic.Int32
}

// A job is some tasks, which its workers take in turn.
type job struct {
	ctx                context.Context
	workers            []func(task int)
	tasks              int64
	joined, next, done atomic.Int64
	finished           chan struct{}
}

// workers returns how many goroutines should share some work.
func workers(work float64) int {
	if work < 2*share {
		return 1
	}
	return int(min(work/share, float64(runtime.GOMAXPROCS(0))))
}

// spread runs some tasks, which are so much work in all. It calls prepare for each
// goroutine that may take part, and gives back what that allocates. A task must not use
// the machine, nor fault, unless the work is said to be 0.
func (m *Machine) spread(tasks int, work float64, prepare func() func(task int)) {
	if tasks == 0 {
		return
	}
	defer m.Unwind(m.Mark())
	n := min(workers(work), tasks)
	if n == 1 {
		do := prepare()
		for task := range tasks {
			do(task)
			m.Poll()
		}
		return
	}
	j := &job{ctx: m.ctx, workers: make([]func(int), n), tasks: int64(tasks), finished: make(chan struct{})}
	for i := range j.workers {
		j.workers[i] = prepare()
	}
	if m.team == nil {
		m.team = new(team)
	}
	m.team.job.Store(j)
	for int(m.team.helpers.Load()) < n-1 {
		m.team.helpers.Add(1)
		go m.team.help()
	}
	j.join()
	for since := time.Now(); j.done.Load() < j.tasks && time.Since(since) < patience; {
		runtime.Gosched()
	}
	<-j.finished // on a busy machine, a helper may need this core to finish
	m.Poll()
}

// spreadRange is like spread for the numbers below n, in ranges of at most a size.
func (m *Machine) spreadRange(n, size int, work float64, prepare func() func(start, n int)) {
	per := max(1, ceilDiv(n, size)/(8*workers(work))) // ranges in a task
	per = min(per, 64)
	m.spread(ceilDiv(n, per*size), work, func() func(int) {
		do := prepare()
		return func(task int) {
			for start := task * per * size; start < min((task+1)*per*size, n); start += size {
				do(start, min(size, n-start))
			}
		}
	})
}

func (j *job) join() {
	worker := int(j.joined.Add(1)) - 1
	if worker >= len(j.workers) {
		return
	}
	for task := j.next.Add(1) - 1; task < j.tasks; task = j.next.Add(1) - 1 {
		if j.ctx.Err() != nil { // this task is dropped, with all that nobody has taken
			j.finish(1 + max(j.tasks-j.next.Swap(j.tasks), 0))
			return
		}
		j.workers[worker](int(task))
		j.finish(1)
	}
}

func (j *job) finish(tasks int64) {
	if j.done.Add(tasks) == j.tasks {
		close(j.finished)
	}
}

func (t *team) help() {
	defer t.helpers.Add(-1)
	var last *job
	for since := time.Now(); time.Since(since) < patience; runtime.Gosched() {
		if j := t.job.Load(); j == nil {
			return
		} else if j != last {
			j.join()
			last, since = j, time.Now()
		}
	}
}

// dismiss sends the helpers away.
func (t *team) dismiss() { t.job.Store(nil) }
