#pragma once

#include <QCoreApplication>
#include <QPointer>

#include "app/exporting/render_job.hpp"

class QMenu;
class QProgressDialog;

namespace warpglass {

class MainWindow;

namespace menus {

/// Asks, without blocking, where to save a file with this suffix.
void askWhereToSave(QWidget& parent, const QString& kind, const QString& suffix,
                    const std::function<void(const QString&)>& save);

/// The Export menu. Still pictures are of the live page; what takes longer is drawn in the background.
class Exporter : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Exporter)
public:
    Exporter(MainWindow& window, const QString& program);

    QMenu* menu() const { return menu_; }
    /// Runs `warpglass render` on a scene or a deck, with a dialog that can cancel it.
    void render(const QJsonObject& document, const QString& suffix, const QStringList& options);

private:
    void fillMenu();
    /// `number` is the view's, from 1, or 0 for the whole page.
    void offerFormats(QMenu& menu, QWidget& view, int number);
    void saveAnimation(const QString& path, int number);

    MainWindow& window_;
    QMenu* menu_;
    QAction* copyPage_;
    QPointer<QProgressDialog> progress_;
    exporting::RenderJob job_;
};

}  // namespace menus
}  // namespace warpglass
