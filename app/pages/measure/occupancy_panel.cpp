#include "app/pages/measure/occupancy_panel.hpp"

#include <QBoxLayout>

#include "core/base/csv.hpp"
#include "core/launch/counted.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/number_field.hpp"
#include "widgets/common/plot_view.hpp"
#include "widgets/measure/sm_filling_view.hpp"

namespace warpglass {
namespace {

constexpr const char* traitKeys[] = {"threads", "registers", "shared"};
constexpr int leastOfTrait[] = {1, 1, 0}, mostOfTrait[] = {1024, 255, 1 << 20};
/// What one unit of a curve's axis is: shared memory is drawn in KiB.
constexpr double unitOfTrait[] = {1, 1, 1024}, tickOfTrait[] = {32, 16, 8};

}  // namespace

OccupancyPanel::OccupancyPanel(const DeviceShelf& shelf)
    : shelf_(shelf), statement_(makeSentence(true)), sm_(new SmFillingView) {
    const QString titles[] = {tr("Threads"), tr("Registers each"), tr("Shared bytes")};
    auto* smCard = new Card;
    auto* curveCard = new Card;
    QBoxLayout *fields = makeRow(), *curves = makeRow(), *column = makeColumn();
    for (std::size_t trait = 0; trait < fields_.size(); ++trait) {
        fields_[trait] =
            addField(*fields, traitKeys[trait], titles[trait], leastOfTrait[trait], mostOfTrait[trait]);
        connect(fields_[trait], &NumberField::edited, this, [this, trait](std::uint64_t value) {
            demand_[trait] = static_cast<std::uint32_t>(value);
            refresh();
        });
        curves->addWidget(curves_[trait] = new PlotView);
        curves_[trait]->setObjectName(QString(traitKeys[trait]) + "Curve");
        connect(curves_[trait], &PlotView::picked, this,
                [this, trait](double x) { change(trait, x * unitOfTrait[trait]); });
    }
    QPushButton* fill = makeButton(tr("Fill block by block"));
    fields->addStretch();
    fields->addWidget(fill);
    smCard->body()->addLayout(fields);
    smCard->body()->addWidget(sm_, 1);
    curveCard->body()->addLayout(curves, 1);
    QPushButton* timed =
        makeButton(tr("Occupancy is not speed: see each block size timed ›"), ButtonLook::Link);
    curveCard->body()->addWidget(timed, 0, Qt::AlignLeft);
    connect(timed, &QPushButton::clicked, this, [this] {
        emit stateRequested({{"view", "experiments"},
                             {"experiment", "block-size"},
                             {"show", "timings"},
                             {"x", 1.0 * demand_[0]}});
    });
    column->addWidget(statement_);
    column->addWidget(smCard, 9);
    column->addWidget(curveCard, 10);
    setLayout(column);

    connect(fill, &QPushButton::clicked, this, [this] {
        sm_->setFilling(filling(), 0);
        filler_.start(static_cast<int>(std::min(500U, 4000 / (filling().occupancy.blocksPerSm + 1))));
    });
    connect(&filler_, &QTimer::timeout, this, &OccupancyPanel::placeNextBlock);
    connect(&shelf, &DeviceShelf::changed, this, &OccupancyPanel::refresh);
    OccupancyPanel::readState({});
}

void OccupancyPanel::change(std::size_t trait, double amount) {
    readState({{traitKeys[trait], amount}});
}

void OccupancyPanel::placeNextBlock() {
    sm_->setFilling(filling(), sm_->placed() + 1);
    if (sm_->placed() == filling().occupancy.blocksPerSm) filler_.stop();
}

QString OccupancyPanel::statementOf(const measure::SmFilling& filling) const {
    if (filling.refusal)
        return tr("No such block can be launched. %1")
            .arg(QString::fromStdString(filling.refusal->error.cause));
    const Occupancy& result = filling.occupancy;
    const QString reasons[] = {
        result.fraction == 1 ? tr("The SM is full.") : tr("The warps that are left make no whole block."),
        tr("Block slots run out first."), tr("Registers run out first."),
        tr("Shared memory runs out first.")};
    return tr("Occupancy %1%: an SM holds %2, with %3 of its %4 warps. %5")
        .arg(roundedText(100 * result.fraction))
        .arg(QString::fromStdString(counted(result.blocksPerSm, Noun::Block)))
        .arg(result.warpsPerSm)
        .arg(filling.uses[0].perSm)
        .arg(reasons[static_cast<int>(result.limitedBy)]);
}

void OccupancyPanel::refresh() {
    filler_.stop();
    const measure::SmFilling now = filling();
    statement_->setText(statementOf(now));
    sm_->setFilling(now, now.occupancy.blocksPerSm);
    const QString titles[] = {tr("Threads per block"), tr("Registers per thread"),
                              tr("Shared per block (KiB)")};
    for (std::size_t trait = 0; trait < curves_.size(); ++trait) {
        PlotLine line{.look = LineLook::Plain};
        for (const auto& point :
             occupancyCurve(demand_, static_cast<measure::BlockTrait>(trait), shelf_.current().profile))
            line.points.push_back({point.amount / unitOfTrait[trait], 100 * point.fraction});
        const PlotLine full{.look = LineLook::Guide, .points = {{0, 100}, {line.points.back().x, 100}}};
        curves_[trait]->setPlot({{.title = titles[trait], .step = tickOfTrait[trait]},
                                 {.title = tr("Occupancy (%)"), .step = 25},
                                 {full, line}},
                                demand_[trait] / unitOfTrait[trait]);
    }
    emit changed();
}

void OccupancyPanel::writeState(QJsonObject& state) const {
    for (std::size_t trait = 0; trait < demand_.size(); ++trait)
        state[traitKeys[trait]] = static_cast<int>(demand_[trait]);
}

void OccupancyPanel::readState(const QJsonObject& state) {
    for (std::size_t trait = 0; trait < demand_.size(); ++trait) {
        demand_[trait] = readBetween(state[traitKeys[trait]], leastOfTrait[trait], mostOfTrait[trait],
                                     static_cast<int>(demand_[trait]));
        fields_[trait]->setValue(demand_[trait]);
    }
    refresh();
}

QJsonObject OccupancyPanel::facts() const {
    const measure::SmFilling now = filling();
    return {{"valid", !now.refusal},
            {"occupancy", now.occupancy.fraction},
            {"percent", 100 * now.occupancy.fraction},
            {"blocks_per_sm", 1.0 * now.occupancy.blocksPerSm},
            {"warps_per_sm", 1.0 * now.occupancy.warpsPerSm},
            {"limited_by", nameOf(now.occupancy.limitedBy).data()}};
}

PageStatus OccupancyPanel::status() const {
    return {tr("Theoretical occupancy, modelled for %1")
                .arg(QString::fromStdString(shelf_.current().profile.name)),
            PageStatus::Tone::Modelled};
}

std::string OccupancyPanel::csv() const {
    std::string text = csvLine({"varied", "threads", "registers", "shared_bytes", "occupancy"});
    for (std::size_t trait = 0; trait < demand_.size(); ++trait) {
        measure::BlockDemand demand = demand_;
        for (const auto& point :
             occupancyCurve(demand_, static_cast<measure::BlockTrait>(trait), shelf_.current().profile)) {
            demand[trait] = point.amount;
            text += csvLine({traitKeys[trait], std::to_string(demand[0]), std::to_string(demand[1]),
                             std::to_string(demand[2]), QString::number(point.fraction).toStdString()});
        }
    }
    return text;
}

}  // namespace warpglass
