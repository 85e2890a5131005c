package pass_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/armsve"
	"github.com/gomlir/gomlir/dialects/emitc"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// each joins the text for 0 to n-1, in which #0 is the number and #1 the next.
func each(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#0", fmt.Sprint(i), "#1", fmt.Sprint(i+1)).Replace(text) + "\n")
	}
	return all.String()
}

func TestConstantsOfOtherDialects(t *testing.T) {
	for constant, want := range map[string]string{
		"-1 : i32":   "arith.constant 2047 : i12",
		"-1 : i8":    "arith.constant 2047 : i12",
		"-1 : index": "arith.constant 2047 : i12",
		"255 : ui8":  "arith.constant 127 : i12",
		"4098 : i16": "arith.constant 1 : i12",
		"true":       "arith.constant 0 : i12",
		"1.0 : f16":  "arith.shrui",
	} {
		ctx, width := newContext(), 12
		if ctx.Load(llvm.Dialect); strings.HasSuffix(constant, "f16") {
			width = 16
		}
		root := irtest.Parse(t, ctx, fmt.Sprintf(`func.func @f() -> i%[2]d {
			%%a = llvm.mlir.constant(%[1]s) : i%[2]d
			%%one = arith.constant 1 : i%[2]d
			%%half = arith.shrui %%a, %%one : i%[2]d
			return %%half : i%[2]d }`, constant, width))
		if err := pass.Run(t.Context(), root, []pass.Pass{pass.Canonicalize()}); err != nil || !strings.Contains(root.String(), want) {
			t.Errorf("for %s got %v, and no %q in\n%v", constant, err, want, root)
		}
	}
}

func TestWhatMustNotChange(t *testing.T) {
	many := "dense<[" + strings.Repeat("0, 1, ", 19999) + "0, 1]> : tensor<40000xi8>"
	for name, text := range map[string]string{
		"a select of unsigned numbers": `(%c: i1) -> ui8 {
			%t = "emitc.constant"() <{value = 1 : ui8}> : () -> ui8  %f = "emitc.constant"() <{value = 0 : ui8}> : () -> ui8
			%s = arith.select %c, %t, %f : ui8  return %s : ui8 }`,
		"the sign of an index": `(%x: index) -> index {
			%one = arith.constant 1 : index  %low, %high = arith.mulsi_extended %x, %one : index  return %high : index }`,
		"integers of no bits": `(%x: i0) -> i0 {
			%z = arith.constant 0 : i0  %a = arith.addi %x, %z : i0  %b = arith.addi %a, %z : i0
			%c = arith.muli %b, %z : i0  %d = arith.muli %c, %z : i0  return %d : i0 }`,
		"compatible tensors": `(%x: tensor<?xi8>, %y: tensor<2xi8>) -> (tensor<?xi8>, tensor<2xi8>, tensor<?xi8>) {
			%z = arith.constant dense<0> : tensor<2xi8>  %m = arith.constant dense<-1> : tensor<2xi8>
			%a = "arith.muli"(%x, %z) : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
			%b = "arith.maxsi"(%z, %x) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
			%n = "arith.muli"(%x, %m) : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
			%c = "arith.addi"(%n, %y) : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
			return %a, %b, %c : tensor<?xi8>, tensor<2xi8>, tensor<?xi8> }`,
		"a conversion that may give NaN": `(%x: i16) -> i1 {
			%c = arith.constant 1.0 : f8E4M3FN  %f = arith.sitofp %x : i16 to f8E4M3FN
			%r = arith.cmpf ord, %f, %c : f8E4M3FN  return %r : i1 }`,
		"a conversion that may overflow": `(%x: i5) -> f6E3M2FN {
			%f = arith.uitofp %x : i5 to f8E3M4  %r = arith.truncf %f : f8E3M4 to f6E3M2FN  return %r : f6E3M2FN }`,
		"a constant mask": `(%x: vector<[4]xi32>) -> vector<[4]xi32> {
			%m = arith.constant dense<true> : vector<[4]xi1>
			%r = arm_sve.masked.addi %m, %x, %x : vector<[4]xi1>, vector<[4]xi32>  return %r : vector<[4]xi32> }`,
		"huge elements": `() -> (tensor<2xi16777215>, i16777215) {
			%a = arith.constant dense<[0, 1]> : tensor<2xi8>  %b = arith.constant -1 : i8
			%c = arith.extsi %a : tensor<2xi8> to tensor<2xi16777215>  %d = arith.extui %b : i8 to i16777215
			return %c, %d : tensor<2xi16777215>, i16777215 }`,
		"many wide elements": `() -> tensor<40000xi256> {
			%a = arith.constant ` + many + `  %b = arith.extsi %a : tensor<40000xi8> to tensor<40000xi256>  return %b : tensor<40000xi256> }`,
		"a copy of weights that stay": `() -> (tensor<40000xi8>, tensor<40000xi32>) {
			%a = arith.constant ` + many + `  %b = arith.extsi %a : tensor<40000xi8> to tensor<40000xi32>
			return %a, %b : tensor<40000xi8>, tensor<40000xi32> }`,
	} {
		ctx := newContext()
		ctx.Load(emitc.Dialect, armsve.Dialect)
		root := irtest.Parse(t, ctx, "func.func @f"+text)
		before := root.Clone(nil)
		if err := pass.Run(t.Context(), root, []pass.Pass{pass.Canonicalize()}); err != nil || !ir.Equal(before, root) {
			t.Errorf("%s: got %v, and the change\n%.2000s", name, err, irtest.Diff(before, root))
		}
	}
	alone := `func.func @f() -> tensor<40000xi64> {
		%a = arith.constant ` + many + `  %b = arith.extsi %a : tensor<40000xi8> to tensor<40000xi64>  return %b : tensor<40000xi64> }`
	if strings.Contains(transform(t, alone, "canonicalize"), "extsi") {
		t.Error("weights with one user were not folded")
	}
}

func TestOptionsOfCanonicalize(t *testing.T) {
	const text = `func.func @f(%x: i8) -> (i8, i8) {
		%c = arith.constant 3 : i8
		%a = arith.addi %x, %c : i8  %b = arith.addi %a, %c : i8
		%m = arith.muli %x, %c : i8  %n = arith.muli %m, %c : i8
		return %b, %n : i8, i8 }`
	for options, want := range map[string]string{
		"": "sum product",
		"top-down=true max-iterations=5 test-convergence":      "sum product",
		"top-down=false max-iterations=-1 max-num-rewrites=-1": "sum product",
		"max-iterations=0":                                   "",
		"max-num-rewrites=0":                                 "",
		"max-num-rewrites=1":                                 "sum product",
		"max-num-rewrites=1 max-iterations=1":                "sum",
		"max-num-rewrites=1 max-iterations=1 top-down=false": "product",
		"disable-patterns=arith.addi":                        "product",
		"enable-patterns=arith.addi,cf.br":                   "sum",
		"disable-patterns={gather constants}":                "",
	} {
		got := transform(t, text, "canonicalize{"+options+"}")
		if strings.Contains(got, "constant 6") != strings.Contains(want, "sum") || strings.Contains(got, "constant 9") != strings.Contains(want, "product") {
			t.Errorf("with %q want only these gathered: %s, got\n%s", options, want, got)
		}
	}
	for options, want := range map[string]string{
		"max-iterations=1 test-convergence": "had not settled",
		"max-iterations=-2":                 "-1 or more",
		"disable-patterns=nonesuch":         `no pattern is named "nonesuch"`,
	} {
		p, err := pass.Builtin(io.Discard)[0].With(options)
		if err == nil {
			err = p.Run(t.Context(), irtest.Parse(t, newContext(), text))
		}
		wantError(t, err, want)
	}
}

// shapes returns the bodies of functions that grow with n, and simplify to one block.
func shapes(n int) map[string]string {
	use := "func.call @use(%x) : (i32) -> ()\n"
	last := fmt.Sprintf("^a%d:\n%sreturn\n", n, use)
	var backward strings.Builder
	for i := n - 1; i >= 0; i-- {
		fmt.Fprintf(&backward, "^a%d:\n%scf.br ^a%d\n", i, use, i+1)
	}
	return map[string]string{
		"empty blocks": "cf.cond_br %c, ^a0, ^a1\n" + each(n, "^a#0: cf.br ^a#1") + last,
		"fallthrough":  "cf.switch %x : i32, [default: ^a0" + each(n, ", #0: ^a#1") + "]\n" + each(n, "^a#0: cf.br ^a#1") + last,
		"each empties the one before": "cf.br ^a0\n" +
			each(n, "^a#0: %k#0 = arith.constant #0 : i32  %e#0 = arith.cmpi eq, %x, %k#0 : i32  cf.cond_br %e#0, ^a#1, "+fmt.Sprint("^a", n)) + last,
		"backward": "cf.br ^a0\n" + last + backward.String(),
		"each decides the next": "%t = arith.constant true  %f = arith.constant false  cf.br ^b0(%t : i1)\n" +
			each(n, "^b#0(%c#0: i1): cf.cond_br %c#0, ^t#0, ^f#0\n^t#0: "+use+"cf.br ^b#1(%t : i1)\n^f#0: "+use+"cf.br ^b#1(%f : i1)") +
			fmt.Sprintf("^b%d(%%end: i1): return\n", n),
	}
}

func function(body string) string {
	return "func.func private @use(i32)\nfunc.func @f(%c: i1, %x: i32) {\n" + body + "}"
}

func TestLongChainsTakeFewRounds(t *testing.T) {
	for name, body := range shapes(60) {
		root := irtest.Parse(t, newContext(), function(body))
		err := pass.Run(t.Context(), root, []pass.Pass{pass.Canonicalize(rewrite.MaxRounds(8), rewrite.MustSettle())})
		if err != nil || strings.Contains(root.String(), "cf.") || !strings.Contains(root.String(), "call") {
			t.Errorf("%s: got %v and\n%v", name, err, root)
		}
	}
}

func TestLongEmptyLoopStaysALoop(t *testing.T) {
	body := "cf.switch %x : i32, [default: ^out" + each(40, ", #0: ^a#0") + "]\n" + each(40, "^a#0: cf.br ^a#1") + "^a40: cf.br ^a0\n^out: return\n"
	if got := transform(t, function(body), "canonicalize"); strings.Count(got, "return") != 1 || !strings.Contains(got, "39: ^bb") || !strings.Contains(got, "cf.br") {
		t.Errorf("got\n%s", got)
	}
}

func TestCSETellsContentsApart(t *testing.T) {
	const conditional = `%v#0_N = scf.if %c -> i32 {
		  %inner = scf.if %c -> i32 { %k = arith.constant K : i32  %s = arith.addi %k, V : i32  scf.yield %s : i32 } else { scf.yield %x : i32 }
		  scf.yield %inner : i32 } else { scf.yield %x : i32 }
		func.call @use(%v#0_N) : (i32) -> ()`
	variant := func(name, k, v string) string {
		return each(5, strings.NewReplacer("N", name, "K", k, "V", v).Replace(conditional))
	}
	body := each(5, `%o#0 = "demo.value"() : () -> i32`) +
		variant("a", "#0", "%x") + variant("b", "9", "%o#0") + variant("c", "#0", "%x") + variant("d", "9", "%o#0")
	if got := transform(t, function(body+"return"), "cse"); strings.Count(got, "scf.if") != 20 {
		t.Errorf("want ten nests of two, got\n%s", got)
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, n := range []int{500, 5000} {
		all := shapes(n)
		all["conditionals"] = each(n, `%v#0 = scf.if %c -> i32 { %k = arith.constant #0 : i32  scf.yield %k : i32 } else { scf.yield %x : i32 }
			func.call @use(%v#0) : (i32) -> ()`) + "return"
		all["nest"] = each(n/10, "scf.if %c {") + "func.call @use(%x) : (i32) -> ()\n" + each(n/10, "}") + "return"
		for name, body := range all {
			root := irtest.Parse(b, newContext(), function(body))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if err := pass.Run(b.Context(), root.Clone(nil), []pass.Pass{pass.CSE(), pass.Canonicalize()}, pass.SkipVerify()); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestManyCasesMerge(t *testing.T) {
	const n = 40
	cases := func(target string) string {
		return "cf.switch %x : i32, [default: ^out" + each(n, ", #0: "+target) + "]\n^out: return\n"
	}
	values := each(n, `%v#0 = "demo.value"() : () -> i32`)
	got := transform(t, function(values+cases("^a#0")+each(n, "^a#0: func.call @use(%v#0) : (i32) -> ()  return")), "canonicalize{region-simplify=aggressive}")
	want := transform(t, function(values+cases("^all(%v#0 : i32)")+"^all(%v: i32): func.call @use(%v) : (i32) -> ()  return"), "")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
