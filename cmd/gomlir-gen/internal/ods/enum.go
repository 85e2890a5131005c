package ods

// An Enum is a set of named integers, or of named bits.
type Enum struct {
	Class string // qualified
	Width int
	Cases []Case
	Bits  *Bits // nil unless the values are combinations of the cases
}

// A Case is one named value of an enum.
type Case struct {
	Symbol   string // its name in C++
	Spelling string // its name in MLIR
	Value    uint64
	GoName   string // if the definition is in Go, and gives one
	IsGroup  bool   // it is a combination of other cases, perhaps of just one
}

// Bits tells how a combination of bits is written.
type Bits struct {
	Separator     string // with its spaces, as printed
	PrimaryGroups bool   // a case of several bits is printed in place of them
	Quoted        bool   // a combination is a string, even as a parameter
}

func (m *Model) enum(r *record) *Enum {
	class := r.namespace() + r.text("className")
	if e := m.Enum("", class); e != nil {
		return e
	}
	e := &Enum{Class: class, Width: int(r.integer("bitwidth"))}
	for _, c := range r.refs("enumerants") {
		mask := ^uint64(0) >> (64 - min(max(e.Width, 1), 64))
		e.Cases = append(e.Cases, Case{
			Symbol: c.text("symbol"), Spelling: c.text("str"), Value: uint64(c.integer("value")) & mask,
			IsGroup: c.is("BitEnumCaseGroup") || c.is("BitEnumAttrCaseGroup"),
		})
	}
	if r.is("BitEnumBase") {
		e.Bits = &Bits{r.text("separator"), r.bit("printBitEnumPrimaryGroups"), r.bit("printBitEnumQuoted")}
	}
	m.Enums = append(m.Enums, e)
	return e
}
