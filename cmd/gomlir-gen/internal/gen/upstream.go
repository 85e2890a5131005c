package gen

import (
	"regexp"
	"slices"
	"strings"
)

// This file holds what is true of MLIR and that its ODS does not say.

// Upstream lists the dialects that gomlir has packages for.
var Upstream = strings.Fields(`acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf
	complex dlti emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr
	quant rocdl scf shape shard smt sparse_tensor spirv tensor tosa transform ub vector wasmssa x86vector xegpu xevm`)

// openDialects let unknown ops have their prefix.
var openDialects = []string{"llvm", "nvvm", "rocdl", "shape", "spirv"}

// inlinableDialects have ops that mean the same in any function, but for the exceptions
// that their packages make.
var inlinableDialects = strings.Fields(`affine arith bufferization cf complex emitc func index linalg llvm math memref
	nvvm ptr quant scf shape tensor tosa ub vector`)

// jumps gives the op that takes the place of a dialect's return where that is inlined.
var jumps = map[string]string{"func": "cf.br", "llvm": "llvm.br"}

// attachedInterfaces are given to types and attributes by C++ rather than by
// their definitions, so no marker method tells which have them.
var attachedInterfaces = []string{
	"PtrLikeTypeInterface", "LLVM::PointerElementTypeInterface", "acc::MappableType", "acc::PointerLikeType",
	"bufferization::BufferLikeType", "bufferization::TensorLikeType", "gpu::TargetAttrInterface", "omp::PointerLikeType",
}

// booleanShapes are the C++ functions that give a type's shape with elements of i1.
var booleanShapes = []string{"getI1SameShape", "getUnaryOpResultType"}

// getterNames shortens the names of some methods of hand-written types.
var getterNames = map[string]string{"getStorageTypeIntegralWidth": "StorageWidth"}

// spellings gives the capitals of the ops whose class does not spell their mnemonic.
var spellings = map[string]string{"llvm.getelementptr": "GetElementPtr"}

// isRare reports whether a list of an op's operands is usually empty, so that its
// builders need not ask for it.
func isRare(o *op, field string) bool {
	switch o.Dialect.Name {
	case "acc", "omp": // each list is a clause, unless it bounds a loop or is all that the op has
		return len(o.fields) > 1 && !slices.Contains(loopBounds, field) && (field != "dataClauseOperands" || len(o.Regions) > 0)
	case "gpu":
		return field == "symbolOperands" || field == "asyncDependencies" && o.Mnemonic != "wait"
	case "llvm":
		return field == "op_bundle_operands"
	case "memref":
		return field == "symbolOperands"
	}
	return false
}

var loopBounds = strings.Fields("lowerbound upperbound step loop_lower_bounds loop_upper_bounds loop_steps")

// casePrefixes shortens the names of the constants of some enums.
var casePrefixes = map[string]string{
	"IntegerOverflowFlags":    "Overflow",
	"Tcgen05CpShape":          "Tcgen05Cp",
	"Tcgen05LdStShape":        "Tcgen05LdSt",
	"TensorMapInterleaveKind": "TensorMap",
	"TensorMapSwizzleKind":    "TensorMap",
}

// A builtinClass is a C++ class of builtin types or attributes.
type builtinClass struct {
	goType string // "" if no one Go type is it
	is     *term  // nil for is.Kind of the Go type
}

var (
	anyVector         = wrap("is.VectorOf", anything)
	anyTensor         = wrap("is.TensorOf", anything)
	anyUnrankedTensor = wrap("is.UnrankedTensorOf", anything)
	anyMemRef         = wrap("is.MemRefOf", anything)
	anyUnrankedMemRef = wrap("is.UnrankedMemRefOf", anything)
)

func signless(width string) *term { return literal("is.SignlessInteger", width) }

var builtinClasses = map[string]builtinClass{
	"Type":               {"ir.Type", anything},
	"IntegerType":        {"*types.Integer", literal("is.Integer")},
	"IndexType":          {"*types.IndexType", variable("is.Index")},
	"NoneType":           {"*types.NoneType", variable("is.None")},
	"FloatType":          {"*types.Float", variable("is.Float")},
	"ComplexType":        {"*types.Complex", wrap("is.ComplexOf", anything)},
	"FunctionType":       {"*types.Function", nil},
	"GraphType":          {"*types.Function", nil}, // it is written as a function type is
	"TupleType":          {"*types.Tuple", nil},
	"ShapedType":         {"types.Shaped", nil},
	"VectorType":         {"*types.Vector", anyVector},
	"FixedVectorType":    {"*types.Vector", allOf(anyVector, variable("is.Fixed"))},
	"ScalableVectorType": {"*types.Vector", allOf(anyVector, variable("is.Scalable"))},
	"RankedTensorType":   {"*types.Tensor", anyTensor},
	"UnrankedTensorType": {"*types.UnrankedTensor", anyUnrankedTensor},
	"TensorType":         {"types.Shaped", anyOf(anyTensor, anyUnrankedTensor)},
	"MemRefType":         {"*types.MemRef", anyMemRef},
	"UnrankedMemRefType": {"*types.UnrankedMemRef", anyUnrankedMemRef},
	"BaseMemRefType":     {"types.Shaped", anyOf(anyMemRef, anyUnrankedMemRef)},

	"Attribute":            {"ir.Attribute", anything},
	"UnitAttr":             {"*attr.UnitAttr", variable("is.UnitAttr")},
	"BoolAttr":             {"*attr.Integer", variable("is.BoolAttr")},
	"IntegerAttr":          {"*attr.Integer", wrap("is.IntegerAttr", anything)},
	"FloatAttr":            {"*attr.Float", wrap("is.FloatAttr", anything)},
	"StringAttr":           {"*attr.String", variable("is.StringAttr")},
	"TypeAttr":             {"*attr.Type", wrap("is.TypeAttr", anything)},
	"SymbolRefAttr":        {"*attr.SymbolRef", variable("is.SymbolRefAttr")},
	"FlatSymbolRefAttr":    {"*attr.SymbolRef", variable("is.FlatSymbolRefAttr")},
	"ArrayAttr":            {"*attr.Array", wrap("is.ArrayAttr", anything)},
	"DictionaryAttr":       {"*attr.Dictionary", nil},
	"DistinctAttr":         {"*attr.Distinct", nil},
	"TypedAttr":            {"attr.Typed", nil},
	"ElementsAttr":         {"attr.Elements", nil},
	"StridedLayoutAttr":    {"*attr.Strided", nil},
	"LocationAttr":         {"*attr.Location", nil},
	"FusedLoc":             {"*attr.Location", nil},
	"AffineMapAttr":        {"*affinemap.Map", nil},
	"IntegerSetAttr":       {"*affinemap.Set", nil},
	"DenseArrayAttr":       {"*attr.DenseArray", wrap("is.DenseArrayAttr", anything)},
	"DenseIntElementsAttr": {"*attr.Dense", wrap("is.DenseAttr", wrap("is.Element", anyOf(literal("is.Integer"), variable("is.Index"))))},
	"DenseFPElementsAttr":  {"*attr.Dense", wrap("is.DenseAttr", wrap("is.Element", variable("is.Float")))},
	"DenseBoolArrayAttr":   {"*attr.DenseArray", wrap("is.DenseArrayAttr", signless("1"))},
	"DenseI8ArrayAttr":     {"*attr.DenseArray", wrap("is.DenseArrayAttr", signless("8"))},
	"DenseI16ArrayAttr":    {"*attr.DenseArray", wrap("is.DenseArrayAttr", signless("16"))},
	"DenseI32ArrayAttr":    {"*attr.DenseArray", wrap("is.DenseArrayAttr", signless("32"))},
	"DenseI64ArrayAttr":    {"*attr.DenseArray", wrap("is.DenseArrayAttr", signless("64"))},
	"DenseF32ArrayAttr":    {"*attr.DenseArray", wrap("is.DenseArrayAttr", variable("is.F32"))},
	"DenseF64ArrayAttr":    {"*attr.DenseArray", wrap("is.DenseArrayAttr", variable("is.F64"))},
}

// denseArrays gives the Go type and the MLIR type of the elements of each dense array.
var denseArrays = map[string]struct{ goType, element string }{
	"DenseBoolArrayAttr": {"bool", "i1"},
	"DenseI8ArrayAttr":   {"int8", "i8"},
	"DenseI16ArrayAttr":  {"int16", "i16"},
	"DenseI32ArrayAttr":  {"int32", "i32"},
	"DenseI64ArrayAttr":  {"int64", "i64"},
	"DenseF32ArrayAttr":  {"float32", "f32"},
	"DenseF64ArrayAttr":  {"float64", "f64"},
}

// integerClasses gives the Go type for each C++ integer type.
var integerClasses = map[string]string{
	"int8_t": "int8", "int16_t": "int16", "int32_t": "int32", "int": "int32", "int64_t": "int64",
	"uint8_t": "uint8", "uint16_t": "uint16", "uint32_t": "uint32", "unsigned": "uint32", "unsigned int": "uint32",
	"uint64_t": "uint64", "size_t": "uint64",
}

// aliases are the C++ typedefs that parameters use.
var aliases = map[string]string{"GridAxesAttr": "DenseI16ArrayAttr", "Level": "uint64_t", "sparse_tensor::LevelType": "uint64_t"}

var floatClass = regexp.MustCompile(`^(B?)Float(TF32|\d\w*)Type$`)

// floatFormat returns the name that package types gives the format of a class of
// floats, such as BF16, or "".
func floatFormat(class string) string {
	m := floatClass.FindStringSubmatch(class)
	if m == nil {
		return ""
	}
	return choose(m[2] == "TF32", m[2], m[1]+"F"+m[2])
}

// coreTraits gives the constant of package ir for each trait that has one.
var coreTraits = map[string]string{
	"IsTerminator":        "ir.Terminator",
	"NoTerminator":        "ir.NoTerminator",
	"SingleBlock":         "ir.SingleBlock",
	"HasOnlyGraphRegion":  "ir.GraphRegions",
	"IsIsolatedFromAbove": "ir.IsolatedFromAbove",
	"SymbolTable":         "ir.SymbolTable",
	"SymbolOpInterface":   "ir.Symbol",
	"ConstantLike":        "ir.ConstantLike",
	"IsCommutative":       "ir.Commutative",
}

// definedTraits gives the name in package define of each trait that it has.
var definedTraits = map[string]string{
	"AffineScope":                      "AffineScope",
	"AlwaysSpeculatableImplTrait":      "AlwaysSpeculatable",
	"AtMostOneChildOf":                 "AtMostOneChildOf",
	"AutomaticAllocationScope":         "AutomaticAllocationScope",
	"Elementwise":                      "Elementwise",
	"HasParent":                        "HasParent",
	"InParallelOpInterface":            "InParallel",
	"ParallelCombiningOpInterface":     "ParallelCombining",
	"ShapedDimOpInterface":             "ShapedDim",
	"IsIdempotent":                     "Idempotent",
	"NoRegionArguments":                "NoRegionArguments",
	"RecursivelySpeculatableImplTrait": "RecursivelySpeculatable",
	"ResultsAreFloatLike":              "ResultsAreFloatLike",
	"ResultsBroadcastableShape":        "ResultsBroadcastableShape",
	"ReturnLike":                       "ReturnLike",
	"SameOperandsAndResultElementType": "SameOperandsAndResultElementType",
	"SameOperandsAndResultRank":        "SameOperandsAndResultRank",
	"SameOperandsAndResultShape":       "SameOperandsAndResultShape",
	"SameOperandsAndResultType":        "SameOperandsAndResultType",
	"SameOperandsElementType":          "SameOperandsElementType",
	"SameOperandsShape":                "SameOperandsShape",
	"SameTypeOperands":                 "SameTypeOperands",
	"SingleBlockImplicitTerminator":    "ImplicitTerminator",
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// silentTraits, named as by traitName, need no marker: another part of the
// declaration says the same, or they serve only C++'s own passes.
var silentTraits = wordSet(`
	AttrSizedOperandSegments AttrSizedResultSegments SameVariadicOperandSize SameVariadicResultSize
	MemoryEffect HasRecursiveMemoryEffects ConditionallySpeculatable OpAsm SymbolUser RegionKind FirstAttrDerivedResultType
	InferType InferTypeOpAdaptor InferTensorType InferShapedType InferShapedTypeOpAdaptor ArgAndResultAttrs Branch
	Call Callable RegionBranchTerminator

	Scalarizable Vectorizable Tensorizable MemRefsNormalizable VectorUnroll InferIntRange InferStridedMetadata
	ReifyRankedShapedType Tiling Aggregated Bufferizable Allocation Subset SubsetInsertion SelectLike AlignmentAttr
	DestructurableAccessor DestructurableAllocation Promotable PromotableAllocation PromotableMem SafeMemorySlotAccess
	MemorySpaceCastConsumer AffineMapAccess AMXIntrinsicOp X86IntrinsicOp OneToOneIntrinsic BasicPtxBuilder AnchorLayout
	ArithFastMath ArithIntegerOverflowFlags ArithRoundingMode FastmathFlags IntegerOverflowFlags DisjointFlag ExactFlag
	NonNegFlag FPExceptionBehavior RoundingMode QueryCapability QueryExtension QueryMaxVersion QueryMinVersion
	QueryProfile TosaOp StageWithSortSparseOp OutlineableOpenMP ReportTrackingListenerFailures

	DataLayoutType DestructurableType DLTIQuery OpAsmAttr OpAsmType IsMutable TargetAttrVerify TypedAttr ShapedType
	VerifiableTensorEncoding`)

// coreInterfaces are those of MLIR that belong to no dialect.
var coreInterfaces = wordSet(`
	AlignmentAttrOpInterface ArgAndResultAttrsOpInterface BlobAttr BranchOpInterface BytecodeOpInterface CallOpInterface
	CallableOpInterface CastOpInterface ConditionallySpeculatable DLTIQueryInterface DataLayoutEntryInterface
	DataLayoutOpInterface DataLayoutSpecInterface DataLayoutTypeInterface DerivedAttributeOpInterface
	DestinationStyleOpInterface DestructurableAccessorOpInterface DestructurableAllocationOpInterface
	DestructurableTypeInterface ElementsAttr FloatType FunctionOpInterface InParallelOpInterface IndexingMapOpInterface
	InferIntRangeInterface InferShapedTypeOpInterface InferStridedMetadataOpInterface InferTypeOpInterface
	LoopLikeOpInterface MemRefElementTypeInterface MemRefLayoutAttrInterface MemoryEffectOpInterface
	MemorySpaceCastConsumerOpInterface MemorySpaceCastOpInterface OffsetSizeAndStrideOpInterface OpAsmAttrInterface
	OpAsmOpInterface OpAsmTypeInterface ParallelCombiningOpInterface PartialReductionOpInterface
	PromotableAllocationOpInterface PromotableMemOpInterface PromotableOpInterface PtrLikeTypeInterface
	RegionBranchOpInterface RegionBranchTerminatorOpInterface RegionKindInterface ReifyRankedShapedTypeOpInterface
	RuntimeVerifiableOpInterface SafeMemorySlotAccessOpInterface SelectLikeOpInterface ShapedDimOpInterface ShapedType
	SubsetExtractionOpInterface SubsetInsertionOpInterface SubsetOpInterface SymbolOpInterface SymbolUserAttrInterface
	SymbolUserOpInterface TargetDeviceSpecInterface TargetSystemSpecInterface TilingInterface TypedAttr
	ValueBoundsOpInterface VectorElementTypeInterface VectorTransferOpInterface VectorUnrollOpInterface
	VerifiableTensorEncoding ViewLikeOpInterface WeightedBranchOpInterface WeightedRegionBranchOpInterface`)

// checkedTraits have rules in C++ that their definitions do not show.
var checkedTraits = wordSet(`
	Cast RegionBranch LoopLike IndexingMap AliasAnalysis AccessGroup Dereferenceable LoopWrapper
	Composable InParallel ParallelCombining DistinctObjects TosaResolvableShapeOperands TosaShapeOperator
	TosaShapeOperatorWithSameRanks TransformEach FunctionalStyleTransform NavigationTransform ParamProducerTransform
	PossibleTopLevelTransform SingleOpMatcher SingleValueMatcher AtMostOneOpMatcher StructuredOpPredicate
	ConstantExpressionInitializer LabelBranching`)

// flowTraits have rules about the edges of control flow, which each op states in C++
// of its own. Those rules therefore belong in the op's verifier.
var flowTraits = wordSet(`RegionBranch LoopLike`)

// markers renames the marker methods that core packages look for.
var markers = map[string]string{"VectorElementType": "VectorElement", "MemRefElementType": "MemRefElement"}
