// The matrix of the equation, which is applied and never stored.
#pragma once

#include "field.h"

#include <vector>

namespace grid {

class Operator {
public:
    virtual ~Operator() = default;

    // out = A in. The border of `in` must be up to date.
    virtual void apply(const Field<double> &in, Field<double> &out) const = 0;
};

// -div(k grad u) on five points, for a conductivity k that varies with depth.
class Stencil : public Operator {
public:
    void apply(const Field<double> &in, Field<double> &out) const override;

protected:
    virtual double conductivity(double depth) const = 0;
};

class UniformGround : public Stencil {
protected:
    double conductivity(double depth) const override;
};

class LayeredGround : public Stencil {
public:
    explicit LayeredGround(int layers);

protected:
    double conductivity(double depth) const override;

private:
    struct Layer {
        double depth;
        double thickness;
        double strength;
    };

    std::vector<Layer> layers_;
};

} // namespace grid
