package repeat

import (
	"fmt"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint/input"
)

// A queue keeps batches in order, for all the runners that share a pool.
type queue struct {
	pool *installer.Pool

	mu sync.Mutex
	// lastTurnEnded is closed once every round that has been queued so far has started, or never will.
	lastTurnEnded chan struct{}
}

func newQueue(limits installer.Limits) *queue {
	q := &queue{pool: installer.NewPool(limits), lastTurnEnded: make(chan struct{})}
	close(q.lastTurnEnded)
	return q
}

// A turn is a position in a queue. Its holder waits for previousEnded, starts its rounds, and then closes ended.
type turn struct {
	previousEnded <-chan struct{}
	ended         chan struct{}
}

// nextTurn returns the position at the end of the queue.
func (q *queue) nextTurn() turn {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := turn{previousEnded: q.lastTurnEnded, ended: make(chan struct{})}
	q.lastTurnEnded = t.ended
	return t
}

// A batch is the rounds of a series that were queued together.
type batch struct {
	series      *Series
	first, last int
	stage       input.Stage
	turn        turn
}

// startBatch starts a batch's rounds in order, each as soon as the pool has a free slot.
func (r *Runner) startBatch(b batch) {
	defer close(b.turn.ended)
	<-b.turn.previousEnded
	for number := b.first; number <= b.last; number++ {
		slot, err := r.queue.pool.Reserve(r.ctx, b.series.job)
		if err != nil {
			return // the run was interrupted, or the series was stopped
		}
		round := r.newRound(b.series, number, b.last)
		round.WithIgnition = b.stage == input.StageIgnition
		r.work.Go(func() { r.runRound(b.series, slot, round) })
	}
}

// newRound names a round. It pads the number to the width of the last one, so that the names sort.
func (r *Runner) newRound(s *Series, number, last int) installer.Round {
	digits := max(2, len(strconv.Itoa(last)))
	label := filepath.Join(r.options.Folder, s.ID)
	return installer.Round{Name: fmt.Sprintf("%s/%0*d", label, digits, number), Number: number}
}

func (r *Runner) runRound(s *Series, slot *installer.Slot, round installer.Round) {
	run, err := slot.Run(r.ctx, round)
	if err != nil {
		return // an interrupted round is not reported
	}
	defer run.Close()
	isGeneration := r.finishRound(s, run)
	if isGeneration {
		run.Keep()
	}
}
