include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Pipes : Dialect { let name = "pipes"; let cppNamespace = "::pipes"; }
def Pipes_Pipe : TypeDef<Pipes, "Pipe"> {
  let mnemonic = "pipe";
  let parameters = (ins "unsigned":$bore);
  let hasCustomAssemblyFormat = 1;
}
def Pipes_OpenOp : Op<Pipes, "io.open"> {
  let arguments = (ins StrAttr:$fileName, I32Attr:$mode, OptionalAttr<BoolAttr>:$append);
  let results = (outs Pipes_Pipe:$pipe);
}
def Pipes_EachOp : Op<Pipes, "each"> {
  let arguments = (ins Pipes_Pipe:$pipe, AnyTensor:$buffer);
  let regions = (region AnyRegion:$body);
}
def Pipes_YieldOp : Op<Pipes, "yield", [Terminator]> { let arguments = (ins Variadic<AnyType>:$values); }
