#pragma once

#include <QJsonObject>
#include <QWidget>
#include <functional>
#include <memory>

#include "app/jobs/job.hpp"
#include "core/base/result.hpp"

namespace warpglass {

class DraftKeeper;
struct StepRequest;

/// The words at the top right of the window, which say where the page's numbers come from.
struct PageStatus {
    enum class Tone { Live, Modelled, Busy, Problem };
    QString text;
    Tone tone = Tone::Live;
    bool operator==(const PageStatus&) const = default;
};

/// One page of the window. It is built when first opened, and gets show and hide events after that.
/// Actions given to addAction() are listed in the window's menu, and their shortcuts work while the page
/// shows.
class Page : public QWidget {
    Q_OBJECT
public:
    /// What the user has set up. The window keeps it in the settings, so it holds no unsaved code.
    virtual QJsonObject state() const { return {}; }
    /// Takes up a state(), or another page's request. Keys that are missing or make no sense change nothing.
    virtual void setState(const QJsonObject& /*state*/) {}
    /// Called once in a window that remembers, with the state() that it kept last, which may be empty.
    virtual void resume(const QJsonObject& saved);
    /// What keeps the unsaved code of a page that has an editor.
    virtual DraftKeeper* drafts() { return nullptr; }
    /// Called only for the suffixes in the page's PageEntry.
    virtual Result<void> openFile(const QString& path);

    /// Shows a request to step a kernel or to time it. Only the Step and Speed pages do.
    virtual void take(const StepRequest& /*request*/) {}

    /// Called once nvcc has been fetched. A page that compiles without being asked tries again.
    virtual void compileAgain() {}

    /// Gathers all that it takes to show the same picture on a machine with no compiler, with no absolute
    /// path.
    virtual Deferred<QJsonObject> prepareScene() const { return alreadyDone(state()); }
    /// Gathers what the run on show came to, by name. Lessons' claims are checked against these.
    virtual Deferred<QJsonObject> prepareFacts() const { return alreadyDone(QJsonObject()); }

    /// Puts a scene that has been decoded on the page.
    using SceneChange = std::function<Result<void>()>;
    /// Does the slow part of opening a scene. Any thread may call it, so it reads nothing that can change.
    virtual Result<SceneChange> decodeScene(const QJsonObject& scene);
    /// pictureReady() follows, or has been emitted, once the scene's run has ended.
    Result<void> showScene(const SceneChange& change);

    // These wait for the work, which only a command or a test can afford.
    QJsonObject saveScene() const { return prepareScene()(); }
    QJsonObject facts() const { return prepareFacts()(); }
    Result<void> openScene(const QJsonObject& scene);

    enum class Way { Back = -1, Forward = 1 };
    /// Whether the page has steps that a clicker or an animation can go through.
    virtual bool hasSteps() const { return false; }
    /// Goes to the neighbouring step, and says if there is one. Its picture may take a while.
    virtual bool takeStep(Way /*way*/) { return false; }

    /// The window's height does not follow from its width, and asking would lay out every wrapped sentence.
    bool hasHeightForWidth() const override { return false; }

    const PageStatus& status() const { return status_; }
    /// Whether the first full picture is there, which --screenshot waits for.
    bool hasPicture() const { return hasPicture_; }

signals:
    void statusChanged();
    void pictureReady();
    /// Asks the window to show the page `id`, and to pass `state` to its setState().
    void openRequested(const QString& id, const QJsonObject& state);
    /// Asks the window to show the Step page or the Speed page, and to pass it this.
    void stepRequested(const std::shared_ptr<const warpglass::StepRequest>& request);

protected:
    /// Unlike setState(), a missing key means its default, so the picture does not depend on what came
    /// before. It runs no host code, and leads to markPictureReady() even if the run fails. An error changes
    /// nothing.
    virtual Result<void> restoreScene(const QJsonObject& scene);

    void setStatus(const PageStatus& status);
    void expectNewPicture() { hasPicture_ = false; }
    void markPictureReady();

private:
    PageStatus status_;
    bool hasPicture_ = false;
};

/// Gives every widget the place that it would soon have had.
void settleLayouts();

struct PageEntry {
    QString id;  ///< What --page takes.
    QString title;
    std::function<Page*()> make;
    QStringList fileSuffixes;  ///< Of the files that this page opens, in lower case: "cu".
};

}  // namespace warpglass
