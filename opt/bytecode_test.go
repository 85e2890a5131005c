package opt_test

import (
	"strings"
	"testing"
)

func TestBytecode(t *testing.T) {
	const marked = `"demo.a"() {text = "// -----"} : () -> ()`
	for header, flags := range map[string][]string{"ML\xefR\x0dgomlir": nil, "ML\xefR\x03gomlir": {"--emit-bytecode-version=1"}} {
		written := run(marked, append(flags, unregistered, "--emit-bytecode")...)
		if !strings.HasPrefix(written.Stdout, header) {
			t.Fatalf("got %#v, want output that begins with %q", written, header)
		}
		want := run(marked, unregistered)
		check(t, run(written.Stdout, unregistered), want)
		check(t, run("", unregistered, writeFile(t, written.Stdout)), want)
		check(t, run(written.Stdout, unregistered, "--split-input-file"), want)
		checkFailure(t, run(written.Stdout[:20], unregistered), "<stdin>: error: at offset", "the end of the file")
	}
	checkFailure(t, run(good, unregistered, "--emit-bytecode-version=1"), "my-opt: error", "needs --emit-bytecode")
	checkFailure(t, run(good, unregistered, "--emit-bytecode", "--emit-bytecode-version=7"), "my-opt: error", "from 0 to 6")
}
