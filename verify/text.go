package verify

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// checkUnregistered checks that an op with no definition can be written as text.
func checkUnregistered(op *ir.Operation) error {
	if name := op.Name(); name == "" || strings.IndexByte(name, 0) >= 0 {
		return ir.Errorf(op.Loc(), "an op's name cannot be empty or hold a NUL byte, found %q", name)
	}
	if op.Property("") != nil {
		for name := range op.Properties() {
			if name != "" {
				return op.Errorf("expected either named properties or one with no name, found %q beside that", name)
			}
		}
	}
	return nil
}

// checkExternalResources checks that those of op can be written as text.
func checkExternalResources(op *ir.Operation) error {
	for _, e := range op.ExternalResources() {
		if !core.IsIdentifier(e.Group) {
			return op.Errorf("expected an identifier as the group of the external resource %q, found %q", e.Key, e.Group)
		}
		if !isExternalValue(e.Value) {
			return op.Errorf("expected a boolean or a string with no type as the external resource %q, "+
				"with two hexadecimal digits for each byte if it begins with 0x; found %v", e.Key, e.Value)
		}
	}
	return nil
}

func isExternalValue(a ir.Attribute) bool {
	switch a := a.(type) {
	case *attr.Integer:
		return types.IsSignless(a.Type(), 1)
	case *attr.String:
		digits, isBlob := strings.CutPrefix(a.Value(), "0x")
		_, plain := a.Type().(*types.NoneType)
		return plain && (!isBlob || len(digits)%2 == 0 && strings.Trim(digits, "0123456789ABCDEFabcdef") == "")
	}
	return false
}
