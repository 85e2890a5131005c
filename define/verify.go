package define

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func (d *opDef) Verify(op *ir.Operation) error {
	if err := d.verifyInputs(op); err != nil {
		return err
	}
	if d.Infer != nil && op.NumResults() > 0 {
		if _, failed := op.Result(0).Type().(*types.NoneType); failed { // see Create
			if err := d.verifyInferred(op); err != nil {
				return err
			}
		}
	}
	if err := d.results.verify(op); err != nil {
		return err
	}
	if err := runChecks(op, d.checks); err != nil || d.Op.Verify == nil {
		return err
	}
	return d.Op.Verify(op)
}

func (d *opDef) VerifyShared(op *ir.Operation, tables *symbol.Tables) error {
	if d.Op.VerifyShared == nil {
		return nil
	}
	return d.Op.VerifyShared(op, tables)
}

func (d *opDef) VerifyRegions(op *ir.Operation) error {
	if err := runChecks(op, d.regionChecks); err != nil {
		return err
	}
	if d.Infer != nil {
		if err := d.verifyInferred(op); err != nil {
			return err
		}
	}
	if d.Op.VerifyRegions == nil {
		return nil
	}
	return d.Op.VerifyRegions(op)
}

// BeyondFingerprint returns what remains of Verify, VerifyShared and VerifyRegions for an
// op with the fingerprint of a valid one, or nil if nothing does.
func (d *opDef) BeyondFingerprint() func(*ir.Operation, *symbol.Tables) error {
	if len(d.widerChecks)+len(d.regionChecks) == 0 && d.Infer == nil && d.Op.Verify == nil && d.Op.VerifyShared == nil && d.Op.VerifyRegions == nil {
		return nil
	}
	return d.beyondFingerprint
}

func (d *opDef) verifyBeyondFingerprint(op *ir.Operation, tables *symbol.Tables) error {
	if err := runChecks(op, d.widerChecks); err != nil {
		return err
	}
	if d.Op.Verify != nil {
		if err := d.Op.Verify(op); err != nil {
			return err
		}
	}
	if err := d.VerifyShared(op, tables); err != nil {
		return err
	}
	return d.VerifyRegions(op)
}

func runChecks(op *ir.Operation, checks []func(*ir.Operation) error) error {
	for _, check := range checks {
		if err := check(op); err != nil {
			return err
		}
	}
	return nil
}

// verifyInputs checks all the fields but the results: what Infer may rely on.
func (d *opDef) verifyInputs(op *ir.Operation) error {
	for i := range d.properties {
		switch p, value := &d.properties[i], op.PropertyAt(i); {
		case value == p.trusted && (value != nil || p.Optional):
		case value == nil && !p.Optional:
			return op.Errorf("expected the property %s, which is missing", p.Name)
		case value != nil && !p.Is.Holds(value):
			return op.Errorf("expected the property %s to be %v, found %v", p.Name, p.Is, value)
		}
	}
	if err := d.operands.verify(op); err != nil {
		return err
	}
	if len(d.Regions)+len(d.Successors)+op.NumRegions()+op.NumSuccessors() == 0 {
		return nil
	}
	return cmp.Or(d.verifyRegionFields(op),
		verifyCount(op, successorField, op.NumSuccessors(), len(d.Successors), len(d.Successors) > 0 && d.Successors[len(d.Successors)-1].Variadic))
}

// verifyCount checks the number of things in fields of which only the last may be variadic.
func verifyCount(op *ir.Operation, kind fieldKind, found, fields int, variadic bool) error {
	switch {
	case variadic && found < fields-1:
		return op.Errorf("expected at least %s, found %d", core.Counted(fields-1, kind.String()), found)
	case !variadic && found != fields:
		return op.Errorf("expected %s, found %d", core.Counted(fields, kind.String()), found)
	}
	return nil
}

func (d *opDef) verifyRegionFields(op *ir.Operation) error {
	n := len(d.Regions)
	if err := verifyCount(op, regionField, op.NumRegions(), n, n > 0 && d.Regions[n-1].Variadic); err != nil {
		return err
	}
	for i := range op.NumRegions() {
		var blocks int64
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			blocks++
		}
		if r := &d.Regions[min(i, n-1)]; !r.Blocks.Holds(blocks) {
			return op.Errorf("expected the number of blocks in the region %s to be %v, found %d", r.Name, r.Blocks, blocks)
		}
	}
	return nil
}

func (f *valueFields) verify(op *ir.Operation) error {
	total := f.count(op)
	var sizes ir.Attribute
	if f.sizing == BySegments {
		sizes = op.PropertyAt(f.sizesAt)
	}
	if f.flexible > 0 || f.sizing == BySegments || total != len(f.fields) {
		if err := f.verifySizes(op, total, sizes); err != nil {
			return err
		}
	}
	for i := range f.fields {
		field, from, to := &f.fields[i], i, i+1
		if f.flexible > 0 {
			from, to = f.spanIn(total, sizes, i)
		}
		for at := from; at < to; at++ {
			switch t, usual := f.at(op, at).Type(), f.usual[i].Load(); {
			case usual != nil && *usual == t:
			case !field.Is.Holds(t):
				return op.Errorf("expected the %v %s to be %v, found %v", f.kind, field.Name, field.Is, t)
			case usual == nil && isScalar(t):
				f.usual[i].Store(new(t))
			}
		}
	}
	return nil
}

func isScalar(t ir.Type) bool {
	switch t.(type) {
	case *types.Integer, *types.Float, *types.IndexType:
		return true
	}
	return false
}

func (f *valueFields) verifySizes(op *ir.Operation, total int, segments ir.Attribute) error {
	fixed := len(f.fields) - f.flexible
	if err := verifyCount(op, f.kind, total, fixed+min(f.flexible, 1), f.flexible > 0); err != nil {
		return err
	}
	if f.sizing == BySegments {
		sizes := segments.(*attr.DenseArray)
		if sizes.Len() != len(f.fields) {
			return op.Errorf("expected %d numbers in %s, found %v", len(f.fields), f.sizesName(), sizes)
		}
		if err := verifySum(op, f.sizesName(), sizes, total); err != nil {
			return err
		}
	} else if f.flexible > 1 && (total-fixed)%f.flexible != 0 {
		return op.Errorf("expected the same number of %vs in each of %d variadic fields, found %d in all", f.kind, f.flexible, total-fixed)
	}
	for i := range f.fields {
		field := &f.fields[i]
		from, to := f.spanIn(total, segments, i)
		switch n := to - from; {
		case field.Arity == Single && n != 1:
			return op.Errorf("expected one %v as %s, found %d", f.kind, field.Name, n)
		case field.Arity == Optional && n > 1:
			return op.Errorf("expected at most one %v as %s, found %d", f.kind, field.Name, n)
		case n < field.Min:
			return op.Errorf("expected at least %s as %s, found %d", core.Counted(field.Min, f.kind.String()), field.Name, n)
		case field.GroupedBy != "":
			sizes, _ := op.Property(field.GroupedBy).(*attr.DenseArray)
			if err := verifySum(op, field.GroupedBy, sizes, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifySum(op *ir.Operation, name string, sizes *attr.DenseArray, total int) error {
	var sum int64
	for i := range sizes.Len() {
		size := sizes.Int(i)
		sum += size
		if size < 0 {
			return op.Errorf("expected no negative size in %s, found %v", name, sizes)
		}
	}
	if sum != int64(total) {
		return op.Errorf("expected the sizes in %s to add up to %d, found %v", name, total, sizes.Ints())
	}
	return nil
}

func (d *opDef) verifyInferred(op *ir.Operation) error {
	inferred, err := d.Infer(op)
	if err != nil {
		return err
	}
	compatible := d.Compatible
	if compatible == nil {
		compatible = slices.Equal
	}
	if stated := op.ResultTypes(); !compatible(inferred, stated) {
		return op.Errorf("expected the result types %v, which follow from the operands, found %v", inferred, stated)
	}
	return nil
}
