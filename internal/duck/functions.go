package duck

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"math"

	"github.com/duckdb/duckdb-go/v2"
)

// DefineFunctions adds the functions that packs and queries may use.
func (db *DB) DefineFunctions(ctx context.Context) error {
	return db.In("").with(ctx, func(conn *sql.Conn) error {
		_, err := conn.ExecContext(ctx, `
			CREATE MACRO elapsed(earlier, later) AS round((later - earlier) * 1e6) / 1e6;
			CREATE MACRO turn_between(earlier, later) AS fmod(later - earlier + 180, 360) - 180;
			CREATE MACRO class_of(name) AS regexp_replace(name, '(_UAID_[0-9A-F]+)?_\d+$', '')`)
		return errors.Join(err, duckdb.RegisterScalarUDF(conn, "steady_parts", steadyParts{}))
	})
}

// steadyParts is steady_parts(values, tolerance): for each value, the number
// of its part. A part ends where a value is over tolerance from the part's
// first. Each step depends on the last, which SQL cannot do in linear time.
type steadyParts struct{}

func (steadyParts) Config() duckdb.ScalarFuncConfig {
	// These fail only for a type that does not exist.
	number, _ := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	integer, _ := duckdb.NewTypeInfo(duckdb.TYPE_INTEGER)
	numbers, _ := duckdb.NewListInfo(number)
	integers, _ := duckdb.NewListInfo(integer)
	return duckdb.ScalarFuncConfig{InputTypeInfos: []duckdb.TypeInfo{numbers, number}, ResultTypeInfo: integers}
}

func (steadyParts) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{RowExecutor: func(args []driver.Value) (any, error) {
		values, _ := args[0].([]any)
		tolerance, _ := args[1].(float64)
		parts, part, first := make([]int32, len(values)), int32(0), math.NaN()
		for i, value := range values {
			if x, known := value.(float64); known && math.IsNaN(first) {
				first = x
			} else if known && math.Round(math.Abs(x-first)*1e6)/1e6 > tolerance {
				first, part = x, part+1
			}
			parts[i] = part
		}
		return parts, nil
	}}
}
