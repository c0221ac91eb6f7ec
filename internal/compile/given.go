package compile

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
)

// Table is a table that a program reads, and that its caller must fill.
type Table struct {
	Name    string
	Columns []duck.Column
}

// The tables that every program is given beside its signals.
var (
	Actors = Table{pack.ActorsTable, columns("series INTEGER, run INTEGER, log_id INTEGER, session INTEGER, side VARCHAR, instance INTEGER, name VARCHAR")}

	Sessions = Table{pack.SessionsTable, columns("log_id INTEGER, session INTEGER, first_line INTEGER, last_line INTEGER, " +
		"start_t DOUBLE, end_t DOUBLE, map VARCHAR, fps DOUBLE, side VARCHAR")}

	CVars = Table{pack.CVarsTable, columns("log_id INTEGER, session INTEGER, line INTEGER, t DOUBLE, name VARCHAR, value VARCHAR")}

	// Clocks has a row for each series of a joined play whose clock is uncertain against the server's, in seconds.
	Clocks = Table{"__clocks", columns("__series INTEGER, __uncertainty DOUBLE")}

	// Clients has a row for each client that is known to be in a session, whether or not the pack reads a line of it.
	// __from and __until are when it came and went, or infinite where that is not known. It may have stayed up to __latest.
	Clients = Table{"__clients", columns("__log INTEGER, __session INTEGER, __instance INTEGER, __from DOUBLE, __until DOUBLE, __latest DOUBLE")}

	// Absences has a row for each client in the server's own process and each time that such clients were away, and came back.
	// It is __certain that this client was away if all were.
	Absences = Table{"__absences", columns("__log INTEGER, __session INTEGER, __instance INTEGER, __from DOUBLE, __until DOUBLE, __certain BOOLEAN")}

	// Starts has a row for each session that shows its play to start, with the time.
	Starts = Table{"__starts", columns("__log INTEGER, __session INTEGER, __start DOUBLE")}

	// Units has a row for each field that a log prints in a unit of time, with the length of that unit.
	Units = Table{"__units", columns("__log INTEGER, __field VARCHAR, __seconds DOUBLE")}
)

const (
	whereColumns = "log_id INTEGER, session INTEGER, line INTEGER, t DOUBLE, "
	faultColumns = whereColumns + "kind VARCHAR, site VARCHAR, text VARCHAR, place VARCHAR, stack VARCHAR"
)

// engineTables hold what package engine reads from the engine's own lines.
var engineTables = []Table{
	{pack.ProcessesTable, columns(whereColumns + "last_line INTEGER, plays INTEGER, ended BOOLEAN")},
	{pack.PlaysTable, columns(whereColumns + "map VARCHAR")},
	{pack.CrashesTable, columns(faultColumns)},
	{pack.FaultsTable, columns(faultColumns)},
	{pack.TestsTable, columns(whereColumns + "path VARCHAR, result VARCHAR, seconds DOUBLE")},
	{pack.GapsTable, columns(whereColumns + "kind VARCHAR, hides VARCHAR")},
	{pack.ConnectionsTable, columns(whereColumns +
		"step VARCHAR, serving BOOLEAN, kind VARCHAR, site VARCHAR, waited DOUBLE, remaining DOUBLE, host_closed BOOLEAN")},
}

// EngineTables returns those of the engine's tables that a pack names.
func EngineTables(p *pack.Pack) []Table {
	return slices.DeleteFunc(slices.Clone(engineTables), func(t Table) bool { return !p.Mentions(t.Name) })
}

// lineColumns are what a signal's table can say of each line, beside its fields.
var lineColumns = columns("log_id INTEGER, line INTEGER, session INTEGER, time TIMESTAMP, t DOUBLE, frame INTEGER, " +
	"category VARCHAR, verbosity VARCHAR, tag VARCHAR, tags VARCHAR[], side VARCHAR, instance INTEGER, actor VARCHAR, " +
	"objects VARCHAR, mark VARCHAR, message VARCHAR, run INTEGER, series INTEGER, seq INTEGER")

var (
	// alwaysLoaded are the line columns that compiled rules read. The rest are loaded only if a pack names them, to save memory.
	alwaysLoaded = strings.Fields("log_id line session t side mark run series seq")
	// engineWords are the line columns that a pack compares whatever their case.
	engineWords = strings.Fields("category verbosity tag side mark")
)

func columns(definitions string) (all []duck.Column) {
	for definition := range strings.SplitSeq(definitions, ", ") {
		name, sqlType, _ := strings.Cut(definition, " ")
		all = append(all, duck.Column{Name: name, Type: sqlType})
	}
	return all
}

// WholeSignalTables gives the tables of a pack's signals as a query sees them, with every line column.
func WholeSignalTables(p *pack.Pack) []Table { return signalTables(p, true) }

// signalTables gives the table of each of a pack's signals: the line columns, and then
// its fields. A field hides a line column of its name, which gets a leading _.
func signalTables(p *pack.Pack, whole bool) []Table {
	tables := make([]Table, len(p.Signals))
	for i, signal := range p.Signals {
		fields := relation{columns: fieldColumns(signal.Value)}
		tables[i].Name = signal.Key.Text
		for _, column := range lineColumns {
			named := !whole && p.Reads(&signal.Value, column.Name)
			if !whole && !named && !slices.Contains(alwaysLoaded, column.Name) {
				continue
			}
			column.IgnoresCase = named && slices.Contains(engineWords, column.Name)
			if fields.has(column.Name) {
				column.Name = "_" + column.Name
			}
			tables[i].Columns = append(tables[i].Columns, column)
		}
		tables[i].Columns = append(tables[i].Columns, fields.columns...)
	}
	return tables
}

// fieldColumns lists the holes of a signal's templates, and then its labelled fields.
func fieldColumns(signal pack.Signal) []duck.Column {
	var fields relation
	add := func(name, kind string) {
		if !fields.has(name) {
			sqlType := map[string]string{pack.TypeNumber: "DOUBLE", pack.TypeBool: "BOOLEAN", pack.TypeFlag: "BOOLEAN"}[kind]
			fields.columns = append(fields.columns, duck.Column{Name: name, Type: cmp.Or(sqlType, "VARCHAR")})
		}
	}
	for _, text := range signal.Templates {
		if template, err := pack.ParseTemplate(text.Text); err == nil { // loading the pack has reported an error
			for _, hole := range template.Holes {
				add(hole.Name, hole.Type)
			}
		}
	}
	for _, field := range signal.Fields {
		add(field.Key.Text, field.Value.Kind())
	}
	return fields.columns
}
