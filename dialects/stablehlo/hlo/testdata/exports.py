"""With no input, prints each form in which JAX hands over some programs, as a JSON list.

Given such a list of what gomlir wrote back, it prints a list of what is wrong with that.
"""

import base64
import dataclasses
import functools
import io
import json
import sys

import jax
import jax.numpy as jnp
import numpy
from jax import export, lax, random
from jax._src.interpreters import mlir
from jax.experimental import io_callback
from jax.extend import backend
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_num_cpu_devices", 4)
jax.config.update("jax_disable_most_optimizations", True)
grid = numpy.array(jax.devices()).reshape(2, 2)
mesh = jax.sharding.Mesh(grid, ("x", "y"))
explicit = jax.sharding.Mesh(grid, ("x", "y"), axis_types=(jax.sharding.AxisType.Explicit,) * 2)
P = jax.P

matrix = numpy.random.default_rng(1).normal(size=(4, 8)).astype("float32")
key = random.key(3)
placed = jax.device_put(matrix, jax.NamedSharding(mesh, P("x", "y")))
like = jax.ShapeDtypeStruct(matrix.shape, matrix.dtype)
programs = {}


def program(*args, rows=None, exportable=True, **options):
    """Adds a function, whose first argument has the symbolic shape rows if that is given."""

    def add(f):
        programs[f.__name__] = jax.jit(f, **options), args or (matrix,), rows, exportable

    return add


def spread(f, out, **options):
    return jax.shard_map(f, mesh=mesh, in_specs=P("x", "y"), out_specs=out, **options)


@program()
def attention(x):
    return jax.nn.softmax(jnp.tril(x @ x.T) / 8) @ jax.nn.gelu(x, approximate=False)


@program()
def pooled_gradient(x):
    def pooled(x):
        y = lax.conv(x[None, None], jnp.ones((2, 1, 2, 2)), (1, 2), "SAME")
        return lax.reduce_window(y, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID").sum()

    return jax.grad(pooled)(x)


@program()
def scanned(x):
    total, steps = lax.scan(lambda total, row: (total + row, jnp.sin(row).max()), x[0], x)
    return steps, lax.switch(total.argmax(), [jnp.sin, jnp.arcsinh, jnp.cumsum], total)


@program()
def scanned_gradient(x):
    step = jax.checkpoint(lambda h, row: (jnp.tanh(h * row + 1), None))
    return jax.value_and_grad(lambda x: lax.scan(step, x[0], x)[0].sum())(x)


@program()
def looped(x):
    y, n = lax.while_loop(lambda s: s[0].sum() < 99, lambda s: (jnp.abs(s[0]) * 2, s[1] + 1), (x, 0))
    return lax.cond(n > 1, lambda: (y, x), lambda: (-y, x * x))


@program()
def indexing(x):
    order = jnp.argsort(x[0])
    return x[:, order].at[order[:2]].add(1), lax.top_k(x, 3), jnp.pad(x[::2], 1)


@program()
def batched_indexing(x):
    return jax.vmap(lambda row: row.at[row.argmin()].set(row[row.argmax()]))(x)


@program()
def algebra(x):
    return jnp.linalg.solve(x @ x.T, x), jnp.linalg.cholesky(x @ x.T)


@program()
def spectrum(x):
    return jnp.fft.irfft(jnp.fft.rfft(x) * 1j), jnp.fft.fft2(x)


@program()
def masked(x):
    return jnp.where(numpy.arange(300) % 7 == 0, x[0, 0], 0)


@program()
def narrow(x):
    return [x.astype(t).astype("float32") for t in (jnp.bfloat16, jnp.float8_e4m3fn, jnp.float8_e5m2fnuz, jnp.float4_e2m1fn, jnp.int4)]


@program()
def precise(x):
    return lax.dot(x, x.T, precision=lax.DotAlgorithmPreset.F32_F32_F32), lax.exp(x, accuracy=lax.AccuracyMode.HIGHEST)


@program()
def composed(x):
    return lax.composite(lambda y, *, scale: jnp.sin(y) * scale, name="demo.wave", version=2)(x, scale=2.0)


@program(donate_argnums=0)
def donated(x):
    return lax.optimization_barrier(x + 1)


@program(matrix, key)
def dropout(x, k):
    return x * random.bernoulli(k, 0.5, x.shape)


@program(key)
def new_keys(k):
    return random.split(random.fold_in(k, 1), 3)


@program(random.key(1, impl="rbg"))
def other_generator(k):
    return random.uniform(k, (3, 2))


@program(placed)
def on_devices(x):
    return x @ x.T


@program(placed, out_shardings=jax.NamedSharding(mesh, P(("y", "x"))))
def constrained(x):
    return lax.with_sharding_constraint(x * 2, jax.NamedSharding(mesh, P("y", P.UNCONSTRAINED))) + 1


@program(jax.device_put(matrix, jax.NamedSharding(explicit, P("x", "y"))))
def resharded(x):
    return jax.sharding.reshard(jnp.sin(x), jax.NamedSharding(explicit, P(None, "x")))


@program(jax.device_put(matrix, jax.NamedSharding(explicit, P(None, "y"))))
def unreduced(x):
    terms = jnp.einsum("ij,kj->ik", x, x, out_sharding=jax.NamedSharding(explicit, P(unreduced={"y"})))
    return jax.sharding.reshard(terms, jax.NamedSharding(explicit, P()))


@program(placed)
def summed(x):
    return spread(lambda part: lax.psum(part, "x") * lax.axis_index("y"), P(None, "y"))(x)


@program(placed)
def exchanged(x):
    def exchange(part):
        part = lax.all_to_all(lax.ppermute(part, "x", [(0, 1), (1, 0)]), "y", 1, 0, tiled=True)
        return lax.psum_scatter(lax.all_gather(part, "x", tiled=True), "y", tiled=True)

    return spread(exchange, P("x", "y"), check_vma=False)(x)


@program(placed)
def spread_gradient(x):
    return jax.grad(spread(lambda part: lax.pmean(jnp.sum(part**3), ("x", "y")), P()))(x)


@program(exportable=False)
def called_back(x):
    return jax.pure_callback(numpy.cos, like, x) + 1, x * 2


@program(exportable=False)
def called_in_order(x):
    jax.debug.callback(lambda _: None, x.sum())
    return io_callback(numpy.negative, like, x, ordered=True)


@program(rows="n, 8")
def normalized(x):
    return x.sum(), (x - x.mean(0)) / x.shape[0] @ x.T


@program(rows="2*n, 8")
def rearranged(x):
    n = x.shape[0]
    return jnp.concatenate([x, x[1:]]).reshape(-1)[::2], jnp.pad(x, ((n, 1), (0, 0))), x[jnp.arange(n) % 2], x[::-1].astype("int8")


@program(matrix, numpy.int32(1), rows="2*n, m")
def windowed(x, i):
    n = x.shape[0] // 2
    image = lax.conv(x[None, None], jnp.ones((1, 1, 2, 2)), (3, 3), "SAME")
    return lax.dynamic_slice(x, (i, i), (n, 1)), image, jnp.cumsum(x, 0), lax.reduce_window(x, 0.0, lax.add, (n, 1), (1, 1), "SAME")


@program(rows="n, 8")
def ranked(x):
    return lax.top_k(x.T, x.shape[0]), jnp.sort(x, 0), lax.approx_max_k(x.T, x.shape[0])


@program(matrix, key, rows="n, 8")
def noisy(x, k):
    return x + random.uniform(k, x.shape), lax.rng_bit_generator(jnp.ones(4, "uint32"), x.shape)[1]


@program(rows="n, 8")
def recurrent(x):
    loss = lambda x: lax.scan(lambda h, row: (jnp.tanh(h + row),) * 2, x[0], x)[1].sum()
    return lax.cond(x[0, 0] > 0, jnp.sin, jnp.cos, x), jax.grad(loss)(x)


@program(rows="n, 8")
def factored(x):
    return jnp.linalg.eigvalsh(x @ x.T), jnp.arctan(lax.bitcast_convert_type(x, "int32"))


def encode(data):
    return base64.b64encode(data).decode()


@functools.cache
def lowered(name):
    f, args, _, _ = programs[name]
    return f.lower(*args)


@functools.cache
def exported(name):
    f, args, rows, _ = programs[name]
    return export.export(f)(*((jax.ShapeDtypeStruct(export.symbolic_shape(rows), "float32"),) + args[1:] if rows else args))


def artifact(module):
    return stablehlo.serialize_portable_artifact(module, stablehlo.get_current_version(), True)


def parse(data):
    context = mlir.make_ir_context()
    if data[:14].endswith(b"StableHLO"):
        return stablehlo.deserialize_portable_artifact(context, data)
    return ir.Module.parse(data, context)


def forms(name):
    _, args, rows, exportable = programs[name]
    text = (exported(name).mlir_module() if rows else lowered(name).as_text(debug_info=True)).encode()
    bytecode = io.BytesIO()
    parse(text).operation.write_bytecode(bytecode)
    found = {"text": text, "bytecode": bytecode.getvalue(), "artifact": artifact(parse(text))}
    if exportable:
        found["export"] = bytes(exported(name).serialize())
    plain = exportable and not any(isinstance(a, jax.Array) and len(a.devices()) > 1 for a in args)
    return [{"Program": name, "Form": form, "Data": encode(data), "Plain": plain, "Shape": args[0].shape} for form, data in found.items()]


def numbers(values):
    leaves = jax.tree.leaves(values)
    return [numpy.asarray(random.key_data(v) if jax.dtypes.issubdtype(v.dtype, jax.dtypes.prng_key) else v) for v in leaves]


def fresh(args):
    return [a.copy() for a in args]


@functools.cache
def expected(name):
    return numbers(lowered(name).compile()(*fresh(programs[name][1])))


def run(name, form, module):
    """Runs a module in the place of JAX's own."""
    f, args, rows, _ = programs[name]
    if form in ("refined", "pruned"):
        client = backend.get_backend("cpu")
        return client.compile_and_load(str(module), client.devices()[:1]).execute([jax.device_put(a) for a in numbers(fresh(args))])
    if form == "export" or rows:
        return dataclasses.replace(exported(name), mlir_module_serialized=artifact(module)).call(*fresh(args))
    lowering = f.lower(*args)._lowering
    changed = type(lowering).__new__(type(lowering))
    changed.__dict__.update(lowering.__dict__, _hlo=module, _executable=None)
    return changed.compile().unsafe_call(*fresh(args))


def spelled(module, *forms):
    """All of a module that the forms hold. Custom syntax lacks a few locations and empty lists."""
    whole = "text" not in forms
    return module.operation.get_asm(print_generic_op_form=whole, enable_debug_info=whole, use_local_scope=True)


def check(entry, ran):
    name, form = entry["Program"], entry["Form"]
    data = base64.b64decode(entry["Data"])
    if form == "export":
        data = export.deserialize(bytearray(data)).mlir_module_serialized
    for how, written in entry["Written"].items():
        module = parse(base64.b64decode(written))
        if form not in ("refined", "pruned"):
            original = parse(artifact(parse(data)) if how == "artifact" else data)
            assert spelled(module, form, how) == spelled(original, form, how), f"the {how} is another module"
        plain = name, str(parse(artifact(parse(base64.b64decode(written)))))
        if plain not in ran:
            ran.add(plain)
            want = expected(name)[-1:] if form == "pruned" else expected(name)
            for got, wanted in zip(numbers(run(name, form, module)), want, strict=True):
                numpy.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5, strict=True, err_msg=f"from the {how}")


def faults(entries):
    ran = set()
    for entry in entries:
        try:
            check(entry, ran)
        except Exception as error:
            yield f"{entry['Program']} as {entry['Form']}: {error}"


given = sys.stdin.read()
json.dump(list(faults(json.loads(given))) if given else [form for name in programs for form in forms(name)], sys.stdout)
