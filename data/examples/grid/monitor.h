// Watches the residual, to tell how large it ever gets at a single point.
#pragma once

#include "field.h"

#include <mutex>

namespace grid {

class Monitor {
public:
    // Any rank may call this at any time.
    void observe(const Field<double> &residual);

    double peak() const {
        return peak_;
    }

private:
    std::mutex mutex_;
    double peak_ = 0;
};

} // namespace grid
