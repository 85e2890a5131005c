"""Prints, as a JSON list, the text that JAX exports for some programs."""

import json
import sys

import jax
import jax.numpy as jnp
import numpy
from jax import export, lax

matrix = jnp.ones((4, 8))
mask = numpy.arange(300) % 7 == 0


def attention(x):
    return jax.nn.softmax(jnp.tril(x @ x.T) / 8) @ jax.nn.gelu(x, approximate=False)


def pooled(x):
    y = lax.conv(x[None, None], jnp.ones((2, 1, 2, 2)), (1, 2), "SAME")
    return lax.reduce_window(y, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID").sum()


def control(x):
    total, steps = lax.scan(lambda total, row: (total + row, row.max()), x[0], x)
    return lax.switch(steps.argmax(), [jnp.sin, jnp.arcsinh, jnp.cumsum], total)


def indexing(x):
    order = jnp.argsort(x[0])
    return x[:, order].at[order[:2]].add(1), lax.top_k(x, 3), jnp.pad(x[::2], 1)


def algebra(x):
    return jnp.linalg.solve(x @ x.T, x), jnp.abs(jnp.fft.rfft(x))


def noise(x):
    return x + jax.random.normal(jax.random.key(0), x.shape)


def masked(x):
    return jnp.where(mask, x[0, 0], 0)


programs = [attention, jax.grad(pooled), control, indexing, algebra, noise, masked]
texts = [jax.jit(f).lower(matrix).as_text(debug_info=located) for f in programs for located in (False, True)]
rows = jax.ShapeDtypeStruct(export.symbolic_shape("rows, 8"), jnp.float32)
texts.append(export.export(jax.jit(attention))(rows).mlir_module())
mesh = jax.sharding.Mesh(numpy.array(jax.devices()), ("rows",))
split = jax.NamedSharding(mesh, jax.P("rows"))
sharded = jax.jit(lambda x: lax.with_sharding_constraint(x * 2, split), in_shardings=split).lower(matrix)
texts.append(sharded.compiler_ir().operation.get_asm(print_generic_op_form=True))
json.dump(texts, sys.stdout)
