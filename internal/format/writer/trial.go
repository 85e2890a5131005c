package writer

import (
	"cmp"
	"strconv"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// A trial is one op written by itself, to be read back. It costs no more than the op's
// own syntax does: a region is written as an outline, and a type or attribute that may
// be large as an alias, which the reader is handed.
type trial struct {
	Printer
	aliases  map[string]core.Node
	outlined map[*ir.Region]RegionStyle
	declined bool
	// The numbers that have been given.
	numValues, numBlocks int32
}

// A bench is the memory that one trial leaves to the next.
type bench struct {
	trial      trial
	names      names
	writer     core.Writer
	reader     reader.LoneReader
	comparison comparison
}

// try reports whether op reads back from its custom syntax, and whether that depends on
// the names of values.
func (c *Checker) try(op *ir.Operation) (same, byNames bool) {
	if c.bench == nil {
		c.bench = new(bench)
	}
	b, t, buf := c.bench, &c.bench.trial, c.bench.writer.Buf[:0]
	b.names.clear()
	b.writer, *t = *core.NewWriter(nil), trial{Printer: Printer{w: &b.writer, names: &b.names, generic: c.generic, trial: t}}
	t.w.StandIn, t.w.Buf = t.standIn, buf
	if t.Op(op); t.declined {
		return false, false
	}
	end := len(t.w.Buf)
	t.w.Byte('\n')
	t.w.Text(followerText[c.follower])
	lone, ok := b.reader.Read(op.Context(), string(t.w.Buf), end, t.aliases)
	result := &b.comparison
	*result = comparison{trial: t, labels: lone.Labels, naming: c.config, ops: result.ops[:0], values: result.values, blocks: result.blocks}
	same = ok && result.same(op, lone.Op)
	return same, result.argumentNames != nil
}

// Decline has the op that is being written in custom syntax written in generic form.
func (p *Printer) Decline() {
	if p.trial != nil {
		p.trial.declined = true
	}
}

// maxTrialElements is the size of the largest constant that a trial spells out.
const maxTrialElements = 64

// standIn writes an alias for n if it is large, or if its text would not lead to the
// very same node, and reports whether it did.
func (t *trial) standIn(n core.Node) bool {
	switch n := n.(type) {
	case *attr.Distinct, *attr.DenseResource, *attr.Location:
	case *attr.Dense:
		if n.Len() <= maxTrialElements {
			return false
		}
	default:
		if !core.IsIntricate(n) {
			return false
		}
	}
	name := "#a"
	if _, isType := n.(ir.Type); isType {
		name = "!a"
	}
	if name += strconv.Itoa(len(t.aliases)); t.aliases == nil {
		t.aliases = make(map[string]core.Node)
	}
	t.aliases[name] = n
	t.w.Text(name)
	return true
}

// number gives v a name if it has none. The results of an op share one.
func (t *trial) number(v *ir.Value) {
	if _, named := t.names.values.Get(v); named {
		return
	}
	if t.numValues++; !inGroup(v) {
		t.names.values.Set(v, name{number: t.numValues})
		return
	}
	for i, result := range v.DefiningOp().Results() {
		t.names.values.Set(result, name{number: t.numValues, tag: tag(i+1) * oneMember})
	}
}

// label gives b a name if it has none.
func (t *trial) label(b *ir.Block) {
	if number := t.names.blocks.At(b); *number == 0 {
		t.numBlocks++
		*number = t.numBlocks
	}
}

// nameOf returns the name under which the reader knows v, or "" if it was not written.
func (t *trial) nameOf(v *ir.Value) string {
	name, named := t.names.values.Get(cmp.Or(t.shadows[v], v))
	switch text := strconv.Itoa(int(name.number)); {
	case !named:
		return ""
	case name.member() > 1:
		return text + "#" + strconv.Itoa(name.member()-1)
	default:
		return text
	}
}

// An outline is all of a block that the syntax around it may depend on: its arguments,
// the last op that is written, and the terminator if that is left out. Either may be nil.
type outline struct {
	block        *ir.Block
	last, hidden *ir.Operation
}

// outlines returns those of r's first and last blocks.
func outlines(r *ir.Region, style RegionStyle) []outline {
	entry := r.Entry()
	if entry == nil {
		return nil
	}
	list := []outline{{block: entry, last: entry.Last()}}
	if hidesTerminator(entry, style) {
		list[0].last, list[0].hidden = entry.Last().Prev(), entry.Last()
	}
	if last := r.Last(); last != entry {
		list = append(list, outline{block: last, last: last.Last()})
	}
	return list
}

// outline writes the outlines of r. An op in them has no more than its name and operands.
func (t *trial) outline(r *ir.Region, style RegionStyle) {
	if t.outlined == nil {
		t.outlined = make(map[*ir.Region]RegionStyle)
	}
	t.outlined[r] = style
	for _, o := range outlines(r, style) {
		if showsHeader(o.block, style) {
			t.blockHeader(o.block)
		}
		if o.last != nil {
			t.Newline()
			t.genericStart(o.last)
			t.w.Text(" : (")
			core.List(t.w, o.last.OperandTypes())
			t.w.Text(") -> ()")
		}
	}
}
