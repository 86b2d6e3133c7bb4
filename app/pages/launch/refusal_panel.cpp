#include "app/pages/launch/refusal_panel.hpp"

#include <QBoxLayout>

#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/launch/formula_view.hpp"
#include "widgets/launch/launch_scene.hpp"
#include "widgets/launch/limits_view.hpp"

namespace warpglass {

RefusalPanel::RefusalPanel()
    : limits_(new LimitsView),
      cause_(new Label({}, TextRole::Statement, &Theme::bad)),
      advice_(new Label),
      error_(new Label({}, TextRole::Code)),
      olderError_(new Label({}, TextRole::Body, &Theme::muted)),
      nearest_(new FormulaView) {
    auto* why = new Card(tr("CUDA refuses this launch, and no thread runs"));
    why->body()->addWidget(cause_);
    why->body()->addWidget(advice_);
    why->body()->addWidget(limits_, 1);

    auto* error = new Card(tr("cudaGetLastError() returns"));
    error->body()->addWidget(error_);
    error->body()->addWidget(olderError_);
    auto* unchecked = new Label(
        tr("A program that does not ask is told nothing: it carries on, and its data stays as it was."));
    error->body()->addWidget(unchecked);
    error->body()->addStretch(1);
    for (Label* label : {cause_, advice_, error_, olderError_, unchecked}) label->setWordWrap(true);

    auto* wayOut = new Card(tr("The nearest legal launch"));
    QPushButton* use = makeButton(tr("Use this launch"), ButtonLook::Primary);
    nearest_->setObjectName("nearestLaunch");
    nearest_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Minimum);
    wayOut->body()->addWidget(nearest_);
    wayOut->body()->addWidget(use);
    connect(use, &QPushButton::clicked, this, &RefusalPanel::nearestRequested);

    auto* side = new QVBoxLayout;
    side->addWidget(error, 1);
    side->addWidget(wayOut);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(why, 3);
    row->addLayout(side, 2);
    followTheme(this, [row](const Theme& t) { row->setSpacing(t.gap()); });
}

void RefusalPanel::explain(const LaunchSetup& setup, const LaunchRefusal& refusal) {
    limits_->setUses(limitUses(setup.config, setup.resources, setup.device));
    cause_->setText(cause(refusal.use));
    advice_->setText(advice(refusal.use, setup));
    error_->setText(QString("%1 (%2)\n\"%3\"")
                        .arg(refusal.errorName.c_str())
                        .arg(refusal.errorCode)
                        .arg(refusal.errorText.c_str()));
    olderError_->setVisible(refusal.invalidConfigurationInCuda12);
    olderError_->setText(tr("That is CUDA 13. CUDA 12 returns %1 (9), \"%2\".")
                             .arg("cudaErrorInvalidConfiguration", "invalid configuration argument"));
    LaunchSetup legal = setup;
    legal.config = nearestLegalLaunch(setup.config, setup.resources, setup.device);
    nearest_->setFormulas({{{}, launchLine(legal)}});
}

QString RefusalPanel::cause(const LimitUse& use) {
    if (use.asked < use.least)
        return tr("%1 is 0, and every axis must be at least 1.").arg(LimitsView::nameOf(use));
    const bool axis = use.limit == LaunchLimit::GridAxis || use.limit == LaunchLimit::BlockAxis;
    return (axis ? tr("%1 is %2, which is %3 over the limit of %4.")
                 : tr("It asks for %2 %1, which is %3 over the limit of %4."))
        .arg(LimitsView::nameOf(use), countText(use.asked), countText(use.asked - use.most),
             countText(use.most));
}

QString RefusalPanel::advice(const LimitUse& use, const LaunchSetup& setup) {
    switch (use.limit) {
        case LaunchLimit::GridAxis:
            return use.asked == 0 ? tr("This happens when n / threads rounds down to 0. Use (n + threads − "
                                       "1) / threads.")
                                  : tr("Use larger blocks, or let each thread take several elements in a "
                                       "grid-stride loop.");
        case LaunchLimit::BlockAxis:
            return use.asked == 0 ? tr("An axis that is not used has the size 1.")
                                  : tr("Use a smaller block, and more blocks.");
        case LaunchLimit::BlockThreads:
            return tr(
                "The limit is on x × y × z, since a whole block must fit on one SM. Use a smaller block, and "
                "more blocks.");
        case LaunchLimit::SharedBytes:
            return tr("Ask for less. A kernel can opt in to %1 bytes on this device with "
                      "cudaFuncSetAttribute.")
                .arg(countText(setup.device.optInSharedBytesPerBlock));
        case LaunchLimit::Registers:
            return tr("Each thread keeps its %1 registers while the block lives. Use a smaller block, or "
                      "fewer registers.")
                .arg(setup.resources.registersPerThread);
    }
    return {};
}

}  // namespace warpglass
