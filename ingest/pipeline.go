package ingest

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

const (
	batchSize  = 512
	batchBytes = 256 << 10 // a batch of long lines goes before it is full
	maxWaiting = 16        // batches between the two goroutines, where a batch of long lines counts as several
)

var batches = sync.Pool{New: func() any { return new([batchSize]Entry) }}

// pipe runs produce in a goroutine of its own, and visit in the caller's, so
// that reading a log and using its entries take a core each. produce has
// stopped by the time that pipe returns.
func pipe(ctx context.Context, produce func(ctx context.Context, emit func(*Entry)) error, visit func(*Entry) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	full, room := make(chan batch, maxWaiting), semaphore.NewWeighted(maxWaiting)
	var produceErr, visitErr error
	go func() {
		defer close(full)
		next := freshBatch()
		send := func() {
			_ = room.Acquire(context.WithoutCancel(ctx), next.weight()) // cannot fail, and the loop below frees room to the end
			full <- next
		}
		produceErr = produce(ctx, func(e *Entry) {
			next.entries, next.bytes = append(next.entries, *e), next.bytes+len(e.Text)
			if len(next.entries) == batchSize || next.bytes > batchBytes {
				send()
				next = freshBatch()
			}
		})
		send()
	}()
	for b := range full {
		for i := 0; i < len(b.entries) && visitErr == nil; i++ {
			if visitErr = visit(&b.entries[i]); visitErr != nil {
				cancel()
			}
		}
		if b.bytes > batchBytes {
			clear(b.entries) // or the pool would keep their text alive
		}
		batches.Put((*[batchSize]Entry)(b.entries[:batchSize]))
		room.Release(b.weight())
	}
	if visitErr != nil {
		return visitErr
	}
	return produceErr
}

type batch struct {
	entries []Entry
	bytes   int
}

func freshBatch() batch {
	entries, _ := batches.Get().(*[batchSize]Entry) // the pool holds nothing else
	return batch{entries: entries[:0]}
}

func (b batch) weight() int64 { return int64(min(max(1, b.bytes/batchBytes), maxWaiting)) }
