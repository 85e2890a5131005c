package llvmir

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// A node is the number of a node of metadata, counted from 1. The zero node is null.
type node int

func (n node) String() string {
	if n == 0 {
		return "null"
	}
	return "!" + decimal(int(n-1))
}

// metadata is that of one module.
type metadata struct {
	text   []byte
	count  node
	byText map[string]node
	byKey  map[ir.Attribute]node // by the attribute that each stands for, or by its distinct identity
	named  map[string][]string
	flags  map[string]bool

	debugged bool // some node is debug information
	units    []*llvm.DICompileUnitAttr
	globals  map[node][]string     // of each unit
	pending  map[node]ir.Attribute // the nodes that have been referred to from within, but not yet met
}

func newMetadata() metadata {
	return metadata{
		byText: make(map[string]node), byKey: make(map[ir.Attribute]node), named: make(map[string][]string),
		flags: make(map[string]bool), globals: make(map[node][]string), pending: make(map[node]ir.Attribute),
	}
}

// reserve returns a node that must then be defined.
func (m *metadata) reserve() node {
	m.count++
	return m.count
}

func (m *metadata) define(n node, text string) node {
	if len(m.text) == 0 {
		m.text = append(m.text, '\n')
	}
	m.text = append(m.text, n.String()+" = "+text+"\n"...)
	return n
}

// intern returns the one node that has a text.
func (m *metadata) intern(text string) node {
	n, known := m.byText[text]
	if !known {
		n = m.define(m.reserve(), text)
		m.byText[text] = n
	}
	return n
}

// add appends a node to a named list.
func (m *metadata) add(name string, n node) { m.named[name] = append(m.named[name], n.String()) }

func tupleOf(items ...string) string { return "!{" + strings.Join(items, ", ") + "}" }

func (w *writer) tuple(items ...string) node { return w.metadata.intern(tupleOf(items...)) }

// once returns the node for an attribute, which it makes the first time.
func (w *writer) once(a ir.Attribute, create func() node) node {
	n, known := w.metadata.byKey[a]
	if !known {
		n = create()
		w.metadata.byKey[a] = n
	}
	return n
}

// selfish returns a new node that begins with itself, and so equals no other.
func (w *writer) selfish(items ...string) node {
	n := w.metadata.reserve()
	return w.metadata.define(n, "distinct "+tupleOf(append([]string{n.String()}, items...)...))
}

func (w *writer) finishMetadata() {
	m := &w.metadata
	w.finishDebug()
	for _, name := range slices.Sorted(maps.Keys(m.named)) {
		m.text = append(m.text, "!"+name+" = "+tupleOf(m.named[name]...)+"\n"...)
	}
}

func (w *writer) flag(behavior llvm.ModFlagBehavior, key, value string) {
	w.metadata.flags[key] = true
	w.metadata.add("llvm.module.flags", w.tuple("i32 "+decimal(behavior), "!"+quote(key), value))
}

func (w *writer) moduleFlag(flag *llvm.MlirModuleFlagAttr) {
	switch value := flag.Value().(type) {
	case *attr.Integer:
		w.flag(flag.Behavior(), flag.Key().Value(), "i32 "+decimal(int32(value.Int64())))
	case *attr.String:
		w.flag(flag.Behavior(), flag.Key().Value(), metadataString(value))
	default:
		w.fail("the flag %v cannot be written as LLVM IR", flag.Key())
	}
}

// An annotation is a property that LLVM keeps as an instruction's metadata.
type annotation struct {
	property string
	// write returns the kind of metadata, and its node.
	write func(w *writer, value ir.Attribute) (kind string, n node)
}

var annotations = []annotation{
	{"access_groups", aliasList("llvm.access.group")},
	{"alias_scopes", aliasList("alias.scope")},
	{"noalias_scopes", aliasList("noalias")},
	{"tbaa", func(w *writer, a ir.Attribute) (string, node) {
		if tags := elementsOf(a); len(tags) == 1 { // LLVM has room for one, and none promises less
			return "tbaa", w.aliasNode(tags[0])
		}
		return "", 0
	}},
	{"nontemporal", func(w *writer, _ ir.Attribute) (string, node) { return "nontemporal", w.tuple("i32 1") }},
	{"invariant", func(w *writer, _ ir.Attribute) (string, node) { return "invariant.load", w.tuple() }},
	{"invariantGroup", func(w *writer, _ ir.Attribute) (string, node) { return "invariant.group", w.tuple() }},
	{"dereferenceable", func(w *writer, a ir.Attribute) (string, node) {
		d, kind := a.(*llvm.DereferenceableAttr), "dereferenceable"
		if d.MayBeNull() {
			kind += "_or_null"
		}
		return kind, w.tuple("i64 " + decimal(d.Bytes()))
	}},
	{"branch_weights", func(w *writer, a ir.Attribute) (string, node) {
		items := []string{`!"branch_weights"`}
		for _, weight := range stored.Numbers[int32](a) {
			items = append(items, "i32 "+decimal(weight))
		}
		if len(items) == 1 {
			return "", 0
		}
		return "prof", w.tuple(items...)
	}},
	{"loop_annotation", func(w *writer, a ir.Attribute) (string, node) {
		return "llvm.loop", w.loop(a.(*llvm.LoopAnnotationAttr))
	}},
}

func (w *writer) annotate(op *ir.Operation) {
	for name, value := range op.Properties() {
		for _, a := range annotations {
			if a.property != name {
				continue
			}
			if kind, n := a.write(w, value); n != 0 {
				w.text(", !", kind, " ", n.String())
			}
		}
	}
}

func aliasList(kind string) func(*writer, ir.Attribute) (string, node) {
	return func(w *writer, a ir.Attribute) (string, node) {
		items := stored.List(a, func(a ir.Attribute) string { return w.aliasNode(a).String() })
		if len(items) == 0 {
			return "", 0
		}
		return kind, w.tuple(items...)
	}
}

// aliasNode returns the node for an attribute that tells which accesses may overlap.
func (w *writer) aliasNode(a ir.Attribute) node {
	identified := func(id ir.Attribute, description *attr.String, items ...string) node {
		if description != nil {
			items = append(items, metadataString(description))
		}
		if _, named := id.(*attr.String); named {
			return w.tuple(append([]string{metadataString(id)}, items...)...)
		}
		return w.selfish(items...)
	}
	return w.once(a, func() node {
		switch a := a.(type) {
		case *llvm.AliasScopeDomainAttr:
			return identified(a.ID(), a.Description())
		case *llvm.AliasScopeAttr:
			return identified(a.ID(), a.Description(), w.aliasNode(a.Domain()).String())
		case *llvm.TBAARootAttr:
			if a.ID() == nil {
				return w.selfish()
			}
			return w.tuple(metadataString(a.ID()))
		case *llvm.TBAATypeDescAttr:
			items := []string{"!" + quote(a.ID())}
			for _, member := range a.Members() {
				items = append(items, w.aliasNode(member.TypeDesc()).String(), "i64 "+decimal(uint64(member.Offset())))
			}
			return w.tuple(items...)
		case *llvm.TBAATagAttr:
			items := []string{w.aliasNode(a.BaseType()).String(), w.aliasNode(a.AccessType()).String(), "i64 " + decimal(uint64(a.Offset()))}
			if a.Constant() {
				items = append(items, "i64 1")
			}
			return w.tuple(items...)
		default: // an access group
			return w.metadata.define(w.metadata.reserve(), "distinct !{}")
		}
	})
}
