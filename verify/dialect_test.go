package verify_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/symbol"
)

// kinds are the ops that the tests know. Those of real dialects have just the
// rules that package verify is to check, so that mlir-opt can be asked too.
var kinds = map[string]ir.OpDefinition{
	"arith.constant":     kind{properties: "value"},
	"cf.br":              kind{traits: ir.Terminator},
	"func.call":          call{kind{properties: "callee"}},
	"func.func":          kind{ir.IsolatedFromAbove | ir.Symbol, "function_type sym_name sym_visibility"},
	"scf.execute_region": kind{},

	"t.op":     kind{},
	"t.end":    kind{traits: ir.Terminator},
	"t.free":   kind{traits: ir.NoTerminator},
	"t.single": kind{traits: ir.SingleBlock},
	"t.graph":  kind{traits: ir.GraphRegions | ir.NoTerminator},
	"t.island": kind{traits: ir.IsolatedFromAbove | ir.NoTerminator},
	"t.table":  kind{traits: ir.SymbolTable | ir.NoTerminator},
	"t.symbol": kind{ir.Symbol, "sym_name sym_visibility"},
}

// A kind is an op's definition. An op with the attribute "early" fails Verify, and
// one with "late" fails VerifyRegions.
type kind struct {
	traits     ir.Trait
	properties string
}

var errLate = errors.New("late fault")

func (k kind) Traits() ir.Trait { return k.traits }

func (k kind) Properties() (all []ir.NamedAttribute) {
	for name := range strings.FieldsSeq(k.properties) {
		all = append(all, ir.NamedAttribute{Name: name})
	}
	return all
}

func (kind) Verify(op *ir.Operation) error {
	if op.NumAttributes() > 0 && op.Attribute("early") != nil {
		return op.Errorf("early fault")
	}
	return nil
}

func (kind) VerifyRegions(op *ir.Operation) error {
	if op.NumAttributes() > 0 && op.Attribute("late") != nil {
		return errLate
	}
	return nil
}

type call struct{ kind }

func (call) VerifySymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	if callee, ok := op.Property("callee").(*attr.SymbolRef); !ok || tables.Resolve(op, callee) == nil {
		return op.Errorf("%v is not defined", op.Property("callee"))
	}
	return nil
}

// A dialect has the kinds with its prefix, and refuses its attribute "bad".
type dialect string

func (d dialect) Name() string                            { return string(d) }
func (dialect) Requires() []ir.Dialect                    { return nil }
func (d dialect) Define(*ir.Context) ir.DialectDefinition { return d }
func (d dialect) Op(i int) ir.OpDefinition                { return kinds[d.OpNames()[i]] }
func (d dialect) AllowsUnknownOps() bool                  { return d == "open" }

func (d dialect) OpNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(kinds)), func(name string) bool {
		return !strings.HasPrefix(name, string(d)+".")
	})
}

func (d dialect) VerifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name == string(d)+".bad" {
		return op.Errorf("%s is refused", a.Name)
	}
	return nil
}

func newContext() *ir.Context {
	return ir.NewContext(dialect("arith"), dialect("cf"), dialect("func"), dialect("scf"), dialect("t"), dialect("open"))
}

// read parses text without verifying it. A semicolon is short for " : () -> ()".
func read(tb testing.TB, text string) *ir.Operation {
	tb.Helper()
	op, err := parser.ParseString(newContext(), strings.ReplaceAll(text, ";", " : () -> ()"), parser.AllowUnregistered(), parser.SkipVerify())
	if err != nil {
		tb.Fatal(err)
	}
	return op
}

// diagnostics returns those that err holds.
func diagnostics(err error) (all []*ir.Diagnostic) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			all = append(all, diagnostics(err)...)
		}
	} else if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		all = append(all, d)
	}
	return all
}

func lineOf(d *ir.Diagnostic) int {
	_, line, _, _ := d.Loc.Position()
	return line
}

// find returns the first op with the name.
func find(root *ir.Operation, name string) *ir.Operation {
	for op := range root.Walk() {
		if op.Name() == name {
			return op
		}
	}
	return nil
}
