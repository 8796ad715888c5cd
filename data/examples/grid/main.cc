// grid [SIZE [THREADS [LAYERS]]]: solves for a known temperature, and checks the answer.
#include "solver.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace grid {

struct Outcome {
    int iterations;
    double error; // relative to the known temperature
};

static Field<double> known_temperature(const Block &block) {
    Field<double> field(block);

    for (int row = 0; row < block.rows; row++) {
        for (int column = 0; column < block.size; column++) {
            const double x = block.position(column);
            const double y = block.position(block.first_row + row);
            field[row][column] = x * (1 - x) * y * (1 - y) * std::exp(x + 2 * y);
        }
    }
    return field;
}

static Outcome solve_block(const Block &block, Solver &solver, Team &team, int rank) {
    Field<double> known = known_temperature(block);
    Field<double> heat(block);
    Field<double> found(block);

    solver.multiply(known, heat);
    const int iterations = solver.solve(heat, found);

    combine(-1.0, known, 1.0, found);
    const double error = team.sum(rank, dot(found, found));
    return {iterations, std::sqrt(error / team.sum(rank, dot(known, known)))};
}

static std::unique_ptr<Operator> make_ground(int layers) {
    if (layers == 0)
        return std::make_unique<UniformGround>();
    return std::make_unique<LayeredGround>(layers);
}

// -1 for anything but a number from 0 to 10000.
static int parse_count(const char *text) {
    char *end = nullptr;
    const long value = std::strtol(text, &end, 10);
    return end != text && *end == '\0' && value >= 0 && value <= 10000 ? static_cast<int>(value)
                                                                       : -1;
}

} // namespace grid

int main(int argc, char **argv) {
    const int size = argc > 1 ? grid::parse_count(argv[1]) : 160;
    const int ranks = argc > 2 ? grid::parse_count(argv[2]) : 3;
    const int layers = argc > 3 ? grid::parse_count(argv[3]) : 80;
    if (argc > 4 || size < 1 || ranks < 1 || layers < 0) {
        std::fputs("Usage: grid [SIZE [THREADS [LAYERS]]]\n", stderr);
        return 2;
    }

    const std::unique_ptr<grid::Operator> ground = grid::make_ground(layers);
    grid::Team team(ranks);
    grid::Monitor monitor;
    grid::Outcome outcome = {};

    team.run([&](int rank) {
        grid::Solver solver(*ground, team, monitor, rank);
        const grid::Outcome own =
            solve_block(grid::partition(size, ranks, rank), solver, team, rank);
        if (rank == 0)
            outcome = own;
    });

    const bool correct = outcome.error < 1e-6;
    std::printf("%d x %d points on %d threads: %d iterations, peak residual %.2g\n", size, size,
                ranks, outcome.iterations, monitor.peak());
    std::printf("Error %.1e: %s\n", outcome.error, correct ? "correct" : "WRONG");
    return correct ? 0 : 1;
}
