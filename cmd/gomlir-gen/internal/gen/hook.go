package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// An opHook is a field of define.Op that a hand-written function may fill.
type opHook struct {
	key        string
	name       string // of the function, with %s for the op's
	parameters string
	result     string
	kind       string         // in the report
	needed     func(*op) bool // nil if it never is
}

// declares reports whether the op implements a method of an interface in C++.
func declares(class, method string) func(*op) bool {
	return func(o *op) bool {
		t := o.Trait(class)
		return t != nil && slices.Contains(t.Methods, method)
	}
}

var opHooks = []opHook{
	{"Lossless", "lossless%s", "op *ir.Operation", "bool", "", nil},
	{"NameResults", "name%sResults", "op *ir.Operation, name func(*ir.Value, string)", "", "names", declares("OpAsmOpInterface", "getAsmResultNames")},
	{"NameArguments", "name%sArguments", "", "", "names", declares("OpAsmOpInterface", "getAsmBlockArgumentNames")},
	{"AfterParse", "afterParse%s", "op *ir.Operation", "", "", nil},
	{"Verify", "verify%s", "op *ir.Operation", "error", "verifier", func(o *op) bool { return o.Verifier }},
	{"VerifyRegions", "verify%sRegions", "op *ir.Operation", "error", "verifier", func(o *op) bool { return o.RegionVerifier }},
	{"VerifySymbolUses", "verify%sSymbolUses", "op *ir.Operation, tables *symbol.Tables", "error", "verifier",
		func(o *op) bool { return o.Trait("SymbolUserOpInterface") != nil }},
	{"VerifyShared", "verify%sShared", "", "", "", nil},
	{"Infer", "infer%s", "op *ir.Operation", "([]ir.Type, error)", "inference", func(o *op) bool { return o.Inference == ods.InferredByCpp }},
	{"Compatible", "compatible%s", "", "", "", nil},
	{"Prepare", "prepare%s", "", "", "", nil},
	{"Fold", "fold%s", "op *ir.Operation", "[]define.Folded", "", nil},
	{"Speculatable", "speculatable%s", "op *ir.Operation", "bool", "", nil},
	{"Choose", "choose%s", "op *ir.Operation, known define.Constants", "(int, bool)", "", nil},
	{"Accesses", "accesses%s", "op *ir.Operation", "[]define.Access", "effects",
		func(o *op) bool { return o.Trait("MemoryEffectOpInterface") != nil && !o.EffectsListed }},
}

func (g *generator) addHooks(c *composite, o *op) {
	g.addSyntax(c, o)
	for _, hook := range opHooks {
		name := fmt.Sprintf(hook.name, o.subject.ident)
		switch {
		case g.own.has(name):
			c.add(hook.key, g.wire(o, hook, name, nil))
		case hook.needed != nil && hook.needed(o):
			g.needUnless(g.completed() || hook.kind == "verifier" && g.hasRules(o), hook.kind, name, "")
		case hook.key == "NameResults":
			c.add(hook.key, resultNames(o))
		}
	}
}

// wire returns Go for the function of a hook, which may take the op's view, and after its
// usual parameters some numbers.
func (g *generator) wire(o *op, hook opHook, name string, numbers []string) string {
	view := o.subject.ident + "Op"
	var args []string
	for parameter := range strings.SplitSeq(hook.parameters, ", ") {
		if arg, _, named := strings.Cut(parameter, " "); named {
			args = append(args, choose(arg == "op" && g.own.takes(name, view), view+"{op.View()}", arg))
		}
	}
	if signature := g.own.signature(name); len(numbers) > 0 && signature != nil && signature.Params.NumFields() == len(args)+len(numbers) {
		args = append(args, numbers...)
	} else if !g.own.takes(name, view) {
		return name
	}
	return fmt.Sprintf("func(%s) %s { %s%s }", hook.parameters, hook.result, choose(hook.result == "", "", "return "), call(name, args...))
}

// addSyntax wires in the op's parser and printer, if it has both.
func (g *generator) addSyntax(c *composite, o *op) {
	parse := g.syntaxHook(o, opHook{name: "parse", parameters: "p *asm.Parser, parts *ir.Parts"}, o.Parser)
	write := g.syntaxHook(o, opHook{name: "print", parameters: "p *asm.Printer, op *ir.Operation"}, o.Printer)
	if parse != "" && write != "" || g.completed() {
		c.add("Parse", parse)
		c.add("Print", write)
	}
}

// syntaxHook returns Go for the op's parser or printer, or "". That is the op's own, or else
// the function that its C++ calls, or else that of its nearest TableGen class which has one.
func (g *generator) syntaxHook(o *op, hook opHook, forward *ods.Forward) string {
	name := hook.name + o.subject.ident
	switch {
	case g.own.has(name):
		return g.wire(o, hook, name, nil)
	case !o.CustomSyntax:
		return ""
	case forward != nil:
		if name = unexported(exported(forward.Function, "")); g.own.has(name) {
			return g.wire(o, hook, name, forward.Numbers)
		}
	}
	for _, class := range slices.Backward(o.Bases) {
		if shared := hook.name + exported(class, ""); g.own.has(shared) {
			return shared
		}
	}
	g.needUnless(g.completed(), "syntax", name, "")
	return ""
}

// resultNames returns the NameResults that ODS gives an op of several results.
func resultNames(o *op) string {
	names := mapped(o.Results, func(v *ods.Value) string { return v.Name })
	if len(names) < 2 || strings.Join(names, "") == "" || o.Trait("OpAsmOpInterface") != nil {
		return ""
	}
	return "define.ResultNames(" + quoted(names) + ")"
}
