package omp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// mapWords are the spellings of ClauseMapFlags in a map clause, in the order written.
var mapWords = []struct {
	word  string
	flags ClauseMapFlags
}{
	{"always", ClauseMapAlways}, {"implicit", ClauseMapImplicit}, {"ompx_hold", ClauseMapOmpxHold}, {"close", ClauseMapClose},
	{"present", ClauseMapPresent}, {"tofrom", ClauseMapTo | ClauseMapFrom}, {"from", ClauseMapFrom}, {"to", ClauseMapTo},
	{"delete", ClauseMapDel}, {"return_param", ClauseMapReturnParam}, {"storage", ClauseMapStorage}, {"private", ClauseMapPriv},
	{"literal", ClauseMapLiteral}, {"attach", ClauseMapAttach}, {"attach_always", ClauseMapAttachAlways},
	{"attach_none", ClauseMapAttachNone}, {"attach_auto", ClauseMapAttachAuto}, {"ref_ptr", ClauseMapRefPtr},
	{"ref_ptee", ClauseMapRefPtee}, {"ref_ptr_ptee", ClauseMapRefPtrPtee}, {"is_device_ptr", ClauseMapIsDevicePtr},
}

// word, …, where as in MLIR any other word, such as none, sets no flag
func directiveMapClause() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var flags ClauseMapFlags
			p.Commas(func() {
				word := p.Keyword()
				for _, m := range mapWords {
					if m.word == word {
						flags |= m.flags
					}
				}
			})
			s[0].Attribute = ClauseMapFlagsAttrOf(p.Context(), flags)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			var words []string
			flags := stored.Wrapped[ClauseMapFlags](s[0].Attribute)
			for _, m := range mapWords {
				if flags&m.flags == m.flags {
					words, flags = append(words, m.word), flags&^m.flags
				}
			}
			p.Print(cmp.Or(strings.Join(words, ", "), "none"))
		},
	}
}

func directiveCaptureType() define.Directive {
	return keyword{&variableCaptureKindEnum, "variable_capture_kind"}.directive()
}

// [1, 0], [1, 1], …
func directiveMembersIndex() define.Directive {
	paths := notation.List(notation.Bracketed("[]", notation.List(notation.Int(64))))
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = paths.Parse(p) },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[0].Attribute != nil {
				paths.Print(p, s[0].Attribute)
			}
		},
	}
}

// verifyFromMapInfo checks that an omp.map.info defines each value of the clauses that take one.
func verifyFromMapInfo(op *ir.Operation) error {
	for _, name := range [...]string{"map_vars", "members", "has_device_addr_vars", "use_device_addr_vars", "use_device_ptr_vars"} {
		for _, v := range operands(op, name) {
			if !isA(v.DefiningOp(), "omp.map.info") {
				return op.Errorf("expected each of %s to come from omp.map.info, found %v", name, v)
			}
		}
	}
	return nil
}

var verifyMapInfo = verifyFromMapInfo

func verifyDeclareMapperInfo(op DeclareMapperInfoOp) error {
	if slices.ContainsFunc(op.MapVars(), func(v *ir.Value) bool { return v.DefiningOp() == nil }) {
		return op.Op().Errorf("expected each mapped value to be the result of an op")
	}
	return nil
}

// verifyMapped checks that each value that the op maps is an omp.map.info with none of the flags.
func verifyMapped(op *ir.Operation, forbidden ClauseMapFlags) error {
	if err := verifyFromMapInfo(op); err != nil {
		return err
	}
	for _, v := range operands(op, "map_vars") {
		info := define.MustView[MapInfoOp](v.DefiningOp())
		if found := info.MapType() & forbidden; found != 0 {
			return op.Errorf("expected a value that is not mapped with %v", found).Notef(info.Op().Loc(), "it is mapped here")
		}
	}
	return nil
}

func verifyMapInfoSymbolUses(op *ir.Operation, tables *symbol.Tables) (err error) {
	if name, ok := op.Property("mapper_id").(*attr.SymbolRef); ok {
		_, err = call.Callee(op, tables, name, "omp.declare_mapper")
	}
	return err
}

func verifyTarget(op TargetOp) error {
	if n := len(op.PrivateVars()); op.Op().Property("private_maps") != nil && len(op.PrivateMaps()) != n {
		return op.Op().Errorf("expected one of private_maps for each of the %d private_vars, found %d", n, len(op.PrivateMaps()))
	}
	return verifyMapped(op.Op(), ClauseMapDel)
}

func verifyTargetEnterData(op *ir.Operation) error {
	return verifyMapped(op, ClauseMapDel|ClauseMapFrom)
}
func verifyTargetExitData(op *ir.Operation) error { return verifyMapped(op, ClauseMapTo) }

func verifyTargetData(op TargetDataOp) error {
	if len(op.MapVars())+len(op.UseDeviceAddrVars())+len(op.UseDevicePtrVars()) == 0 {
		return op.Op().Errorf("expected something to map, or a device pointer or address to use")
	}
	return verifyMapped(op.Op(), ClauseMapDel)
}

func verifyTargetUpdate(op TargetUpdateOp) error {
	if err := verifyMapped(op.Op(), ClauseMapDel|ClauseMapAlways|ClauseMapClose|ClauseMapImplicit); err != nil {
		return err
	}
	directions := make(map[*ir.Value]ClauseMapFlags)
	for _, v := range op.MapVars() {
		info := v.DefiningOp()
		if info.NumOperands() == 0 {
			continue // its own verifier refuses it
		}
		own := stored.Wrapped[ClauseMapFlags](info.Property("map_type")) & (ClauseMapTo | ClauseMapFrom)
		directions[info.Operand(0)] |= own
		if own == 0 || directions[info.Operand(0)] != own || own == ClauseMapTo|ClauseMapFrom {
			return op.Op().Errorf("expected each value to be mapped either to or from the device")
		}
	}
	return nil
}

// %device : type, type ((%parameters : types))? (, %sizes)? {…}?
func parseTargetAllocMem(p *asm.Parser, parts *ir.Parts) {
	device := p.Operand()
	p.Expect(":")
	p.Resolve(parts, p.Type(), device)
	p.Expect(",")
	asm.Set(parts, "in_type", attr.TypeOf(p.Type()))
	var parameters, sizes []asm.Operand
	if p.Accept("(") {
		parameters = p.Operands()
		p.Expect(":")
		p.ResolveEach(parts, p.Types(), parameters)
		p.Expect(")")
	}
	if p.Accept(",") {
		sizes = p.Operands()
	}
	p.Resolve(parts, types.Index(p.Context()), sizes...)
	define.SetSegments(p.Context(), parts, 1, len(parameters), len(sizes))
	p.Attributes(parts)
	parts.Results = append(parts.Results, types.I64(p.Context()))
}

func printTargetAllocMem(p *asm.Printer, op TargetAllocMemOp) {
	p.Print(" ", op.Device(), " : ", op.Device().Type(), ", ", op.InType())
	if parameters := op.Typeparams(); len(parameters) > 0 {
		p.Print("(", parameters, " : ", ir.TypesOf(parameters), ")")
	}
	if len(op.Shape()) > 0 {
		p.Print(", ", op.Shape())
	}
	p.Attributes(op.Op(), "in_type", "operandSegmentSizes")
}

func verifyMapBounds(op MapBoundsOp) error {
	if op.Extent() == nil && op.UpperBound() == nil {
		return op.Op().Errorf("expected an extent or an upper bound")
	}
	return nil
}

func verifyAllocateDir(op AllocateDirOp) error {
	if alignment, ok := op.Align(); ok && !is.PowerOfTwo.Holds(alignment) {
		return op.Op().Errorf("expected a power of two as the alignment, found %d", alignment)
	}
	return nil
}
