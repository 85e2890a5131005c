package gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// A declaration generates the typed API of a dialect that is declared in Go.
type declaration struct {
	*generator
	described *declaredDialect
	allEnums  []*ods.Enum          // of which those are written that generated code uses
	wrappers  map[string]*ods.Enum // by the Go type of each generated attribute that holds just an enum
}

// GenerateViews returns the typed API of the dialect that the package in options.Dir
// declares in Go, and exports as Dialect. The package must compile.
func GenerateViews(options Options) (*Package, error) {
	declared, err := describe(options.Dir)
	if err != nil {
		return nil, err
	}
	dialect := &ods.Dialect{Name: declared.Name}
	options.Dialect = declared.Name
	g, err := newGenerator(&ods.Model{Dialects: []*ods.Dialect{dialect}}, options)
	if err != nil {
		return nil, err
	}
	d := declaration{g, declared, mapped(declared.Enums, enumOf), map[string]*ods.Enum{}}
	dialect.Ops = mapped(declared.Ops, d.definition)
	g.nameDefinitions()
	// A kind whose constructor is written by hand has its own API.
	kinds := slices.DeleteFunc(declared.Kinds, func(k declaredKind) bool {
		g.taken[k.Go.Name], g.taken[k.Go.Name+"Of"] = true, true
		short := strings.TrimSuffix(k.Go.Name, "Type")
		return k.Go.Path != declared.path || slices.ContainsFunc([]string{k.Go.Name + "Of", short + "Of", short}, g.own.isFunc)
	})
	for _, k := range kinds {
		if !k.IsType && len(k.Parameters) == 1 && k.Parameters[0].Enum > 0 && k.Parameters[0].Arity == ods.Single {
			d.wrappers[k.Go.Name] = d.allEnums[k.Parameters[0].Enum-1]
		}
	}
	files := map[string]*file{"types": new(file), "attributes": new(file)}
	for _, k := range kinds {
		d.kind(files[choose(k.IsType, "types", "attributes")], k)
	}
	var ops []*op
	for i, o := range declared.Ops {
		ops = append(ops, d.op(dialect.Ops[i], o))
	}
	files["views"], files["builders"] = d.views(ops), g.builders(ops)
	files["enums"] = g.enumFile()
	return g.finish(files)
}

func (d declaration) views(ops []*op) *file {
	f, goType := d.generator.views(ops), d.described.GoType
	if isType, _ := d.own.kind(goType); isType && d.declare(goType+".Views") {
		f.doc("Views tells package define the typed view of each op.")
		f.line("func (%s) Views() map[string]func(*ir.Operation) define.View {", goType)
		f.line("return map[string]func(*ir.Operation) define.View{")
		for _, o := range ops {
			f.line("%q: %s,", o.Mnemonic, o.viewFunction())
		}
		f.line("}\n}")
	}
	return f
}

func enumOf(declared declaredEnum) *ods.Enum {
	e := &ods.Enum{Class: declared.Name, Width: 32}
	for _, c := range declared.Cases {
		e.Cases = append(e.Cases, ods.Case{Symbol: c.Spelling, Spelling: c.Spelling, Value: c.Value, GoName: c.Name})
		if c.Value>>32 != 0 {
			e.Width = 64
		}
	}
	if declared.Separator != "" {
		e.Bits = &ods.Bits{Separator: declared.Separator, PrimaryGroups: declared.Groups, Quoted: declared.Quoted}
	}
	return e
}

// kind writes the constructor and the accessors of a type or attribute.
func (d declaration) kind(f *file, k declaredKind) {
	def := &ods.Def{Dialect: d.dialect, IsType: k.IsType, Mnemonic: k.Name}
	d.defNames[def] = k.Go.Name
	d.subject = subject{name: choose(k.IsType, "!", "#") + d.Dialect + "." + k.Name, ident: k.Go.Name}
	parameters := mapped(k.Parameters, func(p declaredField) parameter {
		s := d.fieldStorage(p)
		if p.Arity == ods.Optional && p.Default == "" {
			s = s.optional()
		}
		def.Parameters = append(def.Parameters, &ods.Parameter{Name: p.Name, SelfType: p.IsType})
		return parameter{Parameter: def.Parameters[len(def.Parameters)-1], storage: s}
	})
	d.defConstructor(f, def, parameters)
	d.defAccessors(f, def, parameters)
}

// definition returns an op as ODS would define it, but for the kinds of its properties.
func (d declaration) definition(o declaredOp) *ods.Op {
	definition := &ods.Op{Dialect: d.dialect, Mnemonic: o.Name, Format: strings.Join(strings.Fields(o.Format), " ")}
	value := func(f declaredField) *ods.Value {
		v := &ods.Value{Name: f.Name, Arity: f.Arity, Segments: f.GroupedBy, Type: new(ods.TypeConstraint)}
		if f.GroupedBy != "" {
			v.Arity = ods.VariadicOfVariadic
		}
		return v
	}
	definition.Results = mapped(o.Results, value)
	for _, f := range o.Operands {
		definition.Arguments = append(definition.Arguments, value(f))
	}
	for _, f := range o.Properties {
		definition.Arguments = append(definition.Arguments, &ods.Attribute{Name: f.Name, Constraint: &ods.AttrConstraint{Class: "Attribute"}, Optional: f.Arity == ods.Optional})
	}
	definition.Regions = mapped(o.Regions, func(f declaredField) *ods.Region { return &ods.Region{Name: f.Name, Variadic: f.Arity == ods.Variadic} })
	definition.Successors = mapped(o.Successors, func(f declaredField) *ods.Successor {
		return &ods.Successor{Name: f.Name, Variadic: f.Arity == ods.Variadic}
	})
	if o.IsCall { // the callee goes first, so that the arguments are variadic
		definition.Arguments = append(definition.Arguments[1:], definition.Arguments[0])
	}
	for class, has := range map[string]bool{
		"AttrSizedOperandSegments": o.OperandSegments, "AttrSizedResultSegments": o.ResultSegments,
		"FunctionOpInterface": o.IsFunction, "CallOpInterface": o.IsCall,
	} {
		if has {
			definition.Traits = append(definition.Traits, ods.Trait{Class: class})
		}
	}
	if o.InferredByHand {
		definition.Inference = ods.InferredByCpp
	} else if o.Inferred {
		definition.Inference = ods.InferredByODS
	}
	return definition
}

func (d declaration) op(definition *ods.Op, declared declaredOp) *op {
	o := d.generator.op(definition, -1)
	o.solved = declared.Inferred
	for _, f := range declared.Successors {
		o.field(f.Name).passes = f.Passes
	}
	for _, f := range declared.Properties {
		property := o.field(f.Name)
		property.defaultText = choose(f.Default == "", "", strconv.Quote(f.Default))
		if !property.converted {
			property.storage = d.fieldStorage(f)
		}
	}
	return o
}

func (d declaration) fieldStorage(f declaredField) storage {
	if f.Enum > 0 {
		return integerStorage(d.enumType(d.allEnums[f.Enum-1]), cmp.Or(f.Form.Type, "i64"))
	}
	return d.storage(f.Form)
}

// storage returns how a Go value is kept in an attribute of the form.
func (d declaration) storage(f form) storage {
	goType, contents := d.goType(f.Go), cmp.Or(f.Contents, new(form))
	switch {
	case goType == "":
		return d.attributeStorage("Attribute")
	case goType == "*attr.UnitAttr":
		return flagStorage
	case goType == "*attr.Integer" && f.Type == "i1":
		return boolStorage
	case goType == "*attr.Integer" && f.Type != "":
		return integerStorage(goInteger(f.Type), f.Type)
	case goType == "*attr.Float" && slices.Contains(scalars, f.Type):
		return floatStorage(f.Type)
	case goType == "*attr.String":
		return stringStorage
	case f.Flat:
		return symbolStorage
	case goType == "*attr.Type":
		return typeStorage(cmp.Or(d.goType(contents.Go), "ir.Type"))
	case goType == "*attr.Array" && contents.Go.Path != "":
		return listStorage(d.storage(*contents))
	case goType == "*attr.DenseArray":
		for class, array := range denseArrays {
			if array.element == contents.Type {
				return d.attributeStorage(class)
			}
		}
	case d.wrappers[f.Go.Name] != nil && f.Go.Path == d.described.path:
		enum := d.enumType(d.wrappers[f.Go.Name])
		return storage{goType: enum, read: "stored.Wrapped[" + enum + "]($a)", write: f.Go.Name + "Of($ctx, $v)"}
	}
	return d.kindStorage(goType)
}

// goType returns how the package names t, and notes any import. It is "" if it cannot.
func (d declaration) goType(t declaredType) string {
	switch {
	case t.Path == d.described.path:
		return choose(t.Pointer, "*", "") + t.Name
	case t.Path == "", strings.HasPrefix(t.Path, module+"internal/"), cmp.Or(coreImports[t.Package], d.imports[t.Package], t.Path) != t.Path:
		return ""
	}
	d.imports[t.Package] = t.Path
	return choose(t.Pointer, "*", "") + t.Package + "." + t.Name
}
