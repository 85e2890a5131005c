// A dialect with one of each thing that the model holds.

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::mlir::shop";
}

def Shop_Care : I32BitEnumAttr<"Care", "", [
    I32BitEnumAttrCaseNone<"None", "none">,
    I32BitEnumAttrCaseBit<"Dry", 0, "dry">,
    I32BitEnumAttrCaseBit<"Cold", 31, "cold">]> {
  let cppNamespace = "::mlir::shop";
  let separator = ", ";
  let genSpecializedAttr = 0;
}
def Shop_CareAttr : EnumAttr<Shop_Dialect, Shop_Care, "care"> {
  let assemblyFormat = "`<` $value `>`";
}

def Shop_Size : I64EnumAttr<"Size", "", [
    I64EnumAttrCase<"Small", 1, "small">,
    I64EnumAttrCase<"Large", 2, "large">]> {
  let cppNamespace = "::mlir::shop";
}

def Shop_Box : TypeDef<Shop_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$contents, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = [{
    `<` $contents (`,` $count^)?
    `>`
  }];
}

def Shop_UnpackOp : Op<Shop_Dialect, "unpack", [Pure,
    TypesMatchWith<"", "box", "item", "::llvm::cast<BoxType>($_self).getContents()">]> {
  let arguments = (ins Shop_Box:$box, DefaultValuedAttr<Shop_CareAttr, "Care::None">:$care,
                       OptionalAttr<Shop_Size>:$size, UnitProp:$gently);
  let results = (outs AnyType:$item);
  let assemblyFormat = "$box prop-dict attr-dict `:` type($box)";
  let hasCustomAssemblyFormat = 1;
}

def Shop_StockOp : Op<Shop_Dialect, "stock", [SingleBlockImplicitTerminator<"shop::UnpackOp">, OpAsmOpInterface]> {
  let arguments = (ins Arg<MemRefOf<[F32]>, "", [MemWrite]>:$shelf,
                       VariadicOfVariadic<Index, "rows">:$slots, DenseI32ArrayAttr:$rows);
  let results = (outs Optional<I1>);
  let regions = (region SizedRegion<1>:$body);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$next);
  let hasVerifier = 1;
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "shop"; } }];
}
