// Package atomic has the rules that OpenMP's and OpenACC's atomic ops share. Their
// operands are alike: a read takes the address x and then v, a write takes x and
// the value, and an update takes x.
package atomic

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// IsPointer reports whether t is a memref or an LLVM pointer.
func IsPointer(t ir.Type) bool {
	_, isLLVM := t.(*llvm.PtrType)
	return isLLVM || Pointee(t) != nil
}

// Pointee returns the type that a pointer refers to, or nil if it does not say.
func Pointee(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *types.MemRef:
		return t.Element()
	case *types.UnrankedMemRef:
		return t.Element()
	}
	return nil
}

func verifyStored(op *ir.Operation, found ir.Type) error {
	if want := Pointee(op.Operand(0).Type()); want != nil && want != found {
		return op.Errorf("expected a value of type %v, to which the address refers, found %v", want, found)
	}
	return nil
}

// VerifyRead checks an atomic.read.
func VerifyRead(op *ir.Operation) error {
	if op.Operand(0) == op.Operand(1) {
		return op.Errorf("expected to read one place into another, found the same twice")
	}
	return nil
}

// VerifyWrite checks an atomic.write.
func VerifyWrite(op *ir.Operation) error { return verifyStored(op, op.Operand(1).Type()) }

// VerifyUpdate checks an atomic.update, whose region is valid.
func VerifyUpdate(op *ir.Operation) error {
	body := op.Region(0).Entry()
	if taken, yielded := body.ArgTypes(), body.Last().OperandTypes(); len(taken) != 1 || !slices.Equal(taken, yielded) {
		return op.Errorf("expected the region to take one value and to yield one of its type, found %v -> %v", taken, yielded)
	}
	return verifyStored(op, body.Arg(0).Type())
}

// VerifyCapture checks an atomic.capture, whose region is valid.
func VerifyCapture(op *ir.Operation) error {
	ops := slices.Collect(op.Region(0).Entry().Ops())
	if len(ops) != 3 {
		return op.Errorf("expected two atomic ops and a terminator within it, found %d ops", len(ops))
	}
	kind := func(i int) string { return strings.TrimPrefix(ops[i].Name(), op.OpName().Dialect()+".atomic.") }
	if order := kind(0) + " " + kind(1); order != "update read" && order != "read update" && order != "read write" {
		return ops[0].Errorf("expected an update and a read, in either order, or a read and then a write")
	}
	if ops[0].Operand(0) != ops[1].Operand(0) {
		return ops[0].Errorf("expected the op after it to be about the same place").Notef(ops[1].Loc(), "that op is here")
	}
	return nil
}
