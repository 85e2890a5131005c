package verify

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

func checkTable(op *ir.Operation) error {
	if n := op.NumRegions(); n != 1 {
		return op.Errorf("expected one region in a symbol table, found %d", n)
	}
	if r := op.Region(0); !r.HasOneBlock() {
		return op.Errorf("expected one block in a symbol table, found %d", countBlocks(r))
	}
	return nil
}

func (v *verifier) redefinitions(op *ir.Operation) {
	if v.full() || !mayRedefine(op.Region(0).Entry()) {
		return
	}
	table := v.tables.Of(op)
	for again := range table.Redefinitions() {
		name, _ := symbol.Name(again)
		v.report(again.Errorf("symbol %q is already defined in this %s", name, op.Name()).
			Notef(table.Lookup(name).Loc(), "the first definition"))
		if v.full() {
			return
		}
	}
}

// mayRedefine returns false if b is short and no two of its ops have one name, which
// saves indexing it.
func mayRedefine(b *ir.Block) bool {
	names := make([]string, 0, 16)
	for op, left := b.First(), 256; op != nil; op, left = op.Next(), left-1 {
		name, ok := symbol.Name(op)
		if left == 0 || ok && (len(names) == cap(names) || slices.Contains(names, name)) {
			return true
		}
		if ok {
			names = append(names, name)
		}
	}
	return false
}

// minParallelUsers is the number of uses of symbols from which more goroutines pay.
const minParallelUsers = 2048

// symbolUses checks the users of symbols in the scope of a table.
func (v *verifier) symbolUses(table *ir.Operation, users []*ir.Operation) {
	if len(users) == 0 {
		return
	}
	errs := make([]error, len(users))
	tables := &v.tables
	v.divide(len(users), len(users) >= minParallelUsers, func() task {
		return func(_, from, to int) bool {
			for i := from; i < to; i++ {
				errs[i] = users[i].Definition().(SymbolUseVerifier).VerifySymbolUses(users[i], tables)
			}
			return true
		}
	})
	failed := make(map[*ir.Operation]error)
	for i, err := range errs {
		if err != nil {
			failed[users[i]] = err
		}
	}
	if len(failed) == 0 {
		return
	}
	for op := range reportOrder(table.Regions(), ir.SymbolTable, byRegion) {
		if !v.passes(op, failed[op]) && v.full() {
			return
		}
	}
}
