#include "app/pages/launch/picture_card.hpp"

#include <QBoxLayout>
#include <QStackedWidget>

#include "app/prose/term_links.hpp"
#include "core/launch/counted.hpp"
#include "engine/mapping/emulated_launch.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/launch/data_view.hpp"
#include "widgets/launch/formulas.hpp"
#include "widgets/launch/grid_view.hpp"
#include "widgets/launch/joined_view.hpp"
#include "widgets/launch/sm_view.hpp"
#include "widgets/launch/thread_table.hpp"
#include "widgets/launch/wave_strip.hpp"

namespace warpglass {

PictureCard::PictureCard(LaunchScene& scene)
    : scene_(scene),
      tabs_(new SegmentedButtons({tr("Both"), tr("Threads"), tr("Data"), tr("SMs"), tr("Table"), tr("Code")},
                                 ButtonLook::Tab)),
      colouring_(new ChoiceButton({tr("Colour by warp"), tr("Colour by block"), tr("Colour by SM")},
                                  ButtonLook::Compact)),
      views_(new QStackedWidget),
      sentence_(new Label),
      footer_(new QHBoxLayout) {
    // Where the row is too short, the tabs alone wrap.
    tabs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    qobject_cast<QBoxLayout*>(tabs_->layout())->addStretch(1);
    header()->addWidget(tabs_, 1);
    header()->addWidget(colouring_);
    buildZoomButtons();
    buildViews();
    body()->addWidget(views_, 1);
    body()->addWidget(waves_ = new WaveStrip(scene_, *sms_));
    body()->addLayout(footer_);
    sentence_->setWordWrap(true);
    prose::linkGlossaryTerms(*sentence_);
    footer_->addWidget(sentence_, 1);
    footer_->addWidget(
        arrows_ = new ChoiceButton({tr("From the thread"), tr("From the warp"), tr("From the block")},
                                   ButtonLook::Compact));
    arrows_->setAccessibleName(tr("Where the arrows start"));
    connect(arrows_, &ChoiceButton::chosen, this,
            [this](int index) { setArrows(static_cast<ArrowScope>(index)); });
    buildWaveButtons();
    setFocusProxy(views_->currentWidget());

    connect(tabs_, &SegmentedButtons::chosen, this, [this](int index) {
        showView(static_cast<View>(index));
        if (!tabs_->isAncestorOf(window()->focusWidget())) setFocus();
    });
    connect(colouring_, &ChoiceButton::chosen, this,
            [this](int index) { scene_.setColouring(static_cast<Colouring>(index)); });
    connect(&scene, &LaunchScene::changed, this, &PictureCard::refresh);
    refresh();
}

void PictureCard::buildViews() {
    views_->addWidget(joined_ = new JoinedView(scene_));
    views_->addWidget(new GridView(scene_));
    views_->addWidget(new DataView(scene_));
    views_->addWidget(sms_ = new SmView(scene_));
    views_->addWidget(new ThreadTable(scene_));
    views_->addWidget(code_ = new CodeEditor);
    const std::string_view source = findEmbedded(recordingKernels(), "fill.cu").value_or("");
    code_->setPlainText(QString::fromUtf8(source.data(), static_cast<qsizetype>(source.size())).trimmed());
    code_->setEditable(false);
}

void PictureCard::buildZoomButtons() {
    const auto add = [this](const QString& text, const QString& name, auto act) {
        QPushButton* button = makeButton(text, ButtonLook::Compact);
        button->setAccessibleName(name);
        button->setToolTip(name);
        connect(button, &QPushButton::clicked, this, [this, act] {
            for (ZoomView* view : zoomViews()) act(*view);
        });
        header()->addWidget(button);
        zoomButtons_ << button;
    };
    add("−", tr("Zoom out (-)"), [](ZoomView& view) { view.zoomBy(0.5); });
    add("+", tr("Zoom in (+)"), [](ZoomView& view) { view.zoomBy(2); });
    add(tr("Close up"), tr("Zoom to the selection (Enter)"), [](ZoomView& view) { view.zoomToSelection(); });
    add(tr("Fit"), tr("Show everything (Home)"), [](ZoomView& view) { view.fit(); });
}

void PictureCard::buildWaveButtons() {
    footer_->addWidget(earlierWave_ = makeButton(tr("‹ Wave"), ButtonLook::Compact));
    footer_->addWidget(playWaves_ = makeButton(tr("Play"), ButtonLook::Compact));
    footer_->addWidget(laterWave_ = makeButton(tr("Wave ›"), ButtonLook::Compact));
    playWaves_->setCheckable(true);
    waveTimer_.setInterval(33);
    connect(earlierWave_, &QPushButton::clicked, this, [this] { sms_->showWave(sms_->wave() - 1); });
    connect(laterWave_, &QPushButton::clicked, this, [this] { sms_->showWave(sms_->wave() + 1); });
    connect(playWaves_, &QPushButton::toggled, this, &PictureCard::playWaves);
    connect(&waveTimer_, &QTimer::timeout, this, &PictureCard::dealOn);
}

void PictureCard::playWaves(bool on) {
    waveTicks_ = 0;
    sms_->setDealt(on ? 0 : 1);
    waves_->update();
    if (!on) return waveTimer_.stop();
    if (sms_->wave() + 1 == scene_.record().waves()) sms_->showWave(0);
    waveTimer_.start();
}

void PictureCard::dealOn() {
    // The blocks are dealt, and then the wave stands for a moment before they all end.
    constexpr int dealingTicks = 36, standingTicks = 16;
    if (++waveTicks_ > dealingTicks + standingTicks) waveTicks_ = 0;
    if (!sms_->isVisible() || (waveTicks_ == 0 && !sms_->showWave(sms_->wave() + 1)))
        return playWaves_->setChecked(false);
    sms_->setDealt(std::min(1.0, static_cast<double>(waveTicks_) / dealingTicks));
    waves_->update();
}

ArrowScope PictureCard::arrows() const {
    return joined_->scope();
}

void PictureCard::setArrows(ArrowScope scope) {
    joined_->setScope(scope);
    refresh();
}

PictureCard::View PictureCard::view() const {
    return static_cast<View>(views_->currentIndex());
}

void PictureCard::showView(View view) {
    tabs_->setCurrent(static_cast<int>(view));
    views_->setCurrentIndex(static_cast<int>(view));
    setFocusProxy(views_->currentWidget());
    refresh();
}

QList<ZoomView*> PictureCard::zoomViews() const {
    if (view() == View::Both) return {joined_->parts()[0], joined_->parts()[1]};
    auto* shown = qobject_cast<ZoomView*>(views_->currentWidget());
    return shown != nullptr ? QList{shown} : QList<ZoomView*>();
}

void PictureCard::refresh() {
    colouring_->setCurrent(static_cast<int>(scene_.colouring()));
    for (QPushButton* button : zoomButtons_) button->setEnabled(!zoomViews().isEmpty());
    arrows_->setCurrent(static_cast<int>(arrows()));
    arrows_->setVisible(view() == View::Both);
    waves_->setVisible(view() == View::Sms);
    const std::uint64_t waves = scene_.record().waves();
    for (QPushButton* button : {earlierWave_, playWaves_, laterWave_})
        button->setVisible(view() == View::Sms && (waves > 1 || button == playWaves_));
    earlierWave_->setEnabled(sms_->wave() > 0);
    laterWave_->setEnabled(sms_->wave() + 1 < waves);
    sentence_->setText(sentence());
    if (view() == View::Code) markKernel();
}

QString PictureCard::sentence() const {
    const Mapping& mapping = scene_.mapping();
    const QString grid = tr("The grid is %1 of %2: %3 in all.")
                             .arg(QString::fromStdString(counted(mapping.blocks(), Noun::Block)),
                                  QString::fromStdString(counted(mapping.threadsPerBlock(), Noun::Thread)),
                                  countText(mapping.threads()));
    switch (view()) {
        case View::Sms: return waveSentence();
        case View::Code:
            return tr("This is fill.cu as it was compiled. The launch runs %1.")
                .arg(kernelNameOf(mapping.indexing()));
        case View::Both:
            if (scene_.hasThread() && mapping.workOf(scene_.thread()).count == 0 &&
                arrows() == ArrowScope::Thread)
                return tr("The guard stops this thread, so no arrow leaves it.");
            if (mapping.uncoveredElements() == 0 && mapping.workOf({}).count <= 1)
                return grid + ' ' + tr("Every element has exactly one thread.");
            [[fallthrough]];
        case View::Data:
            if (mapping.uncoveredElements() > 0)
                return tr("No thread reaches the dashed elements: %1 of %2. The grid is too small.")
                    .arg(countText(mapping.uncoveredElements()), countText(mapping.elements()));
            if (mapping.workOf({}).count > 1)
                return tr("Each thread strides on by the size of the grid, %1, and takes up to %2 elements.")
                    .arg(countText(mapping.threads()), countText(mapping.workOf({}).count));
            return tr("Every element has exactly one thread. Dark lines divide the blocks.");
        default: return grid;
    }
}

QString PictureCard::waveSentence() const {
    const LaunchRecord& record = scene_.record();
    const std::uint64_t wave = sms_->wave(), done = record.blocksBefore(wave),
                        started = record.blocksBefore(wave + 1);
    const QString progress =
        record.waves() == 1
            ? tr("All blocks run at once.")
            : tr("Wave %1 of %2: %3 running, %4 waiting, %5 done.")
                  .arg(shortCountText(wave + 1), shortCountText(record.waves()), countText(started - done),
                       shortCountText(record.mapping().blocks() - started), shortCountText(done));
    const QString source = record.origin() == Origin::Measured
                               ? tr("This is the order of this run; the next may differ.")
                               : tr("This is one possible order, modelled.");
    return progress + ' ' + tr("Each box is an SM, and holds %1 of these blocks.").arg(record.blocksPerSm()) +
           ' ' + source;
}

void PictureCard::markKernel() {
    const QStringList lines = code_->text().split('\n');
    const QString opening = QString(" %1(").arg(kernelNameOf(scene_.mapping().indexing()));
    QList<LineMark> marks;
    for (int index = 0; index < lines.size(); ++index)
        if (marks.isEmpty() ? lines[index].contains(opening) : lines[index - 1] != "}")
            marks.append({index + 1, LineMark::Kind::Current});
        else if (!marks.isEmpty())
            break;
    if (marks == code_->marks() || marks.isEmpty()) return;
    code_->setMarks(marks);
    code_->showLine(marks.back().line);
    code_->showLine(marks.front().line);
}

}  // namespace warpglass
