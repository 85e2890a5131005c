// Names that Go does not allow, or that clash there.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Names : Dialect { let name = "go"; let cppNamespace = "::names"; }

def 1To3DTensor : TensorRankOf<[AnyFloat, AnyInteger], [1, 2, 3]>;
def 2Way : I32EnumAttr<"2Way", "", [I32EnumAttrCase<"a_b", 0>, I32EnumAttrCase<"aB", 1>, I32EnumAttrCase<"AB", 2>, I32EnumAttrCase<"_", 3>]> {
  let cppNamespace = "::names";
}
def OtherWay : I32EnumAttr<"2Way", "", [I32EnumAttrCase<"Up", 0>]> { let cppNamespace = "::names::other"; }

def Names_3D : TypeDef<Names, "Volume"> {
  let mnemonic = "volume";
  let parameters = (ins "int":$x_y, "int":$xY, "int":$unparsed);
  let assemblyFormat = "`<` params `>`";
}

class Names_Op<string mnemonic> : Op<Names, mnemonic>;
def Names_A : Names_Op<"abs">;
def Names_B : Names_Op<"abs_">;
def Names_C : Names_Op<"_abs">;
def Names_D : Names_Op<"abs_op">;
def Names_E : Names_Op<"build_abs">;
def Names_F : Names_Op<"a.b">;
def Names_G : Names_Op<"a_b">;
def Names_H : Names_Op<"volume_type">;
def Names_I : Names_Op<"2d"> {
  let arguments = (ins 1To3DTensor:$x, 1To3DTensor:$X, F32:$b, F32:$b_arg, F32:$_, F32:$stated, 2Way:$way, OtherWay:$func);
  let results = (outs 1To3DTensor:$_1);
}
def Names_J : Names_Op<"_">;
def Names_K : Names_Op<"neg">;
def Names_L : Names_Op<"neg_"> { let arguments = (ins F32:$x); }
