package mlirbc

import (
	_ "embed" // for releases.txt
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/ir"
)

// Bytecode stores properties by position and many enums by number, and both change from
// one release of MLIR to the next with no new version of the format. So the reader goes
// by the file's producer, and by a table of what was different.

// The table covers the releases from the first to the last. Others are taken for the nearer.
const firstRelease, currentRelease, lastRelease = 19, 22, 23

// A release is the MLIR that wrote a file. The zero release needs no migration.
type release struct {
	major int
	// snapshot tells that it is a build from some day between major-1 and major.
	snapshot bool
}

func releaseOf(producer string) release {
	var major, minor int
	if _, err := fmt.Sscanf(producer, "MLIR%d.%d", &major, &minor); err != nil {
		return release{}
	}
	r := release{min(max(major, firstRelease), lastRelease), minor == 0 && major > firstRelease} // releases are numbered from .1
	if r.major == currentRelease && !r.snapshot {
		return release{}
	}
	return r
}

//go:embed releases.txt
var releaseTable string

type opInRelease struct {
	op    string
	major int
}

// earlierOps has the rest of each line of the table.
var earlierOps = sync.OnceValue(func() map[opInRelease]string {
	ops := make(map[opInRelease]string)
	for line := range strings.Lines(releaseTable) {
		if columns := strings.SplitN(strings.TrimSpace(line), " ", 3); line[0] != '#' {
			for number := range strings.SplitSeq(columns[1], ",") {
				major, _ := strconv.Atoi(number) // a test reads all of the table
				ops[opInRelease{columns[0], major}] = columns[2]
			}
		}
	}
	return ops
})

// A change is what has become of a property.
type change struct {
	name    string // "" if it is gone
	convert func(ir.Attribute) ir.Attribute
}

const viaText = "convert the file to text with the mlir-opt that wrote it, and bring that up to date"

// adaptKind gives k the layout that it had in the file's release, and its changes since.
func (r *reader) adaptKind(k *readKind) {
	name := k.name.String()
	line := earlierOps()[opInRelease{name, r.release.major}]
	if before := earlierOps()[opInRelease{name, r.release.major - 1}]; r.release.snapshot && before != line &&
		(before == "disguised" || strings.Contains(before, "=atomic") || strings.Contains(before, "@")) {
		r.Failf("%s changed its meaning on the way to MLIR %d, and the file's producer %.60q may be from before or after: %s",
			name, r.release.major, r.producer, viaText)
	}
	switch line {
	case "":
		return
	case "refused", "disguised":
		r.Failf("%s has changed since %.60q wrote the file: %s", name, r.producer, viaText)
	}
	current := layoutOf(r.ctx, k.name, Version)
	k.layout, k.changes = nil, make(map[string]change)
	for item := range strings.FieldsSeq(line) {
		f, c, ok := earlierField(item, current)
		if !ok {
			r.Failf("the Context's %s is not MLIR's, so what %.60q wrote for it cannot be read", name, r.producer)
		}
		at := len(k.layout)
		if f.form == asSegments && r.version < packedSegments { // it is an attribute, and so in the order of names
			f.form = asAttribute
			if i := slices.IndexFunc(k.layout, func(other field) bool { return other.name > f.name }); i >= 0 {
				at = i
			}
		}
		k.layout, k.changes[f.name] = slices.Insert(k.layout, at, f), c
	}
}

// earlierField reads one property of the table. It reports false if what that has
// become is not among the current fields.
func earlierField(item string, current []field) (f field, c change, ok bool) {
	item, places, moved := strings.Cut(item, "@")
	item, conversion, _ := strings.Cut(item, "=")
	item, name, renamed := strings.Cut(item, ">")
	f = field{name: strings.TrimRight(item, "?*"), form: asAttribute}
	if c = (change{name, conversions[conversion]}); !renamed {
		c.name = f.name
	}
	i := slices.IndexFunc(current, func(now field) bool { return now.name == c.name })
	switch {
	case i < 0 && c.name != "":
		return f, c, false
	case strings.HasSuffix(item, "?"):
		f.form = asOptionalAttribute
	case strings.HasSuffix(item, "*"):
		f = current[i]
	}
	if moved {
		list := strings.Split(places, ",")
		last, _ := strconv.Atoi(list[len(list)-1])
		if last >= f.segments {
			return f, c, false
		}
		c.convert, f.segments = spreadSegments(list, f.segments), len(list)
	}
	return f, c, true
}

// migrate brings up to date the properties of an op, as its release named them.
func (r *reader) migrate(k *readKind, parts *ir.Parts) {
	if r.version < propertySection { // they are among the attributes
		parts.Attributes = slices.DeleteFunc(parts.Attributes, func(a ir.NamedAttribute) bool {
			_, isProperty := k.changes[a.Name]
			if isProperty {
				parts.Properties = append(parts.Properties, a)
			}
			return isProperty
		})
	}
	for i, p := range parts.Properties {
		c, value := k.changes[p.Name], p.Value
		if c.convert != nil {
			value = c.convert(value)
		}
		if c.name == "" || value == nil {
			r.Failf("MLIR %d's %v cannot hold %s = %v, which %.60q wrote: %s", currentRelease, k.name, p.Name, p.Value, r.producer, viaText)
		}
		parts.Properties[i] = ir.NamedAttribute{Name: c.name, Value: value}
	}
}
