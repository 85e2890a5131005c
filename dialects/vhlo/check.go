package vhlo

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A checker finds the first thing that a version lacks. It is a define.Encoder that writes
// nothing, and so meets just the types and attributes that a file would have.
type checker struct {
	target version
	seen   map[core.Node]bool
	err    error
}

// need notes that something came with a version.
func (c *checker) need(since version, format string, args ...any) {
	if since > c.target && c.err == nil {
		c.err = fmt.Errorf("StableHLO %v lacks %s, which came with %v", c.target, core.Sprintf(format, args...), since)
	}
}

func (c *checker) never(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("no portable artifact can hold %s", core.Sprintf(format, args...))
	}
}

func (c *checker) Type(t ir.Type) {
	if c.seen[t] {
		return
	}
	c.seen[t] = true
	if _, since, ok := typeCode(plainType(t)); ok {
		c.need(since, "the type %.100v", plainType(t))
		writeType(c, t)
	} else {
		c.never("the type %.100v", plainType(t))
	}
}

func (c *checker) Attribute(a ir.Attribute) {
	if a == nil || c.seen[a] {
		return
	}
	c.seen[a] = true
	if twin, ok := a.(*storedAttr); ok {
		c.need(twins[stored.Int[int](define.ParameterOf(twin, 0))].since, "the attribute %.100v", define.ParameterOf(twin, 1))
		writeAttribute(c, a)
	} else {
		c.need(otherDialects, "attributes of other kinds than its own, such as %.100v", a)
	}
}

func (c *checker) OptionalAttribute(a ir.Attribute) { c.Attribute(a) }

func (*checker) Uint(uint64)         {}
func (*checker) Int(int64)           {}
func (*checker) Bool(bool)           {}
func (*checker) Float(float64)       {}
func (*checker) Text(string)         {}
func (*checker) Blob(string)         {}
func (*checker) Number(ir.Attribute) {}
func (*checker) Dense(*attr.Dense)   {}

// checkUse checks what later versions have allowed with no new property.
func (c *checker) checkUse(op *ir.Operation, revised version) {
	switch op.Name() {
	case "stablehlo.all_gather", "stablehlo.all_to_all", "stablehlo.all_reduce":
		if op.NumOperands() != 1 {
			c.need(revised, "the op with several operands")
		}
	case "stablehlo.return": // within a function it is read as func.return
		if f, ok := ir.As[fn.FuncOp](op.Parent()); ok && !slices.Equal(op.OperandTypes(), f.FunctionType().Results()) {
			c.never("the op as the end of a function that has other results")
		}
	case "stablehlo.composite":
		if op.NumRegions() > 0 {
			c.need(revised, "the op with regions")
		}
	case "stablehlo.custom_call":
		if isTypedCall(op) {
			c.need(typedCalls, "api_version %d", typedCall)
		}
		isFuture := func(t ir.Type) bool { _, ok := t.(*stablehlo.FutureType); return ok }
		if slices.ContainsFunc(slices.Concat(op.OperandTypes(), op.ResultTypes()), isFuture) {
			c.need(futuresInCalls, "the op with futures")
		}
	}
	switch op.Name() {
	case "stablehlo.reduce", "stablehlo.reduce_window", "stablehlo.select_and_scatter", "stablehlo.scatter", "stablehlo.all_reduce", "stablehlo.reduce_scatter":
		for i, t := range op.ResultTypes() {
			if types.ElementOf(t) != types.ElementOf(op.Operand(i).Type()) {
				c.need(promotingReductions, "the op with a result of other elements than its input's")
			}
		}
	}
}
