#include "app/menus/exporter.hpp"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPointer>
#include <QProgressDialog>

#include "app/exporting/pictures.hpp"
#include "app/exporting/render_job.hpp"
#include "app/exporting/svg.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/dialogs.hpp"
#include "app/window/main_window.hpp"
#include "core/platform/machine.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::menus {
namespace {

// Sharp enough for a slide or for print.
constexpr double exportDensity = 2;

void copyPicture(QWidget& view) {
    auto* data = new QMimeData;
    data->setImageData(exporting::imageOf(view, exportDensity));
    // A browser's clipboard takes only one format from Qt.
    if (platform::isDesktop()) data->setData("image/svg+xml", exporting::svgOf(view));
    QGuiApplication::clipboard()->setMimeData(data);
}

/// The job ends with its dialog.
class RenderDialog : public QProgressDialog {
public:
    RenderDialog(QWidget& parent, const QString& program, const QString& path)
        : QProgressDialog({}, Exporter::tr("Cancel"), 0, 0, &parent), job(program) {
        setWindowTitle(Exporter::tr("Export"));
        auto* label = new Label(Exporter::tr("Drawing %1…").arg(QFileInfo(path).fileName()));
        label->setAlignment(Qt::AlignCenter);
        setLabel(label);
        connect(this, &QProgressDialog::canceled, this, &QObject::deleteLater);
    }

    exporting::RenderJob job;
};

}  // namespace

Exporter::Exporter(MainWindow& window, QString program)
    : window_(window),
      menu_(new QMenu(tr("E&xport"), &window)),
      copyPage_(new QAction(tr("&Copy as a picture"), this)),
      program_(std::move(program)) {
    menu_->setObjectName("export");
    copyPage_->setShortcut(tr("Ctrl+Shift+C"));
    window.addAction(copyPage_);
    connect(copyPage_, &QAction::triggered, this, [this] { copyPicture(*window_.currentPage()); });
    connect(menu_, &QMenu::aboutToShow, this, &Exporter::fillMenu);
}

void Exporter::fillMenu() {
    qDeleteAll(menu_->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu_->clear();
    menu_->addAction(copyPage_);
    offerFormats(*menu_, *window_.currentPage(), 0);
    menu_->addSeparator();
    int number = 0;
    for (exporting::View& view : exporting::viewsOf(*window_.currentPage())) {
        QMenu* formats = menu_->addMenu(tr("Only: %1").arg(view.name.replace('&', "&&")));
        formats->addAction(tr("&Copy as a picture"), view.widget,
                           [widget = view.widget] { copyPicture(*widget); });
        offerFormats(*formats, *view.widget, ++number);
    }
}

void Exporter::offerFormats(QMenu& menu, QWidget& view, int number) {
    const auto save = [this, widget = QPointer(&view)](const QString& path) {
        if (widget) savePicture(*widget, path);
    };
    const QString png = tr("Pictures (*.png)"), svg = tr("Drawings (*.svg)");
    menu.addAction(tr("&PNG picture…"), this, [=, this] {
        askWhereToSave(window_, {tr("Save"), {png, svg}}, save);
    });
    menu.addAction(tr("&SVG drawing…"), this, [=, this] {
        askWhereToSave(window_, {tr("Save"), {svg, png}}, save);
    });
    QAction* animate = menu.addAction(tr("Animated &GIF…"), this, [this, number] {
        askWhereToSave(window_, {tr("Save"), {tr("Animations (*.gif)")}},
                       [this, number](const QString& path) { saveAnimation(path, number); });
    });
    animate->setEnabled(window_.currentPage()->hasSteps());
}

void Exporter::savePicture(QWidget& view, const QString& path) {
    window_.inBackground(tr("Saving…"), exporting::preparePicture(view, path, exportDensity), this,
                         [this](const Result<void>& saved) {
                             if (!saved) window_.showError(tr("Export"), saved.error());
                         });
}

void Exporter::saveAnimation(const QString& path, int number) {
    const QSize size =
        (window_.currentPage()->size() / theme().scale).expandedTo({1024, 600}).boundedTo({1920, 1080});
    render(window_.prepareScene(), sceneSuffix,
           {"--size", QString("%1x%2").arg(size.width()).arg(size.height()), "--theme",
            theme().mode == ThemeMode::Dark ? "dark" : "light", "--view", QString::number(number)},
           path);
}

void Exporter::render(const Deferred<QJsonObject>& document, const QString& suffix,
                      const QStringList& options, const QString& path) {
    auto* dialog = new RenderDialog(window_, program_, path);
    dialog->show();
    dialog->job.start(document, suffix, options + QStringList{"--out", path},
                      [dialog, window = &window_](const Result<void>& drawn) {
                          dialog->deleteLater();
                          if (!drawn) window->showError(tr("Export"), drawn.error());
                      });
}

}  // namespace warpglass::menus
