#include "work.h"

#include <stdexcept>
#include <thread>

namespace shapes {

volatile int sink;

struct Guard {
    NOT_INLINED ~Guard() {
        sink = sink + 1;
    }
};

struct Shape {
    virtual ~Shape() = default;
    virtual void draw() const = 0;
};

struct Circle : Shape {
    NOT_INLINED ~Circle() override {
        sink = sink + 1;
    }
    NOT_INLINED void draw() const override {
        if (sink >= 0)
            throw std::runtime_error("no paper");
    }
};

NOT_INLINED void paint(const Shape &shape) {
    const Guard guard;
    shape.draw();
}

template <typename T>
NOT_INLINED T twice(T value) {
    sink = sink + 1;
    return value + value;
}

NOT_INLINED void recover() {
    sink = sink + 1;
}

} // namespace shapes

static NOT_INLINED void overloaded(int value) {
    shapes::sink = value;
}

static NOT_INLINED void overloaded(double value) {
    shapes::sink = static_cast<int>(value) + 1;
}

int main(int argc, char **argv) {
    shapes::Shape *volatile shape = new shapes::Circle;

    for (int i = 0; i < 500; i++) {
        try {
            shapes::paint(*shape);
        } catch (const std::exception &) {
            shapes::recover();
        }
    }
    delete shape;
    overloaded(shapes::twice(argc));
    overloaded(shapes::twice(argc * 1.0));
    overloaded(shapes::twice(argc * 2.0));
    std::thread([] { SPIN(150); }).join();
    return 0;
}
