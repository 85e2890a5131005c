"""Reads a JSON list of requests, and writes a list of jaxlib's answers. See xlatest.go."""

import json
import sys

import jax
import numpy
from jax._src.interpreters import mlir
from jax.extend import backend
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

ELEMENTS = {"i1": "bool", "i32": "int32", "i64": "int64", "f32": "float32", "f64": "float64"}

jax.config.update("jax_enable_x64", True)
context = mlir.make_ir_context()
context.allow_unregistered_dialects = True
# JAX's context lacks the quant dialect until it has read a portable artifact.
stablehlo.deserialize_portable_artifact(
    context, stablehlo.serialize_portable_artifact_str("module {}", stablehlo.get_current_version())
)


def run(module, text, arguments):
    main = ir.SymbolTable(module.operation)["main"]
    inputs = [
        jax.device_put(numpy.array(values, ELEMENTS[str(tensor.element_type)]).reshape(tensor.shape))
        for values, tensor in zip(arguments, main.type.inputs, strict=True)
    ]
    client = backend.get_backend("cpu")
    outputs = client.compile_and_load(text, client.devices()[:1]).execute(inputs)
    return [numpy.asarray(output).astype("float64").ravel().tolist() for output in outputs]


def answer(request):
    try:
        module = ir.Module.parse(request["Text"], context)
    except ir.MLIRError as error:
        return {"Error": str(error)}
    if request["Run"]:
        return {"Results": run(module, request["Text"], request["Arguments"] or [])}
    return {
        "Custom": module.operation.get_asm(),
        "Generic": module.operation.get_asm(print_generic_op_form=True),
    }


json.dump([answer(request) for request in json.load(sys.stdin)], sys.stdout)
