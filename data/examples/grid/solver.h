// The conjugate-gradient method, as one rank sees it.
#pragma once

#include "monitor.h"
#include "stencil.h"
#include "team.h"

namespace grid {

class Solver {
public:
    Solver(const Operator &matrix, Team &team, Monitor &monitor, int rank);

    // out = A in
    void multiply(Field<double> &in, Field<double> &out);

    // Solves A x = b, starting from an `x` of zero. Returns the number of iterations.
    int solve(const Field<double> &b, Field<double> &x);

private:
    const Operator &matrix_;
    Team &team_;
    Monitor &monitor_;
    int rank_;
};

} // namespace grid
