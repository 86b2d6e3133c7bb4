#include "app/pages/heat/source_panel.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollBar>

#include "app/window/dialogs.hpp"
#include "core/base/say.hpp"
#include "engine/compile/ptx_compiler.hpp"
#include "widgets/common/aside.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/notice.hpp"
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
    : editor_(new CodeEditor),
      status_(new Label({}, TextRole::Caption, &Theme::muted)),
      edits_(makeMenuButton(tr("My edits"), ButtonLook::Tab)),
      document_(*editor_, *new Notice("document")),
      drafts_([this](const Draft& draft) { restoreDraft(draft); }) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(&document_.notice());
    column->addWidget(editor_, 1);
    auto* foot = new QHBoxLayout;
    foot->addWidget(onlyOnDesktop(status_), 1);
    foot->addWidget(edits_);
    column->addLayout(foot);
    edits_->hide();
    status_->setWordWrap(true);
    markAsAside(*status_);
    editor_->setAccessibleName(tr("Source of the kernel"));
    followTheme(this, [this](const Theme& t) { editor_->setFont(t.font(TextRole::CodeSmall)); });

    pause_.setSingleShot(true);
    pause_.setInterval(600);
    connect(&pause_, &QTimer::timeout, this, &SourcePanel::compile);
    connect(&document_, &SourceDocument::edited, this, [this] {
        pause_.start();
        edits_->show();
    });
    connect(edits_->menu(), &QMenu::aboutToShow, this, &SourcePanel::fillEditsMenu);
    drafts_.follow(document_);
}

void SourcePanel::follow(const SolverFrame& solver, const std::shared_ptr<const KernelCode>& edit) {
    if (const std::pair wanted{SolverChoice{solver.choice.method, solver.choice.backend}, solver.shape};
        wanted != shown_) {
        const SourceOnShow source = sourceOf(solver.choice, solver.shape);
        if (source.file != original_.file || source.line != original_.line)
            open(source,
                 solver.choice.backend != Backend::Cpu && !factsOf(solver.choice.method).kernel.empty());
        shown_ = wanted;
    }
    if (edit != edit_) {  // Not typed here: one of the classic mistakes, or the end of an edit.
        edit_ = edit;
        showCode(edit ? edit->source.text : original_.file.text);
    }
    if (std::exchange(wantsEdit_, false) && !edit && editor_->isEditable() && !holdsUsersEdit())
        drafts_.resumeNamed(document_.path());
    if (const QList<LineMark> marks = markFindings(solver.findings);
        !hasCompileErrors_ && marks != editor_->marks()) {
        editor_->setMarks(marks);
        if (!marks.isEmpty() && !editor_->hasFocus()) editor_->showLine(marks.front().line);
    }
}

void SourcePanel::open(const SourceOnShow& source, bool editable) {
    original_ = source;
    edit_.reset();
    editor_->setEditable(editable);
    showCode(source.file.text, SourceDocument::Undo::StartsAnew);
    editor_->verticalScrollBar()->setValue(std::max(0, source.line - 4));
    scrollToPoint();
}

void SourcePanel::showEvent(QShowEvent* /*event*/) {
    scrollToPoint();
}

void SourcePanel::resizeEvent(QResizeEvent* /*event*/) {
    scrollToPoint();
}

void SourcePanel::scrollToPoint() {
    if (!editor_->isEditable() || (!isProjected() && holdsUsersEdit())) return;
    // Once the editor has its size.
    QTimer::singleShot(0, this, [this] {
        const QList<LineMark>& marks = editor_->marks();
        if (!editor_->hasFocus())
            editor_->showLine(marks.isEmpty() ? editor_->blockCount() - 1 : marks.front().line);
    });
}

void SourcePanel::showCode(const std::string& text, SourceDocument::Undo undo) {
    drafts_.leave(DraftKeeper::Leaving::ForNow);
    document_.open(carriedCode({original_.file.path, text}), undo);
    edits_->setVisible(editor_->isEditable() && !drafts_.others(document_.path()).empty());
    stopCompiling();
}

void SourcePanel::restoreDraft(const Draft& draft) {
    drafts_.leave(DraftKeeper::Leaving::ForNow);
    const int top = editor_->verticalScrollBar()->value();
    document_.open(draft.documents.front());
    editor_->verticalScrollBar()->setValue(top);
    pause_.start();
}

void SourcePanel::putEditAway() {
    wantsEdit_ = false;
    if (!holdsUsersEdit()) return;
    edit_.reset();
    showCode(original_.file.text);
}

void SourcePanel::fillEditsMenu() {
    QMenu* menu = edits_->menu();
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    drafts_.addOthersTo(*menu, document_.path());
    menu->addSeparator();
    menu->addAction(tr("Back to the original"), this, &SourcePanel::revert);
    menu->addAction(tr("Save as…"), this, [this] {
        askWhereToSave(
            *this, {tr("Save the kernel"), {tr("CUDA source (*.cu)")}, document_.name()},
            [this](const QString& path) {
                const auto saved = document_.saveCopy(path);
                say(saved ? tr("Saved as %1.").arg(path) : QString::fromStdString(saved.error().text()),
                    !saved);
            });
    });
}

void SourcePanel::stopCompiling() {
    pause_.stop();
    compiling_.cancel();
    hasCompileErrors_ = false;
    say((!editor_->isEditable() ? tr("%1 · Choose a teaching kernel to edit one.")
                                : tr("%1 · Edit it, and the plate follows on the emulator."))
            .arg(QString::fromStdString(original_.file.path)));
}

void SourcePanel::revert() {
    drafts_.leave(DraftKeeper::Leaving::SetAside);
    showCode(original_.file.text);
    emit compiled(edit_ = nullptr);
}

void SourcePanel::compile() {
    const SourceFile source{original_.file.path, editor_->text().toStdString()};
    if (source == original_.file) {
        stopCompiling();
        emit compiled(edit_ = nullptr);
        return;
    }
    if (edit_ && source.text == edit_->source.text) return stopCompiling();

    say(tr("Compiling…"));
    const auto work = [source](const JobContext& job) {
        return compile::compileToPtx(source, {.capability = emulatedDevice().capability}, job.stop);
    };
    compiling_.start(work, [this, source](const compile::CompileResult<compile::CompiledPtx>& result) {
        hasCompileErrors_ = !result;
        if (!result) {
            const Error& error = result.error().error;
            editor_->setMarks({{error.line, LineMark::Kind::Error, tr("error")}});
            return say(QString::fromStdString(Error{error.cause, error.fix, {}, error.line}.text()), true);
        }
        say(tr("%1 · Your edit runs on the emulator.").arg(QString::fromStdString(source.path)));
        emit compiled(edit_ = std::make_shared<const KernelCode>(KernelCode{source, result->ptx}));
    });
}

void SourcePanel::say(const QString& text, bool isProblem) {
    status_->setText(text);
    status_->setColour(isProblem ? &Theme::bad : &Theme::muted);
}

}  // namespace warpglass::heat
