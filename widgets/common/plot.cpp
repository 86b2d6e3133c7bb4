#include "widgets/common/plot.hpp"

#include <QLocale>
#include <algorithm>

#include "core/base/csv.hpp"

namespace warpglass {
namespace {

double placeOnAxis(AxisScale scale, double value) {
    return scale == AxisScale::Decades     ? std::log10(value)
           : scale == AxisScale::Doublings ? std::log2(value)
                                           : value;
}

double valueOnAxis(AxisScale scale, double place) {
    return scale == AxisScale::Decades     ? std::pow(10, place)
           : scale == AxisScale::Doublings ? std::exp2(place)
                                           : place;
}

double tickStep(const PlotAxis& axis, double least) {
    if (axis.scale >= AxisScale::Decades) return std::ceil(least);
    if (axis.step > 0) return axis.step * std::exp2(std::max(0.0, std::ceil(std::log2(least / axis.step))));
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least) return factor * power;
    return 10 * power;
}

}  // namespace

double AxisRange::share(double value) const {
    return (placeOnAxis(scale, value) - low) / (high - low);
}

AxisRange fitAxis(const PlotAxis& axis, const std::vector<double>& values, int mostTicks, bool roundEnds) {
    AxisRange range{axis.scale, INFINITY, -INFINITY};
    if (axis.scale == AxisScale::FromZero) range.low = range.high = 0;
    for (const double value : values)
        if (const double place = placeOnAxis(axis.scale, value); std::isfinite(place)) {
            range.low = std::min(range.low, place);
            range.high = std::max(range.high, place);
        }
    if (range.low > range.high) range.low = range.high = 0;
    if (range.high - range.low <= 1e-9 * std::abs(range.low))
        range.high = range.low + std::max(1.0, 0.01 * std::abs(range.low));

    constexpr double slack = 1e-6;
    const double step =
        tickStep(axis, std::max(axis.leastStep, (range.high - range.low) / std::max(mostTicks - 1, 1)));
    if (roundEnds) {
        range.low = std::floor(range.low / step + slack) * step;
        range.high = std::max(std::ceil(range.high / step - slack) * step, range.low + step);
    }
    const double first = std::ceil(range.low / step - slack);
    for (int tick = 0; first + tick <= range.high / step + slack; ++tick)
        range.ticks.push_back(valueOnAxis(axis.scale, (first + tick) * step));
    return range;
}

QString roundedText(double value) {
    const double size = std::abs(value);
    if (size == 0) return QStringLiteral("0");
    const QString text = size >= 99.95 && size < 1e12 ? QLocale(QLocale::English).toString(value, 'f', 0)
                                                      : QString::number(value, 'g', 3);
    return QString(text).replace('-', QChar(0x2212));
}

QString powerOfTwoText(double value) {
    int exponent = 0;
    if (value <= 1024 || std::frexp(value, &exponent) != 0.5) return roundedText(value);
    QString text = QStringLiteral("2");
    for (const QChar digit : QString::number(exponent - 1))
        text += QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    return text;
}

QString bytesText(double bytes) {
    for (const char* unit : {" B", " KiB", " MiB"}) {
        if (bytes < 1024) return roundedText(bytes) + unit;
        bytes /= 1024;
    }
    return roundedText(bytes) + " GiB";
}

std::string plotCsv(const Plot& plot) {
    const auto number = [](double value) {
        return std::isnan(value) ? std::string() : QString::number(value, 'g', 10).toStdString();
    };
    std::string text =
        csvLine({"series", plot.x.title.toStdString(), plot.y.title.toStdString(), "low", "high"});
    for (const PlotLine& line : plot.lines)
        for (const PlotPoint& point : line.points)
            text += csvLine({line.name.toStdString(), number(point.x), number(point.y), number(point.low),
                             number(point.high)});
    return text;
}

}  // namespace warpglass
