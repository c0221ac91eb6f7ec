package ingest

import (
	"context"
	"sync"
)

const (
	batchSize  = 512
	batchBytes = 1 << 20 // a batch of long lines goes before it is full
)

var batches = sync.Pool{New: func() any { return new([batchSize]Entry) }}

// pipe runs produce in a goroutine of its own, and visit in the caller's, so
// that reading a log and using its entries take a core each. produce has
// stopped by the time that pipe returns.
func pipe(ctx context.Context, produce func(ctx context.Context, emit func(*Entry)) error, visit func(*Entry) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	full := make(chan []Entry, 16)
	var produceErr, visitErr error
	go func() {
		defer close(full)
		batch, bytes := freshBatch(), 0
		produceErr = produce(ctx, func(e *Entry) {
			if batch, bytes = append(batch, *e), bytes+len(e.Text); len(batch) == batchSize || bytes > batchBytes {
				full <- batch
				batch, bytes = freshBatch(), 0
			}
		})
		full <- batch
	}()
	for batch := range full {
		for i := 0; i < len(batch) && visitErr == nil; i++ {
			if visitErr = visit(&batch[i]); visitErr != nil {
				cancel()
			}
		}
		batches.Put((*[batchSize]Entry)(batch[:batchSize]))
	}
	if visitErr != nil {
		return visitErr
	}
	return produceErr
}

func freshBatch() []Entry {
	batch, _ := batches.Get().(*[batchSize]Entry) // the pool holds nothing else
	return batch[:0]
}
