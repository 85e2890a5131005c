"""Trains a small recurrent network to spell the numbers below 1,000, and exports it.

Usage: python train.py, with JAX 0.10.2 and flatbuffers. It writes model.jaxexport beside itself.
"""
import pathlib
import jax, jax.numpy as jnp, numpy
from jax import export, lax

ALPHABET, LENGTH, WIDTH, STEPS = "\0 -adefghilnorstuvwxyz", 28, 32, 3000
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def words(n):
    if n >= 100:
        return SMALL[n // 100] + " hundred" + (" " + words(n % 100) if n % 100 else "")
    return SMALL[n] if n < 20 else TENS[n // 10 - 2] + ("-" + SMALL[n % 10] if n % 10 else "")


def step(w, numbers, state, letters):
    """A gated recurrent unit, which sees the digits and the last letter, and scores the next."""
    digits = numbers[:, None] // jnp.array([100, 10, 1]) % 10 + jnp.array([0, 10, 20])
    seen, kept = jnp.split(w["digits"][digits].sum(1) + w["letters"][letters], 3, 1), jnp.split(state @ w["state"], 3, 1)
    update, reset = jax.nn.sigmoid(seen[0] + kept[0]), jax.nn.sigmoid(seen[1] + kept[1])
    state = update * state + (1 - update) * jnp.tanh(seen[2] + reset * kept[2])
    return state, state @ w["scores"]


def start(numbers):
    return jnp.zeros((numbers.shape[0], WIDTH)), jnp.zeros_like(numbers)


def loss(w, numbers, texts):
    def taught(carried, letters):
        state, scores = step(w, numbers, *carried)
        return (state, letters), jnp.take_along_axis(-jax.nn.log_softmax(scores), letters[:, None], 1)

    return lax.scan(taught, start(numbers), texts.T)[1].mean()


def spell(w, numbers):
    """Returns a row of ASCII for each number, filled up with zeros."""

    def greedy(carried, _):
        state, scores = step(w, numbers, *carried)
        return (state, scores.argmax(1)), scores.argmax(1)

    return jnp.array(list(ALPHABET.encode()), jnp.uint8)[lax.scan(greedy, start(numbers), length=LENGTH)[1].T]


@jax.jit
def adam(w, mean, square, rate, numbers, texts):
    gradient = jax.grad(loss)(w, numbers, texts)
    mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, gradient)
    square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, gradient)
    return jax.tree.map(lambda x, m, s: x - rate * m / (jnp.sqrt(s) + 1e-8), w, mean, square), mean, square


random = numpy.random.default_rng(0)
texts = numpy.array([[ALPHABET.index(c) for c in words(n).ljust(LENGTH, "\0")] for n in range(1000)], numpy.int32)
shapes = {"digits": (30, 3 * WIDTH), "letters": (len(ALPHABET), 3 * WIDTH), "state": (WIDTH, 3 * WIDTH), "scores": (WIDTH, len(ALPHABET))}
w = {name: 0.1 * random.standard_normal(shape, numpy.float32) for name, shape in shapes.items()}
mean = square = jax.tree.map(jnp.zeros_like, w)
for i in range(STEPS):
    numbers = random.integers(0, [20] * 6 + [100] * 10 + [1000] * 48).astype(numpy.int32)  # the small ones are irregular
    w, mean, square = adam(w, mean, square, 0.02 * (1 - i / STEPS), numbers, texts[numbers])

# The weights become constants of the model, in half precision. The size of a batch stays open.
halves = jax.tree.map(lambda x: numpy.asarray(x, numpy.float16), w)
model = jax.jit(lambda numbers: spell(jax.tree.map(lambda x: lax.convert_element_type(jnp.asarray(x), jnp.float32), halves), numbers))
wrong = [n for n, row in enumerate(numpy.asarray(model(jnp.arange(1000)))) if bytes(row).rstrip(b"\0").decode() != words(n)]
assert not wrong, f"it misspells {wrong}"
jax.config.update("jax_traceback_in_locations_limit", 0)
exported = export.export(model)(jax.ShapeDtypeStruct(export.symbolic_shape("batch"), jnp.int32))
pathlib.Path(__file__).with_name("model.jaxexport").write_bytes(exported.serialize())
