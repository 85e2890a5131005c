package mlirbc

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/ir"
)

// CheckTableOfReleases is called from outside the package, since some dialects import it.
func CheckTableOfReleases(t *testing.T, ctx *ir.Context) {
	t.Helper()
	for key, line := range earlierOps() {
		name := ctx.RegisteredOpName(key.op)
		if name == nil || key.major < firstRelease || key.major == currentRelease || key.major > lastRelease {
			t.Errorf("%v is not an op of another release", key)
			continue
		}
		if line == "refused" || line == "disguised" {
			continue
		}
		for item := range strings.FieldsSeq(line) {
			if _, c, ok := earlierField(item, layoutOf(ctx, name, Version)); !ok || strings.ContainsAny(item, "=@") != (c.convert != nil) {
				t.Errorf("%v: %s names a property or a conversion that does not exist", key, item)
			}
		}
	}
}

func TestReleaseOf(t *testing.T) {
	for producer, want := range map[string]release{
		"MLIR18.1.8": {19, false}, "MLIR19.0.0git": {19, false}, "MLIR20.1.8": {20, false}, "MLIR21.0.0git": {21, true},
		"MLIR22.0.0git": {22, true}, "MLIR22.1.8": {}, "MLIR23.0.0git": {23, true}, "MLIR24.1.0": {23, false}, "gomlir": {}, "MLIRx": {}, "": {},
	} {
		if got := releaseOf(producer); got != want {
			t.Errorf("%q is taken for %v, want %v", producer, got, want)
		}
	}
}
