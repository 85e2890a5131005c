#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum colour { red, green = 5 };
struct tree { struct tree *left, *right; int key; unsigned mark : 3; enum colour colour; };
union word { float real; unsigned bits; };
struct pair { double a; long b[4]; };

static struct tree sentinel = {&sentinel, &sentinel, -1, 5, green};
static const char *names[] = {"zero", "one\t\"1\"", &"two"[1]};
static _Thread_local long calls;
atomic_int shared = 7;

static struct tree *insert(struct tree *t, int key) {
  calls++;
  if (t == &sentinel) {
    t = malloc(sizeof *t);
    *t = sentinel;
    t->key = key;
  } else if (key < t->key) t->left = insert(t->left, key);
  else t->right = insert(t->right, key);
  return t;
}

static int height(const struct tree *t) {
  if (t == &sentinel) return 0;
  int left = height(t->left), right = height(t->right);
  return 1 + (left > right ? left : right);
}

double total(int n, ...) {
  va_list list;
  double sum = 0;
  va_start(list, n);
  while (n--) sum += va_arg(list, double);
  va_end(list);
  return sum;
}

__attribute__((noinline)) struct pair doubled(struct pair p) {
  for (int i = 0; i < 4; i++) p.b[i] *= 2;
  p.a = fabs(p.a) + sqrt(p.a * p.a);
  return p;
}

int machine(const char *code) {
  static void *steps[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *steps[*code++ - '0'];
add: value += 3; goto *steps[*code++ - '0'];
twice: value *= 2; goto *steps[*code++ - '0'];
stop: return value;
}

static int compare(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }
__attribute__((constructor)) static void first(void) { puts("first"); }

int main(int argc, char **argv) {
  struct tree *root = &sentinel;
  short keys[argc * 100];
  unsigned seed = 1, kinds = 0;
  for (int i = 0; i < argc * 100; i++) root = insert(root, keys[i] = (seed = seed * 1103515245 + 12345) >> 20);
  qsort(keys, argc * 100, sizeof *keys, compare);
  for (int i = 0; i < argc * 100; i++) switch (keys[i] % 7) {
    case 0: case 3: kinds += 1; break;
    case 1: kinds ^= 0x55;
    case 5: kinds = kinds << 3 | kinds >> 29; break;
    default: kinds += __builtin_popcount(keys[i]);
  }
  long sum = 0;
  for (int i = 0; i < argc * 100; i++) sum += keys[i];
  int expected = 7, overflowed;
  atomic_compare_exchange_strong(&shared, &expected, 9);
  struct pair p = doubled((struct pair){-1.5 * argc, {1, 2, 3, 4}});
  union word w = {.real = 0.1f * argc};
  unsigned __int128 big = (unsigned __int128)seed << 80;
  printf("%d %ld %u %ld %s %s %d\n", height(root), calls, kinds, sum, names[argc], names[argc + 1], atomic_fetch_add(&shared, 1));
  printf("%g %g %ld %x %Lg %d %d\n", total(2, 1.25, 2.0), p.a, p.b[3], w.bits, 1.0L / (argc + 2), machine("12120"), (int)(big / 12345 % 1000));
  printf("%d %d\n", __builtin_mul_overflow((int)seed, 77777, &overflowed), root->mark + root->colour);
}
