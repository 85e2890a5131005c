package ods

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// An Op defines an operation.
type Op struct {
	Dialect  *Dialect
	Mnemonic string
	Class    string   // qualified
	Bases    []string // its TableGen classes, the nearest last

	Arguments  []Argument // Operands, Attributes and Properties in their declared order
	Operands   []*Value
	Attributes []*Attribute
	Properties []*Property
	Results    []*Value
	Regions    []*Region
	Successors []*Successor

	Traits    []Trait
	Relations []Relation
	Inference Inference

	// EffectsListed tells that Effects, with those of the operands and
	// results, are all that the op does to memory.
	EffectsListed bool
	Effects       []Effect

	Format          string   // the declarative syntax, if any
	CustomSyntax    bool     // the syntax is written in C++
	Parser, Printer *Forward // what that C++ calls, if ODS shows it, or nil
	GraphRegions    bool     // C++ gives its regions' kinds, and ODS does not show that one has control flow
	DefaultDialect  string   // whose prefix is left out within the op's regions
	Verifier        bool
	RegionVerifier  bool
	Folder          bool
}

// A Forward is a function to which a method of an op leaves all its work.
type Forward struct {
	Function string   // with no namespace
	Numbers  []string // its arguments that are literal integers
}

var (
	forwardPattern = regexp.MustCompile(`\b(parse|print)\s*\([^()]*\)\s*\{\s*(?:return\s+)?(?:[\w:]*::)?(\w+)\s*\(([\w\s,*]*)\)\s*;\s*\}`)
	numberPattern  = regexp.MustCompile(`\b\d+\b`)
)

// forward returns what the named method calls in some C++, or nil.
func forward(source, method string) *Forward {
	for _, m := range forwardPattern.FindAllStringSubmatch(source, -1) {
		if m[1] == method {
			return &Forward{m[2], numberPattern.FindAllString(m[3], -1)}
		}
	}
	return nil
}

// Name returns the op's name with its dialect.
func (op *Op) Name() string { return op.Dialect.Name + "." + op.Mnemonic }

// Trait returns the op's trait or interface of the given class, or nil.
func (op *Op) Trait(class string) *Trait {
	if i := slices.IndexFunc(op.Traits, func(t Trait) bool { return t.Class == class }); i >= 0 {
		return &op.Traits[i]
	}
	return nil
}

// An Argument is a *[Value], an *[Attribute] or a *[Property].
type Argument interface{ argument() }

func (*Value) argument()     {}
func (*Attribute) argument() {}
func (*Property) argument()  {}

// Arity tells how many values a field holds.
type Arity int

// The arities.
const (
	Single Arity = iota
	Optional
	Variadic
	VariadicOfVariadic
)

// A Value is a field of operands or results.
type Value struct {
	Name     string // may be empty
	Arity    Arity
	Segments string // the attribute that divides a VariadicOfVariadic
	Type     *TypeConstraint
	Effects  []Effect
}

// An Attribute is a field that holds an attribute. If it has a default and is
// not optional, the default is stored in an op that lacks it.
type Attribute struct {
	Name       string
	Constraint *AttrConstraint
	Optional   bool
	Default    *cpp.Expr
}

// A Property is a field that C++ stores as a native value.
type Property struct {
	Name    string
	Class   string // its C++ type
	Unit    bool   // a bool that formats treat as present or absent
	Enum    *Enum
	Wrapper *Def // the attribute that may stand for Enum on input
	Default *cpp.Expr
}

// A Region is a field of regions.
type Region struct {
	Name      string // may be empty
	Variadic  bool
	Predicate *cpp.Expr // on $_self
}

// A Successor is a field of blocks that the op may branch to.
type Successor struct {
	Name     string
	Variadic bool
}

var defaultDialect = regexp.MustCompile(`getDefaultDialect\(\)\s*\{\s*return\s*"([^"]*)"`)

func (m *Model) addOp(r *record) {
	// What precedes the first underscore of a record's name is no part of the class.
	class := r.id
	if before, after, ok := strings.Cut(class, "_"); ok && before != "" {
		class = after
	}
	op := &Op{
		Dialect:        m.dialect(r.ref("opDialect")),
		Mnemonic:       r.text("opName"),
		Class:          r.namespace() + class,
		Bases:          r.classes,
		Format:         format(r),
		Verifier:       r.bit("hasVerifier"),
		RegionVerifier: r.bit("hasRegionVerifier"),
		Folder:         r.bit("hasFolder"),
	}
	if slices.ContainsFunc(op.Dialect.Ops, func(old *Op) bool { return old.Mnemonic == op.Mnemonic }) {
		return
	}
	op.CustomSyntax = op.Format == "" && r.bit("hasCustomAssemblyFormat")
	m.addFields(op, r)
	addTraits(op, r)
	extra := r.text("extraClassDeclaration") + r.text("extraClassDefinition")
	op.Parser, op.Printer = forward(extra, "parse"), forward(extra, "print")
	op.GraphRegions = op.Trait("RegionKindInterface") != nil && !strings.Contains(extra, "SSACFG")
	found := defaultDialect.FindStringSubmatch(extra)
	if found != nil && op.Trait("OpAsmOpInterface") != nil { // without the interface, nothing calls the method
		op.DefaultDialect = found[1]
	}
	_, included := r.dump.raw["InferTypeOpInterface"]
	op.Inference = inference(op, included)
	m.ops[op.Class] = op
	op.Dialect.Ops = append(op.Dialect.Ops, op)
}

func (m *Model) addFields(op *Op, r *record) {
	for _, a := range r.dag("arguments") {
		switch c, _ := unwrap(a.record); {
		case c.is("TypeConstraint"):
			v := value(a)
			op.Operands, op.Arguments = append(op.Operands, v), append(op.Arguments, v)
		case c.is("Attr"):
			f := &Attribute{a.name, m.attrConstraint(c), c.bit("isOptional"), c.expr("defaultValue")}
			op.Attributes, op.Arguments = append(op.Attributes, f), append(op.Arguments, f)
		case c.is("Property"):
			p := m.property(a.name, c)
			op.Properties, op.Arguments = append(op.Properties, p), append(op.Arguments, p)
		default:
			r.failf("argument $%s is not a type, an attribute or a property", a.name)
		}
	}
	for _, a := range r.dag("results") {
		op.Results = append(op.Results, value(a))
	}
	for _, a := range r.dag("regions") {
		op.Regions = append(op.Regions, &Region{a.name, a.record.is("VariadicRegion"), predicate(a.record)})
	}
	for _, a := range r.dag("successors") {
		op.Successors = append(op.Successors, &Successor{a.name, a.record.is("VariadicSuccessor")})
	}
}

func addTraits(op *Op, r *record) {
	for _, t := range flatten(r.refs("traits")) {
		if t.is("PredTrait") {
			op.Relations = append(op.Relations, relation(t))
			continue
		}
		op.Traits = addTrait(op.Traits, t)
		if t.is("MemoryEffects") {
			op.EffectsListed = true
			op.Effects = append(op.Effects, effects(t.refs("effects"))...)
		}
	}
	for _, v := range slices.Concat(op.Operands, op.Results) {
		op.EffectsListed = op.EffectsListed || len(v.Effects) > 0
	}
}

// unwrap takes the constraint and the decorators out of an Arg or a Res.
func unwrap(r *record) (constraint *record, decorators []*record) {
	if r.is("OpVariable") {
		return r.ref("constraint"), r.refs("decorators")
	}
	return r, nil
}

func value(a argument) *Value {
	r, decorators := unwrap(a.record)
	v := &Value{Name: a.name, Effects: effects(decorators)}
	switch {
	case r.is("VariadicOfVariadic"):
		v.Arity, v.Segments = VariadicOfVariadic, r.text("segmentAttrName")
	case r.is("Variadic"):
		v.Arity = Variadic
	case r.is("Optional"):
		v.Arity = Optional
	}
	if v.Arity != Single {
		r = r.ref("baseType")
	}
	v.Type = typeConstraint(r)
	return v
}

func (m *Model) property(name string, r *record) *Property {
	p := &Property{Name: name, Class: r.cppClass("interfaceType"), Default: r.expr("defaultValue")}
	for depth := 0; r.optional("baseProperty") != nil && !tooDeep(r, depth); depth++ {
		r = r.ref("baseProperty")
	}
	p.Unit = r.is("_cls_UnitProp")
	if r.is("EnumProp") {
		p.Enum = m.enum(r.ref("enum"))
	}
	if form := r.optional("attrForm"); form != nil {
		p.Wrapper = m.defs[form.cppClass("storageType")]
	}
	return p
}
