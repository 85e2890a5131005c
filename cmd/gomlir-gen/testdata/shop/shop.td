include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Shop_Size : I32EnumAttr<"Size", "", [I32EnumAttrCase<"Small", 0, "small">, I32EnumAttrCase<"Large", 1, "large">]> {
  let cppNamespace = "::shop";
}

def Shop_Box : TypeDef<Shop_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$contents, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $contents (`,` $count^)? `>`";
}

def Shop_Goods : Type<CPred<"::shop::isSellable($_self)">>;
def Shop_Fragile : Type<Neg<CPred<"::shop::isSturdy($_self)">>>;

def Shop_PackOp : Op<Shop_Dialect, "pack"> {
  let arguments = (ins Shop_Goods:$goods, DefaultValuedAttr<Shop_Size, "Size::Small">:$size,
                       DefaultValuedAttr<StrAttr, [{"*/ \"%d\" $v \n"}]>:$label);
  let results = (outs Shop_Box:$box);
  let assemblyFormat = "$size $goods attr-dict `:` type($goods) `->` type($box)";
  let hasVerifier = 1;
}

def Shop_UnpackOp : Op<Shop_Dialect, "unpack",
    [TypesMatchWith<"", "box", "goods", "::llvm::cast<BoxType>($_self).getContents()">]> {
  let arguments = (ins Shop_Box:$box);
  let results = (outs AnyType:$goods);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Shop_WeighOp : Op<Shop_Dialect, "weigh"> {
  let arguments = (ins Shop_Fragile:$type, Arith_FastMathAttr:$op);
  let results = (outs F32);
  let hasVerifier = 1;
}
