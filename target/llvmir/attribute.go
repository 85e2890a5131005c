package llvmir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// parameterKeywords are LLVM's attributes of arguments and results. In MLIR each follows "llvm.".
var parameterKeywords = strings.Fields(`align alignstack allocalign allocptr byref byval dead_on_return dead_on_unwind
	dereferenceable dereferenceable_or_null elementtype immarg inalloca inreg nest noalias nocapture nofree nonnull
	noundef preallocated range readnone readonly returned signext sret writable writeonly zeroext`)

// parameterAttributes returns those in the i'th dictionary of a list, with a space before each.
func (w *writer) parameterAttributes(list []ir.Attribute, i int) string {
	if i >= len(list) {
		return ""
	}
	var text strings.Builder
	for _, a := range stored.As[*attr.Dictionary](list[i]).Entries() {
		keyword, ok := strings.CutPrefix(a.Name, "llvm.")
		if !ok || !slices.Contains(parameterKeywords, keyword) {
			continue
		}
		text.WriteString(" " + keyword)
		switch value := a.Value.(type) {
		case *attr.Type:
			text.WriteString("(" + w.typeOf(value.Value()) + ")")
		case *attr.Integer:
			text.WriteString("(" + decimal(value.Uint64()) + ")")
		case *llvm.ConstantRangeAttr:
			text.WriteString("(" + w.typeOf(value.Lower().Type()) + " " + value.Lower().Big().String() + ", " + value.Upper().Big().String() + ")")
		}
	}
	return text.String()
}

// The properties of functions and calls that are one of LLVM's attributes, and what each is called there.
var (
	flagAttributes = [][2]string{
		{"convergent", "convergent"}, {"no_inline", "noinline"}, {"always_inline", "alwaysinline"}, {"inline_hint", "inlinehint"},
		{"no_unwind", "nounwind"}, {"will_return", "willreturn"}, {"optimize_none", "optnone"},
		{"arm_streaming", `"aarch64_pstate_sm_enabled"`}, {"arm_locally_streaming", `"aarch64_pstate_sm_body"`},
		{"arm_streaming_compatible", `"aarch64_pstate_sm_compatible"`}, {"arm_new_za", `"aarch64_new_za"`},
		{"arm_in_za", `"aarch64_in_za"`}, {"arm_out_za", `"aarch64_out_za"`}, {"arm_inout_za", `"aarch64_inout_za"`},
		{"arm_preserves_za", `"aarch64_preserves_za"`},
	}
	textAttributes = [][2]string{
		{"target_cpu", "target-cpu"}, {"tune_cpu", "tune-cpu"}, {"reciprocal_estimates", "reciprocal-estimates"},
		{"prefer_vector_width", "prefer-vector-width"}, {"denormal_fp_math", "denormal-fp-math"},
		{"denormal_fp_math_f32", "denormal-fp-math-f32"}, {"fp_contract", "fp-contract"},
		{"instrument_function_entry", "instrument-function-entry"}, {"instrument_function_exit", "instrument-function-exit"},
		{"no_infs_fp_math", "no-infs-fp-math"}, {"no_nans_fp_math", "no-nans-fp-math"}, {"no_signed_zeros_fp_math", "no-signed-zeros-fp-math"},
	}
)

// effects writes the attributes that functions and calls share.
func (w *writer) effects(op *ir.Operation) {
	for _, flag := range flagAttributes {
		w.textIf(op.Property(flag[0]) != nil, " ", flag[1])
	}
	m, ok := op.Property("memory_effects").(*llvm.MemoryEffectsAttr)
	if !ok {
		return
	}
	w.text(" memory(", m.Other().String())
	for i, access := range []llvm.ModRefInfo{m.ArgMem(), m.InaccessibleMem(), m.ErrnoMem(), m.TargetMem0(), m.TargetMem1()} {
		places := [...]string{"argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"}
		w.textIf(access != m.Other(), ", ", places[i], ": ", access.String())
	}
	w.text(")")
}

func (w *writer) functionAttributes(f llvm.FuncOp) {
	op := f.Op()
	w.effects(op)
	for _, a := range textAttributes {
		switch value := op.Property(a[0]).(type) {
		case *attr.String:
			w.pair(a[1], value.Value())
		case *attr.Integer:
			w.pair(a[1], strconv.FormatBool(value.Bool()))
		}
	}
	if features := f.TargetFeatures(); features != nil {
		var list []string
		for _, feature := range features.Features() {
			list = append(list, feature.Value())
		}
		w.pair("target-features", strings.Join(list, ","))
	}
	if kind, ok := f.FramePointer(); ok {
		w.pair("frame-pointer", kind.String())
	}
	if kind, ok := f.UwtableKind(); ok {
		w.unwindTable(uint64(kind))
	}
	if scale := f.VscaleRange(); scale != nil {
		w.text(" vscale_range(", decimal(scale.MinRange().Uint64()), ", ", decimal(scale.MaxRange().Uint64()), ")")
	}
	w.passthrough(op.Property("passthrough"))
	for name := range op.Attributes() {
		if dialect, _, _ := strings.Cut(name, "."); slices.Contains([]string{"nvvm", "rocdl", "omp", "xevm"}, dialect) {
			w.fail("the attribute %s cannot be written as LLVM IR", name)
		}
	}
	for _, name := range []string{"vec_type_hint", "work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size"} {
		if op.Property(name) != nil {
			w.fail("the property %s of OpenCL kernels cannot be written as LLVM IR", name)
		}
	}
}

func (w *writer) pair(key, value string) { w.text(" ", quote(key), "=", quote(value)) }

func (w *writer) unwindTable(kind uint64) {
	w.textIf(kind != 0, " uwtable")
	w.textIf(kind == 1, "(sync)")
}

// functionKeywords are LLVM's attributes of functions that take no value.
var functionKeywords = strings.Fields(`alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete
	disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress naked
	nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge
	nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid
	optdebug optforfuzzing optnone optsize presplitcoroutine readnone readonly returns_twice safestack sanitize_address
	sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime
	sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening
	ssp sspreq sspstrong strictfp uwtable willreturn writeonly`)

// passthrough writes a list of attributes, each of which is a name, or a name and a value.
func (w *writer) passthrough(list ir.Attribute) {
	for _, a := range elementsOf(list) {
		switch name, pair := stringOf(a), elementsOf(a); {
		case slices.Contains(functionKeywords, name):
			w.text(" ", name)
		case name != "":
			w.text(" ", quote(name))
		case len(pair) == 2 && stringOf(pair[0]) != "":
			w.valued(stringOf(pair[0]), stringOf(pair[1]))
		default:
			w.fail("expected the name of an attribute, or a name and a value, found %v", a)
		}
	}
}

// valued writes an attribute with a value. For those that LLVM knows, that is a number.
func (w *writer) valued(name, value string) {
	n, err := strconv.ParseUint(value, 10, 64)
	switch name {
	case "alignstack":
		w.text(" alignstack(", decimal(n), ")")
	case "uwtable":
		w.unwindTable(n)
	case "vscale_range":
		w.text(" vscale_range(", decimal(n>>32), ", ", decimal(uint32(n)), ")")
	case "allocsize": // which arguments give the size of an element, and perhaps their number
		w.text(" allocsize(", decimal(n>>32))
		w.textIf(int32(n) != -1, ", ", decimal(uint32(n)))
		w.text(")")
	case "allockind":
		var kinds []string
		for i, kind := range []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"} {
			if n>>i&1 != 0 {
				kinds = append(kinds, kind)
			}
		}
		w.text(" allockind(", quote(strings.Join(kinds, ",")), ")")
	default:
		w.pair(name, value)
		return
	}
	if err != nil {
		w.fail("expected a number for the attribute %s, found %q", name, value)
	}
}
