// A dialect that leaves much to C++, and refers to upstream dialects whose files it does not include.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def Wires : Dialect { let name = "wires"; let cppNamespace = "::wires"; let useDefaultAttributePrinterParser = 1; }

def Wide : TypeInterface<"WideType"> {
  let cppNamespace = "::wires";
  let methods = [InterfaceMethod<"", "unsigned", "getLanes">];
}
def Timed : OpInterface<"TimedOpInterface"> {
  let cppNamespace = "::wires";
  let methods = [
    InterfaceMethod<"", "::mlir::Value", "getClock">,
    InterfaceMethod<"", "int", "getLatency", (ins "int":$lane)>,
    InterfaceMethod<"", "void", "retime">
  ];
}

def Wires_Bus : TypeDef<Wires, "Bus", [Wide]> {
  let mnemonic = "bus";
  let parameters = (ins "unsigned":$lanes, "::mlir::Type":$lane);
  let hasCustomAssemblyFormat = 1;
}
def Wires_Clock : TypeDef<Wires, "Clock"> { let mnemonic = "clock"; let hasCustomAssemblyFormat = 1; }
def Wires_Port : TypeDef<Wires, "Port"> {
  let mnemonic = "port";
  let parameters = (ins "::wires::Direction":$direction);
  let assemblyFormat = "`<` $direction `>`";
}
def Wires_Secret : TypeDef<Wires, "Secret"> { let typeName = "wires.secret"; }
def Wires_Delay : AttrDef<Wires, "Delay", [TypedAttrInterface]> {
  let mnemonic = "delay";
  let parameters = (ins "int":$time, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` custom<Time>($time) `>`";
}

def WideBus : Type<And<[Wires_Bus.predicate, CPred<"::llvm::cast<::wires::BusType>($_self).getLanes() > 1">]>>;
def Driven : Type<Neg<CPred<"::wires::isFloating($_self)">>>;

class Wires_Op<string mnemonic, list<Trait> traits = []> : Op<Wires, mnemonic, traits>;
class Wires_GateOp<string mnemonic> : Wires_Op<mnemonic> {
  let arguments = (ins Driven:$in);
  let hasCustomAssemblyFormat = 1;
}
def Wires_HoldOp : Wires_GateOp<"hold">;
def Wires_DropOp : Wires_GateOp<"drop">;

def Wires_MakeOp : Wires_Op<"make"> {
  let arguments = (ins OptionalAttr<Wires_Delay>:$delay);
  let results = (outs Wires_Bus:$bus);
  let assemblyFormat = "(`after` $delay^)? attr-dict `:` type($bus)";
}
def Wires_LaneOp : Wires_Op<"lane", [TypesMatchWith<"", "bus", "lane", "::llvm::cast<BusType>($_self).getLane()">]> {
  let arguments = (ins WideBus:$bus);
  let results = (outs AnyType:$lane);
}
def Wires_FlipOp : Wires_Op<"flip", [TypesMatchWith<"", "in", "out", "::wires::flipped($_self)">,
                                     PredOpTrait<"", CPred<"::wires::isFlippable($_op)">>]> {
  let arguments = (ins AnyType:$in);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$in attr-dict `:` type($in)";
}
def Wires_RegOp : Wires_Op<"reg", [Timed]> {
  let arguments = (ins Wires_Clock:$clock, Wires_Secret:$key);
  let hasCustomAssemblyFormat = 1;
}
def Wires_SyncOp : Wires_Op<"sync", [Timed, HasParent<"::mlir::func::FuncOp">]> {
  let arguments = (ins Wires_Clock:$clock, Type<CPred<"::llvm::isa<::mlir::async::TokenType>($_self)">>:$token);
  let assemblyFormat = "custom<Edge>($clock) $token attr-dict `:` type($token)";
}
def Wires_NetOp : Wires_Op<"net", [RegionKindInterface, NoTerminator]> { let regions = (region SizedRegion<1>:$body); }
def Wires_FuncOp : Wires_Op<"func", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
}
def Wires_CallOp : Wires_Op<"call", [CallOpInterface]> { let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$args); }
