#pragma once

#include <QObject>
#include <memory>

#include "core/replay/chart.hpp"
#include "core/replay/moment.hpp"

namespace warpglass {

/// Where the Program page stands in its run. Every view reads it and may write it.
class ProgramSelection : public QObject {
    Q_OBJECT
public:
    explicit ProgramSelection(QObject* parent = nullptr);

    /// Without a run it has no events.
    const timeline::Timeline& timeline() const { return *timeline_; }
    const replay::Chart& chart() const { return chart_; }
    /// Null means none. The step stays, as far as it can.
    void setTimeline(std::shared_ptr<const timeline::Timeline> timeline);

    const replay::Moment& moment() const { return moment_; }
    std::uint32_t step() const { return moment_.step; }
    std::uint32_t lastStep() const { return replay::lastStep(*timeline_); }
    /// Stops at the start and at the end.
    void moveTo(std::int64_t step);

    replay::Paging paging() const { return paging_; }
    void setPaging(replay::Paging paging);

signals:
    void changed();
    /// Comes before changed().
    void timelineChanged();

private:
    std::shared_ptr<const timeline::Timeline> timeline_;
    replay::Chart chart_;
    replay::Moment moment_;
    replay::Paging paging_ = replay::Paging::OnDemand;
};

}  // namespace warpglass
