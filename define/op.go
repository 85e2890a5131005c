package define

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// An Op declares a kind of op. Only Name is required. Its operands, results,
// properties, regions and successors are its fields, and their names are unique.
type Op struct {
	// Name is the op's name less the dialect's: "addi" for arith.addi.
	Name       string
	Operands   []Value
	Results    []Value
	Properties []Property
	Regions    []Region
	Successors []Successor
	// OperandSizes and ResultSizes say how values are shared out where more than
	// one field is optional or variadic.
	OperandSizes, ResultSizes Sizing

	// Core holds the traits that package ir knows, and Traits all others.
	Core   ir.Trait
	Traits []Trait
	// Effects are the op's effects on memory that concern no one value. An op
	// that states none, here or on a value, may have any.
	Effects Effect
	// Flow lists every way in which control passes into, between and out of the op's
	// regions. The verifier checks the types along each, and analyses follow them. If it is
	// nil, the regions may run in any way.
	Flow []Edge
	// Passes names the field of operands that a terminator hands to the op around it. One
	// with the trait [ReturnLike] hands on all, and needs none.
	Passes string

	// Format is the op's custom syntax, in the notation of ODS.
	Format string
	// Parse and Print are hand-written syntax for what follows the op's name, in
	// place of a Format. Parse may put properties among the attributes; it sets
	// any segment sizes itself. Print is given only valid ops.
	Parse func(p *asm.Parser, parts *ir.Parts)
	Print func(p *asm.Printer, op *ir.Operation)
	// SyntaxNeeds names the functions that the syntax waits for, such as "parseAdd and
	// printAdd". While there is neither a Parse nor a Format that compiles, the op has only
	// its generic form, and the error for any other says to write them.
	SyntaxNeeds string
	// Lossless saves time where the syntax is hand-written. The printer reads such an op
	// back, and writes it in generic form if anything is lost. It skips that for a valid
	// op with no discardable attributes of which Lossless is true.
	Lossless func(op *ir.Operation) bool
	// Generic reports whether a valid op must be printed in generic form though its custom
	// form reads back here, as where mlir-opt would misread that.
	Generic func(op *ir.Operation) bool
	// DefaultDialect names the dialect whose ops need no prefix in the op's regions.
	DefaultDialect string
	// NameResults suggests names for the op's results, and NameArguments for the
	// arguments of the blocks in one of its regions.
	NameResults   func(op *ir.Operation, name func(*ir.Value, string))
	NameArguments func(r *ir.Region, name func(*ir.Value, string))
	// AfterParse is called on each op that is read, in either form, before it is verified.
	AfterParse func(op *ir.Operation)

	// Verify checks the op's own rules. It may rely on all that the declaration
	// states. VerifyRegions may also rely on the ops within being valid, and
	// VerifySymbolUses on all the ops of the enclosing symbol table being so.
	Verify, VerifyRegions func(op *ir.Operation) error
	VerifySymbolUses      func(op *ir.Operation, tables *symbol.Tables) error
	// VerifyShared is for rules that would make many ops work out the same fact. It
	// is called after Verify, and keeps such facts with [symbol.Remember].
	VerifyShared func(op *ir.Operation, tables *symbol.Tables) error

	// Infer gives the result types where constraints and traits do not. It may
	// rely on the declared constraints of all fields but the results, which it
	// must not look at. The verifier compares its answer with the op's types,
	// through Compatible if that is not nil.
	Infer      func(op *ir.Operation) ([]ir.Type, error)
	Compatible func(inferred, stated []ir.Type) bool
	// CountResults gives the number of results that [Create] makes where Infer
	// fails, if that number varies. Without it a variadic field gets none.
	CountResults func(parts *ir.Parts) int
	// Prepare completes the parts that [Create] is given, as by filling in a body.
	Prepare func(b *ir.Builder, parts *ir.Parts)
	// Fold returns what each result of a valid op is known to be, or nil. It must
	// change nothing. [ConstantOf] gives the operands that are constant.
	Fold func(op *ir.Operation) []Folded
	// Accesses gives the op's effects on memory where they depend on the op.
	Accesses func(op *ir.Operation) []Access
	// Speculatable answers [Speculatable], but for the ops within, where that depends on
	// the op. It takes the place of the traits that say so.
	Speculatable func(op *ir.Operation) bool
	// Choose answers [ChosenSuccessor].
	Choose func(op *ir.Operation, known Constants) (successor int, ok bool)
	// View returns the op's typed view, whose methods are the interfaces that the
	// op implements. See [ViewOf] and [As]. It is filled in where gomlir-gen wrote the view.
	View func(op *ir.Operation) View
}

// An Arity says how many values, regions or successors a field has.
type Arity uint8

// The arities.
const (
	Single   Arity = iota // exactly one
	Optional              // none or one
	Variadic              // any number
)

// A Sizing says how an op's operands, or its results, are shared out among
// several fields that are not [Single].
type Sizing uint8

// The sizings.
const (
	// ByPosition needs at most one such field, which gets what the others leave.
	ByPosition Sizing = iota
	// BySegments keeps each field's size in the property operandSegmentSizes or
	// resultSegmentSizes, which is then declared implicitly.
	BySegments
	// Evenly gives each such field the same number.
	Evenly
)

// A Value declares a field of operands or results.
type Value struct {
	Name  string
	Is    is.Type // holds for each value
	Arity Arity
	// Min is the least number of values in a variadic field.
	Min int
	// GroupedBy names an array<i32> property that divides a variadic field of
	// operands into groups of those sizes.
	GroupedBy string
	// Stripped names a dialect's type, such as "pdl.range", if Is allows no other.
	// A format then leaves out that name, and writes only what follows it.
	Stripped string
	// Effects are the op's effects on the memory that the values refer to.
	Effects Effect
}

// A Property declares an attribute that belongs to the op.
type Property struct {
	Name string
	Is   is.Attribute
	// Optional lets the property be absent.
	Optional bool
	// Default is an attribute as MLIR text, such as "0 : i32". An op that lacks
	// the property is given it, or if that is Optional, is read as if it had it.
	// Custom syntax leaves out a value that equals it.
	Default string
	// Notation is how a format writes the property. By default that is as any
	// attribute, less its type if Is allows only one.
	Notation Notation
	// Native marks what MLIR does not store as an attribute, and so never writes
	// in an attr-dict. It has a Default.
	Native bool
}

// A Region declares a field of regions. Only the last may be variadic.
type Region struct {
	Name     string
	Blocks   is.Number // holds for the number of blocks in each
	Variadic bool
	// Counters is how many of the entry block's first arguments the op supplies itself.
	// An [Edge] passes values to the rest.
	Counters int
}

// A Successor declares a field of successors. Only the last may be variadic.
type Successor struct {
	Name     string
	Variadic bool
	// Operands names the variadic field of operands that become the successor's
	// arguments. For a variadic field of successors it has a group for each. If it
	// is "", nothing is known of what the op passes.
	Operands string
}

// ResultNames returns a NameResults that gives the first value of each field of
// results the matching name, unless that is "".
//
//go:noinline
func ResultNames(names ...string) func(*ir.Operation, func(*ir.Value, string)) {
	return func(op *ir.Operation, name func(*ir.Value, string)) {
		d := definitionOf(op)
		for i, text := range names {
			if from, to := d.results.span(op, i); from < to {
				name(op.Result(from), text)
			}
		}
	}
}
