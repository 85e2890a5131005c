package arith

import "github.com/gomlir/gomlir/dialects/internal/speculate"

// A remainder traps as a quotient does, though MLIR takes it to be always safe.
var (
	speculatableDivUI, speculatableCeilDivUI, speculatableRemUI = speculate.Unsigned, speculate.Unsigned, speculate.Unsigned
	speculatableDivSI, speculatableCeilDivSI                    = speculate.Signed, speculate.Signed
	speculatableFloorDivSI, speculatableRemSI                   = speculate.Signed, speculate.Signed
)
