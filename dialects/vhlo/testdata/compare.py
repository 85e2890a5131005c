"""Reads a JSON list of modules, and gives for each what jaxlib writes and reads. See jax_test.go."""

import base64
import io
import json
import sys

from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

context = mlir.make_ir_context()
context.allow_unregistered_dialects = True
# JAX's context lacks the quant dialect until it has read a portable artifact.
stablehlo.deserialize_portable_artifact(context, stablehlo.serialize_portable_artifact_str("module {}", "1.0.0"))


def write(text, version):
    module = ir.Module.parse(text, context)
    if version:
        return stablehlo.serialize_portable_artifact(module, version, stablehlo.get_smaller_version(version, "1.11.0") == "1.11.0")
    data = io.BytesIO()
    module.operation.write_bytecode(data)
    return data.getvalue()


def read(data, version):
    module = stablehlo.deserialize_portable_artifact(context, data) if version else ir.Module.parse(data, context)
    return module.operation.get_asm(print_generic_op_form=True)


def answer(request):
    version, found = request["Version"], {}
    try:
        data = write(request["Text"], version)
        found.update(Data=base64.b64encode(data).decode(), Own=read(data, version))
        found.update(Ours=read(base64.b64decode(request["Data"] or ""), version))
    except (ValueError, ir.MLIRError):
        pass
    return found


with context.attach_diagnostic_handler(lambda _: True):
    json.dump([answer(request) for request in json.load(sys.stdin)], sys.stdout)
