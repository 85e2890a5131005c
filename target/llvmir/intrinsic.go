package llvmir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An intrinsic says how an op of llvm.intr is called.
type intrinsic struct {
	// name is LLVM's, where that is not the op's.
	name string
	// overloads are the types that end the name: a digit for that of an operand, r for that of
	// the result, m for those of its members, and l for that of the property len. "-" is none,
	// and "" is "0". With p, the one pointer counts only outside address space 0.
	overloads string
	// arguments are the numbers of operands, the names of properties, and "all" for a size that
	// covers everything. An operand that the op lacks is poison. "" is just the operands.
	arguments string
}

// intrinsicOf describes the op llvm.intr.name. It gives the older form where there are two.
func intrinsicOf(name string) intrinsic {
	switch name {
	case "trap", "debugtrap", "assume":
		return intrinsic{overloads: "-"}
	case "stacksave", "stackrestore", "eh.typeid.for":
		return intrinsic{overloads: "p"}
	case "vastart", "vaend", "vacopy":
		return intrinsic{name: "va_" + name[2:], overloads: "p"}
	case "vscale", "stepvector", "coro.size", "coro.align", "masked.expandload", "vector.interleave2":
		return intrinsic{overloads: "r"}
	case "lrint", "llrint", "lround", "llround", "scmp", "ucmp", "get.active.lane.mask", "vp.load",
		"vp.trunc", "vp.zext", "vp.sext", "vp.fptrunc", "vp.fpext", "vp.fptoui", "vp.fptosi", "vp.uitofp", "vp.sitofp", "vp.ptrtoint", "vp.inttoptr":
		return intrinsic{overloads: "r0"}
	case "powi", "ldexp", "ptrmask", "vp.store", "annotation", "var.annotation", "ptr.annotation":
		return intrinsic{overloads: "01"}
	case "vector.reduce.fadd", "vector.reduce.fmul", "vp.select", "vp.merge":
		return intrinsic{overloads: "1"}
	case "memcpy", "memmove":
		return intrinsic{overloads: "012", arguments: "0 1 2 isVolatile"}
	case "ctlz", "cttz":
		return intrinsic{arguments: "0 is_zero_poison"}
	case "lifetime.start", "lifetime.end":
		return intrinsic{arguments: "all 0"}
	case "experimental.constrained.fptrunc", "experimental.constrained.sitofp", "experimental.constrained.uitofp":
		return intrinsic{overloads: "r0", arguments: "0 roundingmode fpExceptionBehavior"}
	}
	switch {
	case strings.HasPrefix(name, "coro."):
		return intrinsic{overloads: "-"}
	case strings.HasPrefix(name, "vp.reduce."):
		return intrinsic{overloads: "1"}
	}
	return irregularIntrinsics[name]
}

var irregularIntrinsics = map[string]intrinsic{
	"abs":                             {arguments: "0 is_int_min_poison"},
	"expect.with.probability":         {arguments: "0 1 prob"},
	"experimental.constrained.fpext":  {overloads: "r0", arguments: "0 fpExceptionBehavior"},
	"experimental.noalias.scope.decl": {overloads: "-", arguments: "scope"},
	"experimental.vp.strided.load":    {overloads: "r01"},
	"experimental.vp.strided.store":   {overloads: "012"},
	"frexp":                           {overloads: "m"},
	"invariant.end":                   {overloads: "1", arguments: "0 size 1"},
	"invariant.start":                 {arguments: "size 0"},
	"is.fpclass":                      {arguments: "0 bit"},
	"masked.gather":                   {overloads: "r0", arguments: "0 alignment 1 2"},
	"masked.load":                     {overloads: "r0", arguments: "0 alignment 1 2"},
	"masked.scatter":                  {overloads: "01", arguments: "0 1 alignment 2"},
	"masked.store":                    {overloads: "01", arguments: "0 1 alignment 2"},
	"matrix.column.major.load":        {overloads: "r1", arguments: "0 1 isVolatile rows columns"},
	"matrix.column.major.store":       {overloads: "02", arguments: "0 1 2 isVolatile rows columns"},
	"matrix.multiply":                 {overloads: "r01", arguments: "0 1 lhs_rows lhs_columns rhs_columns"},
	"matrix.transpose":                {arguments: "0 rows columns"},
	"memcpy.inline":                   {overloads: "01l", arguments: "0 1 len isVolatile"},
	"memset":                          {overloads: "02", arguments: "0 1 2 isVolatile"},
	"memset.inline":                   {overloads: "0l", arguments: "0 1 len isVolatile"},
	"prefetch":                        {arguments: "0 rw hint cache"},
	"ubsantrap":                       {overloads: "-", arguments: "failureKind"},
	"vector.extract":                  {overloads: "r0", arguments: "0 pos"},
	"vector.insert":                   {overloads: "r1", arguments: "0 1 pos"},
}

func intrinsicStep(name string) step {
	if name == "coro.end" { // MLIR gives it a result, which LLVM 22 does not
		return nil
	}
	in := intrinsicOf(name)
	stem, listed := "llvm."+cmp.Or(in.name, name), strings.Fields(in.arguments)
	return func(w *writer, op *ir.Operation) {
		arguments, bundled := listed, [][]*ir.Value(nil)
		if assume, ok := ir.As[llvm.IntrAssumeOp](op); ok {
			arguments, bundled = []string{"0"}, assume.OpBundleOperands()
		} else if len(listed) == 0 {
			arguments = make([]string, op.NumOperands())
			for i := range arguments {
				arguments[i] = strconv.Itoa(i)
			}
		}
		parameters, values := make([]string, len(arguments)), make([]string, len(arguments))
		for i, argument := range arguments {
			parameters[i], values[i] = w.intrinsicArgument(op, argument)
		}
		w.startIntrinsic(op, stem+suffixOf(op, cmp.Or(in.overloads, "0")), strings.Join(parameters, ", "))
		w.text("(")
		attributes := elementsOf(op.Property("arg_attrs"))
		for i := range arguments {
			w.comma(i)
			w.text(parameters[i], w.parameterAttributes(attributes, i), " ", values[i])
		}
		w.text(")")
		w.bundles(op, bundled)
	}
}

func suffixOf(op *ir.Operation, overloads string) string {
	var list []ir.Type
	for _, which := range overloads {
		switch which {
		case '-':
		case 'r':
			list = append(list, op.Result(0).Type())
		case 'p':
			if t := append(op.OperandTypes(), op.ResultTypes()...)[0]; t != ir.Type(llvm.PtrTypeOf(op.Context(), 0)) {
				list = append(list, t)
			}
		case 'm':
			list = append(list, op.Result(0).Type().(*llvm.StructType).Members()...)
		case 'l':
			list = append(list, op.Property("len").(attr.Typed).Type())
		default:
			list = append(list, op.Operand(int(which-'0')).Type())
		}
	}
	var suffix strings.Builder
	for _, t := range list {
		suffix.WriteString("." + mangled(t))
	}
	return suffix.String()
}

// intrinsicArgument returns the type and the value of one of an intrinsic's arguments.
func (w *writer) intrinsicArgument(op *ir.Operation, argument string) (t, value string) {
	if i, err := strconv.Atoi(argument); err == nil && i < op.NumOperands() {
		return w.typeOf(op.Operand(i).Type()), w.capture(func() { w.value(op.Operand(i)) })
	} else if err == nil {
		return w.typeOf(op.Result(0).Type()), "poison"
	}
	if argument == "all" {
		return "i64", "-1"
	}
	switch a := define.PropertyOrDefault(op, argument); argument {
	case "roundingmode":
		return "metadata", `!"round.` + stored.Int[llvm.RoundingMode](a).String() + `"`
	case "fpExceptionBehavior":
		return "metadata", `!"fpexcept.` + stored.Int[llvm.FPExceptionBehavior](a).String() + `"`
	case "scope":
		return "metadata", w.tuple(w.aliasNode(a).String()).String()
	case "alignment": // none means that of the elements, of which 1 is always true
		return "i32", decimal(max(stored.Int[uint32](a), 1))
	default:
		own := a.(attr.Typed).Type()
		if _, ok := own.(*types.IndexType); ok {
			own = types.I64(op.Context())
		}
		return w.typeOf(own), w.capture(func() { w.constant(a, own) })
	}
}
