package core_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/base/core"
)

func TestSkipBody(t *testing.T) {
	// A bar marks where the body ends, or where its fault is.
	for marked, valid := range map[string]bool{
		`<>|>`: true, `<(a) -> [b{}]>| c`: true, `<">\"\4F">|`: true, `<"` + long + `\n">|`: true,
		`<|(>`: false, `|<a`: false, "<|\x00>": false, `<"|\q">`: false, `<"a>|`: false, `<"` + long + "|\n\">": false,
	} {
		end, err := core.SkipBody(strings.Replace(marked, "|", "", 1), 0, nil)
		expect(t, "end of "+marked, end, strings.Index(marked, "|"))
		expect(t, "validity of "+marked, err == nil, valid)
	}
}

func TestForeignWrite(t *testing.T) {
	for body, want := range map[string]string{
		"a": "!d.a", "a<b<>>": "!d.a<b<>>", `a<"><">`: `!d.a<"><">`, "a<><>": "!d<a<><>>", "a<b>->": "!d<a<b>->>", `"<"`: `!d<"<">`,
	} {
		expect(t, body, written(func(w *core.Writer) { core.Foreign{Dialect: "d", Body: body}.Write(w, '!') }), want)
	}
}

// FuzzSkipString checks that what is quoted is skipped whole, and that nothing
// leads beyond the input.
func FuzzSkipString(f *testing.F) {
	for _, n := range []int{0, 253, 254, 255, 256, 257} {
		f.Add(long[:n])
		f.Add(long[:n] + "\\\"\n")
	}
	f.Fuzz(func(t *testing.T, s string) {
		quoted := string(core.AppendQuoted(nil, s))
		if end, err := core.SkipString(quoted+` "`, 0); err != nil || end != len(quoted) {
			t.Errorf("%s ends at %d: %v", quoted, end, err)
		}
		if end, _ := core.SkipBody(`<"`+s, 0, nil); end > len(s)+2 {
			t.Errorf("%q ends at %d", s, end)
		}
	})
}
