// Package define declares dialects in plain Go. The upstream dialects are declared
// with it too, by gomlir-gen, so a dialect of your own can do all that they can.
//
// An [Op] lists its operands, results, properties, regions and successors, each
// with a constraint from package is, and its traits:
//
//	define.Op{
//		Name:     "add",
//		Operands: []define.Value{{Name: "lhs", Is: is.Float}, {Name: "rhs", Is: is.Float}},
//		Results:  []define.Value{{Name: "sum", Is: is.Float}},
//		Traits:   []define.Trait{define.SameOperandsAndResultType},
//		Effects:  define.NoEffect,
//		Format:   "$lhs `,` $rhs attr-dict `:` type($sum)",
//	}
//
// One engine interprets that declaration. It verifies the op, reads and writes its
// syntax, infers its result types in [Create], and answers [EffectsOf] and [As].
// What a declaration cannot state goes in its function fields. A [Type] or an
// [Attribute] is likewise a list of parameters with a format.
//
// A dialect is a type of no size with three methods, so that ops' hooks can
// mention it with no initialization cycle:
//
//	var Dialect toy
//
//	type toy struct{}
//
//	func (toy) Name() string           { return "toy" }
//	func (toy) Requires() []ir.Dialect { return nil }
//	func (toy) Define(ctx *ir.Context) ir.DialectDefinition {
//		d := &define.Dialect{Ops: []define.Op{…}}
//		return d.Define(ctx, "toy")
//	}
//
// Call [Check] on it in a test: it names the op and the field of each fault.
//
// # What is where
//
// To declare: [Dialect], [Op] and its fields, [Trait], [Edge], [Type], [Attribute] and
// [Enum]. Package is has the constraints, package notation the ways to write a value,
// and packages slot and function the interfaces of mem2reg and inline.
//
// To ask any op, whatever its dialect: [Has] for a trait, [As] for an interface,
// [ConstantOf], [FoldWith], [EffectsOf], [Speculatable], [Paths] and [SuccessorOperands].
// [Attach] gives an interface to an op that is not yours.
//
// For hand-written syntax: [Directive], [ParseFunction], [ParseSignature], [StrippedType]
// and their like. For generated code: [Create], [Operands] and the other accessors.
//
// The functions that declarations call, here and in the packages below, are never
// inlined. They run once, and a copy of each in thousands of declarations would
// make dialects slow to compile.
//
// # Formats
//
// A format is in the notation of MLIR's ODS, and is spaced as MLIR spaces it.
//
//	`keyword` `,`         a literal; `` removes a space, ` ` adds one and `\n` a line
//	$field                an operand, property, region, successor or parameter
//	type($field)          the type of an operand or result
//	operands, results     all of them, as in type(results); also regions, successors
//	functional-type(a, b) the types of a and b as a function type
//	attr-dict             the properties written nowhere else, and the attributes;
//	                      also attr-dict-with-keyword, and prop-dict for <{…}>
//	(a b^ c)?             a group that is written if its anchor, b, is there;
//	                      (a^) : (b)? writes b if not
//	oilist(`a` $a | …)    optional clauses in any order
//	qualified(x)          x with its dialect's name, which is otherwise left out
//	custom<Name>(a, …)    a [Directive]; ref(a) passes what was read before
//	params, struct(…)     parameters with commas between; struct names each
//
// A type that the format leaves out must follow from a constraint that allows only
// one, from a trait such as [Same] or [Derived], or from [Op.Infer].
package define
