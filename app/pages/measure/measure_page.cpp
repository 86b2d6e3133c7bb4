#include "app/pages/measure/measure_page.hpp"

#include <QBoxLayout>
#include <QFileInfo>
#include <QJsonDocument>
#include <QMenu>
#include <QScopedValueRollback>
#include <QStackedWidget>

#include "app/pages/measure/device_panels.hpp"
#include "app/pages/measure/experiment_panel.hpp"
#include "app/pages/measure/latency_panel.hpp"
#include "app/pages/measure/occupancy_panel.hpp"
#include "app/scene/state_values.hpp"
#include "app/window/dialogs.hpp"
#include "core/base/files.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/wrapping.hpp"

namespace warpglass {
namespace {

const QStringList measureViewNames{"device", "chip", "capabilities", "occupancy", "latency", "experiments"};
const QStringList originNames{"built-in", "gpu", "file"};

}  // namespace

MeasurePage::MeasurePage(const MeasureMachine& machine)
    : shelf_(machine.gpus),
      recordings_(machine),
      panels_{new DevicePanel(shelf_),    new ChipPanel(shelf_),    new CapabilityPanel(shelf_),
              new OccupancyPanel(shelf_), new LatencyPanel(shelf_), new ExperimentPanel(recordings_)},
      views_(new SegmentedButtons(
          {tr("Device"), tr("Chip"), tr("Capabilities"), tr("Occupancy"), tr("Latency"), tr("Experiments")},
          ButtonLook::Compact)),
      source_(new ChoiceButton({}, ButtonLook::Compact)),
      stack_(new QStackedWidget) {
    QPushButton* file = makeMenuButton(tr("File"), ButtonLook::Compact);
    addActions(*file->menu());
    source_->setObjectName("source");
    auto* top = new WrappingRow;
    top->addWidget(views_);
    top->addStretch();
    top->addWidget(source_);
    top->addWidget(file);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(stack_, 1);
    followTheme(this, [this, column](const Theme& t) {
        column->setContentsMargins(t.gap(), t.px(8), t.gap(), t.gap());
        column->setSpacing(t.px(10));
        source_->setMinimumWidth(t.px(70));
    });
    for (MeasurePanel* each : panels_) {
        stack_->addWidget(each);
        connect(each, &MeasurePanel::changed, this, &MeasurePage::refresh);
        connect(each, &MeasurePanel::stateRequested, this, &MeasurePage::setState);
    }

    connect(views_, &SegmentedButtons::chosen, this, &MeasurePage::refresh);
    connect(&shelf_, &DeviceShelf::changed, this, &MeasurePage::refresh);
    connect(&recordings_, &MeasurementSources::failed, this, &MeasurePage::complain);
    connect(source_, &ChoiceButton::chosen, this, [this](int index) {
        showsExperiments() ? recordings_.choose(listedOrigins_[index]) : shelf_.choose(index);
    });
    setFocusPolicy(Qt::ClickFocus);
    defaults_ = MeasurePage::state();
    defaults_["device"] = QString::fromStdString(defaultProfile().id);
    refresh();
}

// The panels refer to members, which would otherwise go first.
MeasurePage::~MeasurePage() {
    delete stack_;
}

void MeasurePage::addActions(QMenu& fileMenu) {
    const QString suffix = measure::recordingSuffix.data();
    fileMenu.addAction(addAction(tr("Export the numbers as &CSV…"), this, [this] {
        askForFile(tr("Export as CSV"), "csv", true,
                   [this](const QString& path) { return writeFile(path.toStdString(), panel().csv()); });
    }));
    fileMenu.addAction(addAction(tr("Open a &recording…"), this, [this, suffix] {
        askForFile(tr("Open a recording"), suffix, false,
                   [this](const QString& path) { return openFile(path); });
    }));
    QAction* record = onlyOnDesktop(addAction(tr("Record this &GPU to a file…"), this, [this, suffix] {
        askForFile(tr("Record this GPU"), suffix, true, [this](const QString& path) {
            setState({{"view", "experiments"}});
            recordings_.cancel();
            recordings_.record({}, path);
            return Result<void>();
        });
    }));
    record->setEnabled(recordings_.from(MeasurementOrigin::ThisGpu) != nullptr);
    fileMenu.addAction(record);
    for (int view = 0; view < measureViewNames.size(); ++view)
        addAction(tr("Show: %1").arg(views_->button(view)->text()),
                  QKeySequence(QString("Alt+%1").arg(view + 1)), this,
                  [this, view] { views_->button(view)->click(); });
}

void MeasurePage::askForFile(const QString& title, const QString& suffix, bool toSave,
                             const std::function<Result<void>(const QString&)>& use) {
    (toSave ? askWhereToSave : askWhatToOpen)(*this, {title, {"*." + suffix}},
                                              [this, use](const QString& path) {
                                                  if (const Result<void> done = use(path); !done)
                                                      complain(done.error());
                                              });
}

void MeasurePage::complain(const Error& error) {
    showErrorBox(*this, tr("Measure"), error);
}

MeasurePanel& MeasurePage::panel() const {
    return *panels_[views_->current()];
}

bool MeasurePage::showsExperiments() const {
    return &panel() == panels_.back();
}

void MeasurePage::refresh() {
    if (isReadingState_) return;
    stack_->setCurrentWidget(&panel());

    QStringList choices = shelf_.titles();
    int chosen = shelf_.currentIndex();
    if (showsExperiments()) {
        const QString wordings[] = {tr("%1 (built in)"), tr("%1 (here)"), tr("%1 (file)")};
        choices.clear();
        listedOrigins_.clear();
        for (const auto origin :
             {MeasurementOrigin::BuiltIn, MeasurementOrigin::ThisGpu, MeasurementOrigin::File})
            if (const measure::Measurements* recording = recordings_.from(origin)) {
                if (origin == recordings_.origin()) chosen = static_cast<int>(choices.size());
                listedOrigins_.push_back(origin);
                choices << wordings[static_cast<int>(origin)].arg(
                    QString::fromStdString(recording->device.profile.name).remove("NVIDIA ").left(30));
            }
    }
    source_->setAccessibleName(showsExperiments() ? tr("Timings to show") : tr("Device to show"));
    source_->setChoices(choices);
    source_->setCurrent(chosen);
    setStatus(panel().status());
    if (panel().isComplete()) markPictureReady();
}

void MeasurePage::adopt(const std::optional<measure::Measurements>& recording, const QString& path) {
    openedPath_ = path;
    shelf_.setRecorded(recording ? std::optional(recording->device) : std::nullopt);
    recordings_.setOpened(recording);
}

Result<void> MeasurePage::openFile(const QString& path) {
    return measure::readMeasurements(path.toStdString()).map([&](const measure::Measurements& recording) {
        adopt(recording, QFileInfo(path).absoluteFilePath());
        if (!recording.timings.empty() &&
            !recording.timings.contains(state()["experiment"].toString().toStdString()))
            setState({{"experiment", QString::fromStdString(recording.timings.begin()->first)}});
        setState({{"view", "experiments"}, {"timings", "file"}, {"device", "recorded"}, {"show", "timings"}});
    });
}

QJsonObject MeasurePage::state() const {
    QJsonObject state{{"view", measureViewNames[views_->current()]},
                      {"device", QString::fromStdString(shelf_.current().profile.id)},
                      {"timings", originNames[static_cast<int>(recordings_.origin())]}};
    if (!openedPath_.isEmpty()) state["file"] = openedPath_;
    for (const MeasurePanel* each : panels_) each->writeState(state);
    return state;
}

void MeasurePage::setState(const QJsonObject& state) {
    {
        const QScopedValueRollback reading(isReadingState_, true);
        if (const QString path = state["file"].toString(); !path.isEmpty() && path != openedPath_)
            if (const auto recording = measure::readMeasurements(path.toStdString())) adopt(*recording, path);
        views_->setCurrent(readChoice(state["view"], measureViewNames, views_->current()));
        shelf_.choose(shelf_.indexOf(state["device"].toString()));
        recordings_.choose(readChoice(state["timings"], originNames, recordings_.origin()));
        for (MeasurePanel* each : panels_) each->readState(state);
    }
    refresh();
}

Deferred<QJsonObject> MeasurePage::prepareScene() const {
    QJsonObject scene = state();
    scene.remove("file");
    const auto carry = [&scene](const measure::Measurements& recording) {
        scene["recording"] =
            QJsonDocument::fromJson(QByteArray::fromStdString(recordingText(recording))).object();
    };
    // This computer's GPU goes along as a recording, since the scene may be opened where there is none.
    const bool usesGpu = showsExperiments() ? scene["timings"] == "gpu"
                                            : scene["device"] == "gpu" || scene["compare"] == "gpu";
    if (usesGpu) {
        carry(*recordings_.from(MeasurementOrigin::ThisGpu));
        scene["timings"] = "file";
        for (const char* key : {"device", "compare"})
            if (scene[key] == "gpu") scene[key] = "recorded";
    } else if (const measure::Measurements* opened = recordings_.from(MeasurementOrigin::File)) {
        carry(*opened);
    }
    return alreadyDone(scene);
}

Result<void> MeasurePage::restoreScene(const QJsonObject& scene) {
    if (scene.contains("recording")) {
        const auto recording =
            measure::parseMeasurements(QJsonDocument(scene["recording"].toObject()).toJson().toStdString());
        if (!recording) return fail(recording.error());
        const QScopedValueRollback reading(isReadingState_, true);
        adopt(*recording, {});
    }
    QJsonObject whole = defaults_;
    for (auto entry = scene.begin(); entry != scene.end(); ++entry) whole[entry.key()] = entry.value();
    whole.remove("file");
    if (shelf_.indexOf(whole["device"].toString()) < 0) whole["device"] = defaults_["device"];
    setState(whole);
    return {};
}

Deferred<QJsonObject> MeasurePage::prepareFacts() const {
    return alreadyDone(panel().facts());
}

}  // namespace warpglass
