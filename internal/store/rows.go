package store

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/internal/duck"
	"tracecheck/internal/term"
)

// resultTable holds the rows of a user's query.
const resultTable = "__result"

// Rows is the result of a query.
type Rows struct {
	db      *duck.DB
	columns []duck.Column
}

// Write writes the rows as text, csv or json. DuckDB formats the values.
func (r Rows) Write(ctx context.Context, w io.Writer, format string) error {
	columns := r.columns
	out := bufio.NewWriter(w)
	var writer rowWriter
	cast := "COLUMNS(*)::VARCHAR"
	switch format {
	case "json":
		writer, cast = &jsonRows{out: out, columns: columns}, "to_json(COLUMNS(*))::VARCHAR"
	case "csv":
		writer = newCSVRows(out, columns)
	default:
		writer = &textRows{out: out, columns: columns}
	}
	cells, dest := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range cells {
		dest[i] = &cells[i]
	}
	if err := r.db.Each(ctx, "SELECT "+cast+" FROM "+resultTable, func() error { return writer.row(cells) }, dest...); err != nil {
		return err
	}
	if err := writer.end(); err != nil {
		return err
	}
	return out.Flush()
}

type rowWriter interface {
	row([]sql.NullString) error
	end() error
}

type jsonRows struct {
	out     *bufio.Writer
	columns []duck.Column
	count   int
}

func (j *jsonRows) row(cells []sql.NullString) error {
	line := []byte(",\n  {")
	if j.count++; j.count == 1 {
		line[0] = '['
	}
	for i, cell := range cells {
		name, _ := json.Marshal(j.columns[i].Name) // a string always marshals
		value := []byte(cell.String)
		if !cell.Valid {
			value = []byte("null")
		} else if !json.Valid(value) { // NaN and Infinity
			value, _ = json.Marshal(cell.String)
		}
		if i > 0 {
			line = append(line, ", "...)
		}
		line = fmt.Appendf(line, "%s: %s", name, value)
	}
	_, err := j.out.Write(term.SafeJSON(append(line, '}')))
	return err
}

func (j *jsonRows) end() error {
	closing := "\n]\n"
	if j.count == 0 {
		closing = "[]\n"
	}
	_, err := j.out.WriteString(closing)
	return err
}

type csvRows struct {
	out     *csv.Writer
	columns []duck.Column
	record  []string
}

func newCSVRows(w io.Writer, columns []duck.Column) *csvRows {
	c := &csvRows{out: csv.NewWriter(w), columns: columns, record: make([]string, len(columns))}
	for i, column := range columns {
		c.record[i] = spreadsheetText(column.Name)
	}
	_ = c.out.Write(c.record) // the writer keeps its error for end
	return c
}

// spreadsheetText keeps text from being run as a formula.
func spreadsheetText(text string) string {
	trimmed := strings.TrimLeft(text, " \t\r\n")
	if text = term.Safe(text); trimmed != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(trimmed)[0]) {
		return "'" + text
	}
	return text
}

func (c *csvRows) row(cells []sql.NullString) error {
	for i, cell := range cells {
		if c.record[i] = cell.String; !c.columns[i].IsNumber() {
			c.record[i] = spreadsheetText(cell.String)
		}
	}
	return c.out.Write(c.record)
}

func (c *csvRows) end() error {
	c.out.Flush()
	return c.out.Error()
}

// textRows takes its widths from the first rows, so that a long result streams.
type textRows struct {
	out     *bufio.Writer
	columns []duck.Column
	held    [][]string
	widths  []int
}

const rowsForWidths, widestColumn = 1000, 80

func (t *textRows) row(cells []sql.NullString) error {
	row := make([]string, len(cells))
	for i, cell := range cells {
		if row[i] = term.Safe(cell.String); !cell.Valid {
			row[i] = "NULL"
		}
	}
	if t.held = append(t.held, row); len(t.held) < rowsForWidths {
		return nil
	}
	return t.end()
}

func (t *textRows) end() error {
	if t.widths == nil {
		header := make([]string, len(t.columns))
		for i, column := range t.columns {
			header[i] = term.Safe(column.Name)
		}
		t.held, t.widths = append([][]string{header}, t.held...), make([]int, len(header))
		for _, row := range t.held {
			for i, cell := range row {
				t.widths[i] = max(t.widths[i], min(ansi.StringWidth(cell), widestColumn))
			}
		}
	}
	for _, row := range t.held {
		if _, err := t.out.WriteString(t.line(row)); err != nil {
			return err
		}
	}
	t.held = t.held[:0]
	return nil
}

func (t *textRows) line(row []string) string {
	for i, cell := range row {
		if padding := strings.Repeat(" ", max(t.widths[i]-ansi.StringWidth(cell), 0)); t.columns[i].IsNumber() {
			row[i] = padding + cell
		} else {
			row[i] += padding
		}
	}
	return strings.TrimRight(strings.Join(row, "  "), " ") + "\n"
}
