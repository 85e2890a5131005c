package reader

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/bits"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// File reads a whole file. It returns a block of its top-level ops, and the
// external resources that came with them.
func (p *Parser) File() (*ir.Block, []ir.ExternalResource) {
	top := ir.NewBlock()
	p.builder.Within(top, func() {
		for p.kind != endOfInput {
			switch p.kind {
			case '#', '!':
				p.aliasDefinition()
			case metadataOpen:
				p.metadata()
			default:
				at := p.start
				if p.readAhead(); p.start == at {
					p.operation()
				}
			}
		}
	})
	p.mustHaveDefinedValues()
	p.mustHaveDefinedLabels()
	p.resolveLateLocs()
	return top, p.external
}

func (p *Parser) aliasDefinition() {
	pos, name := p.Pos(), p.text()
	if strings.Contains(name, ".") {
		p.Failf(pos, "an alias cannot be named %s: a name with a dot belongs to a dialect", shorten(name))
	}
	if _, ok := p.aliases[name]; ok {
		p.Failf(pos, "the alias %s is defined twice", shorten(name))
	}
	p.next()
	p.expect('=')
	var a alias
	start := p.start
	p.defining = true
	a.cost = p.measure(func() {
		if name[0] == '!' {
			a.node = p.Type()
		} else {
			a.node = p.Attribute(nil)
		}
	})
	p.defining = false
	if a.cost.bytes > p.config.MaxPart(len(p.lines.src)) {
		p.tooLarge(pos)
	}
	if charge := ChargeOf(a.node); charge == Once {
		p.pay(a.cost)
		a.cost.bytes = 0
	} else {
		a.cost.bytes += int64(p.prevEnd - start)
		a.heldOnly = charge == EachHolder
	}
	set(&p.aliases, name, a)
}

// metadata reads the section between {-# and #-}.
func (p *Parser) metadata() {
	p.next()
	for more := p.kind != metadataClose; more; more = p.accept(',') {
		pos, section := p.Pos(), p.Keyword()
		p.expect(':')
		switch section {
		case "dialect_resources":
			p.resourceGroups(p.dialectResource)
		case "external_resources":
			p.resourceGroups(p.externalResource)
		default:
			p.Failf(pos, "expected dialect_resources or external_resources, found %s", shorten(section))
		}
	}
	if !p.accept(metadataClose) {
		p.Expected("',' or '#-}'")
	}
}

// resourceGroups reads {group: {key: value, …}, …}, and calls value to read each value.
func (p *Parser) resourceGroups(value func(groupPos Pos, group, key string)) {
	p.list('{', '}', func() {
		pos, group := p.Pos(), p.Keyword()
		p.expect(':')
		p.list('{', '}', func() {
			key := p.Name()
			p.expect(':')
			value(pos, group, key)
		})
	})
}

func (p *Parser) dialectResource(groupPos Pos, dialect, key string) {
	if p.ctx.Definition(dialect) == nil {
		p.Failf(groupPos, "expected resources of the builtin dialect, found those of %s", shorten(dialect))
	} else if dialect != "builtin" {
		p.Failf(p.Pos(), "dialect %s has no resource %q", dialect, key)
	}
	pos, blob := p.Pos(), p.hexString()
	if len(blob) < 4 {
		p.Failf(pos, "expected the resource %q to begin with four bytes of alignment", key)
	}
	alignment := binary.LittleEndian.Uint32(blob)
	if bits.OnesCount32(alignment) != 1 && (alignment != 0 || len(blob) > 4) || alignment > math.MaxInt32 {
		p.Failf(pos, "expected a power of two as the alignment of the resource %q, found %d", key, alignment)
	}
	p.resource(key).SetData(blob[4:], int(alignment))
}

func (p *Parser) externalResource(_ Pos, group, key string) {
	entry := ir.ExternalResource{Group: strings.Clone(group), Key: strings.Clone(key)}
	switch {
	case p.Accept("true"):
		entry.Value = attr.Bool(p.ctx, true)
	case p.Accept("false"):
		entry.Value = attr.Bool(p.ctx, false)
	case strings.HasPrefix(p.text(), `"0x`):
		entry.Value = attr.StringOf(p.ctx, "0x"+strings.ToUpper(hex.EncodeToString(p.hexString())))
	default:
		entry.Value = attr.StringOf(p.ctx, unquote(p.take(quoted, "true, false or a string")))
	}
	p.external = append(p.external, entry)
}
