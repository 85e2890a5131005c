package main

import (
	"slices"
	"strconv"
	"text/scanner"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/examples/picoc/pico"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// A parser builds IR as it reads, with no syntax tree. It gives each op the place of
// its token, and leaves the types of operands to the verifier.
type parser struct {
	lexer
	b         *ir.Builder
	functions map[string]fn.FuncOp
	variables []variable // the innermost last
	depth     int
}

// A variable is a name for the value that was last given to it.
type variable struct {
	name  string
	value *ir.Value
}

// parse returns the verified module of a program.
func parse(ctx *ir.Context, file, source string) (*ir.Operation, error) {
	module := builtin.NewModule(ctx)
	p := &parser{b: ir.NewBuilder(ctx), functions: make(map[string]fn.FuncOp)}
	p.b.AtEnd(module.Body())
	for p.start(ctx, file, source); p.kind != scanner.EOF; {
		p.function()
	}
	if p.err != nil {
		return nil, p.err
	}
	return module.Op(), verify.Op(module.Op())
}

// at returns the builder, set to give ops a location.
func (p *parser) at(loc ir.Location) *ir.Builder {
	p.b.SetLoc(loc)
	return p.b
}

// function = "fn" name "(" [name ":" type {"," name ":" type}] ")" ["->" type] "{" {statement} ["return" expression] "}"
func (p *parser) function() {
	p.expect("fn")
	loc, name := p.loc, p.name()
	var names []string
	var inputs, results []ir.Type
	p.expect("(")
	p.until(")", ",", func() {
		names = append(names, p.name())
		p.expect(":")
		inputs = append(inputs, p.typeName())
	})
	if p.accept("->") {
		results = append(results, p.typeName())
	}
	// The prefix keeps a program's names apart from those of the C library.
	f := fn.Func(p.at(loc), prefix+name, types.FunctionOf(p.b.Context(), inputs, results), nil)
	p.functions[name], p.variables = f, nil
	body := f.Op().Region(0).AddBlock(inputs...)
	for i, name := range names {
		p.variables = append(p.variables, variable{name, body.Arg(i)})
	}
	p.b.Within(body, func() {
		for p.expect("{"); p.token != "}" && p.token != "return" && p.kind != scanner.EOF; {
			p.statement()
		}
		var returned []*ir.Value
		if loc = p.loc; p.accept("return") {
			returned = append(returned, p.expression(0))
		}
		fn.Return(p.at(loc), returned...)
		p.expect("}")
	})
}

const prefix = "pico."

func (p *parser) typeName() ir.Type {
	ctx, loc := p.b.Context(), p.loc
	switch name := p.name(); name {
	case "array":
		return pico.Array(ctx)
	case "bool":
		return types.I1(ctx)
	case "int":
	default:
		p.failf(loc, "expected int, bool or array, found %q", name)
	}
	return types.I64(ctx)
}

func (p *parser) statement() {
	defer p.nest()()
	loc := p.loc
	switch name := p.name(); {
	case name == "var":
		name = p.name()
		p.expect("=")
		p.variables = append(p.variables, variable{name, p.expression(0)})
	case name == "print":
		v := p.expression(0)
		pico.Print(p.at(loc), v)
	case name == "for":
		p.loop(loc)
	case name == "if":
		p.conditional(loc)
	case p.token == "(":
		p.call(loc, name)
	case p.accept("["):
		array, index := p.lookup(loc, name).value, p.expression(0)
		p.expect("]")
		p.expect("=")
		v := p.expression(0)
		pico.Set(p.at(loc), array, index, v)
	default:
		p.expect("=")
		v, target := p.expression(0), p.lookup(loc, name)
		if v.Type() != target.value.Type() {
			p.failf(loc, "expected a value of type %v for %s, found %v", target.value.Type(), name, v.Type())
		}
		target.value = v
	}
}

// nest keeps a program from using up the stack. Call its result on the way out.
func (p *parser) nest() func() {
	if p.depth++; p.depth > 200 {
		p.failf(p.loc, "this is nested too deeply")
	}
	return func() { p.depth-- }
}

func (p *parser) lookup(loc ir.Location, name string) *variable {
	for i, v := range slices.Backward(p.variables) {
		if v.name == name {
			return &p.variables[i]
		}
	}
	return &variable{value: p.invalid(loc, "there is no variable %s", name)}
}

// invalid reports an error, and returns a value to go on with.
func (p *parser) invalid(loc ir.Location, format string, args ...any) *ir.Value {
	p.failf(loc, format, args...)
	return arith.ConstantBool(p.b, false)
}

// values returns what each variable now holds.
func (p *parser) values() (values []*ir.Value) {
	for _, v := range p.variables {
		values = append(values, v.value)
	}
	return values
}

func (p *parser) assign(values []*ir.Value) {
	for i, v := range values {
		p.variables[i].value = v
	}
}

// block reads statements in braces, in which the variables start with the given
// values and there may be more. It returns what the former end with.
func (p *parser) block(start []*ir.Value, more ...variable) []*ir.Value {
	p.assign(start)
	p.variables = append(p.variables, more...)
	p.expect("{")
	p.until("}", "", p.statement)
	p.variables = p.variables[:len(start)]
	return p.values()
}

// loop = "for" name "in" expression ".." expression block
func (p *parser) loop(loc ir.Location) {
	name := p.name()
	p.expect("in")
	from := p.expression(0)
	p.expect("..")
	to := p.expression(0)
	one := arith.ConstantInt(p.at(loc), types.I64(p.b.Context()), 1)
	p.assign(scf.LoopWith(p.b, from, to, one, p.values(), func(i *ir.Value, carried []*ir.Value) []*ir.Value {
		defer p.at(loc)
		return p.block(carried, variable{name, i})
	}))
}

// conditional = "if" expression block ["else" block]
func (p *parser) conditional(loc ir.Location) {
	condition, before := p.expression(0), p.values()
	p.assign(scf.IfElse(p.at(loc), condition, func() []*ir.Value { return p.block(before) }, func() []*ir.Value {
		defer p.at(loc)
		if p.accept("else") {
			return p.block(before)
		}
		return before
	}))
}

// levels are the binary operators, from the loosest to the tightest.
var levels = [][]string{{"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}

func (p *parser) expression(level int) *ir.Value {
	if level == len(levels) {
		return p.operand()
	}
	v := p.expression(level + 1)
	for slices.Contains(levels[level], p.token) {
		loc, operator := p.loc, p.next()
		if right := p.expression(level + 1); level == 0 {
			v = pico.Compare(p.at(loc), v, right, operator)
		} else {
			v = pico.Compute(p.at(loc), v, right, operator)
		}
	}
	return v
}

// operand = number | "(" expression ")" | name | name "[" expression "]" | call
func (p *parser) operand() *ir.Value {
	defer p.nest()()
	loc := p.loc
	if p.kind == scanner.Int {
		n, err := strconv.ParseInt(p.next(), 0, 64)
		if err != nil {
			return p.invalid(loc, "expected a number of at most 63 bits")
		}
		return arith.ConstantInt(p.at(loc), types.I64(p.b.Context()), n)
	}
	if p.accept("(") {
		defer p.expect(")")
		return p.expression(0)
	}
	switch name := p.name(); {
	case p.token == "(":
		if results := p.call(loc, name); len(results) > 0 {
			return results[0]
		}
		return p.invalid(loc, "%s returns nothing", name)
	case p.accept("["):
		index := p.expression(0)
		p.expect("]")
		return pico.Get(p.at(loc), p.lookup(loc, name).value, index)
	default:
		return p.lookup(loc, name).value
	}
}

// call = name "(" [expression {"," expression}] ")"
func (p *parser) call(loc ir.Location, name string) []*ir.Value {
	var args []*ir.Value
	p.expect("(")
	p.until(")", ",", func() { args = append(args, p.expression(0)) })
	switch f, defined := p.functions[name]; {
	case defined:
		return fn.CallFunc(p.at(loc), f, args...)
	case name == "array" && len(args) == 1:
		return []*ir.Value{pico.Make(p.at(loc), args[0])}
	case name == "len" && len(args) == 1:
		return []*ir.Value{pico.Length(p.at(loc), args[0])}
	}
	p.failf(loc, "there is no function %s of %d arguments before this", name, len(args))
	return nil
}
