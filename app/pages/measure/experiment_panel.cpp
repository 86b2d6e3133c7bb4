#include "app/pages/measure/experiment_panel.hpp"

#include <QBoxLayout>
#include <QStackedWidget>

#include "app/pages/measure/experiment_pictures.hpp"
#include "app/pages/measure/experiment_words.hpp"
#include "app/pages/measure/worked_example.hpp"
#include "app/scene/state_values.hpp"
#include "kernels/measure/kernel_table.hpp"
#include "widgets/common/aside.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/plot_view.hpp"
#include "widgets/editor/code_editor.hpp"

namespace warpglass {
namespace {

const QStringList shownNames{"timings", "counts", "code"};

QStringList experimentIds() {
    QStringList ids;
    for (const measure::Experiment& experiment : measure::allExperiments())
        ids << QString::fromStdString(std::string(experiment.id));
    return ids;
}

QStringList experimentTitles() {
    QStringList titles;
    for (const measure::Experiment& experiment : measure::allExperiments())
        titles << wordsFor(experiment).title;
    return titles;
}

}  // namespace

ExperimentPanel::ExperimentPanel(MeasurementSources& recordings)
    : recordings_(recordings),
      experiments_(new ChoiceButton(experimentTitles(), ButtonLook::Compact)),
      shown_(new SegmentedButtons({tr("Timings"), tr("Counts"), tr("Code")}, ButtonLook::Tab)),
      run_(makeButton({}, ButtonLook::Compact)),
      statement_(makeSentence(true)),
      explanation_(makeSentence(false)),
      method_(new Label({}, TextRole::Caption, &Theme::muted)),
      stack_(new QStackedWidget),
      plot_(new PlotView),
      counters_(new TextTable),
      readings_(new TextTable),
      countersArea_(counters_->scrolling(tr("Counters of each variant"))),
      code_(new CodeEditor),
      example_(new WorkedExample) {
    experiments_->setAccessibleName(tr("Experiment"));
    plot_->setObjectName("experimentPlot");
    readings_->setObjectName("readings");
    code_->setEditable(false);
    code_->setAccessibleName(tr("Kernels of the experiment"));
    method_->setWordWrap(true);
    markAsAside(*method_);
    setStyleFlag(run_, "primary", true);
    QBoxLayout* column = makeColumn();
    column->addWidget(statement_);
    column->addLayout(buildCards(), 1);
    setLayout(column);

    connect(experiments_, &ChoiceButton::chosen, this, [this] {
        pickedX_.reset();
        refresh();
    });
    connect(plot_, &PlotView::picked, this, [this](double x) { readState({{"x", x}}); });
    connect(shown_, &SegmentedButtons::chosen, this, &ExperimentPanel::refresh);
    connect(run_, &QPushButton::clicked, this, &ExperimentPanel::runOrCancel);
    connect(&recordings, &MeasurementSources::changed, this, &ExperimentPanel::refresh);
    connect(&counts_, &ExperimentCounts::arrived, this, &ExperimentPanel::refresh);
    refresh();
}

QBoxLayout* ExperimentPanel::buildCards() {
    auto* left = new Card;
    left->header()->addWidget(experiments_);
    left->header()->addStretch();
    left->header()->addWidget(shown_);
    for (QWidget* view : std::initializer_list<QWidget*>{plot_, countersArea_, code_})
        stack_->addWidget(view);
    left->body()->addWidget(stack_, 1);
    left->body()->addWidget(example_);
    auto* right = new Card;
    right->body()->addWidget(explanation_);
    right->body()->addWidget(readings_->scrolling(tr("Values at the selected point")), 1);
    right->body()->addWidget(method_);
    right->body()->addWidget(run_);
    QBoxLayout* cards = makeRow();
    cards->addWidget(left, 64);
    cards->addWidget(right, 36);
    return cards;
}

const measure::Experiment& ExperimentPanel::experiment() const {
    return measure::allExperiments()[experiments_->current()];
}

ExperimentPanel::Shown ExperimentPanel::shown() const {
    return static_cast<Shown>(shown_->current());
}

double ExperimentPanel::selectedX() const {
    if (curves_.empty()) return 0;
    double nearest = curves_.front().readings.back().x;
    for (const measure::Curve& curve : curves_)
        for (const measure::Reading& reading : curve.readings)
            if (pickedX_ && std::abs(reading.x - *pickedX_) < std::abs(nearest - *pickedX_))
                nearest = reading.x;
    return nearest;
}

void ExperimentPanel::runOrCancel() {
    if (recordings_.isRunning()) return recordings_.cancel();
    shown_->setCurrent(static_cast<int>(Shown::Timings));
    recordings_.record({experimentIds()[experiments_->current()]});
}

void ExperimentPanel::refresh() {
    shown_->button(static_cast<int>(Shown::Counts))
        ->setEnabled(experiment().counted != measure::Counted::Nothing);
    shown_->button(static_cast<int>(Shown::Code))->setEnabled(!experiment().sourceFile.empty());
    if (!shown_->button(shown_->current())->isEnabled()) shown_->setCurrent(static_cast<int>(Shown::Timings));
    const bool hasGpu = recordings_.from(MeasurementOrigin::ThisGpu) != nullptr;
    run_->setEnabled(hasGpu);
    run_->setText(recordings_.isRunning() ? tr("Cancel")
                  : hasGpu                ? tr("Run on this GPU")
                                          : tr("No GPU here to run it on"));
    example_->setVisible(experiment().id == "bandwidth" && shown() == Shown::Timings);
    explanation_->parentWidget()->setVisible(shown() != Shown::Code);
    explanation_->setText(wordsFor(experiment()).explanation);
    shown() == Shown::Counts ? showCounts() : showTimings();
    if (shown() == Shown::Code) {
        const QString text = findEmbedded(experimentKernels(), experiment().sourceFile)->data();
        if (code_->text() != text) code_->setPlainText(text);
        stack_->setCurrentWidget(code_);
    }
    emit changed();
}

void ExperimentPanel::showTimings() {
    const measure::Measurements& recording = recordings_.current();
    const DeviceProfile& device = recording.device.profile;
    const QString name = QString::fromStdString(device.name);
    curves_ = measuredCurves(experiment(), recording);
    Plot plot = measuredPlot(experiment(), curves_, device);
    plot.emptyText = recordings_.origin() == MeasurementOrigin::ThisGpu
                         ? tr("Run on this GPU takes a few seconds.")
                         : tr("Choose other timings at the top right.");
    plot_->setPlot(std::move(plot), selectedX());
    stack_->setCurrentWidget(plot_);
    readings_->setTable(curves_.empty() ? Table{}
                                        : readingsTable(experiment(), curves_, recording, selectedX()));
    if (curves_.empty()) {
        statement_->setText(tr("This experiment has not been timed on %1.").arg(name));
        return method_->clear();
    }
    statement_->setText(findingOf(experiment(), curves_, device));
    QString method =
        tr("Timed on %1, %2, and checked against the CPU.").arg(name, QString::fromStdString(recording.date));
    if (const measure::Reading* reading = curves_.front().at(selectedX());
        reading != nullptr && reading->timing.repeats > 1)
        method += ' ' + tr("Medians of %1 runs after a warm-up.").arg(reading->timing.repeats);
    if (experiment().metric == measure::Metric::SpeedUp && !recording.processor.empty())
        method += ' ' + tr("CPU: %1.").arg(QString::fromStdString(recording.processor));
    method_->setText(method);
}

void ExperimentPanel::showCounts() {
    tallies_ = counts_.request(experiment());
    curves_.clear();
    readings_->setTable({});
    stack_->setCurrentWidget(plot_);
    method_->setText(
        tr("Counted per PTX instruction of the optimised kernels, on a small problem, and checked against "
           "the CPU."));
    if (tallies_ == nullptr || !*tallies_) {
        statement_->setText(tallies_ == nullptr ? tr("Counting…")
                                                : QString::fromStdString(tallies_->error().text()));
        return plot_->setPlot({});
    }
    const std::vector<measure::Tally>& tallies = tallies_->value();
    const PlotAxis varied = wordsFor(experiment()).x;
    if (experiment().counted == measure::Counted::Totals) {
        counters_->setTable(countedTable(tallies));
        stack_->setCurrentWidget(countersArea_);
        return statement_->setText(tr("What the kernels do, whatever GPU runs them. %1: %2.")
                                       .arg(varied.title, roundedText(tallies.front().what.x)));
    }
    curves_ = countedCurves(experiment(), tallies);
    plot_->setPlot(countedPlot(experiment(), curves_), selectedX());
    statement_->setText(countedFindingOf(experiment(), *curves_.front().at(selectedX())));
}

void ExperimentPanel::writeState(QJsonObject& state) const {
    state["experiment"] = experimentIds()[experiments_->current()];
    state["show"] = shownNames[shown_->current()];
    state["x"] = pickedX_ ? QJsonValue(*pickedX_) : QJsonValue();
    state["exampleMs"] = example_->milliseconds();
}

void ExperimentPanel::readState(const QJsonObject& state) {
    const int next = readChoice(state["experiment"], experimentIds(), experiments_->current());
    if (next != experiments_->current() || state["x"].isNull()) pickedX_.reset();
    if (state["x"].isDouble()) pickedX_ = state["x"].toDouble();
    experiments_->setCurrent(next);
    shown_->setCurrent(readChoice(state["show"], shownNames, shown_->current()));
    example_->setMilliseconds(state["exampleMs"].toDouble(example_->milliseconds()));
    refresh();
}

QJsonObject ExperimentPanel::facts() const {
    if (!isComplete()) return {};
    const bool counted = shown() == Shown::Counts;
    QJsonObject facts = counted && curves_.empty()
                            ? tallyFacts(tallies_->value_or(std::vector<measure::Tally>()))
                            : curveFacts(curves_, selectedX());
    facts["x"] = selectedX();
    facts["source"] = counted                                              ? "counted"
                      : recordings_.origin() == MeasurementOrigin::ThisGpu ? "measured"
                                                                           : "recorded";
    if (counted) return facts;
    const DeviceProfile& device = recordings_.current().device.profile;
    facts["device"] = QString::fromStdString(device.name);
    facts["peak_gb_per_s"] = std::round(measure::peakGigabytesPerSecond(device));
    facts["example"] = example_->facts();
    return facts;
}

PageStatus ExperimentPanel::status() const {
    using Tone = PageStatus::Tone;
    if (recordings_.isRunning()) return {tr("Measuring… %1").arg(recordings_.progress()), Tone::Busy};
    if (shown() == Shown::Counts)
        return {tr("Counted by the emulator"), isComplete() ? Tone::Modelled : Tone::Busy};
    const QString name = QString::fromStdString(recordings_.current().device.profile.name);
    if (recordings_.origin() == MeasurementOrigin::ThisGpu) return {tr("Measured on %1").arg(name)};
    return {tr("Recorded on %1").arg(name), Tone::Modelled};
}

std::string ExperimentPanel::csv() const {
    if (stack_->currentWidget() == countersArea_) return tableCsv(counters_->table());
    Plot plot = plot_->plot();
    plot.y.title =
        shown() == Shown::Counts
            ? tr("%1 on the emulator").arg(plot.y.title)
            : tr("%1 on %2")
                  .arg(plot.y.title, QString::fromStdString(recordings_.current().device.profile.name));
    return plotCsv(plot);
}

}  // namespace warpglass
