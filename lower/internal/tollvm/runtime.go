package tollvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A module is a symbol table, to which lowering adds declarations and strings.
type module struct {
	body    *ir.Block
	symbols map[string]entry
	strings map[string]string // the name of the global for each text
}

// An entry outlasts the replacement of its symbol's op.
type entry struct {
	exists, defined bool
	bare            bool           // as in a convention
	signature       *llvm.FuncType // nil unless it is a function
}

// module returns the table around the op that is being lowered.
func (l *Lowering) module() *module {
	table := l.op.Parent()
	for !table.Has(ir.SymbolTable) && table.Parent() != nil {
		table = table.Parent()
	}
	m := l.modules[table]
	if m != nil {
		return m
	}
	m = &module{symbols: make(map[string]entry), strings: make(map[string]string)}
	if l.modules[table] = m; !table.Has(ir.SymbolTable) {
		return m
	}
	m.body = table.Region(0).Entry()
	for op := range m.body.Ops() {
		name, ok := symbol.Name(op)
		if !ok {
			continue
		}
		e := entry{exists: true, bare: l.conventionOf(op).bare, defined: op.NumRegions() == 0 || !op.Region(0).Empty()}
		if f, ok := ir.As[llvm.FuncOp](op); ok {
			e.signature = f.FunctionType()
		} else if f, ok := ir.As[fn.FuncOp](op); ok {
			e.signature = l.signatureOf(f)
		}
		m.symbols[name] = e
	}
	return m
}

// atTop calls create with the builder at the start of the module.
func (l *Lowering) atTop(m *module, create func()) {
	if m.body == nil {
		l.r.Fail(l.op.Errorf("it needs a declaration beside its function, which is in no module"))
		return
	}
	b := l.b
	l.b = ir.NewBuilder(l.ctx) // so that the function's own ops stay side by side
	l.b.AtStart(m.body)
	l.b.SetLoc(b.Loc())
	create()
	l.b = b
}

// callRuntime calls a function of C's library or of MLIR's runtime, and declares it if need be.
// The result is nil for a function that has none.
func (l *Lowering) callRuntime(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	m, wanted := l.module(), l.funcType(result, ir.TypesOf(args), false)
	e := m.symbols[name]
	switch {
	case !e.exists:
		m.symbols[name] = entry{exists: true, signature: wanted}
		l.atTop(m, func() { llvm.Declare(l.b, name, wanted) })
	case e.signature == wanted:
	case e.signature != nil && name == "puts" && slices.Equal(e.signature.Params(), wanted.Params()):
		wanted = e.signature // MLIR declares it with no result
	default:
		l.r.Fail(l.op.Errorf("it needs @%s to be %v, and the module has another symbol of that name", name, wanted))
	}
	return l.call(name, wanted, args).Result()
}

func (l *Lowering) funcType(result ir.Type, params []ir.Type, variadic bool) *llvm.FuncType {
	if result == nil {
		result = llvm.VoidTypeOf(l.ctx)
	}
	return llvm.FuncTypeOf(l.ctx, result, params, variadic)
}

// call calls the named function, or the first operand if the name is empty.
func (l *Lowering) call(name string, t *llvm.FuncType, operands []*ir.Value) llvm.CallOp {
	call := llvm.BuildCall(l.b).CalleeOperands(operands...)
	if name != "" {
		call = call.Callee(name)
	}
	if t.VarArg() {
		call = call.VarCalleeType(t)
	}
	if _, void := t.ReturnType().(*llvm.VoidType); !void {
		call = call.Result(t.ReturnType())
	}
	return call.Build()
}

// text returns the address of a string that ends with a zero byte.
func (l *Lowering) text(s string) *ir.Value {
	m := l.module()
	name := m.strings[s]
	if name == "" {
		for n := len(m.strings); name == "" || m.symbols[name].exists; n++ {
			name = "string." + strconv.Itoa(n)
		}
		m.strings[s], m.symbols[name] = name, entry{exists: true, defined: true}
		l.atTop(m, func() { llvm.DefineString(l.b, name, s) })
	}
	return llvm.MlirAddressOf(l.b, l.ptr, name)
}

func trimDialect(name string) string { return strings.TrimPrefix(name, "llvm.") }
