#include "app/pages/launch/launch_controls.hpp"

#include <QBoxLayout>
#include <QMenu>

#include "app/pages/launch/launch_presets.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/number_field.hpp"
#include "widgets/common/wrapping.hpp"
#include "widgets/launch/formula_view.hpp"

namespace warpglass {
namespace {

Dim3 sizeIn(const std::array<NumberField*, 3>& fields) {
    Dim3 size;
    for (int axis = 0; axis < 3; ++axis)
        along(size, axis) = static_cast<std::uint32_t>(fields[axis]->value());
    return size;
}

void showSize(const std::array<NumberField*, 3>& fields, Dim3 size) {
    for (int axis = 0; axis < 3; ++axis) fields[axis]->setValue(along(size, axis));
}

}  // namespace

LaunchControls::LaunchControls(std::vector<DeviceProfile> devices) : devices_(std::move(devices)) {
    auto* rows = new QVBoxLayout(this);
    // Long numbers wrap the row instead of widening the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    rows->setContentsMargins(4, 0, 0, 0);
    rows->addLayout(buildSizes());
    rows->insertLayout(0, buildChoices());
    followTheme(this, [rows](const Theme& t) { rows->setSpacing(t.px(6)); });
}

QBoxLayout* LaunchControls::buildChoices() {
    line_ = new FormulaView;
    line_->setObjectName("launchLine");
    line_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    indexing_ = new ChoiceButton({tr("Cartesian indexing"), tr("Flat indexing"), tr("Grid-stride loop")});
    QStringList names;
    for (const DeviceProfile& device : devices_)
        names << (device.id == "gpu" ? tr("This GPU") : tr("Device: %1").arg(device.name.c_str()));
    device_ = new ChoiceButton(names);
    QPushButton* presets = makeMenuButton(tr("Presets"));
    for (const LaunchPreset& preset : launchPresets()) {
        if (preset.startsGroup) presets->menu()->addSeparator();
        presets->menu()->addAction(preset.title, this,
                                   [this, state = preset.state] { emit presetChosen(state); });
    }
    connect(indexing_, &ChoiceButton::chosen, this, &LaunchControls::announce);
    connect(device_, &ChoiceButton::chosen, this, &LaunchControls::announce);

    auto* row = new QHBoxLayout;
    row->addWidget(line_, 1);
    for (QPushButton* button : std::initializer_list<QPushButton*>{indexing_, device_, presets})
        row->addWidget(button);
    return row;
}

QBoxLayout* LaunchControls::buildSizes() {
    auto* row = new WrappingRow;
    followTheme(this, [row](const Theme& t) { row->setSpacing(t.px(4)); });
    const auto addHeading = [row](const QString& text, QColor Theme::*colour) {
        if (row->count() > 0) row->addStretch(1);
        row->addWidget(
            new Label(text + ' ', colour == &Theme::muted ? TextRole::Caption : TextRole::Heading, colour));
    };
    addHeading(tr("Grid"), &Theme::gridInk);
    grid_ = addFields(row, "grid", tr("Grid"), 0);
    addHeading(tr("Block"), &Theme::blockInk);
    block_ = addFields(row, "block", tr("Block"), 0);
    addHeading(tr("Data"), &Theme::text);
    data_ = addFields(row, "data", tr("Data"), 1);

    QPushButton* cover = makeButton(tr("Cover the data"));
    connect(cover, &QPushButton::clicked, this, &LaunchControls::coverRequested);
    row->addWidget(cover);
    row->addStretch(2);
    addHeading(tr("Shared bytes"), &Theme::muted);
    shared_ = addField(row, "shared", tr("Dynamic shared memory in bytes"), 0, 999'999);
    addHeading(tr("Registers"), &Theme::muted);
    registers_ =
        addField(row, "registers", tr("Registers per thread"), 1, defaultProfile().maxRegistersPerThread);
    return row;
}

NumberField* LaunchControls::addField(QBoxLayout* row, const QString& id, const QString& name,
                                      std::uint32_t least, std::uint32_t most) {
    auto* field = new NumberField(least, most);
    field->setObjectName(id);
    field->setAccessibleName(name);
    field->setToolTip(name);
    connect(field, &NumberField::edited, this, &LaunchControls::announce);
    row->addWidget(field);
    return field;
}

LaunchControls::Fields LaunchControls::addFields(QBoxLayout* row, const QString& id, const QString& name,
                                                 std::uint32_t least) {
    Fields fields{};
    for (int axis = 0; axis < 3; ++axis)
        fields[axis] =
            addField(row, id + '.' + axisNames[axis], name + ' ' + axisNames[axis], least, UINT32_MAX);
    return fields;
}

LaunchSetup LaunchControls::setup() const {
    return {{sizeIn(grid_), sizeIn(block_), shared_->value()},
            sizeIn(data_),
            static_cast<Indexing>(indexing_->current()),
            {static_cast<std::uint32_t>(registers_->value())},
            devices_[device_->current()]};
}

void LaunchControls::setSetup(const LaunchSetup& setup) {
    showSize(grid_, setup.config.grid);
    showSize(block_, setup.config.block);
    showSize(data_, setup.data.value_or(Dim3{}));
    shared_->setValue(setup.config.dynamicSharedBytes);
    registers_->setValue(setup.resources.registersPerThread);
    indexing_->setCurrent(static_cast<int>(setup.indexing));
    device_->setCurrent(static_cast<int>(std::ranges::find(devices_, setup.device.id, &DeviceProfile::id) -
                                         devices_.begin()));
    line_->setFormulas({{{}, launchLine(this->setup())}});
}

void LaunchControls::markBroken(const std::vector<LimitUse>& uses) {
    const auto broken = [&uses](LaunchLimit limit, int axis = 0) {
        return std::ranges::any_of(uses, [=](const LimitUse& use) {
            return use.limit == limit && use.axis == axis && use.broken();
        });
    };
    for (int axis = 0; axis < 3; ++axis) {
        setStyleFlag(grid_[axis], "invalid", broken(LaunchLimit::GridAxis, axis));
        setStyleFlag(block_[axis], "invalid",
                     broken(LaunchLimit::BlockAxis, axis) ||
                         (broken(LaunchLimit::BlockThreads) && block_[axis]->value() > 1));
    }
    setStyleFlag(shared_, "invalid", broken(LaunchLimit::SharedBytes));
    setStyleFlag(registers_, "invalid", broken(LaunchLimit::Registers) && !broken(LaunchLimit::BlockThreads));
}

void LaunchControls::announce() {
    line_->setFormulas({{{}, launchLine(setup())}});
    emit edited();
}

}  // namespace warpglass
