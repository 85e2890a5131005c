package mlirbc_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/ir"
)

func TestTableOfReleases(t *testing.T) {
	mlirbc.CheckTableOfReleases(t, ir.NewContext(dialects.All()...))
}
