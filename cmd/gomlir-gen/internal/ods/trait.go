package ods

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A Trait is a native trait or an interface.
type Trait struct {
	Class      string   // qualified, without the namespaces OpTrait, TypeTrait and AttributeTrait
	Arguments  []string // of a template, such as the ops of HasParent
	Interface  bool
	Verifier   bool     // the interface declares a verifier
	Declared   bool     // the op implements the interface's methods in C++,
	Methods    []string // and these among those that have a default
	AllMethods []string // of the interface, but for the static ones
}

// An Effect is what an op does to memory.
type Effect struct {
	Kind     string // Allocate, Free, Read or Write
	Resource string // its C++ class
}

// RelationKind tells what a [Relation] requires.
type RelationKind int

// The kinds of relation.
const (
	Condition        RelationKind = iota // Expr holds
	SameType                             // Fields have one type
	SameElementType                      // Fields have one element type
	SameShape                            // Fields have one shape
	SameRank                             // Fields have one rank
	SameElementCount                     // Fields have equally many elements
	SameTypeKind                         // the types of Fields are of one class
	Derived                              // Expr makes the type of Fields[1] from $_self, that of Fields[0]
	DerivedList                          // likewise, for a list of types
	Elements                             // Fields[1] are as the elements of Fields[0] in number and type
)

// A Relation is a trait that is a predicate on the fields of an op.
type Relation struct {
	Kind     RelationKind
	Name     string // of the record, or else of its class
	Fields   []string
	Expr     *cpp.Expr
	Optional bool // it holds if one of Fields is absent
}

var sameKinds = map[string]RelationKind{
	"AllTypesMatch":         SameType,
	"AllElementTypesMatch":  SameElementType,
	"AllShapesMatch":        SameShape,
	"AllRanksMatch":         SameRank,
	"AllElementCountsMatch": SameElementCount,
	"AllTypeIDsMatch":       SameTypeKind,
}

func relation(r *record) Relation {
	switch {
	case r.is("TypesMatchWith"):
		kind := Derived
		if r.is("RangedTypesMatchWith") {
			kind = DerivedList
		}
		return Relation{kind, r.label(), []string{r.text("lhs"), r.text("rhs")}, r.expr("transformer"), r.is("OptionalTypesMatchWith")}
	case r.is("ShapedTypeMatchesElementCountAndTypes"):
		return Relation{Kind: Elements, Name: r.label(), Fields: []string{r.text("shaped"), r.text("elements")}}
	}
	for _, class := range r.classes {
		if kind, ok := sameKinds[class]; ok {
			return Relation{Kind: kind, Name: r.label(), Fields: r.texts("values")}
		}
	}
	return Relation{Kind: Condition, Name: r.label(), Expr: predicate(r)}
}

// flatten expands trait lists, and puts the bases of an interface before it.
// Each record appears once.
func flatten(traits []*record) []*record {
	var flat []*record
	seen := map[*record]bool{}
	var visit func([]*record)
	visit = func(traits []*record) {
		for _, t := range traits {
			if seen[t] {
				continue
			}
			seen[t] = true
			if t.is("TraitList") {
				visit(t.refs("traits"))
				continue
			}
			visit(t.refs("baseInterfaces"))
			flat = append(flat, t)
		}
	}
	visit(traits)
	return flat
}

var traitNamespaces = strings.NewReplacer("OpTrait::", "", "TypeTrait::", "", "AttributeTrait::", "")

// addTrait adds r to traits, or merges it with an earlier mention.
func addTrait(traits []Trait, r *record) []Trait {
	name, arguments, _ := strings.Cut(strings.TrimSuffix(r.text("trait"), "::Trait"), "<")
	t := Trait{
		Class:     traitNamespaces.Replace(cpp.Class(r.namespace() + name)),
		Interface: r.is("InterfaceTrait"),
		Verifier:  r.text("verify") != "",
		Declared:  r.is("DeclareInterfaceMethods"),
		Methods:   r.texts("alwaysOverriddenMethods"),
	}
	for _, method := range r.refs("methods") {
		if !method.is("StaticInterfaceMethod") {
			t.AllMethods = append(t.AllMethods, method.text("name"))
		}
	}
	for argument := range strings.SplitSeq(strings.TrimSuffix(arguments, ">::Impl"), ",") {
		if argument != "" {
			t.Arguments = append(t.Arguments, cpp.Class(argument))
		}
	}
	for i := range traits {
		if old := &traits[i]; old.Class == t.Class && slices.Equal(old.Arguments, t.Arguments) {
			old.Verifier = old.Verifier || t.Verifier
			old.Declared = old.Declared || t.Declared
			old.Methods = append(old.Methods, t.Methods...)
			return traits
		}
	}
	return append(traits, t)
}

func effects(records []*record) []Effect {
	var list []Effect
	for _, r := range records {
		if r.is("MemoryEffect") {
			_, kind := Split(r.text("effect"))
			list = append(list, Effect{kind, r.cppClass("resource")})
		}
	}
	return list
}
