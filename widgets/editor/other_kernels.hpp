#pragma once

#include <QSet>
#include <QString>

namespace warpglass {

/// The lines, from 1, that an audience can do without while the kernel at `kernelLine` runs: other kernels
/// with the comments above them, and the comments that say how to launch.
QSet<int> linesBesideKernel(const QString& code, int kernelLine);

}  // namespace warpglass
