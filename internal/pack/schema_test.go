package pack

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"tracecheck/internal/yamlmap"
	"tracecheck/rules"
)

var update = flag.Bool("update", false, "rewrite the JSON Schema")

const schemaFile = "../../rules/pack.schema.json"

func TestSchemaIsFresh(t *testing.T) {
	fresh, err := yamlmap.JSONSchema[Pack]("A tracecheck rule pack")
	if err == nil && *update {
		err = os.WriteFile(schemaFile, fresh, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if stored, _ := os.ReadFile(schemaFile); !bytes.Equal(stored, fresh) {
		t.Error("the schema is stale: run go generate ./internal/pack")
	}
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(document)
	}
	for _, name := range rules.BuiltinNames() {
		text, _ := rules.Builtin(name)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	stairs, _ := rules.Builtin("stairs")
	for right, wrong := range map[string]string{"at_most:": "atmost:", "severity: warn": "severity: info", "pack: stairs": ""} {
		broken := strings.Replace(stairs, right, wrong, 1)
		if _, err := Parse("stairs.yaml", []byte(broken)); err == nil || validate(broken) == nil {
			t.Errorf("with %q for %q, the loader says %v and the schema %v", wrong, right, err, validate(broken))
		}
	}
}
