#include "app/presenting/handout.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

#include "app/exporting/pictures.hpp"
#include "app/presenting/presenter.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"
#include "core/base/say.hpp"

namespace warpglass::presenting {
namespace {

/// Text and pictures down A4 pages, in pixels at 96 to the inch.
class HandoutPages {
public:
    HandoutPages(QIODevice& out, const QString& title) : pdf_(&out) {
        pdf_.setTitle(title);
        pdf_.setCreator("Warpglass");
        pdf_.setResolution(96);
        pdf_.setPageSize(QPageSize(QPageSize::A4));
        pdf_.setPageMargins({18, 14, 18, 14}, QPageLayout::Millimeter);
        painter_.begin(&pdf_);
        painter_.setRenderHint(QPainter::LosslessImageRendering);
    }

    /// Turns the page unless this much is left.
    void need(double height) {
        if (y_ == 0 || y_ + height <= pdf_.height()) return;
        pdf_.newPage();
        y_ = 0;
    }

    void addText(const QString& text, int pixels, QFont::Weight weight, const QColor& colour) {
        QFont font = theme().font(TextRole::Body);
        font.setPixelSize(pixels);
        font.setWeight(weight);
        font.setHintingPreference(QFont::PreferNoHinting);
        for (const QString& paragraph : text.split('\n', Qt::SkipEmptyParts)) {
            QTextLayout layout(paragraph, font, &pdf_);
            layout.beginLayout();
            for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
                line.setLineWidth(pdf_.width());
            layout.endLayout();
            for (int index = 0; index < layout.lineCount(); ++index) {
                const QTextLine line = layout.lineAt(index);
                need(line.height());
                painter_.setPen(colour);
                line.draw(&painter_, {0, y_});
                y_ += line.height();
            }
            y_ += 4;
        }
    }

    double heightOf(const QImage& picture) const {
        return 1.0 * pdf_.width() * picture.height() / picture.width();
    }

    void addPicture(const QImage& picture) {
        need(heightOf(picture));
        painter_.drawImage(QRectF(0, y_, pdf_.width(), heightOf(picture)), picture);
        skip(heightOf(picture) + 6);
    }

    void skip(double height) { y_ += height; }

private:
    QPdfWriter pdf_;
    QPainter painter_;
    double y_ = 0;
};

Result<void> addSlides(HandoutPages& pages, MainWindow& window, const Deck& deck, bool withAnswers) {
    constexpr int headingPixels = 15, textPixels = 12, roomForWords = 80;
    Presenter presenter(window);
    for (const Screen screen : screensOf(deck)) {
        if (screen.isRevealed && !withAnswers) continue;
        const Slide& slide = deck.slides[screen.slide];
        const auto shown =
            (presenter.isPresenting() ? presenter.goTo(screen) : presenter.start(deck)).and_then([&] {
                return waitForPicture(window);
            });
        if (!shown) return fail(say("Slide {}: {}", screen.slide + 1, shown.error().text()));
        const QImage picture = exporting::imageOf(*window.currentPage(), 1.5);
        const bool hasPicture = !screen.isRevealed || !slide.answerScene.isEmpty();
        if (hasPicture) pages.need(pages.heightOf(picture) + roomForWords);
        if (screen.isRevealed) {
            pages.addText(Presenter::tr("Answer: %1").arg(slide.answer), textPixels, QFont::DemiBold,
                          theme().good);
        } else {
            pages.addText(QString::number(screen.slide + 1) + ". " + slide.title, headingPixels,
                          QFont::DemiBold, theme().text);
            pages.addText(slide.question, textPixels, QFont::DemiBold, theme().accent);
        }
        if (hasPicture) pages.addPicture(picture);
        if (withAnswers && screen.isRevealed == slide.hasAnswer())
            pages.addText(slide.notes, textPixels, QFont::Normal, theme().text);
        pages.skip(14);
    }
    return {};
}

}  // namespace

Result<std::string> handoutOf(MainWindow& window, const Deck& deck, bool withAnswers) {
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    {
        HandoutPages pages(pdf, deck.title);
        pages.addText(deck.title, 22, QFont::DemiBold, theme().text);
        if (const auto added = addSlides(pages, window, deck, withAnswers); !added)
            return fail(added.error());
    }
    return pdf.data().toStdString();
}

}  // namespace warpglass::presenting
