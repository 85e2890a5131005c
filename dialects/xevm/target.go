package xevm

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
)

// verifyTargetAttr does not ask, as MLIR does, whether the files to link exist.
func verifyTargetAttr(a *TargetAttr) error {
	if files := a.LinkFiles(); files != nil && slices.Contains(files.Elements(), ir.Attribute(attr.StringOf(a.Context(), ""))) {
		return errors.New("expected the name of a file to link, found an empty string")
	}
	return device.CheckTarget(a.O(), a.Triple(), a.Chip(), nil)
}
