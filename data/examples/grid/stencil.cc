#include "stencil.h"

namespace grid {

void Stencil::apply(const Field<double> &in, Field<double> &out) const {
    const Block &block = in.block();

    for (int row = 0; row < block.rows; row++) {
        const double top = block.position(block.first_row + row - 0.5);
        const double bottom = block.position(block.first_row + row + 0.5);

        for (int column = 0; column < block.size; column++) {
            const double above = conductivity(top);
            const double below = conductivity(bottom);
            const double here = in[row][column];
            const double sideways = 2 * here - in[row][column - 1] - in[row][column + 1];

            out[row][column] = above * (here - in[row - 1][column]) +
                               below * (here - in[row + 1][column]) +
                               (above + below) / 2 * sideways;
        }
    }
}

// Each layer conducts best at its own depth, and fades into its neighbours.
double LayeredGround::conductivity(double depth) const {
    double sum = 1;

    for (const Layer &layer : layers_) {
        const double distance = (depth - layer.depth) / layer.thickness;
        sum += layer.strength / (1 + distance * distance);
    }
    return sum;
}

LayeredGround::LayeredGround(int layers) {
    for (int i = 0; i < layers; i++)
        layers_.push_back({(i + 0.5) / layers, 0.5 / layers, 0.1 * (1 + i % 5)});
}

double UniformGround::conductivity(double /*depth*/) const {
    return 1;
}

} // namespace grid
