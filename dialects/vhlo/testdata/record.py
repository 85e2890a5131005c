"""Run here, it has jaxlib write the binary files of this directory."""

import jax
from jax import export
from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_traceback_in_locations_limit", 0)
context = mlir.make_ir_context()
# JAX's context lacks the quant dialect until it has read a portable artifact.
stablehlo.deserialize_portable_artifact(context, stablehlo.serialize_portable_artifact_str("module {}", "1.0.0"))


def save(name, data):
    with open(name, "wb") as file:
        file.write(data)


def save_bytecode(name, text):
    with open(name, "wb") as file:
        ir.Module.parse(text, context).operation.write_bytecode(file)


with open("sample.mlir") as file:
    sample = file.read()
save_bytecode("sample-jaxlib.mlirbc", sample)
for version in "0.9.0", "0.14.0", "1.17.0":
    save(f"sample-{version}.mlirbc", stablehlo.serialize_portable_artifact(ir.Module.parse(sample, context), version))
with open("../../sdy/testdata/ir/valid.mlir") as file:
    save_bytecode("../../sdy/testdata/valid-jaxlib.mlirbc", file.read())

rows = jax.ShapeDtypeStruct(export.symbolic_shape("rows, 3"), "float32")
save("model.jaxexport", export.export(jax.jit(lambda x: (x.sum(), x.mean(1))))(rows).serialize(vjp_order=1))

arithmetic = "func.func @f(%%x: f32, %%n: i8) { arith.addf %%x, %%x %s : f32 arith.extui %%n : i8 to i32 return }"
save_bytecode("../../../bytecode/testdata/releases/same-mlir23.mlirbc", arithmetic % "fastmath<nnan>")
save_bytecode("../../../bytecode/testdata/releases/refused-mlir23.mlirbc", arithmetic % "downward")
