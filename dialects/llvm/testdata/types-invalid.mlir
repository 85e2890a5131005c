// expected-error @below {{expected elements that have a size}}
func.func private @f(!llvm.array<2 x label>)

// -----

// expected-error @below {{expected elements that have a size}}
func.func private @f(!llvm.struct<(token)>)

// -----

// expected-error @below {{expected elements that have a size}}
func.func private @f(!llvm.struct<"bad", (void)>)

// -----

// expected-error @below {{expected a type that can be returned}}
func.func private @f(!llvm.func<metadata ()>)

// -----

// expected-error @below {{expected a type that can be passed}}
func.func private @f(!llvm.func<void (void)>)

// -----

// expected-error @below {{expected ')'}}
func.func private @f(!llvm.func<void (..., i8)>)

// -----

// expected-error @below {{the struct "twice" is already defined otherwise, as !llvm.struct<"twice", (i8)>}}
func.func private @f(!llvm.struct<"twice", (i8)>, !llvm.struct<"twice", (i16)>)

// -----

// expected-error @below {{the struct "shut" is already defined otherwise, as !llvm.struct<"shut", opaque>}}
func.func private @f(!llvm.struct<"shut", opaque>, !llvm.struct<"shut", ()>)

// -----

// expected-error @below {{expected the members of the struct "lone", which only a mention within itself leaves out}}
func.func private @f(!llvm.struct<"lone">)

// -----

// expected-error @below {{expected only the name of the struct "self" within itself}}
func.func private @f(!llvm.struct<"self", (struct<"self", (i8)>)>)

// -----

// expected-error @below {{expected an integer}}
func.func private @f(!llvm.target<"t", 1, i8>)
