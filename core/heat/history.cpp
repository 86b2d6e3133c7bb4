#include "core/heat/history.hpp"

#include <fmt/core.h>

namespace warpglass::heat {

void History::add(const Reading& reading) {
    constexpr std::size_t mostReadings = 1024;
    if (!readings_.empty() && readings_.back().step == reading.step) {
        const std::optional<float> change = readings_.back().change;
        readings_.back() = reading;
        if (!reading.change) readings_.back().change = change;
        return;
    }
    const std::size_t count = readings_.size();
    if (count >= 2 && readings_[count - 1].step - readings_[count - 2].step < spacing_) readings_.pop_back();
    readings_.push_back(reading);
    if (readings_.size() <= mostReadings) return;

    for (std::size_t i = 0; i <= mostReadings / 2; ++i) readings_[i] = readings_[2 * i];
    readings_.resize(mostReadings / 2 + 1);
    spacing_ = (readings_.back().step - readings_.front().step) / (mostReadings / 2);
}

void History::forgetProbe(std::size_t index) {
    for (Reading& reading : readings_) reading.probes[index].reset();
}

std::string probesAsCsv(std::span<const Reading> readings, const Probes& probes) {
    std::string text = "step";
    for (std::size_t i = 0; i < probes.size(); ++i)
        if (probes[i])
            text += fmt::format(",{} (column {} row {})", probeName(i), probes[i]->column, probes[i]->row);
    for (const Reading& reading : readings) {
        std::string values;
        for (std::size_t i = 0; i < probes.size(); ++i)
            if (probes[i]) values += reading.probes[i] ? fmt::format(",{}", *reading.probes[i]) : ",";
        if (values.find_first_not_of(',') != std::string::npos)
            text += fmt::format("\n{}{}", reading.step, values);
    }
    return text + "\n";
}

}  // namespace warpglass::heat
