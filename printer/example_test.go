package printer_test

import (
	"log"
	"os"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

func ExampleFprint() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	b.SetLoc(ir.FileLoc(ctx, "model.go", 7, 2))
	b.Create(ctx.OpName("demo.input"), ir.Parts{Results: []ir.Type{types.F32(ctx)}})

	if err := printer.Fprint(os.Stdout, module.Op(), printer.DebugInfo(), printer.LocalScope()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// module {
	//   %0 = "demo.input"() : () -> f32 loc("model.go":7:2)
	// } loc(unknown)
}
