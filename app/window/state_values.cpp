#include "app/window/state_values.hpp"

namespace warpglass {

std::uint64_t readCount(const QJsonValue& value, std::uint64_t otherwise) {
    if (const qint64 number = value.toInteger(-1); number >= 0) return number;
    bool isNumber = false;
    const std::uint64_t count = value.toString().toULongLong(&isNumber);
    return isNumber ? count : otherwise;
}

QJsonValue dimsValue(Dim3 size) {
    return QString("%1x%2x%3").arg(size.x).arg(size.y).arg(size.z);
}

Dim3 readDims(const QJsonValue& value, Dim3 otherwise) {
    const QString text = value.isDouble() ? QString::number(value.toInteger(-1)) : value.toString();
    return parseDim3(text.toStdString()).value_or(otherwise);
}

void writeLaunch(QJsonObject& state, const LaunchConfig& config) {
    state["grid"] = dimsValue(config.grid);
    state["block"] = dimsValue(config.block);
    state["shared"] = static_cast<qint64>(config.dynamicSharedBytes);
}

LaunchConfig readLaunch(const QJsonObject& state, const LaunchConfig& otherwise) {
    return {readDims(state["grid"], otherwise.grid), readDims(state["block"], otherwise.block),
            readCount(state["shared"], otherwise.dynamicSharedBytes)};
}

}  // namespace warpglass
