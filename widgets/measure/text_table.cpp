#include "widgets/measure/text_table.hpp"

#include <QPainter>
#include <QScrollArea>
#include <algorithm>

#include "core/base/csv.hpp"
#include "widgets/common/painting.hpp"

namespace warpglass {
namespace {

constexpr int cellFlags = Qt::AlignVCenter | Qt::TextWordWrap;

QStringList titlesOf(const Table& table) {
    QStringList titles;
    for (const TableColumn& column : table.columns) titles << column.title;
    return titles;
}

QFont cellFont(const TableColumn& column, bool isTitle, const Theme& theme) {
    if (isTitle) return theme.boldFont(TextRole::Caption);
    return column.look == TableColumn::Look::Strong
               ? theme.boldFont(TextRole::Body)
               : theme.font(column.look == TableColumn::Look::Quiet ? TextRole::Caption : TextRole::Body);
}

/// The cells of the titles, and then of each row.
std::vector<std::vector<QRectF>> layOutTable(const Table& table, double width, double padding,
                                             const Theme& theme) {
    double weights = 0, top = 0;
    for (const TableColumn& column : table.columns) weights += column.weight;
    std::vector<std::vector<QRectF>> rows;
    for (std::size_t row = 0; row <= table.rows.size(); ++row) {
        const QStringList texts = row == 0 ? titlesOf(table) : table.rows[row - 1].cells;
        std::vector<QRectF>& cells = rows.emplace_back();
        double left = theme.px(8), height = 0;
        for (const TableColumn& column : table.columns) {
            const double share = (width - theme.px(8)) * column.weight / weights;
            const QRectF room(left, top, share - theme.px(10), 1e4);
            const QFontMetricsF metrics(cellFont(column, row == 0, theme));
            height = std::max(height,
                              metrics.boundingRect(room, cellFlags, texts.value(std::ssize(cells))).height());
            cells.push_back(room);
            left += share;
        }
        height = std::ceil(height) + padding;
        for (QRectF& cell : cells) cell.setHeight(height);
        top += height;
    }
    return rows;
}

}  // namespace

std::string tableCsv(const Table& table) {
    const auto line = [](const QStringList& cells) {
        std::vector<std::string> fields;
        for (const QString& cell : cells) fields.push_back(cell.toStdString());
        return csvLine(fields);
    };
    std::string text = line(titlesOf(table));
    for (const TableRow& row : table.rows) text += line(row.cells);
    return text;
}

TextTable::TextTable() {
    QSizePolicy policy = sizePolicy();
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void TextTable::setTable(Table table) {
    table_ = std::move(table);
    QStringList spoken{titlesOf(table_).join(", ")};
    for (const TableRow& row : table_.rows) spoken << row.cells.join(", ");
    setAccessibleDescription(spoken.join('\n'));
    updateGeometry();
    update();
}

QWidget* TextTable::scrolling(const QString& accessibleName) {
    auto* area = new QScrollArea;
    area->setAccessibleName(accessibleName);
    setAccessibleName(accessibleName);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(this);
    setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

int TextTable::heightForWidth(int width) const {
    return table_.columns.empty()
               ? 0
               : qRound(layOutTable(table_, width, theme().px(10), theme()).back().front().bottom());
}

void TextTable::paint(QPainter& painter, const Theme& theme) const {
    if (table_.columns.empty()) return;
    const int spare = (height() - heightForWidth(width())) / static_cast<int>(table_.rows.size() + 1);
    const auto rows = layOutTable(table_, width(), theme.px(10) + std::clamp(spare, 0, theme.px(14)), theme);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const QStringList texts = row == 0 ? titlesOf(table_) : table_.rows[row - 1].cells;
        const QRectF band(0, rows[row].front().top(), width(), rows[row].front().height());
        if (row > 0 && table_.rows[row - 1].marked) {
            painter.fillRect(band, theme.accentFill);
            painter.fillRect(QRectF(band.topLeft(), QSizeF(theme.px(3), band.height())), theme.accent);
        }
        painter.fillRect(QRectF(0, band.bottom() - 1, width(), 1), theme.border);
        for (std::size_t index = 0; index < table_.columns.size(); ++index) {
            const TableColumn& column = table_.columns[index];
            paintText(painter, rows[row][index], cellFlags, texts.value(static_cast<qsizetype>(index)),
                      cellFont(column, row == 0, theme),
                      row == 0 || column.look == TableColumn::Look::Quiet ? theme.muted : theme.text);
        }
    }
}

}  // namespace warpglass
