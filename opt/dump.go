package opt

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
)

// dumps say when the IR is written to standard error.
type dumps struct {
	before, after       []string // the names of passes
	beforeAll, afterAll bool
	onChange, onFailure bool
}

func (d *dumps) declare(f *flag.FlagSet, known []pass.Pass) {
	list := func(when string, names *[]string) {
		f.Func("mlir-print-ir-"+when, "write the IR to standard error "+when+" these `passes`, with commas between", func(text string) error {
			for name := range strings.SplitSeq(text, ",") {
				if !slices.ContainsFunc(known, func(p pass.Pass) bool { return p.Name == name }) {
					return fmt.Errorf("there is no pass named %q", name)
				}
				*names = append(*names, name)
			}
			return nil
		})
	}
	list("before", &d.before)
	list("after", &d.after)
	f.BoolVar(&d.beforeAll, "mlir-print-ir-before-all", false, "write the IR to standard error before each pass")
	f.BoolVar(&d.afterAll, "mlir-print-ir-after-all", false, "write the IR to standard error after each pass")
	f.BoolVar(&d.onChange, "mlir-print-ir-after-change", false, "write the IR after a pass only if that has changed it")
	f.BoolVar(&d.onFailure, "mlir-print-ir-after-failure", false, "write the IR after a pass only if that has failed")
}

func (d *dumps) wanted() bool {
	return len(d.before)+len(d.after) > 0 || d.beforeAll || d.afterAll || d.onChange || d.onFailure
}

// dump is called before a pass, and returns what is called after it.
func (j *job) dump(name string, op *ir.Operation) func(error) {
	d := &j.dumps
	text := func() string { return printer.Sprint(op, append(j.printerOptions(), printer.LocalScope())...) }
	write := func(when, text string) { _, _ = fmt.Fprintf(j.stderr, "// -----// IR %s //----- //\n%s\n", when, text) } // as in report
	if d.beforeAll || slices.Contains(d.before, name) {
		write("before "+name, text())
	}
	if !d.afterAll && !slices.Contains(d.after, name) && (len(d.after) > 0 || !d.onChange && !d.onFailure) {
		return func(error) {}
	}
	var old string
	if d.onChange {
		old = text()
	}
	return func(err error) {
		if err != nil {
			write("after "+name+" failed", text())
		} else if !d.onFailure {
			if now := text(); now != old {
				write("after "+name, now)
			}
		}
	}
}
