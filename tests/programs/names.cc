// Functions whose names alone do not tell them apart. Each does work of its own, and is no inline.
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#define APART __attribute__((noinline))

static volatile double sink;

namespace shapes {

struct Named {
    virtual ~Named() {
        sink = 1;
    }
};

struct Shape {
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

class Square : public Shape, public virtual Named {
public:
    APART explicit Square(double side) : side_(side) {
        sink = 2;
    }
    APART double area() const override {
        return side_ * side_;
    }
    APART bool operator<(const Square &other) const {
        return side_ < other.side_;
    }
    APART explicit operator double() const {
        return side_ + 3;
    }

private:
    double side_;
};

template <typename T>
struct Box : Named {
    APART T &operator[](int index) {
        return items[index];
    }
    APART const T &operator[](int index) const {
        return items[index & 1];
    }
    APART T first() const {
        return items[0] * 4;
    }
    T items[2]; // NOLINT(misc-non-private-member-variables-in-classes)
};

template <typename T>
APART T total(const Box<T> &box) {
    return box.first() + box[1];
}

template <>
APART char total(const Box<char> &box) {
    return box.items[1];
}

} // namespace shapes

APART void scale(int factor) {
    sink = sink * factor;
}

APART void scale(double factor) {
    sink = sink * factor + 5;
}

namespace {
APART void hidden(int value) {
    sink = value + 6;
}

APART void hidden(const char *text) {
    sink = *text;
}
} // namespace

APART void in_region(int value) {
    sink = value + 7;
}

APART void in_lambda() {
    sink = 8;
}

APART void regions(int count) {
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < count; i++)
        in_region(i);
/*
#pragma omp parallel
*/
#pragma omp parallel num_threads(2)
    scale(count);
    hidden("after");
}

APART void lambdas(int count) {
    const std::function<void(int)> first = [](int value) APART { hidden(value); };
    const auto second = []() APART { in_lambda(); };
    first(count);
    std::thread(second).join();
}

int main(int argc, char ** /*argv*/) {
    const std::unique_ptr<shapes::Shape> shape = std::make_unique<shapes::Square>(argc);
    const shapes::Square square(argc + 1);
    shapes::Box<int> whole;
    shapes::Box<double> real;
    shapes::Box<char> small;

    whole[0] = whole[1] = argc;
    real[0] = real[1] = argc;
    small.items[1] = 1;
    scale(shape->area() + static_cast<double>(square));
    scale((square < shapes::Square(2) ? 1 : 0) + shapes::total(whole) + shapes::total(small));
    scale(shapes::total(real));
    regions(argc);
    lambdas(argc);
}
