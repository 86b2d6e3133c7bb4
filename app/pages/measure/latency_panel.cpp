#include "app/pages/measure/latency_panel.hpp"

#include <QBoxLayout>

#include "core/base/say.hpp"
#include "core/launch/counted.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/number_field.hpp"
#include "widgets/common/plot_view.hpp"
#include "widgets/measure/schedule_view.hpp"

namespace warpglass {
namespace {

constexpr int mostScheduledWarps = 16;

struct LatencyKey {
    const char* name;
    int measure::LatencySetup::*member;
    int most;
};

constexpr LatencyKey latencyKeys[] = {{"warps", &measure::LatencySetup::warps, mostScheduledWarps},
                                      {"issue", &measure::LatencySetup::issueCycles, 1000},
                                      {"wait", &measure::LatencySetup::waitCycles, 10000}};

}  // namespace

LatencyPanel::LatencyPanel(const DeviceShelf& shelf)
    : shelf_(shelf),
      statement_(makeSentence(true)),
      explanation_(makeSentence(false)),
      timeline_(new ScheduleView),
      curve_(new PlotView) {
    const QString titles[] = {tr("Warps"), tr("Instructions"), tr("Wait (cycles)")};
    QBoxLayout *fields = makeRow(), *cards = makeRow(), *column = makeColumn();
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const LatencyKey key = latencyKeys[index];
        fields_[index] = addField(*fields, key.name, titles[index], 1, key.most);
        connect(fields_[index], &NumberField::edited, this, [this, key](std::uint64_t value) {
            setup_.*key.member = static_cast<int>(value);
            refresh();
        });
    }
    fields->addStretch();
    auto* left = new Card;
    left->body()->addLayout(fields);
    left->body()->addWidget(timeline_, 1);
    auto* right = new Card;
    right->body()->addWidget(curve_, 1);
    right->body()->addWidget(explanation_);
    cards->addWidget(left, 7);
    cards->addWidget(right, 3);
    column->addWidget(statement_);
    column->addLayout(cards, 1);
    setLayout(column);

    curve_->setObjectName("busyCurve");
    connect(curve_, &PlotView::picked, this, [this](double warps) { readState({{"warps", warps}}); });
    connect(&shelf, &DeviceShelf::changed, this, &LatencyPanel::refresh);
    LatencyPanel::readState({});
}

void LatencyPanel::refresh() {
    const measure::Schedule schedule = scheduleWarps(setup_);
    timeline_->setSchedule(schedule, setup_.warps);
    statement_->setText((schedule.busy < 1 ? tr("The scheduler is busy %1% of the time. Every load takes %2"
                                                ", and %3 would fill that wait.")
                                           : tr("The scheduler is busy %1% of the time. Every load still "
                                                "takes %2, but that wait is filled by %3."))
                            .arg(roundedText(100 * schedule.busy))
                            .arg(QString::fromStdString(
                                     sayCount(setup_.waitCycles, "{} cycle", "{} cycles", setup_.waitCycles)),
                                 QString::fromStdString(
                                     counted(static_cast<std::uint64_t>(schedule.warpsToHide), Noun::Warp))));

    const DeviceProfile& device = shelf_.current().profile;
    const auto room = static_cast<int>(device.maxThreadsPerSm / lanesPerWarp / 4);
    explanation_->setText(
        tr("Switching warps costs nothing, because every resident warp keeps its registers.") + ' ' +
        (setup_.warps <= room
             ? tr("Each of an SM's 4 schedulers holds up to %1 warps on %2, so this is %3% occupancy.")
                   .arg(QString::number(room), QString::fromStdString(device.name),
                        roundedText(100.0 * setup_.warps / room))
             : tr("On %1 a scheduler holds only %2 warps.")
                   .arg(QString::fromStdString(device.name), QString::number(room))));

    PlotLine busy;
    for (measure::LatencySetup other{1, setup_.issueCycles, setup_.waitCycles};
         other.warps <= mostScheduledWarps; ++other.warps)
        busy.points.push_back({1.0 * other.warps, 100 * scheduleWarps(other).busy});
    curve_->setPlot(
        {{.title = tr("Warps"), .step = 1}, {.title = tr("Scheduler busy (%)"), .step = 25}, {busy}},
        setup_.warps);
    emit changed();
}

void LatencyPanel::writeState(QJsonObject& state) const {
    for (const LatencyKey& key : latencyKeys) state[key.name] = setup_.*key.member;
}

void LatencyPanel::readState(const QJsonObject& state) {
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const LatencyKey& key = latencyKeys[index];
        setup_.*key.member = readBetween(state[key.name], 1, key.most, setup_.*key.member);
        fields_[index]->setValue(setup_.*key.member);
    }
    refresh();
}

QJsonObject LatencyPanel::facts() const {
    const measure::Schedule schedule = scheduleWarps(setup_);
    return {{"busy_percent", 100 * schedule.busy},
            {"warps_to_hide", schedule.warpsToHide},
            {"load_cycles", schedule.turns.front().loaded - schedule.turns.front().stall}};
}

PageStatus LatencyPanel::status() const {
    return {tr("A model of one warp scheduler"), PageStatus::Tone::Modelled};
}

std::string LatencyPanel::csv() const {
    return plotCsv(curve_->plot());
}

}  // namespace warpglass
