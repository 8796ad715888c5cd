// Shares the rows of the grid out among the ranks.
#pragma once

namespace grid {

struct Block {
    int size; // points along a side of the whole grid
    int first_row;
    int rows;

    // Where a row or column of the whole grid lies, between 0 and 1.
    double position(double index) const {
        return (index + 1) / (size + 1);
    }
};

Block partition(int size, int ranks, int rank);

} // namespace grid
