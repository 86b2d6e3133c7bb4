#include "core/heat/rooms.hpp"

#include <bit>

#include "core/heat/painting.hpp"

namespace warpglass::heat {
namespace {

/// A stroke measured in fractions of the plate.
struct Shape {
    double fromX, fromY, toX, toY, radius;
};

void draw(Plate& plate, Shape shape, Brush brush) {
    const auto cell = [&](double x, double y) {
        return Cell{static_cast<int>(x * plate.size), static_cast<int>(y * plate.size)};
    };
    paint(plate, Stroke{cell(shape.fromX, shape.fromY), cell(shape.toX, shape.toY),
                        static_cast<float>(shape.radius * plate.size), brush});
}

void addFins(Plate& plate) {
    draw(plate, {0.2, 0.72, 0.8, 0.72, 0.03}, Brush::Cooler);
    for (const double x : {0.2, 0.4, 0.6, 0.8}) draw(plate, {x, 0.72, x, 0.2, 0.015}, Brush::Cooler);
}

/// Sierpinski's carpet, its levels hot and cold in turn. A square of side s melts in about s^2 steps, so at
/// any speed and any zoom, one of the levels is melting.
void addCarpet(Plate& plate) {
    // Bit k says that a coordinate is in the middle third at level k.
    std::vector<unsigned> middles(plate.size);
    for (int along = 0; along < plate.size; ++along) {
        std::int64_t parts = 3;
        for (int level = 0; parts <= plate.size; ++level, parts *= 3)
            if (along * parts / plate.size % 3 == 1) middles[along] |= 1U << level;
    }
    for (int row = 1; row < plate.size - 1; ++row)
        for (int column = 1; column < plate.size - 1; ++column)
            if (const unsigned levels = middles[row] & middles[column]; levels != 0)
                plate.temperature[plate.index({column, row})] =
                    std::countr_zero(levels) % 2 == 0 ? hotWall : coolerTemperature;
}

}  // namespace

Plate furnish(Room room, int size) {
    Plate plate = standardPlate(size);
    switch (room) {
        case Room::HotWall: break;
        case Room::Stove:
            draw(plate, {0.3, 0.68, 0.3, 0.68, 0.045}, Brush::Heater);
            draw(plate, {0.6, 0.35, 0.8, 0.35, 0.02}, Brush::Cooler);
            break;
        case Room::HeatSink: addFins(plate); break;
        case Room::Ember:
            draw(plate, {0.5, 0.55, 0.5, 0.55, 0.16}, Brush::Heater);
            draw(plate, {0.5, 0.55, 0.5, 0.55, 0.16}, Brush::Eraser);
            break;
        case Room::FineDetail: addCarpet(plate); break;
    }
    return plate;
}

}  // namespace warpglass::heat
