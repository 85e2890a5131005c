// The work of ../hotpaths_test.go in C++ MLIR. "go run ./benchmarks" builds it.
//
// Usage: hotpaths NAME NANOSECONDS. It prints one line in the format of Go's benchmarks.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <string>

using namespace mlir;

// Counts the bytes asked of glibc's allocator, as Go counts those asked of its own.
static size_t allocated;

extern "C" {
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

void *malloc(size_t n) noexcept { return allocated += n, __libc_malloc(n); }
void *calloc(size_t n, size_t each) noexcept { return allocated += n * each, __libc_calloc(n, each); }
void *realloc(void *p, size_t n) noexcept { return allocated += n, __libc_realloc(p, n); }
void *aligned_alloc(size_t alignment, size_t n) noexcept { return allocated += n, __libc_memalign(alignment, n); }
}

namespace {

constexpr int items = 100000; // in one round of each benchmark
constexpr int shapes = 1000;

using Module = OwningOpRef<ModuleOp>;

void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "hotpaths: expected %s\n", what);
    exit(1);
  }
}

double nanoseconds(clockid_t clock) {
  timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

// A Meter adds up the cost of the timed part of each round.
struct Meter {
  double least; // nanoseconds
  int each = items, rounds = 0;
  double wall = 0, cpu = 0, bytes = 0;

  bool more() const { return wall < least; }

  template <typename Work> void time(Work work) {
    bytes -= allocated, cpu -= nanoseconds(CLOCK_PROCESS_CPUTIME_ID), wall -= nanoseconds(CLOCK_MONOTONIC);
    work();
    wall += nanoseconds(CLOCK_MONOTONIC), cpu += nanoseconds(CLOCK_PROCESS_CPUTIME_ID), bytes += allocated;
    rounds++;
  }
};

// With threading off MLIR takes no locks, which is its faster setting for this work.
struct Context : MLIRContext {
  Context() : MLIRContext(Threading::DISABLED) { loadDialect<arith::ArithDialect, func::FuncDialect>(); }
};

// Returns a module of one function of three i64 arguments, whose body fill writes.
template <typename Fill> Module function(Context &ctx, Fill fill) {
  OpBuilder b(&ctx);
  Location loc = b.getUnknownLoc();
  Type i64 = b.getI64Type();
  Module module = ModuleOp::create(loc);
  b.setInsertionPointToEnd(module->getBody());
  Block *body = func::FuncOp::create(b, loc, "f", b.getFunctionType({i64, i64, i64}, {})).addEntryBlock();
  b.setInsertionPointToEnd(body);
  fill(b, loc, body);
  func::ReturnOp::create(b, loc);
  return module;
}

Module chain(Context &ctx, int n = items) {
  return function(ctx, [n](OpBuilder &b, Location loc, Block *body) {
    Value sum = body->getArgument(0), step = body->getArgument(1);
    for (int i = 0; i < n; i++)
      sum = arith::AddIOp::create(b, loc, sum, step);
  });
}

Block &bodyOf(Module &module) { return module->getBody()->front().getRegion(0).front(); }

std::string chainText() {
  std::string text = "\"func.func\"() <{function_type = (i64, i64) -> (), sym_name = \"f\"}> ({\n^bb0(%0: i64, %step: i64):\n";
  for (int i = 0; i < items; i++)
    text += "  %" + std::to_string(i + 1) + " = \"arith.addi\"(%" + std::to_string(i) +
            ", %step) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64\n";
  return text + "  \"func.return\"() : () -> ()\n}) : () -> ()\n";
}

Module parse(Context &ctx, const std::string &text) {
  Module module = parseSourceString<ModuleOp>(text, ParserConfig(&ctx, /*verifyAfterParse=*/false));
  require(bool(module), "the text to parse");
  return module;
}

// Only Erase is charged for freeing IR: elsewhere a module is destroyed after the timed part.

void benchCreate(Context &ctx, Meter &m) {
  while (m.more()) {
    Module module;
    m.time([&] { module = chain(ctx, m.each); });
  }
}

// C++ has one way to create an op.
void benchCreateStaged(Context &ctx, Meter &m) { benchCreate(ctx, m); }

void benchCreateMillion(Context &ctx, Meter &m) { m.each = 1000000, benchCreate(ctx, m); }

void benchCreateStagedMillion(Context &ctx, Meter &m) { benchCreateMillion(ctx, m); }

Module kernels(Context &ctx, int n) {
  OpBuilder b(&ctx);
  Type f32 = b.getF32Type(), buffer = MemRefType::get({ShapedType::kDynamic}, f32);
  FunctionType signature = b.getFunctionType({buffer, buffer}, {});
  Module module = ModuleOp::create(b.getUnknownLoc());
  b.setInsertionPointToEnd(module->getBody());
  func::FuncOp::create(b, b.getUnknownLoc(), "activate", b.getFunctionType(f32, f32)).setPrivate();
  StringAttr file = b.getStringAttr("kernels.src");
  unsigned line = 0;
  auto next = [&]() -> Location { return FileLineColLoc::get(file, ++line, 1); };
  for (int f = 0; f < n; f++) {
    b.setInsertionPointToEnd(module->getBody());
    Block *body = func::FuncOp::create(b, next(), "kernel" + std::to_string(f), signature).addEntryBlock();
    b.setInsertionPointToEnd(body);
    Value in = body->getArgument(0), out = body->getArgument(1);
    Value zero = arith::ConstantIndexOp::create(b, next(), 0), one = arith::ConstantIndexOp::create(b, next(), 1);
    Value size = memref::DimOp::create(b, next(), in, zero);
    for (int loop = 0; loop < 5; loop++)
      scf::ForOp::create(b, next(), zero, size, one, ValueRange(), [&](OpBuilder &b, Location, Value i, ValueRange) {
        Value factor = arith::ConstantOp::create(b, next(), f32, FloatAttr::get(f32, (f + loop) % 100));
        Value x = memref::LoadOp::create(b, next(), in, i), y = memref::LoadOp::create(b, next(), out, i);
        Value product = arith::MulFOp::create(b, next(), x, factor);
        Value sum = arith::AddFOp::create(b, next(), product, y);
        Value result = func::CallOp::create(b, next(), "activate", f32, sum).getResult(0);
        memref::StoreOp::create(b, next(), result, out, i);
        scf::YieldOp::create(b, next());
      });
    func::ReturnOp::create(b, next());
  }
  return module;
}

void benchModule(Context &, Meter &m) {
  while (m.more()) {
    Context fresh;
    fresh.loadDialect<memref::MemRefDialect, scf::SCFDialect>();
    Module module;
    m.time([&] { module = kernels(fresh, items / 50); });
    require(succeeded(verify(*module)), "valid IR");
  }
}

void benchWalk(Context &ctx, Meter &m) {
  Module module = chain(ctx);
  while (m.more()) {
    int operands = 0;
    m.time([&] { module->walk<WalkOrder::PreOrder>([&](Operation *op) { operands += op->getNumOperands(); }); });
    require(operands == 2 * items, "two operands for each op");
  }
}

void benchReplaceUses(Context &ctx, Meter &m) {
  Module module = chain(ctx);
  Value from = bodyOf(module).getArgument(1), to = bodyOf(module).getArgument(2);
  while (m.more()) {
    m.time([&] { from.replaceAllUsesWith(to); });
    require(from.use_empty(), "no use to be left");
    std::swap(from, to);
  }
}

void benchErase(Context &ctx, Meter &m) {
  while (m.more()) {
    Module module = chain(ctx);
    Block &body = bodyOf(module);
    m.time([&] {
      while (!body.empty())
        body.back().erase();
    });
  }
}

void benchClone(Context &ctx, Meter &m) {
  Module module = chain(ctx);
  while (m.more()) {
    Module copy;
    m.time([&] { copy = module->clone(); });
  }
}

void benchInternType(Context &ctx, Meter &m) {
  Type f32 = Float32Type::get(&ctx);
  Type known[shapes];
  for (int i = 0; i < shapes; i++)
    known[i] = RankedTensorType::get({i, 4}, f32);
  while (m.more())
    m.time([&] {
      for (int i = 0; i < items; i++)
        require(RankedTensorType::get({i % shapes, 4}, f32) == known[i % shapes], "the same type");
    });
}

void benchNewConstant(Context &, Meter &m) {
  while (m.more()) {
    Context fresh;
    Module module;
    m.time([&] {
      module = function(fresh, [](OpBuilder &b, Location loc, Block *) {
        Type i64 = b.getI64Type();
        for (int i = 0; i < items; i++)
          arith::ConstantOp::create(b, loc, i64, IntegerAttr::get(i64, i));
      });
    });
  }
}

void benchVerify(Context &ctx, Meter &m) {
  Module module = chain(ctx);
  while (m.more())
    m.time([&] { require(succeeded(verify(*module)), "valid IR"); });
}

void benchParse(Context &ctx, Meter &m) {
  std::string text = chainText();
  while (m.more()) {
    Module module;
    m.time([&] { module = parse(ctx, text); });
  }
}

void benchPrint(Context &ctx, Meter &m) {
  Module module = parse(ctx, chainText());
  llvm::raw_null_ostream discard;
  discard.SetBuffered();
  while (m.more())
    m.time([&] { module->print(discard, OpPrintingFlags().printGenericOpForm().assumeVerified()); });
}

// Times a pass on a function whose body fill writes, and which must then have the given
// number of ops. The value that fill returns is kept in use.
template <typename Fill> void passOn(Meter &m, std::unique_ptr<Pass> (*create)(), size_t left, Fill fill) {
  while (m.more()) {
    Context fresh;
    Module module = function(fresh, [&](OpBuilder &b, Location loc, Block *body) {
      func::CallOp::create(b, loc, "use", TypeRange(), fill(b, loc, body));
    });
    PassManager manager(&fresh);
    manager.enableVerifier(false);
    manager.addPass(create());
    m.time([&] { require(succeeded(manager.run(*module)), "the pass to succeed"); });
    require(bodyOf(module).getOperations().size() == left, "another number of ops to be left");
  }
}

void benchFold(Context &, Meter &m) {
  passOn(m, createCanonicalizerPass, 3, [](OpBuilder &b, Location loc, Block *) {
    Value one = arith::ConstantOp::create(b, loc, b.getI64IntegerAttr(1)), sum = one;
    for (int i = 0; i < items; i++)
      sum = arith::AddIOp::create(b, loc, sum, one);
    return sum;
  });
}

void benchCSE(Context &, Meter &m) {
  passOn(m, createCSEPass, items / 2 + 3, [](OpBuilder &b, Location loc, Block *body) -> Value {
    Value x = body->getArgument(0), y = x, step = body->getArgument(1);
    for (int i = 0; i < items / 2; i++) {
      x = arith::AddIOp::create(b, loc, x, step);
      y = arith::AddIOp::create(b, loc, y, step);
    }
    return arith::MulIOp::create(b, loc, x, y);
  });
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, void (*)(Context &, Meter &)> benchmarks = {
      {"Create", benchCreate}, {"Walk", benchWalk},   {"ReplaceUses", benchReplaceUses}, {"Erase", benchErase},
      {"Clone", benchClone},   {"Verify", benchVerify}, {"InternType", benchInternType}, {"Parse", benchParse},
      {"Print", benchPrint},   {"NewConstant", benchNewConstant}, {"CreateStaged", benchCreateStaged},
      {"Fold", benchFold},     {"CSE", benchCSE},       {"Module", benchModule},
      {"CreateMillion", benchCreateMillion}, {"CreateStagedMillion", benchCreateStagedMillion},
  };
  require(argc == 3 && benchmarks.count(argv[1]) && atof(argv[2]) > 0, "a benchmark's name and a time");
  Context ctx;
  Meter m{atof(argv[2])};
  benchmarks.at(argv[1])(ctx, m);
  double n = double(m.rounds) * m.each;
  printf("Benchmark%s %d %f ns/item %f cpu-ns/item %f B/item\n", argv[1], m.rounds, m.wall / n, m.cpu / n, m.bytes / n);
}
