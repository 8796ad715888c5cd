#include "solver.h"

namespace grid {

Solver::Solver(const Operator &matrix, Team &team, Monitor &monitor, int rank)
    : matrix_(matrix), team_(team), monitor_(monitor), rank_(rank) {
}

void Solver::multiply(Field<double> &in, Field<double> &out) {
    team_.exchange_borders(rank_, in);
    matrix_.apply(in, out);
}

int Solver::solve(const Field<double> &b, Field<double> &x) {
    constexpr double tolerance = 1e-8;
    const int most_iterations = 20 * b.block().size;
    Field<double> residual = b;
    Field<double> direction = b;
    Field<double> product(b.block());
    double norm = team_.sum(rank_, dot(residual, residual));
    const double goal = tolerance * tolerance * norm;
    int iterations = 0;

    for (; norm > goal && iterations < most_iterations; iterations++) {
        multiply(direction, product);
        const double step = norm / team_.sum(rank_, dot(direction, product));
        combine(step, direction, 1.0, x);
        combine(-step, product, 1.0, residual);
        monitor_.observe(residual);

        const double previous = norm;
        norm = team_.sum(rank_, dot(residual, residual));
        combine(1.0, residual, norm / previous, direction);
    }
    return iterations;
}

} // namespace grid
