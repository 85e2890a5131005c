package lower_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A tensorWriter writes a random program from templates. In one, $M, $H and $R stand for a
// matrix, half of one and a row, $i for an element, $k for 0, 1 or 2, and $c for a condition.
// Each takes a value that is in scope, mostly a recent one, and the same with ! defines one
// once the line ends. A digit after either names it for the rest of the template. A line
// that is only { or } opens a scope and fills it, or closes it.
type tensorWriter struct {
	random *rand.Rand
	text   strings.Builder
	scope  map[byte][]string
	names  int
	depth  int
	calls  bool
}

var tensorTemplates = strings.Split(strings.NewReplacer(":M", "tensor<4x4xi32>", ":H", "tensor<2x4xi32>", ":R", "tensor<4xi32>").Replace(
	`!M = tensor.insert $i into $M[$k, $k] : :M

!H = tensor.insert $i into $H[%c1, $k] : :H

!R = tensor.insert $i into $R[$k] : :R

!i = tensor.extract $M[$k, $k] : :M

!i = tensor.extract $R[$k] : :R

!c = arith.cmpi slt, $i, $i : i32

!M = linalg.fill ins($i : i32) outs($M : :M) -> :M

!H = linalg.add ins($H, $H : :H, :H) outs($H : :H) -> :H

!M = linalg.sub ins($M1, $M : :M, :M) outs($M1 : :M) -> :M

!M = linalg.transpose ins($M : :M) outs($M : :M) permutation = [1, 0]

!H = linalg.matmul ins($H, $M : :H, :M) outs($H : :H) -> :H

!R = linalg.matvec ins($M, $R : :M, :R) outs($R : :R) -> :R

!R = arith.xori $R, $R : :R

!M = arith.select $c, $M, $M : :M

!H = arith.select $c, $H, $H : :H

!H = tensor.extract_slice $M[$k, 0] [2, 4] [1, 1] : :M to :H

!R = tensor.extract_slice $M[0, $k] [4, 1] [1, 1] : :M to :R

!R = tensor.extract_slice $H[1, 0] [1, 4] [1, 1] : :H to :R

!M = tensor.insert_slice $H into $M[$k, 0] [2, 4] [1, 1] : :H into :M

!M = tensor.insert_slice $R into $M[$k, 0] [1, 4] [1, 1] : :R into :M

!H1 = tensor.extract_slice $M1[$k1, 0] [2, 4] [1, 1] : :M to :H
!H = tensor.insert $i into $H1[%c0, $k] : :H
...
!M = tensor.insert_slice $H into $M1[$k1, 0] [2, 4] [1, 1] : :H into :M

!H1 = tensor.extract_slice $M1[$k1, 0] [2, 4] [1, 1] : :M to :H
!R1 = tensor.extract_slice $H1[1, 0] [1, 4] [1, 1] : :H to :R
!R = arith.addi $R1, $R : :R
!H = tensor.insert_slice $R into $H1[1, 0] [1, 4] [1, 1] : :R into :H
!M = tensor.insert_slice $H into $M1[$k1, 0] [2, 4] [1, 1] : :H into :M

!M = tensor.concat dim(0) $H, $H : (:H, :H) -> :M

!x1 = tensor.collapse_shape $M [[0, 1]] : :M into tensor<16xi32>
!x2 = tensor.insert $i into $x1[$k] : tensor<16xi32>
!M = tensor.expand_shape $x2 [[0, 1]] output_shape [4, 4] : tensor<16xi32> into :M

!x1 = tensor.cast $H : :H to tensor<?x?xi32>
!x2 = tensor.insert $i into $x1[%c1, $k] : tensor<?x?xi32>
!H = tensor.cast $x2 : tensor<?x?xi32> to :H

!x1 = vector.transfer_read $M[$k, $k], $i : :M, vector<3xi32>
!M = vector.transfer_write $x1, $M[$k, $k] : vector<3xi32>, :M

!R = bufferization.materialize_in_destination $R in $R : (:R, :R) -> :R

!M1, !H1 = scf.if $c -> (:M, :H) {
{
scf.yield $M, $H : :M, :H
}
} else {
{
scf.yield $M, $H : :M, :H
}
}

!M = scf.if $c -> :M {
{
!M2 = tensor.insert $i into $M1[$k, $k] : :M
...
scf.yield $M2 : :M
}
} else {
{
scf.yield $M1 : :M
}
}

!H, !M = scf.for &k = %c0 to $k step %c1 iter_args(&H = $H, &M = $M) -> (:H, :M) {
{
scf.yield $H, $M : :H, :M
}
}

!M, !M = scf.for &k = %c0 to %c2 step %c1 iter_args(&M1 = $M, &M = $M) -> (:M, :M) {
{
!M2 = tensor.insert $i into $M1[$k, $k] : :M
...
scf.yield $M2, $M : :M, :M
}
}

!R, !k = scf.while (&R = $R, &k1 = %c0) : (:R, index) -> (:R, index) {
{
!x1 = arith.cmpi ult, $k1, %c2 : index
scf.condition($x1) $R, $k1 : :R, index
}
} do {
^bb0(&R: :R, &k2: index):
{
!x2 = arith.addi $k2, %c1 : index
scf.yield $R, $x2 : :R, index
}
}

!M = scf.forall (&k1) in (3) shared_outs(&x1 = $M) -> :M {
{
!R = tensor.extract_slice $x1[$k1, 0] [1, 4] [1, 1] : :M to :R
...
scf.forall.in_parallel { tensor.parallel_insert_slice $R into $x1[$k1, 0] [1, 4] [1, 1] : :R into :M }
}
}

!M = scf.execute_region -> :M {
{
cf.cond_br $c, ^left($M, $R : :M, :R), ^join($M : :M)
^left(&M: :M, &R: :R):
{
cf.br ^join($M : :M)
}
^join(&M: :M):
{
scf.yield $M : :M
}
}
}

!M, !R = func.call @callee($M, $R, $M, $i) : (:M, :R, :M, i32) -> (:M, :R)`), "\n\n")

var hole = regexp.MustCompile(`[$!&][MHRikcx]\d?`)

// some writes a few templates.
func (w *tensorWriter) some(most int) {
	for range w.random.IntN(most + 1) {
		template := tensorTemplates[w.random.IntN(len(tensorTemplates))]
		if (w.depth < 3 || !strings.ContainsAny(template, "{") && !strings.Contains(template, "...")) && (w.calls || !strings.Contains(template, "@")) {
			w.depth++
			w.write(template)
			w.depth--
		}
	}
}

// write fills a template. An & defines an argument of the scope that opens next, and the
// results of an op with regions are defined at the end. A line ... is some other templates.
func (w *tensorWriter) write(template string) {
	named := map[string]string{}
	var outer []map[byte][]string
	var results, args [][2]string
	define := func(list [][2]string) {
		for _, v := range list {
			w.scope[v[0][0]] = append(slices.Clip(w.scope[v[0][0]]), v[1])
		}
	}
	if strings.Contains(template, "scf.if $c -> tensor") { // its branches share one tensor from outside
		named["M1"] = w.pick('M')
	}
	lines := strings.Split(template, "\n")
	for i, line := range lines {
		switch {
		case line == "...":
			w.some(2)
			continue
		case line == "{":
			outer = append(outer, maps.Clone(w.scope))
			define(args)
			args = nil
			w.some(3)
			continue
		case line == "}" && i < len(lines)-1:
			w.scope, outer = outer[len(outer)-1], outer[:len(outer)-1]
			continue
		}
		var defined [][2]string
		fmt.Fprintln(&w.text, hole.ReplaceAllStringFunc(line, func(h string) string {
			name := named[h[1:]]
			if h[0] != '$' {
				w.names++
				name = "%v" + strconv.Itoa(w.names)
			}
			switch {
			case h[0] == '!':
				defined = append(defined, [2]string{h[1:], name})
			case h[0] == '&':
				args = append(args, [2]string{h[1:], name})
			case name == "":
				name = w.pick(h[1])
			}
			if len(h) == 3 {
				named[h[1:]] = name
			}
			return name
		}))
		if i == 0 && strings.HasSuffix(line, "{") {
			results = defined
		} else {
			define(defined)
		}
	}
	define(results)
}

func (w *tensorWriter) pick(kind byte) string {
	list := w.scope[kind]
	back := 0
	for back < len(list)-1 && w.random.IntN(3) == 0 {
		back++
	}
	return list[len(list)-1-back]
}

// randomTensorProgram returns a module whose function @f is defined on every input. If it
// is to print, it also has a @main that calls that.
func randomTensorProgram(seed uint64, prints bool) string {
	const signature = `(%m: tensor<4x4xi32>, %r: tensor<4xi32>, %n: tensor<4x4xi32>, %i: i32) -> (tensor<4x4xi32>, tensor<4xi32>) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%two = arith.constant 2 : i32
%h = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
%less = arith.cmpi slt, %i, %two : i32
`
	w := &tensorWriter{random: rand.New(rand.NewPCG(seed, 1))}
	for _, name := range []string{"private @callee", "@f"} {
		w.scope = map[byte][]string{'M': {"%n", "%m"}, 'H': {"%h"}, 'R': {"%r"}, 'i': {"%two", "%i"}, 'k': {"%c0", "%c2", "%c1"}, 'c': {"%less"}}
		w.text.WriteString("func.func " + name + signature)
		for range 2 {
			w.some(6)
			if w.calls {
				w.write(tensorTemplates[len(tensorTemplates)-1])
			}
			w.some(2)
		}
		w.write("return $M, $R : tensor<4x4xi32>, tensor<4xi32>")
		w.text.WriteString("}\n")
		w.calls = true
	}
	if prints {
		w.text.WriteString(`func.func @main() {
%c0 = arith.constant 0 : index
%i = arith.constant 3 : i32
%m = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 8, 7, 6], [5, 4, 3, 2]]> : tensor<4x4xi32>
%r = arith.constant dense<[2, 3, 5, 7]> : tensor<4xi32>
%0:2 = call @f(%m, %r, %m, %i) : (tensor<4x4xi32>, tensor<4xi32>, tensor<4x4xi32>, i32) -> (tensor<4x4xi32>, tensor<4xi32>)
%1 = vector.transfer_read %0#0[%c0, %c0], %i : tensor<4x4xi32>, vector<4x4xi32>
vector.print %1 : vector<4x4xi32>
return
}
`)
	}
	return w.text.String()
}
