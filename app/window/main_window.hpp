#pragma once

#include <QMainWindow>
#include <QPointer>
#include <QTimer>
#include <memory>
#include <vector>

#include "app/window/page.hpp"

class QHBoxLayout;
class QMenu;
class QSettings;
class QStackedWidget;

namespace warpglass {

class TopBar;
class WorkStore;

/// The top bar over one page at a time.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// With `settings`, the window starts as it was left and saves itself on closing. No page is open yet.
    explicit MainWindow(std::vector<PageEntry> pages, QSettings* settings = nullptr);
    ~MainWindow() override;

    /// Shows the page `id`; with an empty id, the page that was open last, or at the first start the course.
    Result<Page*> openPage(const QString& id = {});
    /// Shows the page that opens this kind of file, and hands the file to it. CUDA source goes to `pageId` if
    /// that takes it, and otherwise to Program if it has a main(), or else to Step. Nothing runs on the host.
    Result<Page*> openFile(const QString& path, const QString& pageId = {});
    /// Shows the page that a scene names, set up as the scene says.
    Result<Page*> openScene(const QJsonObject& scene);
    /// Shows the Open dialog.
    void askToOpen();
    /// Opens a file as openFile() does, but reads a scene in the background, and tells of a failure itself.
    void openOrComplain(const QString& path);

    /// Gathers the open page as a scene.
    Deferred<QJsonObject> prepareScene() const;
    /// Waits for the same.
    QJsonObject currentScene() const { return prepareScene()(); }
    void saveSceneAs(const QString& path);

    /// Does `work` off the GUI thread, after all earlier such work, even if the window is closed first. Then
    /// it calls `done`, unless `receiver` has gone. Meanwhile the top bar shows `activity`.
    template <class T, class Done>
    void inBackground(const QString& activity, Deferred<T> work, QObject* receiver, const Done& done) {
        addChore(activity,
                 [work = std::move(work), done, alive = QPointer(receiver)]() -> std::function<void()> {
                     return [done, alive, result = work()] {
                         if (alive) done(result);
                     };
                 });
    }
    /// Whether any such work has still to end.
    bool hasChores() const { return chores_.isBusy(); }

    Page* currentPage() const;
    QString currentPageId() const;
    QStringList pageIds() const;
    /// Builds the page if need be, but does not show it. The id is one of pageIds().
    Page& page(const QString& id);
    /// Tells of a failure in a message box.
    void showError(const QString& title, const Error& error);

    /// Names, in the title bar, how pictures are computed on this machine.
    void setTier(const QString& tier);
    /// Writes down how everything stands, as closing does. It gives what could not be kept, in sentences.
    QString remember();
    /// Null in a window that remembers nothing.
    QSettings* settings() const { return settings_; }
    /// The file of the user's progress in the course, which is apart from the settings. Null if they are.
    QSettings* progress() const;

    /// Shows `panel` beside the pages, or with null none. In a narrow window everything shrinks to make room.
    void showSidePanel(QWidget* panel);
    QWidget* sidePanel() const { return sidePanel_; }
    /// Shows `cover` in place of the pages, or with null the pages again. The window then owns it.
    void coverPages(QWidget* cover);
    QWidget* cover() const { return cover_; }

    /// Puts a strip between the top bar and the pages. The window then owns it.
    void addStrip(QWidget* strip);

    /// Adds entries to the menu, after those for files.
    void addCommands(const QList<QAction*>& commands);
    /// Lets openFile(), and so the Open dialog and a drop, take a kind of file that is no page's.
    void addFileKind(const QString& suffix, const std::function<Result<Page*>(const QString&)>& open);

signals:
    /// A file was opened, or a scene saved.
    void fileUsed(const QString& path);
    /// A scene was opened, but not all of it made sense.
    void valuesIgnored(const QString& warning);
    void sidePanelShown();
    /// Whoever keeps something in the settings writes it now.
    void remembering();
    void linkDropped(const QString& link);

protected:
    bool focusNextPrevChild(bool next) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    Page* showPage(std::size_t index);
    void buildPage(std::size_t index);
    const PageEntry* entryFor(const QString& path, const QString& pageId = {}) const;
    Result<Page*> openByKind(const QString& path, const QString& pageId);
    bool canOpen(const QString& path) const;
    void addChore(const QString& activity, const Deferred<std::function<void()>>& work);
    void showDecodedScene(const QString& path, const QJsonObject& scene);
    void showStatus();
    void askToSaveScene();
    QWidget* buildProblemStrip();
    void rememberOpenPage();
    void askToCloseAnyway(const QString& losses);
    void buildMenu();
    void fillMenu();
    void showAbout();
    void setTextScale(double scale);
    double textScale() const;
    void makeRoom();

    std::vector<PageEntry> entries_;
    std::vector<Page*> pages_;                                             ///< Null until first opened.
    QMap<QString, std::function<Result<Page*>(const QString&)>> openers_;  ///< By suffix.
    QSettings* settings_;
    std::unique_ptr<WorkStore> work_;
    bool acceptsLosses_ = false;
    TopBar* topBar_;
    QStackedWidget* stack_;
    QList<QAction*> windowActions_;
    QHBoxLayout* sides_;
    QWidget *sidePanel_ = nullptr, *cover_ = nullptr;
    double shrink_ = 1;  ///< The theme's scale is the user's text size times this.
    QTimer resized_;
    QString activity_;
    Job<std::function<void()>> chores_;
};

}  // namespace warpglass
