package spirv

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// pointerOf returns the type of a value that is known to be a pointer.
func pointerOf(v *ir.Value) *PointerType { return v.Type().(*PointerType) }

// A pointerName is a pointer as it is written: "StorageClass" %name
type pointerName struct {
	class StorageClass
	name  asm.Operand
}

func parsePointer(p *asm.Parser) pointerName {
	return pointerName{quoted[StorageClass](p, &storageClassEnum), p.Operand()}
}

func (n pointerName) resolve(p *asm.Parser, parts *ir.Parts, pointee ir.Type) {
	p.Resolve(parts, PointerTypeOf(p.Context(), pointee, n.class), n.name)
}

func printPointer(p *asm.Printer, v *ir.Value) { p.Print(` "`, pointerOf(v).StorageClass(), `" `, v) }

// An access names the two properties that say how memory is read or written.
type access struct{ flags, alignment string }

var (
	plainAccess  = access{"memory_access", "alignment"}
	sourceAccess = access{"source_memory_access", "source_alignment"}
)

// (["Flag|Flag" (, alignment)?])?
func (a access) parse(p *asm.Parser, parts *ir.Parts) {
	if !p.Accept("[") {
		return
	}
	flags := quoted[MemoryAccess](p, &memoryAccessEnum)
	asm.Set(parts, a.flags, MemoryAccessAttrOf(p.Context(), flags))
	if flags&MemoryAccessAligned != 0 {
		p.Expect(",")
		asm.Set(parts, a.alignment, p.AttributeOfType(types.I32(p.Context())))
	}
	p.Expect("]")
}

// print writes the access. The source of a copy that has none takes the target's.
func (a access) print(p *asm.Printer, op *ir.Operation) {
	if op.Property(a.flags) == nil {
		a = plainAccess
	}
	if flags, ok := op.Property(a.flags).(*MemoryAccessAttr); ok {
		p.Print(` ["`, flags.Value(), `"`)
		if alignment, ok := op.Property(a.alignment).(*attr.Integer); ok {
			p.Print(", ", alignment.Uint64())
		}
		p.Print("]")
	}
}

func (a access) verify(op *ir.Operation) error {
	if aligned := stored.Wrapped[MemoryAccess](op.Property(a.flags))&MemoryAccessAligned != 0; aligned != (op.Property(a.alignment) != nil) {
		return op.Errorf("expected %s if and only if %s has Aligned", a.alignment, a.flags)
	}
	return nil
}

func printAccessAttributes(p *asm.Printer, op *ir.Operation) {
	p.Attributes(op, "storage_class", plainAccess.flags, plainAccess.alignment, sourceAccess.flags, sourceAccess.alignment)
}

func verifyAccess(op *ir.Operation, what string, t ir.Type) error {
	if err := expectType(op, what, pointerOf(op.Operand(0)).Pointee(), t); err != nil {
		return err
	}
	return plainAccess.verify(op)
}

// pointer access {…}? : type
func parseLoad(p *asm.Parser, parts *ir.Parts) {
	pointer := parsePointer(p)
	plainAccess.parse(p, parts)
	p.Attributes(parts)
	p.Expect(":")
	parts.Results = append(parts.Results, p.Type())
	pointer.resolve(p, parts, parts.Results[0])
}

func printLoad(p *asm.Printer, op *ir.Operation) {
	printPointer(p, op.Operand(0))
	plainAccess.print(p, op)
	printAccessAttributes(p, op)
	p.Print(" : ", op.Result(0).Type())
}

func verifyLoad(op *ir.Operation) error { return verifyAccess(op, "the result", op.Result(0).Type()) }

// pointer, %value access : type {…}?
func parseStore(p *asm.Parser, parts *ir.Parts) {
	pointer := parsePointer(p)
	p.Expect(",")
	value := p.Operand()
	plainAccess.parse(p, parts)
	p.Expect(":")
	t := p.Type()
	pointer.resolve(p, parts, t)
	p.Resolve(parts, t, value)
	p.Attributes(parts)
}

func printStore(p *asm.Printer, op *ir.Operation) {
	printPointer(p, op.Operand(0))
	p.Print(", ", op.Operand(1))
	plainAccess.print(p, op)
	p.Print(" : ", op.Operand(1).Type()) // MLIR writes attributes after this, but cannot read them
}

func verifyStore(op *ir.Operation) error { return verifyAccess(op, "the value", op.Operand(1).Type()) }

// pointer, pointer access (, access)? {…}? : type {…}?
//
// MLIR writes the attributes before the type, and reads them only after it.
func parseCopyMemory(p *asm.Parser, parts *ir.Parts) {
	target := parsePointer(p)
	p.Expect(",")
	source := parsePointer(p)
	plainAccess.parse(p, parts)
	if p.Accept(",") {
		sourceAccess.parse(p, parts)
	}
	p.Attributes(parts)
	p.Expect(":")
	t := p.Type()
	target.resolve(p, parts, t)
	source.resolve(p, parts, t)
	p.Attributes(parts)
}

func printCopyMemory(p *asm.Printer, op *ir.Operation) {
	p.Print(" ")
	printPointer(p, op.Operand(0))
	p.Print(", ")
	printPointer(p, op.Operand(1))
	plainAccess.print(p, op)
	p.Print(", ")
	sourceAccess.print(p, op)
	p.Print(" : ", pointerOf(op.Operand(0)).Pointee())
	printAccessAttributes(p, op)
}

func verifyCopyMemory(op *ir.Operation) error {
	if err := verifyAccess(op, "what is copied", pointerOf(op.Operand(1)).Pointee()); err != nil {
		return err
	}
	return sourceAccess.verify(op)
}

// pointer, %value : type
//
// MLIR writes the pointer without its storage class, which it cannot read back.
func parseINTELSubgroupBlockWrite(p *asm.Parser, parts *ir.Parts) {
	pointer := parsePointer(p)
	p.Expect(",")
	value := p.Operand()
	p.Expect(":")
	t := p.Type()
	pointer.resolve(p, parts, types.ElementOf(t))
	p.Resolve(parts, t, value)
}

func printINTELSubgroupBlockWrite(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operands(), " : ", op.Operand(1).Type())
}

func verifyINTELSubgroupBlockWrite(op *ir.Operation) error {
	return verifyAccess(op, "each element", types.ElementOf(op.Operand(1).Type()))
}

func verifyINTELSubgroupBlockRead(op *ir.Operation) error {
	return verifyAccess(op, "each element", types.ElementOf(op.Result(0).Type()))
}

var (
	verifyPtrAccessChain         = verifyAccessChain
	verifyInBoundsPtrAccessChain = verifyAccessChain
)

func verifyAccessChain(op *ir.Operation) (err error) {
	base := pointerOf(op.Operand(0))
	t := base.Pointee()
	for _, index := range define.Operands(op, "indices") {
		i, constant := constantInteger(index)
		if _, ok := t.(*StructType); !ok {
			i = 0 // every part has one type, and the index is not checked
		} else if !constant {
			return op.Errorf("expected an integer spirv.Constant as the index into %v", t)
		}
		if t, err = partOf(t, i); err != nil {
			return op.Errorf("%v", err)
		}
	}
	return expectType(op, "the result", PointerTypeOf(op.Context(), t, base.StorageClass()), op.Result(0).Type())
}

// (bind(set, binding) | built_in("name"))? {…}? : pointer-type
func parseDecorations(p *asm.Parser, parts *ir.Parts) *PointerType {
	if p.Accept("bind") {
		set, binding := parseBinding(p)
		asm.Set(parts, "descriptor_set", i32(p.Context(), set))
		asm.Set(parts, "binding", i32(p.Context(), binding))
	}
	if p.Accept("built_in") {
		p.Expect("(")
		asm.Set(parts, "built_in", attr.StringOf(p.Context(), p.StringLiteral()))
		p.Expect(")")
	}
	p.Attributes(parts)
	p.Expect(":")
	return asm.TypeOf[*PointerType](p, "a pointer type")
}

// (init(%value))? decorations
func parseVariable(p *asm.Parser, parts *ir.Parts) {
	var initializer []asm.Operand
	if p.Accept("init") {
		p.Expect("(")
		initializer = append(initializer, p.Operand())
		p.Expect(")")
	}
	t := parseDecorations(p, parts)
	p.Resolve(parts, t.Pointee(), initializer...)
	asm.Set(parts, "storage_class", StorageClassAttrOf(p.Context(), t.StorageClass()))
	parts.Results = append(parts.Results, t)
}

func printVariable(p *asm.Printer, op VariableOp) {
	if op.Initializer() != nil {
		p.Print(" init(", op.Initializer(), ")")
	}
	p.Attributes(op.Op(), "storage_class")
	p.Print(" : ", op.Pointer().Type())
}

func verifyVariable(v VariableOp) error {
	op, t := v.Op(), pointerOf(v.Pointer())
	if v.StorageClass() != StorageClassFunction || t.StorageClass() != StorageClassFunction {
		return op.Errorf("expected the storage class Function, found %v and a pointer into %v", v.StorageClass(), t.StorageClass())
	}
	if value := v.Initializer(); value != nil && !definedBy(value, "spirv.Constant", "spirv.mlir.referenceof", "spirv.mlir.addressof") {
		return op.Errorf("expected a constant or the address of a global variable as the initializer")
	}
	for _, name := range []string{"descriptor_set", "binding", "built_in"} {
		if op.Attribute(name) != nil {
			return op.Errorf("expected %s only on a spirv.GlobalVariable", name)
		}
	}
	if holdsPhysicalPointers(t.Pointee()) && (op.Attribute("aliased_pointer") == nil) == (op.Attribute("restrict_pointer") == nil) {
		return op.Errorf("expected just one of aliased_pointer and restrict_pointer on a variable that holds a physical pointer")
	}
	return nil
}

// holdsPhysicalPointers reports whether t is a pointer into PhysicalStorageBuffer,
// or an array of them.
func holdsPhysicalPointers(t ir.Type) bool {
	if array, ok := t.(*ArrayType); ok {
		t = array.Element()
	}
	pointer, ok := t.(*PointerType)
	return ok && pointer.StorageClass() == StorageClassPhysicalStorageBuffer
}

func definedBy(v *ir.Value, names ...string) bool {
	return v.DefiningOp() != nil && slices.Contains(names, v.DefiningOp().Name())
}

var (
	verifyAtomicAnd        = verifySemantics
	verifyAtomicIAdd       = verifySemantics
	verifyAtomicIDecrement = verifySemantics
	verifyAtomicIIncrement = verifySemantics
	verifyAtomicISub       = verifySemantics
	verifyAtomicOr         = verifySemantics
	verifyAtomicSMax       = verifySemantics
	verifyAtomicSMin       = verifySemantics
	verifyAtomicUMax       = verifySemantics
	verifyAtomicUMin       = verifySemantics
	verifyAtomicXor        = verifySemantics
	verifyEXTAtomicFAdd    = verifySemantics
	verifyControlBarrier   = verifySemantics
	verifyMemoryBarrier    = verifySemantics
)

// verifySemantics checks that an atomic op or a barrier asks for at most one ordering.
func verifySemantics(op *ir.Operation) error {
	const orderings = MemorySemanticsAcquire | MemorySemanticsRelease | MemorySemanticsAcquireRelease | MemorySemanticsSequentiallyConsistent
	for _, a := range op.Properties() {
		if semantics, ok := a.(*MemorySemanticsAttr); ok {
			if found := semantics.Value() & orderings; found&(found-1) != 0 {
				return op.Errorf("expected at most one ordering of memory, found %v", found)
			}
		}
	}
	return nil
}

func verifyEXTEmitMeshTasks(op EXTEmitMeshTasksOp) error {
	if payload := op.Payload(); payload != nil && pointerOf(payload).StorageClass() != StorageClassTaskPayloadWorkgroupEXT {
		return op.Op().Errorf("expected a payload in TaskPayloadWorkgroupEXT, found %v", payload.Type())
	}
	return nil
}
