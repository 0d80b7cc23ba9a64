package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// busy counts the goroutines that are working for [Map], in the whole process.
var busy atomic.Int32

// ForEach calls work for each index from 0 up to count, and waits. It uses the caller's goroutine, and one more for each
// CPU that is idle. So one generation is checked on every CPU, while in a long series each keeps to its own.
// A panic is passed on to the caller.
func ForEach(count int, work func(index int)) {
	queue := &workQueue{work: work, indexes: make(chan int, count)}
	for index := range count {
		queue.indexes <- index
	}
	close(queue.indexes)

	var workers sync.WaitGroup
	idleCPUs := runtime.GOMAXPROCS(0) - max(1, int(busy.Load()))
	for range min(idleCPUs, count-1) {
		workers.Go(queue.drain)
	}
	queue.drain()
	workers.Wait()
	if cause := queue.panicked.Load(); cause != nil {
		panic(*cause)
	}
}

type workQueue struct {
	work     func(index int)
	indexes  chan int
	panicked atomic.Pointer[any]
}

func (q *workQueue) drain() {
	defer func() {
		if cause := recover(); cause != nil {
			q.panicked.Store(&cause)
		}
	}()
	for index := range q.indexes {
		q.work(index)
	}
}
