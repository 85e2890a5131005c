// Package ods reads MLIR's operation definitions, as dumped by
// llvm-tblgen --dump-json, into a typed model.
//
// A [Model] holds every dialect that the dumps mention: the one they were made
// for, whole, and the parts of others that it includes. TableGen's own
// indirections are gone: trait lists are flat, argument wrappers are unwrapped,
// and each predicate is one expression of package cpp. C++ classes are spelled
// as by [cpp.Class]. The model knows nothing of Go.
package ods

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Model is the union of some dumps. Its zero value is empty.
type Model struct {
	Dialects []*Dialect // by name
	Enums    []*Enum    // by class

	// Interfaces are the classes of the type and attribute interfaces.
	Interfaces []string

	defs map[string]*Def
	ops  map[string]*Op
}

// A Dialect holds definitions, each list in the order of the mnemonics.
type Dialect struct {
	Name      string
	Namespace string // as a prefix: "LLVM::", or "" for mlir itself
	Ops       []*Op
	Types     []*Def
	Attrs     []*Def

	// The hooks that the dialect implements in C++.
	MaterializesConstants bool
	VerifiesOpAttrs       bool
	VerifiesArgAttrs      bool
	VerifiesResultAttrs   bool
	// ParsesTypes and ParsesAttrs tell that C++ reads them, and may know more than ODS does.
	ParsesTypes, ParsesAttrs bool
}

// Add reads one dump into the model. What the model already has is kept.
func (m *Model) Add(data []byte) error {
	d, err := newDump(data)
	if err != nil {
		return err
	}
	if m.defs == nil {
		m.defs, m.ops = map[string]*Def{}, map[string]*Op{}
	}
	for _, r := range d.all("Dialect") {
		m.dialect(r)
	}
	for _, r := range d.all("EnumInfo") {
		m.enum(r)
	}
	for _, r := range slices.Concat(d.all("TypeInterface"), d.all("AttrInterface")) {
		if class := r.namespace() + r.text("cppInterfaceName"); !slices.Contains(m.Interfaces, class) {
			m.Interfaces = append(m.Interfaces, class)
		}
	}
	for _, r := range d.all("AttrOrTypeDef") {
		m.def(r)
	}
	for _, r := range d.all("Op") {
		m.addOp(r)
	}
	if d.err != nil {
		return fmt.Errorf("record %w", d.err)
	}

	slices.SortFunc(m.Dialects, func(a, b *Dialect) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(m.Enums, func(a, b *Enum) int { return cmp.Compare(a.Class, b.Class) })
	byMnemonic := func(a, b *Def) int { return cmp.Or(cmp.Compare(a.Mnemonic, b.Mnemonic), cmp.Compare(a.Class, b.Class)) }
	for _, dialect := range m.Dialects {
		slices.SortFunc(dialect.Ops, func(a, b *Op) int { return cmp.Compare(a.Mnemonic, b.Mnemonic) })
		slices.SortFunc(dialect.Types, byMnemonic)
		slices.SortFunc(dialect.Attrs, byMnemonic)
	}
	return nil
}

// Dialect returns the dialect of the given name, or nil.
func (m *Model) Dialect(name string) *Dialect {
	return find(m.Dialects, func(d *Dialect) bool { return d.Name == name })
}

// Def returns the type or attribute that C++ code in the namespace scope means
// by class, or nil.
func (m *Model) Def(scope, class string) *Def {
	return resolve(scope, class, func(class string) *Def { return m.defs[class] })
}

// Op is like [Model.Def] for ops.
func (m *Model) Op(scope, class string) *Op {
	return resolve(scope, class, func(class string) *Op { return m.ops[class] })
}

// Enum is like [Model.Def] for enums. It also looks in the namespaces within
// scope, from which C++ headers bring enums into it.
func (m *Model) Enum(scope, class string) *Enum {
	exact := resolve(scope, class, func(class string) *Enum {
		return find(m.Enums, func(e *Enum) bool { return e.Class == class })
	})
	return cmp.Or(exact, find(m.Enums, func(e *Enum) bool {
		return scope != "" && strings.HasPrefix(e.Class, scope) && strings.HasSuffix(e.Class, "::"+class)
	}))
}

// resolve looks for class in scope and then in each namespace around it.
func resolve[T any](scope, class string, lookup func(string) *T) *T {
	for {
		if found := lookup(scope + class); found != nil || scope == "" {
			return found
		}
		scope, _ = Split(strings.TrimSuffix(scope, "::"))
	}
}

// Split cuts a qualified class after its last ::.
func Split(class string) (namespace, name string) {
	i := strings.LastIndex(class, ":") + 1
	return class[:i], class[i:]
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

func (m *Model) dialect(r *record) *Dialect {
	d := m.Dialect(r.text("name"))
	if d == nil {
		d = &Dialect{
			Name:                  r.text("name"),
			Namespace:             r.namespace(),
			MaterializesConstants: r.bit("hasConstantMaterializer"),
			VerifiesOpAttrs:       r.bit("hasOperationAttrVerify"),
			VerifiesArgAttrs:      r.bit("hasRegionArgAttrVerify"),
			VerifiesResultAttrs:   r.bit("hasRegionResultAttrVerify"),
			ParsesTypes:           !r.bit("useDefaultTypePrinterParser"),
			ParsesAttrs:           !r.bit("useDefaultAttributePrinterParser"),
		}
		m.Dialects = append(m.Dialects, d)
	}
	return d
}
