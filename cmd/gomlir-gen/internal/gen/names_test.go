package gen

import "testing"

func TestExported(t *testing.T) {
	for _, test := range []struct{ mnemonic, class, want string }{
		{"addi", "arith::AddIOp", "AddI"},
		{"masked.mulf", "ScalableMaskedMulFOp", "MaskedMulF"},
		{"cond_br", "CondBranchOp", "CondBr"},
		{"or", "ForOp", "Or"},
		{"thread_id", "ThreadIdOp", "ThreadID"},
		{"identity", "", "Identity"},
		{"conv_2d_nhwc", "Conv2DNhwcOp", "Conv2DNhwc"},
		{"2d.sdot", "Sdot2dOp", "Sdot2d"},
		{"mfma.f32.4x4", "mfma_f32_4x4", "MfmaF32_4x4"},
		{"GL.FMin", "GLFMinOp", "GLFMin"},
		{"overflowFlags", "", "OverflowFlags"},
	} {
		if got := exported(test.mnemonic, test.class); got != test.want {
			t.Errorf("exported(%q, %q) = %s, want %s", test.mnemonic, test.class, got, test.want)
		}
	}
}

func TestOtherNames(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{packageName("sparse_tensor"), "sparsetensor"},
		{packageName("func"), "fn"},
		{packageName("complex"), "complexops"},
		{caseName("NON_TRANSPOSE", "NON_TRANSPOSE"), "NonTranspose"},
		{caseName("GENERIC", "GENERIC"), "Generic"},
		{caseName("OEQ", "oeq"), "Oeq"},
		{caseName("GPU", "gpu"), "GPU"},
		{caseName("GHC", "cc_10"), "GHC"},
		{unexported("StaticSizes"), "staticSizes"},
		{unexported("GPUTarget"), "gpuTarget"},
		{unexported("IDs"), "ids"},
		{unexported("Range"), "rangeArg"},
	} {
		if test.got != test.want {
			t.Errorf("got %s, want %s", test.got, test.want)
		}
	}
}
