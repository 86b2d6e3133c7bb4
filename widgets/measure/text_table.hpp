#pragma once

#include <QStringList>
#include <string>
#include <vector>

#include "widgets/common/canvas.hpp"

namespace warpglass {

struct TableColumn {
    enum class Look { Plain, Strong, Quiet };
    QString title;
    double weight = 1;
    Look look = Look::Plain;
};

struct TableRow {
    QStringList cells;
    bool marked = false;
};

struct Table {
    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
};

std::string tableCsv(const Table& table);

/// A table whose cells wrap. It is as tall as its text, so it belongs in a scroll area.
class TextTable : public Canvas {
public:
    TextTable();
    void setTable(Table table);
    const Table& table() const { return table_; }
    /// A scroll area that owns this table.
    QWidget* scrolling(const QString& accessibleName);

    int heightForWidth(int width) const override;
    void paint(QPainter& painter, const Theme& theme) const override;

private:
    Table table_;
};

}  // namespace warpglass
