package writer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A name is how one value is written: %7, %arg7 or %text, then #member if it is
// one of a group of results.
type name struct {
	number int32 // for a text, its index
	tag    tag
}

// A tag is the form of a name, plus oneMember for each place in its group, from 1.
// A value that is alone has none. A large module has millions, so they are packed.
type tag uint32

const (
	numbered tag = iota
	argument
	text
	oneMember tag = 4
)

func (n name) form() tag   { return n.tag % oneMember }
func (n name) member() int { return int(n.tag / oneMember) }

// names are the names of all the values and blocks within an op.
type names struct {
	values core.AddressMap[ir.Value, name]
	blocks core.AddressMap[ir.Block, int32]
	texts  []string
	sizes  core.AddressMap[ir.Operation, int] // how many ops are within those that have regions
	// whole is set if these are the names of only some units of a list, and makes those of
	// all. Valid IR has no need of them.
	whole func() *names
}

func (n *names) clear() {
	n.values.Clear()
	n.blocks.Clear()
	n.sizes.Clear()
	n.texts = n.texts[:0]
}

// size returns the number of ops that op is, with those within it.
func (n *names) size(op *ir.Operation) int {
	if op.NumRegions() == 0 {
		return 1
	}
	within, _ := n.sizes.Get(op)
	return 1 + within
}

func (n *names) write(w *core.Writer, v *ir.Value, withMember bool) {
	name, ok := n.values.Get(v)
	if !ok && n.whole != nil {
		n.whole().write(w, v, withMember)
		return
	}
	switch {
	case !ok:
		w.Text("<<unknown value>>")
	case name.form() == numbered:
		w.Byte('%')
		w.Int(int64(name.number))
	case name.form() == argument:
		w.Text("%arg")
		w.Int(int64(name.number))
	default:
		w.Byte('%')
		w.Text(n.texts[name.number])
	}
	if withMember && name.member() > 0 {
		w.Byte('#')
		w.Int(int64(name.member() - 1))
	}
}

func (n *names) continuesGroup(v *ir.Value) bool {
	name, ok := n.values.Get(v)
	return name.member() > 1 || !ok && n.whole != nil && n.whole().continuesGroup(v)
}

func (n *names) blockNumber(b *ir.Block) int32 {
	if number, ok := n.blocks.Get(b); ok || b.IsEntry() {
		return number
	}
	if n.whole != nil {
		return n.whole().blockNumber(b)
	}
	return -1
}

// counters give the next number for each sort of name.
type counters struct{ value, argument, clash int32 }

// A namer names all of a region before any region within it, so that no inner
// name hides an outer one. In custom form, sibling regions reuse the same names.
// In generic form numbers are unique, and go to the last sibling first.
type namer struct {
	*names
	config Config
	counters
	ops     int             // how many have been met
	used    map[string]bool // the texts in the regions around
	added   []string        // those texts, in order
	suggest func(*ir.Value, string)
	// searched holds the results of firstNamed, since locations share their parts.
	searched map[ir.Location]ir.Location
	// A name that a user chose may look like one that is counted out. If so,
	// naming starts again and compares those too, which is otherwise not needed.
	careful, lookalike bool
	reserved           map[int32]bool // the numbers that users chose
}

func newNamer(config Config) *namer {
	n := &namer{names: new(names), config: config, used: make(map[string]bool), reserved: make(map[int32]bool)}
	n.suggest, n.searched = n.nameSuggested, make(map[ir.Location]ir.Location)
	return n
}

// nameValues names all within root, after what first names.
func nameValues(root *ir.Operation, config Config, first func(*namer)) *names {
	n := newNamer(config)
	return n.afresh(counters{}, func() {
		first(n)
		n.op(root)
		n.regionsOf(root)
	})
}

// units names all within some units of a list. The names are good until n makes others.
func (n *namer) units(units []unit) *names {
	return n.afresh(units[len(units)-1].first, func() {
		for _, u := range slices.Backward(units) {
			n.regionsOf(u.op)
		}
	})
}

// afresh forgets all names, and calls name to make new ones from the given numbers on.
func (n *namer) afresh(first counters, name func()) *names {
	for n.careful, n.lookalike = false, false; ; n.careful = true {
		n.clear()
		n.counters = first
		if n.scoped(name); n.careful || !n.lookalike {
			return n.names
		}
	}
}

func (n *namer) scoped(name func()) {
	outer, added := n.counters, len(n.added)
	name()
	for _, text := range n.added[added:] {
		delete(n.used, text)
	}
	if n.added = n.added[:added]; !n.config.Generic {
		n.counters = outer
	}
}

func (n *namer) regionsOf(op *ir.Operation) {
	before := n.ops
	for i := op.NumRegions() - 1; i >= 0; i-- {
		n.scoped(func() { n.region(op.Region(i)) })
	}
	n.sizes.Set(op, n.ops-before)
}

func (n *namer) syntaxOf(op *ir.Operation) OpSyntax {
	if n.config.Generic {
		return nil
	}
	syntax, _ := op.Definition().(OpSyntax)
	return syntax
}

func (n *namer) region(r *ir.Region) {
	if syntax := n.syntaxOf(r.Parent()); syntax != nil {
		syntax.NameArguments(r, n.suggest)
	}
	nested := make([]*ir.Operation, 0, 8)
	var number int32
	for b := r.Entry(); b != nil; b = b.Next() {
		if number > 0 {
			n.blocks.Set(b, number)
		}
		number++
		for i := range b.NumArgs() {
			n.argument(b.Arg(i), b.IsEntry())
		}
		for op := b.First(); op != nil; op = op.Next() {
			if n.op(op); op.NumRegions() > 0 {
				nested = append(nested, op)
			}
		}
	}
	for _, op := range slices.Backward(nested) {
		n.regionsOf(op)
	}
}

func (n *namer) argument(v *ir.Value, ofEntry bool) {
	if _, named := n.values.Get(v); named {
		return
	}
	if !ofEntry {
		n.nameSuggested(v, "")
		return
	}
	if number := n.counters.argument; n.careful || n.chosen(v) != "" {
		n.nameSuggested(v, "arg"+strconv.Itoa(int(number)))
	} else {
		n.values.Set(v, name{tag: argument, number: number})
	}
	n.counters.argument++
}

func (n *namer) op(op *ir.Operation) {
	n.ops++
	count := op.NumResults()
	if count == 0 {
		return
	}
	if syntax := n.syntaxOf(op); syntax != nil {
		syntax.NameResults(op, n.suggest)
	}
	// A result with a name starts a group, as the first always does.
	var leader *ir.Value
	var group name
	for i := range count {
		v := op.Result(i)
		own, named := n.values.Get(v)
		if !named && (i == 0 || v.Name() != "") {
			own, named = n.give(v, ""), true
		}
		if named {
			leader, group = v, own
			continue
		}
		if group.member() == 0 {
			group.tag += oneMember
			n.values.Set(leader, group)
		}
		group.tag += oneMember
		n.values.Set(v, group)
	}
}

// chosen returns the name that the user has given v, directly or by its location.
func (n *namer) chosen(v *ir.Value) string {
	if v.Name() == "" && n.config.NamesFromLocations {
		return n.firstNamed(v.Loc()).Name()
	}
	return v.Name()
}

// firstNamed returns the first name location within loc, or else the unknown one.
func (n *namer) firstNamed(loc ir.Location) ir.Location {
	switch loc.Kind() {
	case ir.NameLocation:
		return loc
	case ir.UnknownLocation, ir.FileLocation:
		return ir.Location{}
	}
	found, searched := n.searched[loc]
	if !searched {
		parts := loc.Parts()
		if metadata, ok := loc.Metadata().(*attr.Location); ok {
			parts = append(parts, metadata.Value())
		}
		for _, part := range parts {
			if found = n.firstNamed(part); found.Kind() == ir.NameLocation {
				break
			}
		}
		n.searched[loc] = found
	}
	return found
}

func (n *namer) nameSuggested(v *ir.Value, suggestion string) { n.give(v, suggestion) }

// give names v: as the user chose, or else as suggested, or else with a number.
func (n *namer) give(v *ir.Value, wanted string) name {
	if chosen := n.chosen(v); chosen != "" {
		wanted = chosen
	}
	var given name
	if wanted == "" {
		for n.careful && n.reserved[n.value] {
			n.value++
		}
		given = name{tag: numbered, number: n.value}
		n.value++
	} else {
		given = name{tag: text, number: int32(len(n.texts))}
		n.texts = append(n.texts, n.unique(wanted, wanted == v.Name()))
	}
	n.values.Set(v, given)
	return given
}

// unique returns a readable name, like the wanted one, that is not in use.
func (n *namer) unique(wanted string, mayBeNumber bool) string {
	text := wanted
	if number, ok := asNumber(wanted); ok && mayBeNumber && !n.used[wanted] {
		n.reserved[number], n.lookalike = true, true
	} else {
		if text = core.Sanitize(wanted, "$._-"); text[0] != wanted[0] && text[0] != '_' {
			text = "_" + text // as a digit is, an escaped byte is kept from the front
		}
		n.lookalike = n.lookalike || strings.HasPrefix(text, "arg")
	}
	for base := text; n.used[text]; n.clash++ {
		text = base + "_" + strconv.Itoa(int(n.clash))
	}
	n.used[text] = true
	n.added = append(n.added, text)
	return text
}

func asNumber(s string) (int32, bool) {
	if !core.IsDigit(s[0]) {
		return 0, false
	}
	number, err := strconv.ParseInt(s, 10, 32)
	return int32(number), err == nil
}
