package ssa

import (
	"encoding/binary"
	"slices"
)

// A Module is one of WebAssembly, with one memory and one table.
type Module struct {
	// Fault and Site are where [Func.TrapIf] says what went wrong.
	Fault, Site Global
	// Poll, unless it is nil, is called now and then by code that runs long.
	Poll *Function
	// Start, unless it is nil, is run when the module is instantiated.
	Start *Function
	// Pages is the size with which the memory begins, and Memory the name that it is exported by.
	Pages  int
	Memory string

	fuel       Global
	functions  []*Function
	globals    []uint32
	signatures []string
	numbered   map[string]int
	table      []*Function
	exports    []export
	data       []segment
}

// PageSize is the unit in which a memory grows.
const PageSize = 1 << 16

// A Signature is the type of a function.
type Signature struct{ Params, Results []Type }

// A Function is imported, or has a Body.
type Function struct {
	Signature
	Module, Name string // of an import
	Body         *Func

	number, index, slot int
}

// A Global is a variable of 32 bits.
type Global int

type export struct {
	name     string
	function *Function
	global   Global
}

type segment struct {
	address uint32
	data    []byte
}

// NewModule returns a module that has nothing yet.
func NewModule() *Module {
	m := &Module{numbered: make(map[string]int)}
	m.Fault, m.Site, m.fuel = m.NewGlobal(0), m.NewGlobal(0), m.NewGlobal(fuel)
	return m
}

// NewGlobal adds a global.
func (m *Module) NewGlobal(initial uint32) Global {
	m.globals = append(m.globals, initial)
	return Global(len(m.globals) - 1)
}

// Declare adds a function, which must be given a Body or else the names of an import.
func (m *Module) Declare(s Signature) *Function {
	f := &Function{Signature: s, number: len(m.functions)}
	m.functions = append(m.functions, f)
	return f
}

// Slot returns the number by which [Func.CallIndirect] finds f. It is never 0.
func (m *Module) Slot(f *Function) int {
	if f.slot == 0 {
		m.table = append(m.table, f)
		f.slot = len(m.table)
	}
	return f.slot
}

// Export makes a function known by a name.
func (m *Module) Export(name string, f *Function) {
	m.exports = append(m.exports, export{name: name, function: f})
}

// ExportGlobal makes a global known by a name.
func (m *Module) ExportGlobal(name string, g Global) {
	m.exports = append(m.exports, export{name: name, global: g})
}

// Data has the memory begin with data at an address.
func (m *Module) Data(address uint32, data []byte) { m.data = append(m.data, segment{address, data}) }

func (m *Module) signature(s Signature) int {
	text := []byte{0x60}
	for _, types := range [][]Type{s.Params, s.Results} {
		text = appendList(text, types, func(b []byte, t Type) []byte { return append(b, t.code()) })
	}
	n, known := m.numbered[string(text)]
	if !known {
		n, m.signatures = len(m.signatures), append(m.signatures, string(text))
		m.numbered[string(text)] = n
	}
	return n
}

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendBytes[S string | []byte](b []byte, s S) []byte {
	return append(appendNumber(b, len(s)), s...)
}

func appendList[T any](b []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	b = appendNumber(b, len(list))
	for _, item := range list {
		b = appendItem(b, item)
	}
	return b
}

func appendConstant(b []byte, n uint32) []byte {
	return append(appendSigned(append(b, byte(i32Const)), int64(int32(n))), byte(end))
}

// Encode returns the module's bytes. It can be called once.
func (m *Module) Encode() []byte {
	imported := slices.DeleteFunc(slices.Clone(m.functions), func(f *Function) bool { return f.Body != nil })
	defined := slices.DeleteFunc(slices.Clone(m.functions), func(f *Function) bool { return f.Body == nil })
	for i, f := range slices.Concat(imported, defined) {
		f.index = i
		m.signature(f.Signature)
	}
	appendType := func(b []byte, f *Function) []byte { return appendNumber(b, m.signature(f.Signature)) }
	appendIndex := func(b []byte, f *Function) []byte { return appendNumber(b, f.index) }
	out := []byte("\x00asm\x01\x00\x00\x00")
	section := func(id byte, contents []byte) { out = appendBytes(append(out, id), contents) }

	section(1, appendList(nil, m.signatures, func(b []byte, s string) []byte { return append(b, s...) }))
	section(2, appendList(nil, imported, func(b []byte, f *Function) []byte {
		return appendType(append(appendBytes(appendBytes(b, f.Module), f.Name), 0), f)
	}))
	section(3, appendList(nil, defined, appendType))
	section(4, appendNumber([]byte{1, 0x70, 0}, len(m.table)+1))
	section(5, appendNumber([]byte{1, 0}, m.Pages))
	section(6, appendList(nil, m.globals, func(b []byte, initial uint32) []byte { return appendConstant(append(b, I32.code(), 1), initial) }))
	exports := append(appendBytes(appendNumber(nil, len(m.exports)+1), m.Memory), 2, 0)
	for _, e := range m.exports {
		if exports = appendBytes(exports, e.name); e.function != nil {
			exports = appendIndex(append(exports, 0), e.function)
		} else {
			exports = appendNumber(append(exports, 3), int(e.global))
		}
	}
	section(7, exports)
	if m.Start != nil {
		section(8, appendIndex(nil, m.Start))
	}
	section(9, appendList(appendConstant([]byte{1, 0}, 1), m.table, appendIndex))
	section(10, appendList(nil, defined, func(b []byte, f *Function) []byte {
		body := f.Body.encode()
		f.Body = nil // so that it can be freed
		return appendBytes(b, body)
	}))
	section(11, appendList(nil, m.data, func(b []byte, s segment) []byte { return appendBytes(appendConstant(append(b, 0), s.address), s.data) }))
	return out
}
