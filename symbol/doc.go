// Package symbol finds ops by name.
//
// A symbol is an op with a string in sym_name, such as a function or a global. It
// lies directly within a symbol table: an op with the trait [ir.SymbolTable], such
// as a module, in which no two symbols have the same name. Other ops refer to it
// with an attribute rather than an operand, so a reference may come before the
// symbol, or from within an op that is isolated from above.
//
// The reference @f names a symbol of the nearest table around the op that has it;
// tables further out are not searched. The reference @m::@f names the symbol f of
// the table that @m names.
//
// The IR keeps no index of names. A [Table] is such an index for one op, and
// [Tables] resolves references, building indexes as it needs them. Nor does it
// keep lists of the uses of symbols: [Uses] and [UsesOf] search for them.
package symbol
