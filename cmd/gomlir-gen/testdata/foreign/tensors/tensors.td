// A thousand ops in the manner of PyTorch's: overloads, in-place twins, and one syntax for all.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Tensors_Dialect : Dialect {
  let name = "tensors";
  let cppNamespace = "::mlir::tensors";
}

def Tensors_IntType : TypeDef<Tensors_Dialect, "Int"> { let mnemonic = "int"; }
def Tensors_ValueType : TypeDef<Tensors_Dialect, "ValueTensor"> {
  let mnemonic = "vtensor";
  let parameters = (ins OptionalArrayRefParameter<"int64_t">:$sizes, "::mlir::Type":$dtype);
  let hasCustomAssemblyFormat = 1;
}
def AnyTensors_Tensor : Type<CPred<"isa<::mlir::tensors::BaseTensorType>($_self)">>;
def ReadOnly : NativeOpTrait<"ReadOnly"> { let cppNamespace = "::mlir::tensors::OpTrait"; }

class Tensors_Op<string mnemonic, dag ins, int n> : Op<Tensors_Dialect, mnemonic, [ReadOnly]> {
  let arguments = ins;
  let results = (outs AnyTensors_Tensor:$result);
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = !subst("COUNT", !cast<string>(n), [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseUsual(parser, result, COUNT, 1);
    }
    void $cppClass::print(OpAsmPrinter &printer) { printUsual(printer, *this, COUNT, 1); }
  }]);
}

foreach i = 0...199 in {
  def Tensors_AtenF#i#Op : Tensors_Op<"aten.f" # i, (ins AnyTensors_Tensor:$self), 1>;
  def Tensors_AtenF#i#_Op : Tensors_Op<"aten.f" # i # "_", (ins AnyTensors_Tensor:$self), 1>;
  def Tensors_AtenF#i#IntOp : Tensors_Op<"aten.f" # i # ".int", (ins AnyTensors_Tensor:$self, Tensors_IntType:$dim), 2>;
  def Tensors_AtenF#i#_IntOp : Tensors_Op<"aten.f" # i # "_.int", (ins AnyTensors_Tensor:$self, Tensors_IntType:$dim), 2>;
  def Tensors_Aten__F#i#__Op : Tensors_Op<"aten.__f" # i # "__", (ins AnyTensors_Tensor:$self, AnyTensors_Tensor:$other), 2>;
}
