"""Usage: models.py DIRECTORY MODEL SECONDS

Writes a model's StableHLO, its arguments and XLA's first result to the directory. It then
times XLA, and prints the median of a call and the memory that XLA plans for it, as JSON.
"""
import json, pathlib, statistics, sys, time
import jax, jax.numpy as jnp, numpy
from jax import lax

random = numpy.random.default_rng(1)


def normal(*shape, scale=1.0, mean=0.0):
    return random.standard_normal(shape, numpy.float32) * numpy.float32(scale) + numpy.float32(mean)


def dense(inputs, outputs):
    return [normal(inputs, outputs, scale=inputs**-0.5), normal(outputs, scale=0.1)]


def perceptron():
    """A batch of 64 through layers of 784, 2048, 2048, 2048 and 10."""
    sizes = [784, 2048, 2048, 2048, 10]

    def model(x, *weights):
        w = iter(weights)
        for _ in sizes[2:]:
            x = jax.nn.relu(x @ next(w) + next(w))
        return (jax.nn.softmax(x @ next(w) + next(w)),)

    return model, [normal(64, sizes[0])] + sum(map(dense, sizes, sizes[1:]), []), 0


def resnet():
    """ResNet-18 on one image of 224 by 224."""
    blocks = [(64, 64), (64, 64), (64, 128), (128, 128), (128, 256), (256, 256), (256, 512), (512, 512)]

    def layer(size, inputs, outputs):
        kernel = normal(size, size, inputs, outputs, scale=(size * size * inputs) ** -0.5)
        return [kernel] + [normal(outputs, scale=0.1, mean=mean) for mean in (0, 1, 1, 0)]

    def model(x, *weights):
        w = iter(weights)

        def convolve(x, stride):
            kernel, mean, variance, scale, offset = (next(w) for _ in range(5))
            x = lax.conv_general_dilated(x, kernel, (stride, stride), [(len(kernel) // 2,) * 2] * 2, dimension_numbers=("NHWC", "HWIO", "NHWC"))
            return (x - mean) * (scale * lax.rsqrt(variance + 1e-5)) + offset

        x = lax.reduce_window(jax.nn.relu(convolve(x, 2)), -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)])
        for inputs, outputs in blocks:
            y = convolve(jax.nn.relu(convolve(x, outputs // inputs)), 1)
            x = jax.nn.relu(y + (x if inputs == outputs else convolve(x, 2)))
        return (x.mean((1, 2)) @ next(w) + next(w),)

    arguments = [normal(1, 224, 224, 3)] + layer(7, 3, 64)
    for inputs, outputs in blocks:
        arguments += layer(3, inputs, outputs) + layer(3, outputs, outputs) + (layer(1, inputs, outputs) if inputs != outputs else [])
    return model, arguments + dense(512, 1000), 0


def gpt2():
    """One token of GPT-2 small, half way through a cache of 1,024."""
    layers, heads, width, context, vocabulary = 12, 12, 768, 1024, 50257

    def model(token, position, *rest):
        w, cache = iter(rest[: -2 * layers]), list(rest[-2 * layers :])

        def normalize(x):
            x = x - x.mean(-1, keepdims=True)
            return x * lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5) * next(w) + next(w)

        tokens, places = next(w), next(w)
        x = (tokens[token] + places[position])[None]
        for i in range(0, len(cache), 2):
            q, k, v = (part.reshape(heads, 1, -1) for part in jnp.split(normalize(x) @ next(w) + next(w), 3, -1))
            cache[i], cache[i + 1] = (lax.dynamic_update_slice(old, new, (0, position, 0)) for old, new in zip(cache[i : i + 2], (k, v)))
            scores = jnp.einsum("hqd,hkd->hqk", q, cache[i]) / 8
            attention = jax.nn.softmax(jnp.where(jnp.arange(context) <= position, scores, -jnp.inf))
            x = x + jnp.einsum("hqk,hkd->hqd", attention, cache[i + 1]).reshape(1, width) @ next(w) + next(w)
            x = x + jax.nn.gelu(normalize(x) @ next(w) + next(w)) @ next(w) + next(w)
        return jnp.einsum("bd,vd->bv", normalize(x), tokens), *cache

    def norm():
        return [normal(width, scale=0.1, mean=1), normal(width, scale=0.1)]

    arguments = [numpy.int32(1234), numpy.int32(context // 2), normal(vocabulary, width, scale=0.05), normal(context, width, scale=0.05)]
    for _ in range(layers):
        arguments += norm() + dense(width, 3 * width) + dense(width, width) + norm() + dense(width, 4 * width) + dense(4 * width, width)
    return model, arguments + norm() + [normal(heads, context, width // heads) for _ in range(2 * layers)], 2 * layers


directory, seconds = pathlib.Path(sys.argv[1]), float(sys.argv[3])
model, arguments, carried = {"perceptron": perceptron, "resnet": resnet, "gpt2": gpt2}[sys.argv[2]]()
fixed = len(arguments) - carried  # the rest are replaced by the results after the first
lowered = jax.jit(model, donate_argnums=range(fixed, len(arguments))).lower(*arguments)
(directory / "model.mlir").write_text(lowered.as_text())
with open(directory / "arguments", "wb") as file:
    for argument in arguments:
        file.write(argument.tobytes())

compiled, arguments, times = lowered.compile(), [jnp.array(a) for a in arguments], []
while len(times) < 6 or sum(times[1:]) < seconds:
    start = time.perf_counter()
    result, *arguments[fixed:] = jax.block_until_ready(compiled(*arguments))
    times.append(time.perf_counter() - start)
numpy.asarray(result).tofile(directory / "result")
plan = compiled.memory_analysis()
needed = plan.argument_size_in_bytes + plan.output_size_in_bytes - plan.alias_size_in_bytes + plan.temp_size_in_bytes
print(json.dumps({"Seconds": statistics.median(times[1:]), "Bytes": needed}))
