package sdy

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Rule says how an op may be split, much as an einsum says what it computes: each
// dimension is a product of numbered factors, and what shares a factor is split alike.
// An op has one in its attribute sdy.sharding_rule.
type Rule struct {
	// Sizes has the size of each factor.
	Sizes             []int64
	Operands, Results []Factors
	// These list the factors that the op sums over, that must stay whole, that need
	// devices to swap parts if they are split, and along which no sharding spreads.
	Reduction, NeedReplication, Permutation, BlockedPropagation []int64
	// Custom marks a rule that the user gave, which the compiler must keep.
	Custom bool
}

// Factors lists the factors of each dimension of a tensor.
type Factors [][]int64

// An OpShardingRuleAttr holds a [Rule]: #sdy.op_sharding_rule<([i, j])->([ij]) {i=2, j=4}>.
type OpShardingRuleAttr struct{ define.AttributeBase }

// OpShardingRuleAttrOf returns the attribute that holds r.
func OpShardingRuleAttrOf(ctx *ir.Context, r Rule) *OpShardingRuleAttr {
	all := []ir.Attribute{attr.I64Array(ctx, r.Sizes...), listOf(ctx, r.Operands, encodeFactors), listOf(ctx, r.Results, encodeFactors)}
	for _, group := range r.groups() {
		all = append(all, attr.I64Array(ctx, *group.factors...))
	}
	return newAttribute(ctx, "op_sharding_rule", append(all, attr.Bool(ctx, r.Custom))...).(*OpShardingRuleAttr)
}

// Value returns what the attribute holds.
func (a *OpShardingRuleAttr) Value() Rule {
	return Rule{
		numbersAt(a, 0), listAt(a, 1, decodeFactors), listAt(a, 2, decodeFactors),
		numbersAt(a, 3), numbersAt(a, 4), numbersAt(a, 5), numbersAt(a, 6), stored.Bool(parameter(a, 7)),
	}
}

// A group is one of a rule's named lists of factors.
type group struct {
	name    string
	factors *[]int64
}

func (r *Rule) groups() []group {
	return []group{
		{"reduction", &r.Reduction}, {"need_replication", &r.NeedReplication},
		{"permutation", &r.Permutation}, {"blocked_propagation", &r.BlockedPropagation},
	}
}

func encodeProduct(ctx *ir.Context, factors []int64) ir.Attribute {
	return newAttribute(ctx, "dim_mapping", attr.I64Array(ctx, factors...))
}

func encodeFactors(ctx *ir.Context, f Factors) ir.Attribute {
	return newAttribute(ctx, "tensor_mapping", listOf(ctx, f, encodeProduct))
}

func decodeFactors(a ir.Attribute) Factors {
	return listAt(a, 0, func(product ir.Attribute) []int64 { return numbersAt(product, 0) })
}

func ruleAttributes() []define.Attribute {
	factors := is.Func("factors from 0 on", func(a ir.Attribute) bool {
		return !slices.ContainsFunc(stored.Numbers[int64](a), func(f int64) bool { return f < 0 })
	})
	all := parameters{{Name: "sizes"}, listParameter("operands", "tensor_mapping"), listParameter("results", "tensor_mapping")}
	for _, g := range new(Rule).groups() {
		all = append(all, define.Parameter{Name: g.name, Is: factors})
	}
	return []define.Attribute{{
		Name: "dim_mapping", New: newPart,
		Parameters: parameters{{Name: "factors", Is: is.AllOf(factors, is.Length(is.AtLeast(1)))}},
		Parse:      func(p *asm.Parser, _ ir.Type) ir.Attribute { return encodeProduct(p.Context(), parseProduct(p)) },
		Print:      func(p *asm.Printer, a ir.Attribute) { p.Print(" ", spell(numbersAt(a, 0)...)) },
	}, {
		Name: "tensor_mapping", New: newPart,
		Parameters: parameters{listParameter("dimensions", "dim_mapping")},
		Parse:      func(p *asm.Parser, _ ir.Type) ir.Attribute { return encodeFactors(p.Context(), parseFactors(p)) },
		Print:      func(p *asm.Printer, a ir.Attribute) { printFactors(p, decodeFactors(a)) },
	}, {
		Name: "op_sharding_rule", New: func() ir.Attribute { return new(OpShardingRuleAttr) },
		Parameters: append(all, define.Parameter{Name: "custom"}),
		Parse:      parseRule,
		Print:      printRule,
	}}
}

// Factors are named from i to z, and then z_1, z_2 and so on.
const factorZ = 'z' - 'i'

func spell(factors ...int64) string {
	var word []byte
	for _, f := range factors {
		if word = append(word, byte('i'+min(f, factorZ))); f > factorZ {
			word = strconv.AppendInt(append(word, '_'), f-factorZ, 10)
		}
	}
	return string(word)
}

func parseProduct(p *asm.Parser) (factors []int64) {
	for word := p.Peek(); word != "" || factors == nil; {
		if word == "" || word[0] < 'i' || word[0] > 'z' {
			p.Expected("factors named from i to z, or z_1 and so on")
		}
		f, rest := int64(word[0]-'i'), word[1:]
		if numbered, ok := strings.CutPrefix(word, "z_"); ok {
			rest = strings.TrimLeft(numbered, "0123456789")
			n, ok := numeral(numbered[:len(numbered)-len(rest)])
			if !ok || n < 1 || n > math.MaxInt64-factorZ {
				p.Expected("a number from 1 on after z_")
			}
			f += n
		}
		factors, word = append(factors, f), rest
	}
	p.Keyword()
	return factors
}

func parseFactor(p *asm.Parser) int64 {
	pos, factors := p.Pos(), parseProduct(p)
	if len(factors) > 1 {
		p.Failf(pos, "expected one factor, found %s", spell(factors...))
	}
	return factors[0]
}

func parseFactors(p *asm.Parser) (f Factors) {
	p.List("[]", func() { f = append(f, parseProduct(p)) })
	return f
}

func printFactors(p *asm.Printer, f Factors) {
	p.Print("[")
	asm.Each(p, f, func(factors []int64) { p.Print(spell(factors...)) })
	p.Print("]")
}

func parseRule(p *asm.Parser, _ ir.Type) ir.Attribute {
	var r Rule
	p.Expect("<", "(")
	p.Commas(func() { r.Operands = append(r.Operands, parseFactors(p)) })
	p.Expect(")", "->", "(")
	p.Commas(func() { r.Results = append(r.Results, parseFactors(p)) })
	if p.Expect(")"); p.At("{") {
		p.List("{}", func() {
			p.Expect(spell(int64(len(r.Sizes))), "=")
			r.Sizes = append(r.Sizes, p.Int())
		})
	}
	for _, g := range r.groups() {
		if p.Accept(g.name) {
			p.Expect("=")
			p.List("{}", func() { *g.factors = append(*g.factors, parseFactor(p)) })
		}
	}
	if r.Custom = p.Accept(","); r.Custom {
		p.Expect("custom")
	}
	p.Expect(">")
	return OpShardingRuleAttrOf(p.Context(), r)
}

func printRule(p *asm.Printer, a ir.Attribute) {
	r := a.(*OpShardingRuleAttr).Value()
	p.Print("<(")
	asm.Each(p, r.Operands, func(f Factors) { printFactors(p, f) })
	p.Print(")->(")
	asm.Each(p, r.Results, func(f Factors) { printFactors(p, f) })
	if p.Print(")"); len(r.Sizes) > 0 {
		p.Print(" {")
		for i, size := range r.Sizes {
			p.Comma(i)
			p.Print(spell(int64(i)), "=", size)
		}
		p.Print("}")
	}
	for _, g := range r.groups() {
		if len(*g.factors) > 0 {
			p.Print(" ", g.name, "={")
			asm.Each(p, *g.factors, func(f int64) { p.Print(spell(f)) })
			p.Print("}")
		}
	}
	if r.Custom {
		p.Print(", custom")
	}
	p.Print(">")
}

func (r Rule) check(operands, results []ir.Type) error {
	if len(r.Operands) != len(operands) || len(r.Results) != len(results) || len(operands) == 0 || len(results) == 0 {
		return fmt.Errorf("expected factors for each of %d operands and %d results, and some of both, found %d and %d",
			len(operands), len(results), len(r.Operands), len(r.Results))
	}
	last := make([]int, len(r.Sizes)) // the last tensor that has each factor, counted from 1
	all := slices.Concat(r.Operands, r.Results)
	for i, t := range slices.Concat(operands, results) {
		if shaped, ok := t.(types.Shaped); !ok || !types.HasStaticShape(shaped) || shaped.Rank() != len(all[i]) {
			return fmt.Errorf("expected a static shape of rank %d, found %v", len(all[i]), t)
		}
		for _, product := range all[i] {
			for _, f := range product {
				if f >= int64(len(last)) || last[f] == i+1 || len(product) > 1 && r.Sizes[f] == 1 {
					return fmt.Errorf("expected the factor %s to have a size, above 1 in a product, and to occur once in a tensor", spell(f))
				}
				last[f] = i + 1
			}
		}
	}
	if f := slices.Index(last, 0); f >= 0 {
		return fmt.Errorf("expected the factor %s to be used", spell(int64(f)))
	}
	for _, g := range r.groups() {
		for i, f := range *g.factors {
			if f >= int64(len(last)) || i > 0 && f <= (*g.factors)[i-1] {
				return fmt.Errorf("expected factors that have sizes in %s, in rising order, found %s", g.name, spell(f))
			}
		}
	}
	if i := slices.IndexFunc(r.Reduction, func(f int64) bool { return last[f] > len(operands) }); i >= 0 {
		return fmt.Errorf("expected no result to have the factor %s, which is summed over", spell(r.Reduction[i]))
	}
	special := slices.Concat(r.Reduction, r.NeedReplication, r.Permutation)
	if slices.Sort(special); len(slices.Compact(special)) < len(special) {
		return errors.New("expected no factor in more than one of reduction, need_replication and permutation")
	}
	return nil
}
