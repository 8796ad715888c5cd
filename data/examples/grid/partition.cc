#include "partition.h"

#include <algorithm>

namespace grid {

Block partition(int size, int ranks, int rank) {
    constexpr int tile = 32;
    const int tiles = (size + tile - 1) / tile;
    const int share = (tiles + ranks - 1) / ranks * tile;
    const int first_row = std::min(rank * share, size);

    return {size, first_row, std::min(share, size - first_row)};
}

} // namespace grid
