// What a plot shows. PlotView draws it.
#pragma once

#include <QString>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace warpglass {

enum class AxisScale {
    FromZero,
    Linear,
    Decades,    ///< Logarithmic, with ticks at powers of ten.
    Doublings,  ///< Logarithmic, with ticks at powers of two.
};

struct PlotAxis {
    QString title;  ///< With the unit: "Time (µs)". May be empty.
    AxisScale scale = AxisScale::FromZero;
    std::function<QString(double)> wording;  ///< Of a tick; by default a plain number.
    double step = 0;  ///< On a linear axis, ticks lie at this times a power of two; 0 for round decimals.
    double leastStep = 0;
    QString endText;  ///< For a small plot's x axis: in place of ticks, 0 at one end and this at the other.
};

struct PlotPoint {
    double x = 0, y = 0;
    double low = NAN, high = NAN;  ///< The spread of y, if it has one.
};

enum class LineLook {
    Marked,  ///< With a dot at each point.
    Plain,
    Bars,
    Guide,  ///< A limit to compare with, in grey.
};

struct PlotLine {
    QString name;  ///< Written at its end.
    std::size_t ink = 0;
    LineLook look = LineLook::Marked;
    bool dashed = false;
    std::vector<PlotPoint> points;  ///< By x.
};

struct Plot {
    PlotAxis x, y;
    std::vector<PlotLine> lines;
    QString emptyText;  ///< Shown if there are no lines.
};

/// An axis fitted to values. Along a logarithmic one, places are logarithms.
struct AxisRange {
    AxisScale scale = AxisScale::Linear;
    double low = 0, high = 1;
    std::vector<double> ticks;  ///< As values.

    /// 0 at the low end and 1 at the high one. Not finite for what the axis cannot show.
    double share(double value) const;
};

/// Holds every finite value. If `roundEnds`, it starts and ends on a tick.
AxisRange fitAxis(const PlotAxis& axis, const std::vector<double>& values, int mostTicks, bool roundEnds);

/// To three digits, but never fewer than stand before the point: "0.0512", "25.4", "3,352".
QString roundedText(double value);
/// "2²⁰" for a large power of two, and otherwise as above.
QString powerOfTwoText(double value);
/// "48 KiB", "79.2 GiB"
QString bytesText(double bytes);

/// A heading, and a row for each point.
std::string plotCsv(const Plot& plot);

}  // namespace warpglass
