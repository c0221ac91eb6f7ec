package author

import (
	"context"

	"tracecheck/ingest"
	"tracecheck/internal/inventory"
)

// The names that callers still use for those of package inventory.
type (
	Survey = inventory.Inventory
	Kind   = inventory.Kind
	Field  = inventory.Field
	Filter = inventory.Filter
)

// Scan is [inventory.Take].
func Scan(ctx context.Context, logs []ingest.Log, all bool) (*Survey, error) {
	return ScanOnly(ctx, logs, all, nil)
}

// ScanOnly is [inventory.Take].
func ScanOnly(ctx context.Context, logs []ingest.Log, all bool, only Filter) (*Survey, error) {
	return inventory.Take(ctx, logs, inventory.Options{All: all, Only: only})
}
