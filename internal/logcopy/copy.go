// Package logcopy keeps private copies of logs, which read the same every time though the editor goes on writing.
package logcopy

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"tracecheck/ingest"
	"tracecheck/internal/safefile"
)

// blockBytes is the most of a log that one compressed block holds.
const blockBytes = 1 << 20

// Copies holds private, compressed copies of logs. A copy reads the same every
// time, though the editor goes on writing, and keeps neither the log nor the
// database open. The zero value is ready to use. Make one copy at a time.
type Copies struct{ data safefile.Spool }

// Close frees the copies, which cannot be read afterwards.
func (c *Copies) Close() { c.data.Close() }

// Copy is a log's bytes at one moment.
type Copy struct {
	// SHA256 is the hash of the bytes, in hexadecimal, if [Copies.Add] made the copy.
	SHA256 string

	original ingest.Log
	data     *safefile.Spool
	blocks   []block
	size     int64
	summary  *ingest.Summary
}

// block is the place of one zstd frame among the copies.
type block struct{ start, length int64 }

// Empty starts a copy of a log, for [Copy.AddBlock] to fill. It does not open the log.
func (c *Copies) Empty(log ingest.Log) *Copy { return &Copy{original: log, data: &c.data} }

// Add copies a log and summarises it, in one reading. It refuses what [ingest.Log.Scan] refuses.
func (c *Copies) Add(ctx context.Context, log ingest.Log) (*Copy, error) {
	source, err := log.Open()
	if err != nil {
		return nil, err
	}
	copied := c.Empty(log)
	blocks, hash := newCompressor(copied), sha256.New()
	log.Open = func() (io.ReadCloser, error) {
		return io.NopCloser(io.TeeReader(source, io.MultiWriter(hash, blocks))), nil
	}
	copied.summary, err = log.Scan(ctx, "", nil)
	if closing := errors.Join(blocks.Close(), source.Close()); err == nil {
		err = closing
	}
	copied.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return copied, err
}

// AddBlock appends more of the zstd stream, which holds size more bytes of the log.
func (c *Copy) AddBlock(frame []byte, size int64) error {
	c.blocks, c.size = append(c.blocks, block{c.data.Size(), int64(len(frame))}), c.size+size
	_, err := c.data.Write(frame)
	return err
}

// EachBlock calls use with each block of the zstd stream, in order.
func (c *Copy) EachBlock(use func(frame []byte) error) error {
	for _, b := range c.blocks {
		frame := make([]byte, b.length)
		if _, err := c.data.ReadAt(frame, b.start); err != nil {
			return err
		}
		if err := use(frame); err != nil {
			return err
		}
	}
	return nil
}

// Log returns the copy under the original's name and encoding. Blocks that are added later are not in it.
func (c *Copy) Log() ingest.Log {
	log, blocks := c.original, c.blocks
	log.Size = c.size
	log.Open = func() (io.ReadCloser, error) {
		frames := make([]io.Reader, len(blocks))
		for i, b := range blocks {
			frames[i] = io.NewSectionReader(c.data, b.start, b.length)
		}
		decoder, err := zstd.NewReader(io.MultiReader(frames...), zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return log
}

// Summary returns what the whole log says about itself. A copy that [Copies.Add] made has it already.
func (c *Copy) Summary(ctx context.Context) (summary *ingest.Summary, err error) {
	if c.summary == nil {
		c.summary, err = c.Log().Scan(ctx, "", nil)
	}
	return c.summary, err
}

// WithEncoding returns the same bytes, to be read in another encoding.
func (c *Copy) WithEncoding(name string) *Copy {
	other := *c
	other.original.Encoding, other.summary = name, nil
	return &other
}
