package slicing

import (
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// RequireValues adds the rule that each custom<DynamicIndexList>($values, $static)
// in an op's format has a value for each dynamic entry. MLIR cannot print one that lacks it.
func RequireValues(declared *define.Op) {
	for _, rest := range strings.Split(declared.Format, "custom<DynamicIndexList>(")[1:] {
		fields := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune("$, )", r) })
		values, static := fields[0], fields[1]
		declared.Traits = append(declared.Traits, define.Trait{Name: "IndexList", Verify: func(op *ir.Operation) error {
			want, found := CountDynamic(stored.Numbers[int64](op.Property(static))), len(define.Operands(op, values))
			if found < want {
				return op.Errorf("expected a value for each of %d dynamic entries of %s, found %d", want, static, found)
			}
			return nil
		}})
	}
}
