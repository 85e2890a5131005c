package irtest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/symbol"
)

// ErrNeverDefined is what [Preserves] returns if it had nothing to compare.
var ErrNeverDefined = errors.New("no call of the original module is defined")

// Preserves checks that change, such as a pass, keeps the meaning of a module. It applies
// change to a copy, and calls each public function before and after with the same
// arguments. Wherever the original is defined, the copy must give the same results, leave
// the same in its memrefs, print the same, and leak only if the original does. The error
// gives the first call that differs. The engine load is usually interp.Load.
//
// A function whose arguments have at most 8 bits each and 16 in all is called on every
// input. Any other is called on the numbers at the edges of each type, and on seeded
// random ones. A dynamic dimension has from 1 to 3 elements.
//
// Any NaN may stand for another. The sign of a zero is not compared in a module with the
// fast-math flag nsz, and no float is in one with a flag that allows another rounding.
func Preserves(ctx context.Context, load run.Loader, module *ir.Operation, change func(*ir.Operation) error, options ...run.Option) error {
	changed := module.Clone(nil)
	if err := change(changed); err != nil {
		return err
	}
	before, err := newSubject(ctx, load, module, options)
	if err != nil {
		return err
	}
	defer before.close()
	after, err := newSubject(ctx, load, changed, options)
	if err != nil {
		return fmt.Errorf("after the change: %w", err)
	}
	defer after.close()
	slack, verdict := slackOf(module), ErrNeverDefined
	for op := range module.Region(0).Entry().Ops() {
		name, _ := symbol.Name(op)
		parameters, _, ok := before.program.Signature(name)
		if !ok || symbol.VisibilityOf(op) != symbol.Public {
			continue
		}
		all, err := inputs(parameters)
		if err != nil {
			return op.Errorf("%v", err)
		}
		for args := range all {
			want := before.call(ctx, name, args)
			if errors.Is(want.err, run.ErrUnsupported) || ctx.Err() != nil {
				return cmp.Or(want.err, ctx.Err())
			}
			if want.err != nil {
				continue
			}
			verdict = nil
			if got := after.call(ctx, name, args); !got.matches(want, slack) {
				return fmt.Errorf("@%s%s gave %v\nand after the change %v\nbefore:\n%v\nafter:\n%v", name, list(args), want, got, module, changed)
			}
		}
	}
	return verdict
}

// A subject is a loaded module. It has a second program for when the first finds a leak.
type subject struct {
	program, lenient *run.Program
	loadLenient      func() (*run.Program, error)
	printed          bytes.Buffer
}

func newSubject(ctx context.Context, load run.Loader, module *ir.Operation, options []run.Option) (s *subject, err error) {
	s = &subject{}
	options = append(slices.Clone(options), run.Output(&s.printed))
	s.loadLenient = func() (*run.Program, error) { return load(ctx, module, options...) }
	s.program, err = load(ctx, module, append(slices.Clone(options), run.CheckLeaks())...)
	return s, err
}

func (s *subject) close() {
	for _, p := range []*run.Program{s.program, s.lenient} {
		if p != nil {
			_ = p.Close() // the test has its answer
		}
	}
}

// An outcome is all that a call does.
type outcome struct {
	results, arrays []run.Value // the latter are arguments, as the call leaves them
	printed         string
	leak, err       error
}

func (s *subject) call(ctx context.Context, name string, args []run.Value) outcome {
	o := s.callOn(ctx, s.program, name, args)
	if leak := o.err; errors.Is(leak, run.ErrLeak) {
		if s.lenient == nil {
			if s.lenient, o.err = s.loadLenient(); o.err != nil {
				return o
			}
		}
		o = s.callOn(ctx, s.lenient, name, args)
		o.leak = leak
	}
	return o
}

func (s *subject) callOn(ctx context.Context, p *run.Program, name string, args []run.Value) (o outcome) {
	args = slices.Clone(args)
	for i, v := range args {
		if v.IsArray() {
			args[i] = run.ArrayOfBytes(v.Element(), slices.Clone(v.Bytes()), v.Shape()...)
			o.arrays = append(o.arrays, args[i])
		}
	}
	s.printed.Reset()
	o.results, o.err = p.Call(ctx, name, args...)
	o.printed = s.printed.String()
	return o
}

func (o outcome) String() string {
	if err := cmp.Or(o.err, o.leak); err != nil && o.results == nil {
		return err.Error()
	}
	text := list(o.results)
	if o.arrays != nil {
		text += ", left its arrays as " + list(o.arrays)
	}
	if o.printed != "" {
		text += fmt.Sprintf(", printed %q", o.printed)
	}
	if o.leak != nil {
		text += ", and leaked: " + o.leak.Error()
	}
	return text
}

func list(values []run.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.String()
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (o outcome) matches(want outcome, s slack) bool {
	return o.err == nil && (o.leak == nil || want.leak != nil) && (o.printed == want.printed || s != slack{}) &&
		slices.EqualFunc(o.results, want.results, s.allows) && slices.EqualFunc(o.arrays, want.arrays, s.allows)
}

// A slack is how far fast-math flags let floats differ.
type slack struct{ zeroSign, rounding bool }

func slackOf(module *ir.Operation) (s slack) {
	for op := range module.Walk() {
		for _, name := range [...]string{"fastmath", "fastmathFlags"} {
			if a := op.Property(name); a != nil {
				_, flags, _ := strings.Cut(a.String(), "<")
				for flag := range strings.SplitSeq(strings.TrimSuffix(flags, ">"), ",") {
					flag = strings.TrimSpace(flag)
					s.zeroSign = s.zeroSign || flag == "nsz"
					s.rounding = s.rounding || slices.Contains([]string{"fast", "reassoc", "contract", "arcp", "afn"}, flag)
				}
			}
		}
	}
	return s
}

func (s slack) allows(got, want run.Value) bool {
	switch e := want.Element(); {
	case got.Element().Width() != e.Width() || got.Element().IsFloat() != e.IsFloat() || !slices.Equal(got.Shape(), want.Shape()):
		return false
	case want.IsArray():
		for i := range want.Len() {
			if !s.allows(got.At(i), want.At(i)) {
				return false
			}
		}
		return true
	case e.IsComplex():
		a, b := got.Parts()
		c, d := want.Parts()
		return s.allows(a, c) && s.allows(b, d)
	case e.IsFloat():
		x, y := got.Float(), want.Float()
		return x == y || x.IsNaN() && y.IsNaN() || s.zeroSign && x.IsZero() && y.IsZero() || s.rounding
	}
	return got.Int().Equal(want.Int())
}
