// A dialect that uses a type whose name is overridden, and one whose package is not given.
include "../names/names.td"
include "../wires/wires.td"

def Parts : Dialect { let name = "parts"; let cppNamespace = "::parts"; }
def Parts_FitOp : Op<Parts, "fit"> { let arguments = (ins Names_3D:$space, Wires_Bus:$bus, OptionalAttr<Wires_Delay>:$delay); }
