#include "app/menus/exporter.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QProgressDialog>

#include "app/exporting/motion.hpp"
#include "app/exporting/pictures.hpp"
#include "app/exporting/svg.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/main_window.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::menus {
namespace {

// Sharp enough for a slide or for print.
constexpr double exportDensity = 2;

void copyPicture(QWidget& view) {
    auto* data = new QMimeData;
    data->setImageData(exporting::imageOf(view, exportDensity));
    data->setData("image/svg+xml", exporting::svgOf(view));
    QGuiApplication::clipboard()->setMimeData(data);
}

}  // namespace

void askWhereToSave(QWidget& parent, const QString& kind, const QString& suffix,
                    const std::function<void(const QString&)>& save) {
    auto* dialog = new QFileDialog(&parent, Exporter::tr("Save"), {}, QString("%1 (*.%2)").arg(kind, suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, save);
    dialog->open();
}

Exporter::Exporter(MainWindow& window, const QString& program)
    : window_(window),
      menu_(new QMenu(tr("E&xport"), &window)),
      copyPage_(new QAction(tr("&Copy as a picture"), this)),
      job_(program) {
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
        if (!widget) return;
        if (const auto saved = exporting::savePicture(*widget, path, exportDensity); !saved)
            window_.showError(tr("Export"), saved.error());
    };
    menu.addAction(tr("&PNG picture…"), this,
                   [this, save] { askWhereToSave(window_, tr("Pictures"), "png", save); });
    menu.addAction(tr("&SVG drawing…"), this,
                   [this, save] { askWhereToSave(window_, tr("Drawings"), "svg", save); });
    QAction* animate = menu.addAction(tr("Animated &GIF…"), this, [this, number] {
        askWhereToSave(window_, tr("Animations"), "gif",
                       [this, number](const QString& path) { saveAnimation(path, number); });
    });
    animate->setEnabled(exporting::canAnimate(window_));
}

void Exporter::saveAnimation(const QString& path, int number) {
    const QSize size =
        (window_.currentPage()->size() / theme().scale).expandedTo({1024, 600}).boundedTo({1920, 1080});
    render(window_.currentScene(), sceneSuffix,
           {"--size", QString("%1x%2").arg(size.width()).arg(size.height()), "--theme",
            theme().mode == ThemeMode::Dark ? "dark" : "light", "--view", QString::number(number), "--out",
            path});
}

void Exporter::render(const QJsonObject& document, const QString& suffix, const QStringList& options) {
    delete progress_;
    progress_ = new QProgressDialog(tr("Drawing the pictures…"), tr("Cancel"), 0, 0, &window_);
    progress_->setWindowTitle(tr("Export"));
    progress_->show();
    connect(progress_, &QProgressDialog::canceled, this, [this] { job_.cancel(); });
    job_.start(document, suffix, options, [this](const Result<void>& drawn) {
        delete progress_;
        if (!drawn) window_.showError(tr("Export"), drawn.error());
    });
}

}  // namespace warpglass::menus
