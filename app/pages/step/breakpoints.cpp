#include "app/pages/step/breakpoints.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QJsonObject>
#include <QTextBlock>

#include "app/window/state_values.hpp"
#include "widgets/common/number_field.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/step/step_selection.hpp"

namespace warpglass {

int lineMeant(const QJsonValue& place, const QString& source, int firstLine) {
    const QString text = place["text"].toString();
    if (text.isEmpty()) return place["line"].toInt();
    const QStringList lines = source.split('\n');
    for (qsizetype passed = 0; passed < lines.size(); ++passed)
        if (const qsizetype index = (firstLine - 1 + passed) % lines.size(); lines[index].contains(text))
            return static_cast<int>(index) + 1;
    return 0;
}

Breakpoints::Breakpoints(CodeEditor& editor, const StepSelection& selection, QObject* parent)
    : QObject(parent), editor_(editor), selection_(selection) {
    connect(&editor, &CodeEditor::gutterClicked, this, &Breakpoints::toggle);
    connect(&editor, &CodeEditor::gutterMenuRequested, this, &Breakpoints::askForLimits);
    connect(&editor, &CodeEditor::blockCountChanged, this, &Breakpoints::show);
}

std::vector<trace::Breakpoint> Breakpoints::in(const std::string& file) const {
    std::vector<trace::Breakpoint> breakpoints;
    breakpoints.reserve(entries_.size());
    for (const Entry& entry : entries_)
        breakpoints.push_back({{file, entry.line()}, entry.block, entry.thread});
    return breakpoints;
}

QJsonArray Breakpoints::value() const {
    QJsonArray list;
    for (const Entry& entry : entries_) {
        QJsonObject item{{"line", entry.line()}};
        if (entry.block) item["block"] = QString::number(*entry.block);
        if (entry.thread) item["thread"] = static_cast<qint64>(*entry.thread);
        list << item;
    }
    return list;
}

void Breakpoints::setValue(const QJsonArray& list, int firstLine) {
    entries_.clear();
    for (const QJsonValue item : list) {
        const auto limit = [&item](const char* key) {
            return item[key].isUndefined() ? std::nullopt : std::optional(readCount(item[key], 0));
        };
        set(lineMeant(item, editor_.text(), firstLine), limit("block"), limit("thread"));
    }
    show();
}

void Breakpoints::toggle(int line) {
    if (!remove(line)) set(line, {}, {});
    show();
}

bool Breakpoints::remove(int line) {
    return std::erase_if(entries_, [line](const Entry& entry) { return entry.line() == line; }) > 0;
}

void Breakpoints::set(int line, std::optional<std::uint64_t> block, std::optional<std::uint32_t> thread) {
    const QTextBlock text = editor_.document()->findBlockByNumber(line - 1);
    if (!text.isValid()) return;
    remove(line);
    // At the first word, it stays with the statement when a line is opened above or below.
    QTextCursor place(text);
    place.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor,
                       static_cast<int>(text.text().indexOf(text.text().trimmed())));
    entries_.push_back({place, block, thread});
}

void Breakpoints::show() {
    QMap<int, bool> limited;
    for (const Entry& entry : entries_) limited[entry.line()] = entry.block || entry.thread;
    editor_.setBreakpoints(limited);
}

void Breakpoints::askForLimits(int line) {
    const auto found = std::ranges::find(entries_, line, &Entry::line);
    const Entry now = found != entries_.end() ? *found : Entry{};
    auto* dialog = new QDialog(&editor_);
    dialog->setWindowTitle(tr("Breakpoint on line %1").arg(line));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(dialog);
    const auto addLimit = [form](const QString& text, std::uint64_t most, bool on, std::uint64_t value) {
        auto* box = new QCheckBox(text);
        auto* field = new NumberField(0, most);
        field->setObjectName(text);
        field->setAccessibleName(text);
        field->setValue(value);
        box->setChecked(on);
        connect(field, &NumberField::edited, box, [box] { box->setChecked(true); });
        form->addRow(box, field);
        return [box, field] { return box->isChecked() ? std::optional(field->value()) : std::nullopt; };
    };
    const auto block = addLimit(tr("Only in block"), INT64_MAX, now.block.has_value(),
                                now.block.value_or(selection_.thread().block));
    const auto thread = addLimit(tr("Only for thread"), defaultProfile().maxThreadsPerBlock - 1,
                                 now.thread.has_value(), now.thread.value_or(selection_.thread().thread));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, line, block, thread] {
        set(line, block(), thread());
        show();
    });
    dialog->open();
}

}  // namespace warpglass
