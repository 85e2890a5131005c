"""Prints, as JSON, programs with their arguments and the results that XLA gives.

Standard input has the number of rounds. Each round draws the shapes and the options anew.
"""
import base64, json, sys
import jax, jax.numpy as jnp, numpy as np
from jax import export, lax
from jax.extend import backend
from jax.scipy import special

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_disable_most_optimizations", True)
r, cases = np.random.default_rng(0), []
f32, f64, c64, c128, i32, bf16 = np.float32, np.float64, np.complex64, np.complex128, np.int32, jnp.bfloat16


def record(name, text, arguments, results):
    def encode(values):
        return [{"Shape": a.shape, "Data": base64.b64encode(a.tobytes()).decode()} for a in map(np.asarray, jax.tree.leaves(values))]

    cases.append({"Name": name, "Text": text, "Arguments": encode(arguments), "Results": encode(results)})


def case(name, f, *arguments):
    lowered = jax.jit(f, keep_unused=True).lower(*arguments)
    record(name, lowered.as_text(), arguments, lowered.compile()(*arguments))


def symbolic(name, f, shape, x):
    exported = export.export(jax.jit(f))(jax.ShapeDtypeStruct(export.symbolic_shape(shape), x.dtype))
    record(name, exported.mlir_module(), [x], jax.jit(f)(x))


def tensor(x):
    element = {"float32": "f32", "float64": "f64", "complex64": "complex<f32>", "int32": "i32", "uint64": "ui64"}[x.dtype.name]
    return "tensor<" + "".join(f"{n}x" for n in x.shape) + element + ">"


def op(name, fields, results, *arguments):
    """One op that JAX has no function for."""
    names, inputs, outputs = [f"%a{i}" for i in range(len(arguments))], list(map(tensor, arguments)), ", ".join(results)
    text = f"""func.func @main({", ".join(f"{n}: {t}" for n, t in zip(names, inputs))}) -> ({outputs}) {{
      %0:{len(results)} = "stablehlo.{name}"({", ".join(names)}) {{{fields}}} : ({", ".join(inputs)}) -> ({outputs})
      return {", ".join(f"%0#{i}" for i in range(len(results)))} : {outputs}
    }}"""
    client = backend.get_backend("cpu")
    record(name, text, arguments, client.compile_and_load(text, client.devices()[:1]).execute(list(map(jax.device_put, arguments))))


def between(low, high, n=None):
    return r.integers(low, high + 1, n).tolist()


def one(*choices):
    return choices[between(0, len(choices) - 1)]


def array(shape, dtype=f32):
    if jnp.issubdtype(dtype, jnp.complexfloating):
        return (r.normal(size=shape) + 1j * r.normal(size=shape)).astype(dtype)
    return (r.normal(size=shape) if jnp.issubdtype(dtype, jnp.floating) else r.integers(-9, 10, shape)).astype(dtype)


def shuffled(n):
    return tuple(r.permutation(n).tolist())


def arranged(shape, order):
    return [shape[order.index(d)] for d in range(len(shape))]


def products():
    for dtype, most in (f32, 70), (f32, 70), (f64, 30), (one(i32, c64, bf16), 9):
        sizes = {letter: one(1, 2, between(1, most)) for letter in "bmnk"} | {"l": between(1, 5), "o": between(1, 3)}
        left, right = ("".join(r.permutation(list(letters))) for letters in ("bmkl", "bnokl"))
        case("dot", lambda x, y: jnp.einsum(f"{left},{right}->bmno", x, y), *(array([sizes[c] for c in s], dtype) for s in (left, right)))
    for _ in range(5):
        n, groups, batched = between(1, 3), one(1, 1, 2, 5), one(False, False, True)
        features, outputs = one(1, 3, 70 // n), one(1, 2, 20)
        specs = lax.ConvDimensionNumbers(*(one(shuffled(n + 2), (0, n + 1, *range(1, n + 1)), tuple(range(n + 2))) for _ in range(3)))
        x = array(arranged([between(1, 2) * (groups if batched else 1), features * (1 if batched else groups)] + between(5, 9, n), specs[0]))
        kernel = array(arranged([outputs * groups, features] + between(1, 3, n), specs[1]))
        options = between(1, 2, n), [tuple(between(-1, 2, 2)) for _ in range(n)], between(1, 2, n), between(1, 2, n)
        counts = (1, groups) if batched else (groups, 1)
        case("convolution", lambda x, k: lax.conv_general_dilated(x, k, *options, specs, *counts), x, kernel)


def windows():
    shape = between(3, 9, between(1, 3))
    n = len(shape)
    window = between(1, 3, n), between(1, 3, n), [tuple(between(0, 2, 2)) for _ in shape]
    dilations = between(1, 2, n), between(1, 2, n)
    case("window", lambda x: (lax.reduce_window(x, 0.0, lax.add, *window, *dilations), lax.reduce_window(x, -np.inf, lax.max, *window)), array(shape))
    case("pooling's gradient", jax.grad(lambda x: jnp.tanh(lax.reduce_window(x, -np.inf, lax.max, *window)).sum()), array(shape))
    padding = [(*between(-1, 3, 2), between(0, 2)) for _ in shape]
    case("pad", lambda x: lax.pad(x, x.ravel()[0], padding), array(shape, one(f32, np.int8, c128)))
    d = between(0, 1)
    case("running", lambda x: (lax.cumsum(x, d), lax.cummax(x, d, reverse=True)), array(between(60, 140, 2), one(f64, i32)))


def reductions():
    shape = [one(1, 3, 40, 700), between(1, 5), one(2, 33, 1100)]
    order, dims, d = shuffled(3), shuffled(3)[: between(1, 3)], between(0, 2)
    case("reduce", lambda x: [f(x.transpose(order), dims) for f in (jnp.sum, jnp.max, jnp.any)] + [x.argmax(d), x.argmin()], array(shape, one(f64, i32)))
    x = array(between(1, 40, 2), one(f32, np.uint8, bf16, c64))
    case("sort", lambda x: (jnp.sort(x, d % 2), jnp.argsort(x, d % 2, descending=True), lax.sort((x.real.round(), x.T.reshape(x.shape)), num_keys=2)), x)
    case("top_k", lambda x: lax.top_k(x, 3), array([2, 50], one(f32, i32)))


def indexing():
    x, i, j = array([5, 6, 7]), r.integers(-2, 8, [4, 3]), r.integers(0, 5, [4, 3])
    case("gather", lambda x, i, j: (x[i], x[:, i, j], x[i, ::-2, j], jnp.take_along_axis(x[:4, :, 0], j, 1), jnp.take(x, i, 2)), x, i, j)
    case("batches", jax.vmap(lambda x, i: (x[i], x.at[i].add(1), lax.dynamic_slice(x, i[:2], (2, 3)))), x[:4], i)
    case("scatter", lambda x, i, j: (x.at[i].add(x[j]), x.at[:, i, j].max(0.5), x.at[i[0, 0]].set(1), x.at[j].apply(jnp.sin)), x, i, j)
    case("views", lambda x: (x.T.reshape(7, 30)[::-1], jnp.tile(x[1:4:2], 2), jnp.tril(x[0]), x.view(np.uint8), jnp.roll(x, 2, 1)), x)


def algebra():
    dtype, n = one(f64, c128), between(1, 3)
    shape = [2] + between(1, 17, n)
    axes = range(1, n + 1)
    case("fft", lambda x: (jnp.fft.fftn(x, axes=axes), jnp.fft.ifftn(x, axes=axes), jnp.fft.irfftn(jnp.fft.rfftn(x.real, axes=axes), shape[1:], axes)), array(shape, dtype))
    a, lower = array([2, 5, 5], one(f64, c64)), one("true", "false")
    op("cholesky", f"lower = {lower}", [tensor(a)], (a @ a.conj().transpose(0, 2, 1) + np.eye(5)).astype(a.dtype))
    left, kind = one("true", "false"), one("NO_TRANSPOSE", "TRANSPOSE", "ADJOINT")
    b = array([2, 5, 3] if left == "true" else [2, 3, 5], a.dtype)
    fields = f"left_side = {left}, lower = {lower}, unit_diagonal = {one('true', 'false')}, transpose_a = #stablehlo<transpose {kind}>"
    op("triangular_solve", fields, [tensor(b)], (a + 4 * np.eye(5)).astype(a.dtype), b)
    x, d = array([3, 4, 5]), between(0, 2)
    v, w = array(x.shape[d]), abs(array(x.shape[d]))
    fields = f"epsilon = 0.01 : f32, feature_index = {d}"
    op("batch_norm_inference", fields, [tensor(x)], x, v, v * v, -v, w)
    op("batch_norm_training", fields, [tensor(x), tensor(v), tensor(v)], x, v, w)
    op("batch_norm_grad", fields, [tensor(x), tensor(v), tensor(v)], x, v, -v, w, array(x.shape))
    for algorithm, words in ("THREE_FRY", 2), ("PHILOX", between(2, 3)):
        state = np.array([r.integers(1 << 62), (1 << 64) - 3, 7], np.uint64)[:words]
        output = "".join(f"{n}x" for n in between(1, 5, between(0, 3))) + one("ui8", "ui16", "ui32", "ui32", "ui64")
        op("rng_bit_generator", f"rng_algorithm = #stablehlo<rng_algorithm {algorithm}>", [tensor(state), f"tensor<{output}>"], state)


def functions():
    edges = np.array([0, -0.0, 1, -1, 0.5, -2.5, 2.5, 3, 30, -30.25, 1e-8, 200, np.inf, -np.inf, np.nan])
    plain = """abs acos acosh asin asinh atan atanh cbrt ceil cos cosh digamma erf erf_inv erfc exp expm1 floor is_finite
        lgamma log log1p logistic round rsqrt sign sin sinh sqrt square tan tanh bessel_i1e""".split()
    for dtype in f32, f64:
        x = np.concatenate([edges, r.normal(size=25)]).astype(dtype)
        case("unary", lambda x: [getattr(lax, name)(x) for name in plain], x)
        binary = lax.add, lax.div, lax.rem, lax.max, lax.min, lax.pow, lax.atan2, lax.le, lax.ne
        case("binary", lambda x, y: [f(x, y) for f in binary], *np.meshgrid(x[:15], x[:15]))
    s, q = r.integers(2, 6, 20).astype(f64), r.uniform(-4, 9, 20)
    case("zeta", lambda s, q: (special.zeta(s, q), special.zeta(s + 0.5, abs(q)), lax.polygamma(s - 2, q), lax.nextafter(s, q)), s, q)
    names = "abs acos acosh asin asinh atan atanh cos cosh exp expm1 log log1p logistic rsqrt sign sin sinh sqrt square tan tanh".split()
    for dtype in c64, c128:
        case("complex", lambda z: [getattr(lax, name)(z) for name in names] + [z ** z[::-1], z / z[::-1], lax.max(z, z[::-1])], array(30, dtype))
    for dtype in np.int8, np.uint16, i32, np.int64, np.uint64:
        info = np.iinfo(dtype)
        x = np.array([0, 1, 2, 7, info.bits, info.max, info.min, info.max - 1, info.max // 3], dtype)
        x = np.concatenate([x, ~x])
        binary = lax.sub, lax.mul, lax.div, lax.rem, lax.max, lax.lt, lax.shift_left, lax.shift_right_logical, lax.shift_right_arithmetic
        case("integers", lambda x, y: [f(x, y) for f in binary] + [lax.clz(x), lax.population_count(x), x.astype(f32), x.astype(np.int16)], *np.meshgrid(x, x))
    narrow = np.float16, bf16, jnp.float8_e4m3fn, jnp.float8_e5m2, jnp.float8_e4m3fnuz, np.int8, np.uint32, np.int64, np.uint64, bool
    x = np.concatenate([edges, [65519, 65520, 3e38, 2.0**63, 2.0**-25], np.ldexp(r.normal(size=300), r.integers(-28, 20, 300))]).astype(f32)
    case("convert", lambda x: [x.astype(t) for t in narrow] + [lax.reduce_precision(x, *bits) for bits in ((5, 10), (8, 7), (3, 1))], x)


def programs():
    def draws(seed, kind):
        keys = jax.random.split(jax.random.key(seed, impl=kind), 5)
        return jax.random.normal(keys[0], (3, 5), f32), jax.random.randint(keys[1], (9,), 0, 100), jax.random.permutation(keys[2], 20), jax.random.categorical(keys[3], jnp.arange(5.0), shape=(9,))

    for kind in "threefry2x32", "rbg":
        case("random", lambda seed: draws(seed, kind), np.uint32(42))

    def recurrent(w, xs):
        return lax.scan(lambda h, x: (jnp.tanh(h @ w + x), h), xs[0], xs)[1].sum()

    case("scan", jax.value_and_grad(recurrent), array([8, 8], f64) / 3, array([100, 8], f64))
    collatz = lambda s: (lax.cond(s[0] % 2 == 0, lambda n: n // 2, lambda n: 3 * n + 1, s[0]), s[1].at[s[0] % 9].add(1), s[1])
    case("while", lambda n, a: lax.while_loop(lambda s: s[0] > 1, collatz, (n, a, a)), i32(27), np.zeros(9, i32))
    case("switch", lambda i, x: [lax.switch(i + k, [jnp.sin, lambda y: y * x, lambda y: y], x) for k in range(4)], i32(-1), array(4))
    case("attention", lambda x: jax.nn.dot_product_attention(x, x[::-1], x * x, is_causal=True), array([2, 40, 3, 16]))
    case("ragged", lambda x, w: lax.ragged_dot(x, w, jnp.array([2, 0, 5])), array([9, 4]), array([3, 4, 5]))
    case("composite", lax.composite(lambda x: x * x + 1, "demo.square"), array(3))
    case("sharding", lambda x: lax.with_sharding_constraint(x, jax.NamedSharding(jax.sharding.Mesh(jax.devices(), "d"), jax.P("d"))) + 1, array(4))
    x = array([5, 6])
    symbolic("dynamic", lambda x: (jax.nn.softmax(x).reshape(-1)[1:], x.T @ x, jnp.pad(x, ((x.shape[0], 0), (0, 1))), jnp.arange(x.shape[0]), x[:, ::2].argmax(0)), "b, 6", x)
    symbolic("dynamic windows", lambda x: (x.cumsum(0), lax.top_k(x.T, x.shape[0]), jax.random.uniform(jax.random.key(1, impl="rbg"), x.shape, f32), jnp.sort(x, 0)), "b, 2 * c", x)


functions()
programs()
for _ in range(int(sys.stdin.read())):
    for group in products, windows, reductions, indexing, algebra:
        group()
json.dump(cases, sys.stdout)
