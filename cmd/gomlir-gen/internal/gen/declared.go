package gen

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

//go:embed probe/probe.go
var probeSource string

const probeMain = `package main

import (
	"fmt"
	"os"

	dialect %q
)

func main() {
	if err := Write(os.Stdout, dialect.Dialect); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
`

// A declaredOp mirrors probe.Op. That is not imported, so that the generator does
// not depend on the packages that it writes code for.
type declaredOp struct {
	Name, Format                                       string
	Operands, Results, Properties, Regions, Successors []declaredField
	OperandSegments, ResultSegments                    bool
	Inferred, InferredByHand                           bool
}

type declaredField struct {
	Name, GroupedBy                 string
	Arity                           ods.Arity
	Class, Kind, ValueType, Default string
}

// GenerateViews returns the views and builders for the dialect that the package in
// options.Dir declares in Go, and exports as Dialect. The package must compile.
func GenerateViews(options Options) (*Package, error) {
	description, err := describe(options.Dir)
	if err != nil {
		return nil, err
	}
	var declared struct {
		Name, GoType string
		Ops          []declaredOp
	}
	if err := json.Unmarshal(description, &declared); err != nil {
		return nil, fmt.Errorf("reading the declarations: %w", err)
	}
	dialect := &ods.Dialect{Name: declared.Name}
	options.Dialect = declared.Name
	g, err := newGenerator(&ods.Model{Dialects: []*ods.Dialect{dialect}}, options)
	if err != nil {
		return nil, err
	}
	ops := mapped(declared.Ops, g.declaredOp)
	views := g.views(ops)
	if isType, _ := g.own.kind(declared.GoType); isType && g.declare(declared.GoType+".Views") {
		views.doc("Views tells package define the typed view of each op.")
		views.line("func (%s) Views() map[string]func(*ir.Operation) define.View {", declared.GoType)
		views.line("return map[string]func(*ir.Operation) define.View{")
		for _, o := range ops {
			views.line("%q: %s,", o.Mnemonic, o.viewFunction())
		}
		views.line("}\n}")
	}
	return g.finish(map[string]*file{"views": views, "builders": g.builders(ops)})
}

// describe runs package probe on the dialect in dir. An overlay puts the program
// beside the dialect, so that it may import that even if it is internal.
func describe(dir string) ([]byte, error) {
	listed, err := goCommand(dir, "list", "-find", "-f", "{{.ImportPath}}\n{{.Dir}}", ".")
	if err != nil {
		return nil, err
	}
	path, dir, _ := strings.Cut(strings.TrimSpace(string(listed)), "\n")
	temporary, err := os.MkdirTemp("", "gomlir-gen")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temporary) }()

	files := map[string]string{
		"main.go":  fmt.Sprintf(probeMain, path),
		"probe.go": strings.Replace(probeSource, "\npackage probe", "\npackage main", 1),
	}
	replace := map[string]string{}
	for name := range files {
		replace[filepath.Join(dir, "gomlirprobe", name)] = filepath.Join(temporary, name)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return nil, err
	}
	files["overlay.json"] = string(overlay)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(temporary, name), []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	return goCommand(dir, "run", "-overlay", filepath.Join(temporary, "overlay.json"), "./gomlirprobe")
}

// goCommand runs the go command in dir, and returns its output.
func goCommand(dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

func (g *generator) declaredOp(d declaredOp) *op {
	definition := &ods.Op{Dialect: g.dialect, Mnemonic: d.Name, Format: strings.Join(strings.Fields(d.Format), " ")}
	value := func(f declaredField) *ods.Value {
		v := &ods.Value{Name: f.Name, Arity: f.Arity, Segments: f.GroupedBy, Type: new(ods.TypeConstraint)}
		if f.GroupedBy != "" {
			v.Arity = ods.VariadicOfVariadic
		}
		return v
	}
	definition.Results = mapped(d.Results, value)
	for _, f := range d.Operands {
		definition.Arguments = append(definition.Arguments, value(f))
	}
	for _, f := range d.Properties {
		c := &ods.AttrConstraint{Class: choose(f.Class == "", "Attribute", f.Class), ValueType: &ods.TypeConstraint{Builder: builderCall(f.ValueType)}}
		definition.Arguments = append(definition.Arguments, &ods.Attribute{Name: f.Name, Constraint: c, Optional: f.Arity == ods.Optional})
	}
	definition.Regions = mapped(d.Regions, func(f declaredField) *ods.Region { return &ods.Region{Name: f.Name, Variadic: f.Arity == ods.Variadic} })
	definition.Successors = mapped(d.Successors, func(f declaredField) *ods.Successor {
		return &ods.Successor{Name: f.Name, Variadic: f.Arity == ods.Variadic}
	})
	for values, segmented := range map[string]bool{"Operand": d.OperandSegments, "Result": d.ResultSegments} {
		if segmented {
			definition.Traits = append(definition.Traits, ods.Trait{Class: "AttrSized" + values + "Segments"})
		}
	}
	if d.InferredByHand {
		definition.Inference = ods.InferredByCpp
	} else if d.Inferred {
		definition.Inference = ods.InferredByODS
	}

	o := g.op(definition, -1)
	o.solved = d.Inferred
	for _, f := range d.Properties {
		property := o.field(f.Name)
		property.defaultText = choose(f.Default == "", "", strconv.Quote(f.Default))
		if f.Kind != "" && !property.converted {
			property.storage = g.kindStorage(f.Kind)
		}
	}
	return o
}

// builderCall returns the C++ that ODS has for the named integer, index or float type.
func builderCall(name string) *cpp.Expr {
	if sign, width, _ := strings.Cut(name, "i"); width != "" && isDigit(width[0]) {
		return cpp.Parse("$_builder.getIntegerType(" + width + map[string]string{"s": ", true", "u": ", false"}[sign] + ")")
	}
	return cpp.Parse("$_builder.get" + name + "Type()")
}
