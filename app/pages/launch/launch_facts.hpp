#pragma once

#include <QJsonObject>

#include "core/launch/launch_check.hpp"
#include "core/launch/launch_record.hpp"

namespace warpglass {

/// What lessons can claim of a legal launch and its selected thread. docs/launch.md lists the names.
QJsonObject launchFacts(const LaunchRecord& record, ThreadId selected);

QJsonObject refusalFacts(const LaunchRefusal& refusal);

}  // namespace warpglass
