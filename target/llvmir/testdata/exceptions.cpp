extern "C" int printf(const char *, ...);

namespace shapes {
struct Shape {
  virtual ~Shape() { printf("gone\n"); }
  virtual int area() const = 0;
};

template <int scale> struct Square : Shape {
  int side;
  explicit Square(int side) : side(side) {}
  int area() const override {
    if (side < 0) throw side;
    return scale * side * side;
  }
};
}

int main(int argc, char **) {
  for (int side : (int[]){argc + 2, -argc}) {
    try {
      shapes::Square<2> square(side);
      const shapes::Shape *volatile shape = &square;
      printf("%d\n", shape->area());
    } catch (int bad) {
      printf("caught %d\n", bad);
    }
  }
}
