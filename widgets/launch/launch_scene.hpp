#pragma once

#include <QObject>
#include <memory>

#include "core/launch/launch_record.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass {

enum class Colouring { Warp, Block, Sm };

/// What the views of the Launch page share: the record, the colouring and the one selection.
class LaunchScene : public QObject {
    Q_OBJECT
public:
    explicit LaunchScene(QObject* parent = nullptr);

    const LaunchRecord& record() const { return *record_; }
    const Mapping& mapping() const { return record_->mapping(); }
    /// The selection keeps its blockIdx and threadIdx, as far as the new launch has them.
    void setRecord(std::shared_ptr<const LaunchRecord> record);

    ThreadId thread() const { return thread_; }
    /// The element picked in the data, or else the selected thread's first.
    std::optional<Index3> element() const;
    /// False while an element that nobody covers is selected.
    bool hasThread() const { return !element_ || mapping().ownerOf(*element_); }
    void select(ThreadId thread);
    void selectElement(Index3 position);

    Colouring colouring() const { return colouring_; }
    void setColouring(Colouring colouring);
    QColor colourOf(std::uint64_t block, std::uint32_t warp, const Theme& theme) const;

    /// "(2,0)", with as many axes as the launch uses.
    QString blockName(std::uint64_t block) const;
    QString threadName(std::uint32_t thread) const;

signals:
    /// The grid, the block, the data or the SMs have another shape. changed() follows.
    void reshaped();
    void selectionMoved();
    void changed();

private:
    std::shared_ptr<const LaunchRecord> record_;
    ThreadId thread_;
    std::optional<Index3> element_;
    Colouring colouring_ = Colouring::Warp;
};

/// "1,234,567"
QString countText(Count count);

/// Exact while that is short, and else like "9.44 × 10²¹".
QString shortCountText(Count count);

}  // namespace warpglass
