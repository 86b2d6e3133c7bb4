#pragma once

#include <QJsonObject>
#include <vector>

namespace warpglass {

struct LaunchPreset {
    QString title;
    QJsonObject state;  ///< For LaunchPage::setState().
    bool startsGroup = false;
};

/// The first is what a new user sees.
std::vector<LaunchPreset> launchPresets();

}  // namespace warpglass
