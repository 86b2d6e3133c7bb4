#include "app/pages/heat/source_panel.hpp"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "app/compile/ptx_compiler.hpp"
#include "core/base/say.hpp"
#include "widgets/common/aside.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::heat {
namespace {

QList<LineMark> markFindings(const std::vector<emulator::Finding>& findings) {
    QList<LineMark> marks;
    for (const emulator::Finding& finding : findings) {
        const std::string kind = translated(nameOf(finding.kind));
        marks << LineMark{
            finding.where.line,
            finding.severity == emulator::Severity::Error ? LineMark::Kind::Error : LineMark::Kind::Warning,
            QString::fromUtf8(kind.data(), std::ssize(kind))};
        if (finding.otherWhere && finding.otherWhere->line != finding.where.line)
            marks << LineMark{finding.otherWhere->line, LineMark::Kind::Related};
    }
    return marks;
}

}  // namespace

SourcePanel::SourcePanel()
    : editor_(new CodeEditor), status_(new Label({}, TextRole::Caption, &Theme::muted)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(editor_, 1);
    column->addWidget(status_);
    status_->setWordWrap(true);
    markAsAside(*status_);
    editor_->setAccessibleName(tr("Source of the kernel"));
    followTheme(this, [this](const Theme& t) { editor_->setFont(t.font(TextRole::CodeSmall)); });

    pause_.setSingleShot(true);
    pause_.setInterval(600);
    connect(&pause_, &QTimer::timeout, this, &SourcePanel::compile);
    connect(editor_->document(), &QTextDocument::contentsChange, this, [this] {
        if (!ownChange_) pause_.start();
    });
}

SourcePanel::~SourcePanel() {
    stop_.request_stop();
}

void SourcePanel::follow(const RacerFrame& racer, const std::shared_ptr<const KernelCode>& edit) {
    if (const std::pair solver{SolverChoice{racer.choice.method, racer.choice.backend}, racer.shape};
        solver != shown_) {
        const SourceOnShow source = sourceOf(racer.choice, racer.shape);
        if (source.file != original_.file || source.line != original_.line)
            open(source,
                 racer.choice.backend != Backend::Cpu && !factsOf(racer.choice.method).kernel.empty());
        shown_ = solver;
    }
    if (edit != edit_) {  // Not typed here: one of the classic mistakes, or the end of an edit.
        edit_ = edit;
        setTextQuietly(edit ? edit->source.text : original_.file.text);
    }
    if (const QList<LineMark> marks = markFindings(racer.findings);
        !hasCompileErrors_ && marks != editor_->marks()) {
        editor_->setMarks(marks);
        if (!marks.isEmpty() && !editor_->hasFocus()) editor_->showLine(marks.front().line);
    }
}

void SourcePanel::open(const SourceOnShow& source, bool editable) {
    const QScopedValueRollback quiet(ownChange_, true);
    original_ = source;
    edit_.reset();
    editor_->setPlainText(QString::fromStdString(source.file.text));
    editor_->setReadOnly(!editable);
    editor_->verticalScrollBar()->setValue(std::max(0, source.line - 4));
    setTextQuietly(source.file.text);
    scrollForAudience();
}

void SourcePanel::showEvent(QShowEvent* /*event*/) {
    scrollForAudience();
}

void SourcePanel::resizeEvent(QResizeEvent* /*event*/) {
    scrollForAudience();
}

void SourcePanel::scrollForAudience() {
    if (!isProjected() || editor_->isReadOnly()) return;
    // Once the editor has its size.
    QTimer::singleShot(0, this, [this] {
        const QList<LineMark>& marks = editor_->marks();
        if (!editor_->hasFocus())
            editor_->showLine(marks.isEmpty() ? editor_->blockCount() - 1 : marks.front().line);
    });
}

void SourcePanel::setTextQuietly(const std::string& text) {
    const QScopedValueRollback quiet(ownChange_, true);
    pause_.stop();
    stop_.request_stop();
    hasCompileErrors_ = false;
    editor_->replaceText(QString::fromStdString(text));
    say((editor_->isReadOnly() ? tr("%1 · Choose a teaching kernel to edit one.")
                               : tr("%1 · Edit it, and the plate follows on the emulator."))
            .arg(QString::fromStdString(original_.file.path)));
}

void SourcePanel::revert() {
    setTextQuietly(original_.file.text);
    emit compiled(edit_ = nullptr);
}

void SourcePanel::compile() {
    const SourceFile source{original_.file.path, editor_->text().toStdString()};
    if (source == original_.file) return revert();
    if (edit_ && source.text == edit_->source.text) return setTextQuietly(source.text);

    say(tr("Compiling…"));
    stop_.request_stop();
    stop_ = {};
    std::erase_if(compilers_, [](const auto& each) {
        return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    compilers_.push_back(std::async(std::launch::async, [this, source, stop = stop_.get_token()] {
        const auto result = compile::compileToPtx(source, {.capability = emulatedDevice().capability}, stop);
        QMetaObject::invokeMethod(this, [this, source, stop, result] {
            if (stop.stop_requested()) return;
            hasCompileErrors_ = !result;
            if (!result) {
                const Error& error = result.error().error;
                editor_->setMarks({{error.line, LineMark::Kind::Error, tr("error")}});
                return say(QString::fromStdString(Error{error.cause, error.fix, {}, error.line}.text()),
                           true);
            }
            say(tr("%1 · Your edit runs on the emulator.").arg(QString::fromStdString(source.path)));
            emit compiled(edit_ = std::make_shared<const KernelCode>(KernelCode{source, result->ptx}));
        });
    }));
}

void SourcePanel::say(const QString& text, bool isProblem) {
    status_->setText(text);
    status_->setColour(isProblem ? &Theme::bad : &Theme::muted);
}

}  // namespace warpglass::heat
