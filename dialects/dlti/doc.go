// Package dlti is MLIR's dlti dialect: attributes that describe data layouts and
// target machines.
//
// Each is a list of [DlEntryAttr]s, whose keys are strings or types. A module's
// layout is its attribute dlti.dl_spec. A type of your own dialect may be a key in
// that if it has the method
//
//	ReadLayout(value ir.Attribute) (size, alignment int64, err error)
//
// which checks the entry's value, and returns what it gives in bits.
package dlti

//go:generate go run ../../cmd/gomlir-gen -dialect dlti -docs https://mlir.llvm.org/docs/Dialects/DLTIDialect/ mlir/Dialect/DLTI/DLTIAttrs.td
