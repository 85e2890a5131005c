package cpp

import (
	"slices"
	"strings"
	"sync"
)

var patterns sync.Map // source to *Expr

// Match reports whether e has the shape of pattern, a C++ expression in which
// each _ stands for any expression, and returns those in order. A template
// argument _ stands for any list of them, and is returned as a [Name] with
// the list as its Types. Casts are ignored.
func (e *Expr) Match(pattern string) (holes []*Expr, ok bool) {
	p, found := patterns.Load(pattern)
	if !found {
		p, _ = patterns.LoadOrStore(pattern, Parse(pattern))
	}
	ok = e.match(p.(*Expr), &holes)
	return holes, ok
}

func (e *Expr) match(p *Expr, holes *[]*Expr) bool {
	if p.Is(Name, "_") {
		*holes = append(*holes, e)
		return true
	}
	if e.Kind != p.Kind || len(e.Args) != len(p.Args) {
		return false
	}
	if e.Kind == Lambda {
		return e.Args[0].Substitute(e.Text, &Expr{Kind: Name, Text: p.Text}).match(p.Args[0], holes)
	}
	if e.Text != p.Text {
		return false
	}
	args, want := e.Args, p.Args
	if e.Kind == Method { // the receiver is written before the template arguments
		if !args[0].match(want[0], holes) {
			return false
		}
		args, want = args[1:], want[1:]
	}
	if slices.Equal(p.Types, []string{"_"}) && len(e.Types) > 0 {
		*holes = append(*holes, &Expr{Kind: Name, Text: strings.Join(e.Types, ", "), Types: e.Types})
	} else if !slices.Equal(e.Types, p.Types) {
		return false
	}
	for i := range args {
		if !args[i].match(want[i], holes) {
			return false
		}
	}
	return true
}
