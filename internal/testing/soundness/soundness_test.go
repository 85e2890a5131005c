// Package soundness_test runs every fold and pattern of the scalar dialects through the
// interpreter. It finds small programs that set each rule off by trying random ones, so a
// new rule is covered with no new case, or else fails for lack of one.
package soundness_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/run/interp"
)

var effort = flag.Int("effort", 1, "how many times as many programs to try for each rule")

// rules returns the folds and the patterns of the scalar dialects.
func (w *world) rules() []rewrite.Pattern {
	var rules []rewrite.Pattern
	for _, d := range scalarDialects {
		declaration := define.DeclarationOf(w.ctx, d.Name())
		for _, op := range declaration.Ops {
			if op.Fold == nil || op.Core&ir.ConstantLike != 0 || len(op.Operands) == 0 {
				continue
			}
			rules = append(rules, rewrite.Pattern{Name: "fold", Op: d.Name() + "." + op.Name, Rewrite: func(r *rewrite.Rewriter, root *ir.Operation) bool {
				var values []*ir.Value
				for i, folded := range op.Fold(root) {
					if folded.Value == nil {
						folded.Value = declaration.Constant(r.Builder, folded.Constant, root.Result(i).Type())
					}
					values = append(values, folded.Value)
				}
				if values == nil || slices.Contains(values, nil) {
					return false
				}
				r.Replace(root, values...)
				return true
			}})
		}
	}
	for _, p := range rewrite.Canonical(w.ctx) {
		if dialect, _, _ := strings.Cut(p.Op, "."); slices.ContainsFunc(scalarDialects, func(d ir.Dialect) bool { return d.Name() == dialect }) {
			rules = append(rules, p)
		}
	}
	return rules
}

func (w *world) apply(rule rewrite.Pattern, module *ir.Operation) bool {
	return rewrite.NewRewriter(ir.NewBuilder(w.ctx)).Try(rule, rootOf(module))
}

// prune replaces with arguments the parts of t that the rule does not need.
func prune(t *term, fires func() bool) {
	for i, operand := range t.operands {
		if t.operands[i] = (&term{typ: operand.typ, arg: i % 2}); (operand.form == nil && operand.constant == nil) || !fires() {
			t.operands[i] = operand
			prune(operand, fires)
		}
	}
}

// check tries a rule on programs that set it off. It returns how many it found, and the first fault.
func (w *world) check(ctx context.Context, rule rewrite.Pattern) (found int, err error) {
	const (
		tries, patience = 1500, 200 // times as many tries, while there is no case
		perShape        = 4
	)
	random, forms, seen := rand.New(rand.NewPCG(1, 2)), w.forms[rule.Op], map[string]int{}
	for try := 0; len(forms) > 0 && (try < tries**effort || found == 0 && try < tries*patience); try++ {
		t, s := w.grow(random, forms[random.IntN(len(forms))], 1+try%3/2), setting{firstOnly: try%2 == 0}
		fires := func() bool { return w.apply(rule, w.build(t, s)) }
		if !fires() {
			continue
		}
		prune(t, fires)
		shape := t.shape()
		if strings.Contains(fmt.Sprint(t.form.operands), "4") { // with i4 or the small float, every input is tried
			shape += " small"
		}
		if seen[shape]++; seen[shape] > perShape**effort {
			continue
		}
		found++
		if err := w.checkAllFlags(ctx, rule, t, s, t.ops(), seen[shape] == 1); err != nil {
			return found, err
		}
	}
	return found, nil
}

// checkAllFlags tries t with each combination of flags on the ops that are left. Two
// floats have many inputs, so they are kept apart only if it is thorough, with no flags.
func (w *world) checkAllFlags(ctx context.Context, rule rewrite.Pattern, t *term, s setting, left []*term, thorough bool) error {
	if len(left) > 0 {
		for flags := range left[0].form.flags {
			left[0].flags = flags
			if len(left) < len(t.ops())-1 && len(left[0].form.flags) > 4 { // a third op on floats goes with the second
				left[0].flags = t.ops()[1].flags % len(left[0].form.flags)
				return w.checkAllFlags(ctx, rule, t, s, left[1:], thorough)
			}
			if err := w.checkAllFlags(ctx, rule, t, s, left[1:], thorough && flags == 0); err != nil {
				return err
			}
		}
		return nil
	}
	s.oneFloat = !thorough
	declined := errors.New("the rule does not apply")
	err := irtest.Preserves(ctx, interp.Load, w.build(t, s), func(module *ir.Operation) error {
		if !w.apply(rule, module) {
			return declined
		}
		return nil
	})
	if errors.Is(err, declined) || errors.Is(err, irtest.ErrNeverDefined) {
		return nil
	}
	return err
}

func TestRulesKeepTheMeaning(t *testing.T) {
	w := newWorld(t)
	for _, rule := range w.rules() {
		t.Run(rule.Op+" "+rule.Name, func(t *testing.T) {
			t.Parallel()
			if found, err := w.check(t.Context(), rule); err != nil {
				t.Error(err)
			} else if found == 0 {
				t.Error("no program sets it off")
			}
		})
	}
}

// These rules are wrong in the way that is easiest to miss: the merged op keeps the flags that both had.
func TestRulesThatKeepAFlagAreCaught(t *testing.T) {
	w := newWorld(t)
	for _, rule := range w.rules() {
		if rule.Name != "gather constants" || !strings.HasPrefix(rule.Op, "arith.") || rule.Op == "arith.muli" {
			continue
		}
		right := rule.Rewrite
		rule.Rewrite = func(r *rewrite.Rewriter, op *ir.Operation) bool {
			end, flags := op.Next(), arith.OverflowNUW
			for _, source := range []*ir.Operation{op, op.Operand(0).DefiningOp(), op.Operand(1).DefiningOp()} {
				if flagged, ok := define.As[interface {
					OverflowFlags() arith.IntegerOverflowFlags
				}](source); ok {
					flags &= flagged.OverflowFlags()
				}
			}
			if !right(r, op) {
				return false
			}
			end.Prev().SetProperty("overflowFlags", arith.OverflowAttrOf(w.ctx, flags))
			return true
		}
		if _, err := w.check(t.Context(), rule); err == nil || !strings.Contains(err.Error(), "use of poison") {
			t.Errorf("%s: got %v", rule.Op, err)
		}
	}
}
