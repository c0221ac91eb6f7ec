package sim_test

import (
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// On some processors the compiler fuses a product with a later sum, even in
// another function, and rounds once where others round twice. One is enough to
// change a log. The language forbids it once the product is inside float64().
func TestNoProductCanBeFused(t *testing.T) {
	const format = `{{.ImportPath}}|{{.Export}}|{{.Dir}}|{{join .GoFiles " "}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", format, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	positions, compiled, checked := token.NewFileSet(), map[string]string{}, 0
	imports := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for line := range strings.Lines(string(listing)) { // a package comes after those that it imports
		fields := strings.Split(strings.TrimSpace(line), "|")
		if compiled[fields[0]] = fields[1]; !strings.HasPrefix(fields[0], "tracecheck/sim") {
			continue
		}
		var files []*ast.File
		for name := range strings.FieldsSeq(fields[3]) {
			files = append(files, parsed(t, positions, filepath.Join(fields[2], name), nil))
		}
		for _, at := range fusable(t, positions, imports, files...) {
			t.Errorf("%s: put this product inside float64()", at)
		}
		checked++
	}
	if checked < 10 {
		t.Errorf("only %d packages were checked", checked)
	}
}

func TestWhichProductsCanBeFused(t *testing.T) {
	for statement, want := range map[string]int{
		"x = x*y + 1":              1,
		"x = -(x * y)":             1,
		"x *= y":                   1,
		"x = x/2 + y":              1,
		"f(x*y, y*y)":              2,
		"x = float64(x*y*y) + x/3": 0,
		"x = min(x*y, 2*3) + 1":    0,
		"_ = x*y > 1":              0,
	} {
		positions := token.NewFileSet()
		file := parsed(t, positions, "p.go", "package p; func f(x, y float64) { "+statement+" }")
		if got := fusable(t, positions, nil, file); len(got) != want {
			t.Errorf("%s: got %v, want %d", statement, got, want)
		}
	}
}

func parsed(t *testing.T, positions *token.FileSet, path string, source any) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// fusable finds the products of floats whose unrounded value could reach a sum.
func fusable(t *testing.T, positions *token.FileSet, imports types.Importer, files ...*ast.File) (found []token.Position) {
	t.Helper()
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if _, err := (&types.Config{Importer: imports}).Check("p", positions, files, info); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		rounded := map[ast.Node]bool{}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.CallExpr:
				for _, arg := range n.Args {
					rounded[ast.Unparen(arg)] = info.Types[n.Fun].IsType() || info.Types[n.Fun].IsBuiltin()
				}
			case *ast.BinaryExpr:
				isSum := n.Op == token.ADD || n.Op == token.SUB
				rounded[ast.Unparen(n.X)], rounded[ast.Unparen(n.Y)] = !isSum, !isSum
				if !rounded[n] && info.Types[n].Value == nil && multiplies(info, n.Op, n.Y) {
					found = append(found, positions.Position(n.Pos()))
				}
			case *ast.AssignStmt:
				if multiplies(info, n.Tok, n.Rhs[0]) {
					found = append(found, positions.Position(n.Pos()))
				}
			}
		}
	}
	return found
}

// multiplies is also true for a division by a power of two, which the compiler turns into a product.
func multiplies(info *types.Info, op token.Token, by ast.Expr) bool {
	operand := info.Types[by]
	if operand.Type == nil {
		return false
	} else if basic, ok := operand.Type.Underlying().(*types.Basic); !ok || basic.Info()&types.IsFloat == 0 {
		return false
	}
	if (op == token.QUO || op == token.QUO_ASSIGN) && operand.Value != nil {
		divisor, _ := constant.Float64Val(operand.Value)
		fraction, _ := math.Frexp(divisor)
		return math.Abs(fraction) == 0.5
	}
	return op == token.MUL || op == token.MUL_ASSIGN
}
