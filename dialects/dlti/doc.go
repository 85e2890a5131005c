// Package dlti is MLIR's dlti dialect: attributes that describe data layouts and
// target machines.
package dlti

//go:generate go run ../../cmd/gomlir-gen -dialect dlti -docs https://mlir.llvm.org/docs/Dialects/DLTIDialect/ mlir/Dialect/DLTI/DLTIAttrs.td
