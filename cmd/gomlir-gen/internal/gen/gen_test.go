package gen

import (
	"strings"
	"testing"
)

func TestSyntaxErrorNamesTheDefinition(t *testing.T) {
	for _, broken := range []string{"func (op BOp) 2x() {}", "func declareBOp() {\nreturn 2x\n}", "const (\nBCase = 2x\n)"} {
		g := &generator{
			Options:  Options{Dialect: "d", Package: "d"},
			declared: map[string]string{"AOp": "d.a", "BOp": "d.b", "declareBOp": "d.b", "BCase": "d.b", "COp": "d.c"},
		}
		f := new(file)
		f.line("type AOp struct{}\n\n%s\n\ntype COp struct{}", broken)
		if _, err := g.finish(map[string]*file{"ops": f}); err == nil || !strings.HasPrefix(err.Error(), "d.b: ") {
			t.Errorf("%q gave %v, want an error that names d.b", broken, err)
		}
	}
}
