#pragma once

#include <QWidget>
#include <array>

#include "core/launch/launch_check.hpp"
#include "core/launch/launch_record.hpp"

class QBoxLayout;

namespace warpglass {

class ChoiceButton;
class FormulaView;
class NumberField;

/// The two rows above the views: the <<<…>>> line, and everything that changes it.
class LaunchControls : public QWidget {
    Q_OBJECT
public:
    /// The first of `devices` is chosen.
    explicit LaunchControls(std::vector<DeviceProfile> devices);

    LaunchSetup setup() const;
    /// Does not emit edited(). A device that is not in the list leaves the choice as it is.
    void setSetup(const LaunchSetup& setup);
    /// Marks the fields that break a limit.
    void markBroken(const std::vector<LimitUse>& uses);

signals:
    void edited();
    void coverRequested();
    void presetChosen(const QJsonObject& state);

private:
    using Fields = std::array<NumberField*, 3>;

    QBoxLayout* buildChoices();
    QBoxLayout* buildSizes();
    NumberField* addField(QBoxLayout* row, const QString& id, const QString& name, std::uint32_t least,
                          std::uint32_t most);
    Fields addFields(QBoxLayout* row, const QString& id, const QString& name, std::uint32_t least);
    void announce();

    std::vector<DeviceProfile> devices_;
    FormulaView* line_;
    ChoiceButton *indexing_, *device_;
    Fields grid_, block_, data_;
    NumberField *shared_, *registers_;
};

}  // namespace warpglass
