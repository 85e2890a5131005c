package sparsetensor

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func tensorOf(v *ir.Value) *types.Tensor     { return v.Type().(*types.Tensor) }
func levelsOf(v *ir.Value) []LevelType       { return EncodingOf(v.Type()).LvlTypes() }
func (a *EncodingAttr) positions() ir.Type   { return overhead(a.Context(), a.PosWidth()) }
func (a *EncodingAttr) coordinates() ir.Type { return overhead(a.Context(), a.CrdWidth()) }

func overhead(ctx *ir.Context, width uint32) ir.Type {
	if width == 0 {
		return types.Index(ctx)
	}
	return types.IntegerOf(ctx, int(width), types.Signless)
}

// bufferOf returns the type of one of a tensor's arrays: one for each batch.
func bufferOf(tensor *ir.Value, element ir.Type) *types.MemRef {
	batches := slices.DeleteFunc(levelsOf(tensor), func(t LevelType) bool { return !t.has(Batch) })
	return types.MemRefOf(element, append(levelShape(tensorOf(tensor))[:len(batches)], types.Dynamic)...)
}

func verifyLevel(op *ir.Operation, level int64, levels int) error {
	if level < 0 || level >= int64(levels) {
		return op.Errorf("expected a level or dimension below %d, found %d", levels, level)
	}
	return nil
}

func inferPositions(op PositionsOp) ([]ir.Type, error) {
	t := bufferOf(op.Tensor(), EncodingOf(op.Tensor().Type()).positions())
	return []ir.Type{t}, verifyLevel(op.Op(), op.Level(), len(levelsOf(op.Tensor())))
}

func inferCoordinates(op CoordinatesOp) ([]ir.Type, error) {
	t, levels := bufferOf(op.Tensor(), EncodingOf(op.Tensor().Type()).coordinates()), levelsOf(op.Tensor())
	if op.Level() >= int64(cooStart(levels)) {
		t = t.WithLayout(attr.StridedOf(t.Context(), types.Dynamic, types.Dynamic))
	}
	return []ir.Type{t}, verifyLevel(op.Op(), op.Level(), len(levels))
}

func inferCoordinatesBuffer(op CoordinatesBufferOp) ([]ir.Type, error) {
	if levels := levelsOf(op.Tensor()); cooStart(levels) == len(levels) {
		return nil, op.Op().Errorf("expected a tensor whose last levels share an array of coordinates, found %v", levels)
	}
	return []ir.Type{bufferOf(op.Tensor(), EncodingOf(op.Tensor().Type()).coordinates())}, nil
}

func inferValues(op ValuesOp) ([]ir.Type, error) {
	return []ir.Type{bufferOf(op.Tensor(), tensorOf(op.Tensor()).Element())}, nil
}

func verifyAssemble(op AssembleOp) error {
	if t := tensorOf(op.Result()); !types.HasStaticShape(t) {
		return op.Op().Errorf("expected a result with a static shape, found %v", t)
	}
	return verifyArrays(op.Op(), op.Result(), op.Levels(), op.Values())
}

func verifyDisassemble(op DisassembleOp) error {
	given, returned := ir.TypesOf(append(op.OutLevels(), op.OutValues())), ir.TypesOf(append(op.RetLevels(), op.RetValues()))
	if !slices.Equal(given, returned) {
		return op.Op().Errorf("expected to return arrays of the types given, %v, found %v", given, returned)
	}
	return verifyArrays(op.Op(), op.Tensor(), op.RetLevels(), op.RetValues())
}

// verifyArrays checks that the arrays are those in which the tensor is stored.
func verifyArrays(op *ir.Operation, tensor *ir.Value, arrays []*ir.Value, values *ir.Value) error {
	a, levels := EncodingOf(tensor.Type()), levelsOf(tensor)
	coo := cooStart(levels)
	var want, found []ir.Type
	for i, t := range levels {
		if t.has(Compressed | LooseCompressed) {
			want = append(want, a.positions())
		}
		if i <= coo && !t.has(Dense|Batch) {
			want = append(want, a.coordinates())
		}
	}
	for _, v := range append(arrays, values) {
		found = append(found, types.ElementOf(v.Type()))
	}
	want = append(want, tensorOf(tensor).Element())
	if !slices.Equal(want, found) {
		return op.Errorf("expected arrays of %v, found arrays of %v", want, found)
	}
	if shared := int64(len(levels) - coo); shared > 0 {
		if t := tensorOf(arrays[len(arrays)-1]); t.Rank() != 2 || t.Dim(1) != shared {
			return op.Errorf("expected the last array to have rows of %d coordinates, found %v", shared, t)
		}
	}
	return nil
}

func verifySliceOffset(op SliceOffsetOp) error {
	return verifyLevel(op.Op(), op.Dim(), tensorOf(op.Slice()).Rank())
}

func verifySliceStride(op SliceStrideOp) error {
	return verifyLevel(op.Op(), op.Dim(), tensorOf(op.Slice()).Rank())
}

// StorageSpecifierTypeOf returns the type that holds the sizes of a tensor with
// the encoding, of which it keeps only what decides those.
func StorageSpecifierTypeOf(ctx *ir.Context, encoding *EncodingAttr) *StorageSpecifierType {
	e := Encoding{Levels: encoding.LvlTypes(), Slices: encoding.DimSlices()}
	for i := range e.Levels {
		e.Levels[i] &^= Nonunique | Nonordered
	}
	return define.NewType(ctx, Dialect, "storage_specifier", EncodingAttrOf(ctx, e)).(*StorageSpecifierType)
}

// <encoding>
func parseStorageSpecifierType(p *asm.Parser) *StorageSpecifierType {
	p.Expect("<")
	encoding := define.StrippedAttribute(p, "sparse_tensor.encoding").(*EncodingAttr)
	p.Expect(">")
	return StorageSpecifierTypeOf(p.Context(), encoding)
}

func printStorageSpecifierType(p *asm.Printer, t *StorageSpecifierType) {
	p.Print("<", t.Encoding(), ">")
}

func verifyStorageSpecifierGet(op StorageSpecifierGetOp) error {
	return verifySpecifier(op.Op(), op.SpecifierKind(), op.Level)
}

func verifyStorageSpecifierSet(op StorageSpecifierSetOp) error {
	return verifySpecifier(op.Op(), op.SpecifierKind(), op.Level)
}

func verifySpecifier(op *ir.Operation, kind StorageSpecifierKind, levelOf func() (int64, bool)) error {
	encoding := op.Operand(0).Type().(*StorageSpecifierType).Encoding()
	level, hasLevel := levelOf()
	switch {
	case hasLevel == (kind == StorageSpecifierValMemSize):
		return op.Errorf("expected a level for every kind but val_mem_sz, and none for that")
	case (kind == StorageSpecifierDimOffset || kind == StorageSpecifierDimStride) && !encoding.isSlice():
		return op.Errorf("expected a slice for %v, found %v", kind, encoding)
	}
	levels := encoding.LvlTypes()
	if err := verifyLevel(op, level, len(levels)); err != nil {
		return err
	}
	if kind == StorageSpecifierPosMemSize && levels[level].has(Singleton) {
		return op.Errorf("expected a level that has positions, found a singleton")
	}
	return nil
}

func constantOf(v *ir.Value) (int64, bool) {
	if v == nil {
		return 0, false
	}
	c, ok := define.ConstantOf(v).(*attr.Integer)
	return stored.Int[int64](stored.Of(c)), ok
}

func verifyLvl(op LvlOp) error {
	if level, ok := constantOf(op.Index()); ok {
		return verifyLevel(op.Op(), level, len(levelsOf(op.Source())))
	}
	return nil
}

func verifyPushBack(op PushBackOp) error {
	if n, ok := constantOf(op.N()); ok && n < 1 {
		return op.Op().Errorf("expected to push at least one value, found %d", n)
	}
	return nil
}

func verifyCompress(op CompressOp) error {
	if want, found := len(levelsOf(op.Tensor()))-1, len(op.LvlCoords()); found != want {
		return op.Op().Errorf("expected %d coordinates, found %d", want, found)
	}
	return nil
}

func verifySort(op SortOp) error {
	m := op.PermMap()
	if m.NumDims() == 0 || !m.IsPermutation() {
		return op.Op().Errorf("expected a permutation of at least one key, found %v", m)
	}
	n, known := constantOf(op.N())
	ny, _ := op.Ny()
	for i, buffer := range op.Op().Operands()[1:] {
		want := n
		if i == 0 {
			want *= int64(m.NumDims()) + ny
		}
		if size := buffer.Type().(types.Shaped).Dim(0); known && size != types.Dynamic && size < want {
			return op.Op().Errorf("expected a buffer of at least %d elements, found %v", want, buffer.Type())
		}
	}
	return nil
}
