// One rank's part of a quantity on the grid.
#pragma once

#include "partition.h"

#include <cstddef>
#include <vector>

namespace grid {

// Indices -1 and `rows` or `size` are a border: a neighbour's row, or zero at the grid's edge.
template <typename T>
class Field {
public:
    explicit Field(const Block &block)
        : block_(block), values_(static_cast<std::size_t>(block.rows + 2) * (block.size + 2)) {
    }

    const Block &block() const {
        return block_;
    }
    T *operator[](int row) {
        return &values_[offset(row)];
    }
    const T *operator[](int row) const {
        return &values_[offset(row)];
    }

private:
    std::size_t offset(int row) const {
        return static_cast<std::size_t>(row + 1) * (block_.size + 2) + 1;
    }

    Block block_;
    std::vector<T> values_;
};

template <typename T>
T dot(const Field<T> &a, const Field<T> &b) {
    T sum = 0;
    for (int row = 0; row < a.block().rows; row++)
        for (int column = 0; column < a.block().size; column++)
            sum += a[row][column] * b[row][column];
    return sum;
}

// y = a x + b y
template <typename T>
void combine(T a, const Field<T> &x, T b, Field<T> &y) {
    for (int row = 0; row < x.block().rows; row++)
        for (int column = 0; column < x.block().size; column++)
            y[row][column] = a * x[row][column] + b * y[row][column];
}

} // namespace grid
