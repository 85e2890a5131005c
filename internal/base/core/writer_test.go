package core_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/internal/base/core"
)

func written(write func(*core.Writer)) string {
	w := core.NewWriter(nil)
	write(w)
	return string(w.Buf)
}

func TestNamesAndStrings(t *testing.T) {
	for name, want := range map[string]string{
		"a_$.9": `a_$.9`, "": `""`, "9a": `"9a"`, "a-b": `"a-b"`, "q\"\\\n\xff": `"q\22\\\0A\FF"`,
	} {
		expect(t, "Name", written(func(w *core.Writer) { w.Name(name) }), want)
	}
	for body, want := range map[string]string{
		"ptr": "!d.ptr", "ptr<1>": "!d.ptr<1>", "": "!d<>", "1x": "!d<1x>", "a b": "!d<a b>", "a<1>b": "!d<a<1>b>",
	} {
		expect(t, "DialectSymbol", written(func(w *core.Writer) { w.DialectSymbol('!', "d", body) }), want)
	}
	expect(t, "Sanitize", core.Sanitize("1 a-b+", "-"), "_1_a-b2B")
}

func TestHex(t *testing.T) {
	var data []byte
	for i := range 5 * 256 { // each byte comes at each place in a word
		data = append(data, byte(i/5))
		expect(t, "Hex", written(func(w *core.Writer) { core.Hex(w, data) }), fmt.Sprintf("%X", data))
	}
}

func TestWriterStreams(t *testing.T) {
	var out strings.Builder
	w := core.NewWriter(&out)
	core.Hex(w, strings.Repeat("\x0f\xa0", 100_000))
	expect(t, "the buffer stays small", len(w.Buf) < 200_000, true)
	expect(t, "Capture", w.Capture(func() { core.Hex(w, make([]byte, 50_000)) }), strings.Repeat("00", 50_000))
	expect(t, "Flush", w.Flush(), nil)
	expect(t, "all is written", out.String() == strings.Repeat("0FA0", 100_000), true)
}

func TestWriterKeepsTheFirstError(t *testing.T) {
	reader, closed := io.Pipe()
	reader.CloseWithError(errBad)
	w := core.NewWriter(closed)
	core.Hex(w, make([]byte, 1<<20))
	expect(t, "Failed", w.Failed(), true)
	expect(t, "Flush", w.Flush(), errBad)
}

func TestNumbering(t *testing.T) {
	o, w := newOwner(), core.NewWriter(nil)
	a, b, c := o.word("a"), o.word("b"), o.word("c")
	expect(t, "DistinctID", [...]int{w.DistinctID(b), w.DistinctID(a), w.DistinctID(b)}, [...]int{0, 1, 0})
	expect(t, "ResourceName",
		[...]string{w.ResourceName(a, "r"), w.ResourceName(b, "r_1"), w.ResourceName(c, "r"), w.ResourceName(a, "r")},
		[...]string{"r", "r_1", "r_2", "r"})
	expect(t, "Enter", [...]bool{w.Enter(a), w.Enter(a)}, [...]bool{true, false})
	w.Leave()
	expect(t, "Enter after Leave", w.Enter(a), true)
}

func TestAliases(t *testing.T) {
	o := newOwner()
	leaf := o.word("z!")
	file := core.InternPlace(o, core.Place{Kind: core.FilePlace, Text: "f"})
	body := func(w *core.Writer) {
		core.List(w, []*word{o.word("a!", o.word("plain", leaf)), o.word("z!", o.word("other")), o.word("v1!"), o.word("v1!", o.word("x"))})
		w.Byte(' ')
		w.OpLocation(core.At(file, 1, 2))
		w.Byte('\n')
	}
	got := written(func(w *core.Writer) {
		w.UseAliases(core.FindAliases(w, body))
		w.DefineAliases(false)
		body(w)
		w.DefineAliases(true)
	})
	const want = `#v1 = v1!
#v1_1 = v1!<x>
#z = z!
#z1 = z!<other>
#a = a!<plain<#z>>
#a, #z1, #v1, #v1_1 loc(#loc)
#loc = loc("f":1:2)
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	expect(t, "MayHaveAliases", core.MayHaveAliases(o), true)
	expect(t, "Text", core.Text(o.word("holder", leaf)), "holder<z!>")
}
