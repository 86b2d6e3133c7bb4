#pragma once

#include <QThreadPool>
#include <memory>
#include <stop_token>

namespace warpglass {

class Notice;
namespace stepping {
struct Run;
}

/// "Run on GPU": hands a run to `warpglass on-gpu`, and tells in a notice what came of it.
class GpuLauncher : public QObject {
    Q_OBJECT

public:
    GpuLauncher(Notice& notice, QObject* parent);
    ~GpuLauncher() override;

    /// Asks first if the run has errors.
    void offer(const std::shared_ptr<const stepping::Run>& run);
    void cancel();
    /// Starts this program rather than the running one, and leaves it to that to look for a GPU.
    void useProgram(const std::string& path) { program_ = path; }

private:
    void start(const stepping::Run& run);

    Notice& notice_;
    std::string program_;
    bool running_ = false;
    std::stop_source stop_;
    QThreadPool worker_;
};

}  // namespace warpglass
