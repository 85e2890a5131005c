// Package llvmir writes the llvm dialect as the text of LLVM IR, which clang or llc
// then makes into machine code. Package lower brings other dialects down to llvm.
//
//	err := llvmir.Write(file, module)
//
// # The model
//
// Most ops are one instruction or one call of an intrinsic. The rest change shape:
//   - The arguments of a block become phis. Where one branch leads to a block twice,
//     each further edge gets a block of its own.
//   - Constants and addresses are written where they are used.
//   - The region that initialises a global becomes one constant expression.
//   - An op's location becomes a debug location if its function's location is fused
//     with a subprogram. [AddLineTables] gives each function one.
//
// The text uses LLVM's oldest spelling for each thing, so LLVM 15 and later read it
// unless the module itself uses something newer.
package llvmir
