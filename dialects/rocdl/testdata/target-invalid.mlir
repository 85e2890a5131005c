// expected-error @below {{expected rocdl.kernel only on an llvm.func}}
func.func private @k() attributes {rocdl.kernel}
