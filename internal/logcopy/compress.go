package logcopy

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, // the options are valid
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(blockBytes))
		return e
	})
	blockBuffers = sync.Pool{New: func() any { return new([blockBytes]byte) }}
)

// compressor cuts what is written to it into a copy's blocks, and compresses them in a goroutine of its own.
type compressor struct {
	block  []byte
	full   chan []byte
	failed chan struct{} // closed once err is set
	done   sync.WaitGroup
	err    error
}

func newCompressor(into *Copy) *compressor {
	c := &compressor{full: make(chan []byte, 2), failed: make(chan struct{})}
	c.done.Go(func() {
		var frame []byte
		for block := range c.full {
			frame = encoder().EncodeAll(block, frame[:0])
			blockBuffers.Put((*[blockBytes]byte)(block[:blockBytes]))
			if c.err = into.AddBlock(frame, int64(len(block))); c.err != nil {
				close(c.failed)
				return
			}
		}
	})
	return c
}

func (c *compressor) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if c.block == nil {
			buffer, _ := blockBuffers.Get().(*[blockBytes]byte) // the pool holds nothing else
			c.block = buffer[:0]
		}
		n := min(len(rest), blockBytes-len(c.block))
		if c.block, rest = append(c.block, rest[:n]...), rest[n:]; len(c.block) == blockBytes && !c.send() {
			return len(data) - len(rest), c.err
		}
	}
	return len(data), nil
}

func (c *compressor) send() bool {
	block := c.block
	c.block = nil
	select {
	case c.full <- block:
		return true
	case <-c.failed:
		return false
	}
}

// Close waits for the last block.
func (c *compressor) Close() error {
	if c.block != nil {
		c.send()
	}
	close(c.full)
	c.done.Wait()
	return c.err
}
