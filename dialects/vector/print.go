package vector

import "github.com/gomlir/gomlir/ir"

// Print creates the op vector.print, which writes a scalar or a vector on a line of
// its own. [BuildPrint] can write a string, or other punctuation.
func Print(b *ir.Builder, source *ir.Value) PrintOp {
	return BuildPrint(b).Source(source).Build()
}
