#include "app/pages/measure/device_shelf.hpp"

#include "core/measure/profile_details.hpp"

namespace warpglass {

DeviceShelf::DeviceShelf(std::vector<measure::DeviceDescription> gpus) : devices_(std::move(gpus)) {
    const auto newestAt = std::ssize(devices_);
    for (const DeviceProfile& profile : builtInProfiles())
        devices_.insert(devices_.begin() + newestAt, measure::describeProfile(profile));
}

QString DeviceShelf::titleOf(const measure::DeviceDescription& device) {
    const QString name = QString::fromStdString(device.profile.name).left(40);
    if (device.profile.id.starts_with("gpu")) return tr("%1 (here)").arg(name);
    return device.profile.id == "recorded" ? tr("%1 (recorded)").arg(name) : name;
}

QStringList DeviceShelf::titles() const {
    QStringList titles;
    for (const measure::DeviceDescription& device : devices_) titles << titleOf(device);
    return titles;
}

int DeviceShelf::indexOf(const QString& id) const {
    for (int index = 0; index < std::ssize(devices_); ++index)
        if (devices_[index].profile.id == id.toStdString()) return index;
    return -1;
}

void DeviceShelf::choose(int index) {
    if (index >= 0 && index < std::ssize(devices_) && std::exchange(current_, index) != index) emit changed();
}

void DeviceShelf::setRecorded(const std::optional<measure::DeviceDescription>& device) {
    if (indexOf("recorded") >= 0) devices_.pop_back();
    if (device) devices_.push_back(*device);
    if (current_ >= std::ssize(devices_)) current_ = 0;
    emit changed();
}

PageStatus DeviceShelf::origin() const {
    const DeviceProfile& profile = current().profile;
    const QString name = QString::fromStdString(profile.name);
    if (profile.id.starts_with("gpu")) return {tr("Reported by %1").arg(name)};
    return {(profile.id == "recorded" ? tr("Recorded on %1") : tr("Built-in profile of %1")).arg(name),
            PageStatus::Tone::Modelled};
}

}  // namespace warpglass
