// Package writer prints ops as MLIR text. Package printer is its public entry,
// and package asm is the part of it that custom syntax is written against.
//
// A file takes four passes over the IR. One, the [Checker], finds the ops that custom
// syntax cannot hold. One, a dry run of the last, finds what should have an alias. One
// names values and blocks. The last streams the text, in pieces that are made in parallel
// if there is much. A long list of functions goes through the first two together, a few
// functions at a time, and then through the last two.
package writer

import (
	"encoding/binary"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// Config holds the caller's choices. Package printer documents them.
type Config struct {
	Generic, DebugInfo, LocalScope, NamesFromLocations bool
	HexAbove, ElideAbove                               int64
	// Brief keeps the time in proportion to the op. If its scope is large, the op's
	// values are numbered apart from that.
	Brief bool
}

// DefaultConfig returns the choices that hold unless the caller makes others.
func DefaultConfig() Config { return Config{HexAbove: core.DefaultHexAbove, ElideAbove: -1} }

// OpSyntax is implemented by the definition of an op that may have custom syntax.
type OpSyntax interface {
	// HasSyntax reports whether it has.
	HasSyntax() bool
	// PrintOp writes what follows the name of a valid op.
	PrintOp(p *Printer, op *ir.Operation)
	// Holds reports whether a valid op reads back from that syntax.
	Holds(op *ir.Operation, c *Checker) bool
	// Alike reports whether twin, which was read back, has op's properties and
	// attributes, but for how defaults are spelled.
	Alike(op, twin *ir.Operation) bool
	// DefaultDialect names the dialect whose ops need no prefix in the op's regions.
	DefaultDialect() string
	// AllowsHex reports whether the op's constants may be written in hexadecimal.
	AllowsHex(op *ir.Operation) bool
	// NameResults and NameArguments suggest names for the op's results, and for
	// the arguments of the blocks in one of its regions.
	NameResults(op *ir.Operation, name func(*ir.Value, string))
	NameArguments(r *ir.Region, name func(*ir.Value, string))
}

// A Printer is the state of one printing.
type Printer struct {
	w              *core.Writer
	config         Config
	names          *names
	indent         int
	defaultDialect string
	shadows        map[*ir.Value]*ir.Value // the arguments that go by other values' names
	parallel       bool                    // it may start goroutines
	generic        map[*ir.Operation]bool  // the ops that their custom syntax cannot hold
	list           *list                   // nil unless what is written is one
	namer          *namer                  // for the pieces of that
	trial          *trial                  // set if the text is that of a trial
}

// For returns a Printer that can write types and attributes to w, but no ops.
func For(w *core.Writer) *Printer { return &Printer{w: w} }

// Writer returns what p writes its text to.
func (p *Printer) Writer() *core.Writer { return p.w }

// Print writes op to out: as a whole file if it is in no block, and otherwise, or
// with LocalScope, by itself. It ends with a newline.
func Print(out io.Writer, op *ir.Operation, config Config) error {
	w := core.NewWriter(out)
	w.HexAbove, w.ElideAbove = config.HexAbove, config.ElideAbove
	p := &Printer{w: w, config: config, defaultDialect: "builtin"}
	wholeFile := op.Block() == nil && !config.LocalScope
	p.prepare(op, wholeFile && (config.DebugInfo || core.MayHaveAliases(op.Context())))
	w.DefineAliases(false)
	p.parallel = runtime.GOMAXPROCS(0) > 1
	p.Op(op)
	w.Byte('\n')
	w.DefineAliases(true)
	if wholeFile {
		p.metadata(op.ExternalResources())
	}
	return w.Flush()
}

// prepare makes the passes that come before the text.
func (p *Printer) prepare(op *ir.Operation, aliases bool) {
	verdicts := new(verdicts)
	if p.list = listIn(op); p.list != nil {
		p.inspect(aliases, verdicts)
	}
	checkAndSurvey := func() {
		if !p.config.Generic {
			c := Checker{config: p.config, verdicts: verdicts, generic: p.generic, skip: p.list}
			c.check(op, closingBrace)
			p.generic = c.generic
		}
		if aliases {
			p.survey(op)
		}
	}
	var passes sync.WaitGroup
	if spend(op, opsInPiece) >= 0 {
		checkAndSurvey()
	} else {
		passes.Go(checkAndSurvey)
	}
	if p.list == nil || p.list.chosen || p.config.NamesFromLocations {
		p.names = nameFor(op, p.config)
	} else {
		p.names = &names{whole: sync.OnceValue(func() *names { return nameFor(op, p.config) })}
	}
	passes.Wait()
}

// survey finds the aliases. Its text is discarded, so it needs no names.
func (p *Printer) survey(op *ir.Operation) {
	p.w.UseAliases(core.FindAliases(p.w, func(dry *core.Writer) {
		surveyor := Printer{w: dry, config: p.config, names: new(names), generic: p.generic, list: p.list}
		surveyor.Op(op)
	}))
}

// Newline starts a new line at the present indentation.
func (p *Printer) Newline() {
	p.w.Spill()
	p.w.Byte('\n')
	const spaces = "                                                                "
	for n := p.indent; n > 0 && !p.w.Surveying(); n -= len(spaces) {
		p.w.Text(spaces[:min(n, len(spaces))])
	}
}

// Indented calls write with lines indented one level more.
func (p *Printer) Indented(write func()) {
	p.indent += 2
	write()
	p.indent -= 2
}

// metadata writes the section between {-# and #-}, if it has any entry.
func (p *Printer) metadata(external []ir.ExternalResource) {
	w := p.w
	blobs := slices.DeleteFunc(slices.Clone(w.Resources), func(n core.Node) bool {
		_, _, ok := n.(*attr.Resource).Data()
		return !ok
	})
	var sections []func()
	if len(blobs) > 0 {
		sections = append(sections, func() {
			p.group("dialect_resources", 1, func(int) {
				p.group("builtin", len(blobs), func(i int) { p.blob(blobs[i].(*attr.Resource)) })
			})
		})
	}
	if len(external) > 0 {
		sections = append(sections, func() { p.externalResources(external) })
	}
	if len(sections) > 0 {
		w.Text("\n{-#")
		p.lines(len(sections), func(i int) { sections[i]() })
		w.Text("#-}\n")
	}
}

// lines writes n items with commas between them, each on an indented line.
func (p *Printer) lines(n int, item func(i int)) {
	p.Indented(func() {
		for i := range n {
			if i > 0 {
				p.w.Byte(',')
			}
			p.Newline()
			item(i)
		}
	})
	p.Newline()
}

func (p *Printer) group(name string, n int, item func(i int)) {
	p.w.Name(name)
	p.w.Text(": {")
	p.lines(n, item)
	p.w.Byte('}')
}

func (p *Printer) blob(r *attr.Resource) {
	data, alignment, _ := r.Data()
	p.w.Node(r)
	p.w.Text(`: "0x`)
	core.Hex(p.w, binary.LittleEndian.AppendUint32(nil, uint32(alignment)))
	core.Hex(p.w, data)
	p.w.Byte('"')
}

func (p *Printer) externalResources(entries []ir.ExternalResource) {
	var names []string
	groups := make(map[string][]ir.ExternalResource)
	for _, e := range entries {
		if groups[e.Group] == nil {
			names = append(names, e.Group)
		}
		groups[e.Group] = append(groups[e.Group], e)
	}
	p.group("external_resources", len(names), func(i int) {
		group := groups[names[i]]
		p.group(names[i], len(group), func(j int) {
			p.w.Name(group[j].Key)
			p.w.Text(": ")
			p.w.Node(group[j].Value)
		})
	})
}
