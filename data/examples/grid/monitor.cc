#include "monitor.h"

#include <algorithm>
#include <cmath>

namespace grid {

void Monitor::observe(const Field<double> &residual) {
    const std::lock_guard<std::mutex> lock(mutex_);

    for (int row = 0; row < residual.block().rows; row++)
        for (int column = 0; column < residual.block().size; column++)
            peak_ = std::max(peak_, std::abs(residual[row][column]));
}

} // namespace grid
