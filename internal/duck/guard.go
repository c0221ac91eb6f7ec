package duck

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
)

// A sealed database still runs table functions that change its state, so
// only these are let through.
var tableFunctions = []string{
	"generate_series", "range", "unnest", "repeat", "json_each", "json_tree",
	"duckdb_tables", "duckdb_views", "duckdb_columns", "duckdb_schemas", "duckdb_functions", "duckdb_keywords",
}

// These scalar functions have effects, or bind SQL that the guard has not seen.
var forbiddenFunctions = []string{"json_serialize_plan", "write_log", "sleep_ms", "pg_sleep", "nextval", "getenv", "setseed"}

// Reference is a table that a query reads, in lower case.
type Reference struct{ Schema, Name string }

// Guard accepts one SELECT that only reads tables, and returns those that it names.
func (db *DB) Guard(ctx context.Context, query string) ([]Reference, error) {
	if strings.ContainsRune(query, 0) {
		return nil, lang.Errorf("the SQL holds a NUL")
	}
	var tree string
	if err := db.Each(ctx, "SELECT json_serialize_sql("+sqltext.String(query)+", skip_null := true, skip_empty := true)::VARCHAR", nil, &tree); err != nil {
		return nil, err
	}
	var parsed struct {
		Error      bool
		Type       string `json:"error_type"`
		Message    string `json:"error_message"`
		Statements []any  // DuckDB's syntax tree has hundreds of node types
	}
	if err := json.Unmarshal([]byte(finiteJSON.Replace(tree)), &parsed); err != nil {
		return nil, lang.Errorf("the SQL cannot be checked: %w", err)
	}
	if parsed.Error && parsed.Type == "parser" {
		return nil, errors.New(parsed.Message)
	}
	if parsed.Error || len(parsed.Statements) != 1 {
		return nil, lang.Errorf("only one SELECT is allowed: SQL here cannot write, change settings or load extensions")
	}
	var w walker
	w.walk(parsed.Statements[0])
	return w.references, w.err
}

// finiteJSON mends the tree of a literal such as 1e999, which JSON cannot hold.
var finiteJSON = strings.NewReplacer(`"value":Infinity`, `"value":0`, `"value":-Infinity`, `"value":0`, `"value":NaN`, `"value":0`)

type walker struct {
	references []Reference
	ctes       []string // the WITH names in scope
	err        error
}

func (w *walker) walk(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			w.walk(child)
		}
	case map[string]any:
		outer := len(w.ctes)
		w.walkCTEs(node)
		w.check(node)
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if key != "cte_map" {
				w.walk(node[key])
			}
		}
		w.ctes = w.ctes[:outer]
	}
}

// walkCTEs brings a node's WITH names into scope. Inside its own query, a name is still a table's, unless it is recursive.
func (w *walker) walkCTEs(node map[string]any) {
	with, _ := node["cte_map"].(map[string]any)
	entries, _ := with["map"].([]any)
	for _, entry := range entries {
		w.walk(entry)
		cte, _ := entry.(map[string]any)
		w.ctes = append(w.ctes, word(cte, "key"))
	}
	if word(node, "type") == "recursive_cte_node" {
		w.ctes = append(w.ctes, word(node, "cte_name"))
	}
}

func word(node map[string]any, key string) string {
	text, _ := node[key].(string)
	return strings.ToLower(text)
}

func (w *walker) check(node map[string]any) {
	switch word(node, "type") {
	case "base_table":
		name := word(node, "table_name")
		if strings.ContainsAny(name, `./\`) {
			w.err = lang.Errorf("SQL here cannot read files such as %q; give the log as an argument", name)
		}
		if schema := word(node, "schema_name"); schema != "" || !slices.Contains(w.ctes, name) {
			w.references = append(w.references, Reference{schema, name})
		}
	case "table_function":
		function, _ := node["function"].(map[string]any)
		if name := word(function, "function_name"); !slices.Contains(tableFunctions, name) {
			w.err = lang.Errorf("%s() is not allowed: SQL here cannot read files or change settings", name)
		}
	case "show_ref":
		w.references = append(w.references, Reference{Name: "*"})
	}
	if name := word(node, "function_name"); slices.Contains(forbiddenFunctions, name) {
		w.err = lang.Errorf("%s() is not allowed", name)
	}
}

// Limit runs work that executes a user's SQL, and gives up after the time
// allowed. DuckDB checks for interruption only between chunks, so work that
// does not stop soon after is left running until the process exits.
func Limit(ctx context.Context, allowed time.Duration, work func(context.Context) error) error {
	late := lang.Errorf("the SQL ran for more than %s and was stopped; simplify it, or raise --timeout", allowed.Round(time.Millisecond))
	ctx, cancel := context.WithTimeoutCause(ctx, allowed, late)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(400 * time.Millisecond):
		stuck.Store(true)
		return context.Cause(ctx)
	}
}
