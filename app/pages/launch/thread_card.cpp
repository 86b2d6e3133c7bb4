#include "app/pages/launch/thread_card.hpp"

#include <QBoxLayout>

#include "core/base/say.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/speech.hpp"
#include "widgets/launch/formula_view.hpp"
#include "widgets/launch/launch_scene.hpp"

namespace warpglass {

ThreadCard::ThreadCard(LaunchScene& scene)
    : scene_(scene),
      formulas_(new FormulaView),
      statement_(new Label({}, TextRole::Statement)),
      totals_(new Label({}, TextRole::Body, &Theme::muted)),
      missed_(new Label({}, TextRole::Heading, &Theme::bad)),
      step_(makeButton(tr("Step this thread ›"), ButtonLook::Link)) {
    formulas_->setObjectName("formulas");
    header()->addWidget(step_);
    body()->addWidget(formulas_, 1);
    for (Label* label : {statement_, totals_, missed_}) {
        label->setWordWrap(true);
        body()->addWidget(label);
    }
    followTheme(this, [this](const Theme& t) { setMaximumWidth(t.px(420)); });
    connect(step_, &QPushButton::clicked, this, &ThreadCard::stepRequested);
    connect(&scene, &LaunchScene::selectionMoved, this, [this] { covering_ = false; });
    connect(&scene, &LaunchScene::changed, this, &ThreadCard::refresh);
    connect(&scene, &LaunchScene::selectionMoved, this,
            [this] { announce(*this, [this] { return spoken(); }); });
}

void ThreadCard::showCover(bool on) {
    if (std::exchange(covering_, on) != on) refresh();
}

void ThreadCard::refresh() {
    const LaunchRecord& record = scene_.record();
    const ThreadId id = scene_.thread();
    if (covering_) {
        setTitle(tr("Cover the data"));
        formulas_->setFormulas(coverFormulas(record.mapping()));
        statement_->setText(tr("Integer division rounds down. Adding a block less one rounds it up."));
    } else if (!scene_.hasThread()) {
        setTitle(tr("This element"));
        formulas_->setFormulas(uncoveredFormulas(record.mapping(), *scene_.element()));
        statement_->setText(tr("No thread writes it, and CUDA reports no error."));
    } else {
        const ThreadRecord thread = record.thread(id);
        setTitle(tr("This thread"));
        formulas_->setFormulas(threadFormulas(record, id));
        statement_->setText(tr("Thread %1: warp %2, lane %3, on SM %4")
                                .arg(id.thread)
                                .arg(thread.warp)
                                .arg(thread.lane)
                                .arg(record.placement(id.block).sm));
    }
    step_->setVisible(!covering_ && scene_.hasThread());
    totals_->setText(totals());
    const Count missed = record.mapping().uncoveredElements();
    missed_->setVisible(missed > 0);
    missed_->setText(QString::fromStdString(
        sayCount(static_cast<std::uint64_t>(std::min<Count>(missed, UINT64_MAX)), "{} element has no thread.",
                 "{} elements have no thread.", shortCountText(missed).toStdString())));
}

QString ThreadCard::spoken() const {
    if (!scene_.hasThread()) return title() + ". " + statement_->text() + ' ' + formulas_->text();
    return tr("Block %1. %2. %3")
        .arg(shortCountText(scene_.thread().block), statement_->text(), formulas_->text());
}

QString ThreadCard::totals() const {
    const Mapping& mapping = scene_.mapping();
    const QString threads =
        mapping.workingThreads() == mapping.threads()
            ? tr("Every thread has an element.")
            : QString::fromStdString(sayCount(
                  static_cast<std::uint64_t>(mapping.workingThreads()), "{} of {} threads has an element.",
                  "{} of {} threads have an element.", shortCountText(mapping.workingThreads()).toStdString(),
                  shortCountText(mapping.threads()).toStdString()));
    const QString lanes =
        mapping.emptyLanes() == 0
            ? tr("Every lane holds a thread.")
            : QString::fromStdString(sayCount(
                  static_cast<std::uint64_t>(mapping.emptyLanes()), "{} of {} lanes holds no thread.",
                  "{} of {} lanes hold no thread.", shortCountText(mapping.emptyLanes()).toStdString(),
                  shortCountText(mapping.warps() * lanesPerWarp).toStdString()));
    return threads + '\n' + lanes;
}

}  // namespace warpglass
