package reader

import (
	"fmt"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Charge tells which uses of a type or attribute count towards the limit on expansion.
type Charge uint8

const (
	// EachUse is for what the printer may spell out wherever it stands.
	EachUse Charge = iota
	// EachHolder is for what is printed as an alias, but that a verifier may walk as
	// a tree. Only its uses within other types and attributes count.
	EachHolder
	// Once is for what is printed as an alias, as debug information is. Whoever
	// does spell it out keeps to a limit then.
	Once
)

// ChargeOf returns how the uses of n count.
func ChargeOf(n core.Node) Charge {
	if !core.AsksForAlias(n) {
		return EachUse
	}
	switch n.(type) {
	case *affinemap.Map, *affinemap.Set: // custom syntax writes them in line
		return EachUse
	case ir.Type, *attr.Location:
		return EachHolder
	}
	return Once
}

// Sharing is how many times its own size a file may stand for with no suspicion.
const Sharing = 16

// MaxPart returns the most bytes that one type or attribute of a file may stand for.
func (c *Config) MaxPart(fileSize int) int64 {
	return c.MaxExpansion/core.ExpansionShares + Sharing*int64(fileSize)
}

// TooDeep is the message for passing MaxDepth.
func (c *Config) TooDeep() string {
	return fmt.Sprintf("nesting is deeper than the limit of %d levels: raise it with parser.MaxDepth (--max-depth)", c.MaxDepth)
}

// TooLarge is the message for passing MaxExpansion or [Config.MaxPart].
func (c *Config) TooLarge() string {
	return fmt.Sprintf("what the file shares or implies expands to more than the limit of %d bytes, or to a sixteenth of that in one place: "+
		"raise it with parser.MaxExpansion (--max-expansion)", c.MaxExpansion)
}
