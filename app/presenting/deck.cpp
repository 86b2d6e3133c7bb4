#include "app/presenting/deck.hpp"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <algorithm>
#include <functional>
#include <map>

#include "app/course/course_reader.hpp"
#include "app/course/markdown.hpp"
#include "app/scene/scene_file.hpp"
#include "app/scene/scene_limits.hpp"
#include "core/base/files.hpp"
#include "core/base/say.hpp"

namespace warpglass::presenting {
namespace {

struct DeckFile {
    Q_DECLARE_TR_FUNCTIONS(DeckFile)
};

tl::unexpected<Error> refuseDeck(const QString& cause, const QString& fix = {}) {
    return fail(cause.toStdString(), fix.toStdString());
}

QString plainLines(const QString& markdown) {
    static const QRegularExpression emphasis(R"(\*(\w[\w ]*)\*)");
    QStringList lines;
    for (const QString& line : markdown.split('\n'))
        if (const QString words = course::plainWords(line); !words.isEmpty()) lines << words;
    return lines.join('\n').replace(emphasis, "\\1");
}

/// The right choice or number, unless the reason already has it, and then the reason.
QString answerOf(const course::Prediction& prediction, const QString& reason) {
    QString right;
    if (prediction.kind == course::Prediction::Kind::Choice)
        right = plainLines(prediction.choices.value(prediction.answer.toInt() - 1));
    if (prediction.kind == course::Prediction::Kind::Number && prediction.answer.isDouble()) {
        const QString number = QString::number(prediction.answer.toDouble());
        const QStringList numbersInReason =
            QString(reason).remove(',').split(QRegularExpression(R"(\.?[^\d.]|\.$)"));
        if (!numbersInReason.contains(number)) right = DeckFile::tr("It is %1").arg(number);
    }
    return right.isEmpty() ? reason : right + ". " + reason;
}

Slide slideOf(const course::Step& step) {
    Slide slide{.title = step.heading, .notes = plainLines(step.text), .scene = step.opening.scene};
    if (!step.prediction) return slide;
    const course::Prediction& prediction = *step.prediction;
    slide.question = plainLines(prediction.question);
    for (qsizetype index = 0; index < prediction.choices.size(); ++index)
        slide.question += QString("%1(%2) %3")
                              .arg(index == 0 ? "\n" : "    ", QString::number(index + 1),
                                   plainLines(prediction.choices[index]));
    const QString why = plainLines(prediction.why);
    slide.answer = answerOf(prediction, why.section('\n', 0, 0));
    slide.notes = (slide.notes + '\n' + why.section('\n', 1)).trimmed();
    slide.answerScene = prediction.reveal.scene;
    return slide;
}

Slide slideOfVariant(const course::Step& step, const QString& name) {
    const QString text = step.text + (step.prediction ? step.prediction->why : QString());
    const QRegularExpression link(R"(\[([^\[\]]*)\]\(show:)" + QRegularExpression::escape(name) + R"(\))");
    return {.title = DeckFile::tr("%1: %2").arg(step.heading, plainLines(link.match(text).captured(1))),
            .notes = plainLines(step.text),
            .scene = step.variants[name].scene};
}

Result<Slide> borrowSlide(const QJsonValue& value) {
    static std::map<QStringList, Result<course::Course>> courses;
    const QStringList languages = userLanguages();
    if (!courses.contains(languages)) courses.emplace(languages, course::readCourse({}, languages));
    const Result<course::Course>& builtIn = courses.at(languages);
    if (!builtIn) return fail(builtIn.error());
    const QString id = value["lesson"].toString(), variant = value["variant"].toString();
    const course::Lesson* lesson = builtIn->findLesson(id);
    if (lesson == nullptr) return fail(course::unknownLesson(*builtIn, id));
    const qint64 number = value["step"].toInteger(1);
    if (number < 1 || number > std::ssize(lesson->steps))
        return refuseDeck(DeckFile::tr("The lesson \"%1\" has no step %2.").arg(id).arg(number));
    const course::Step& step = lesson->steps[number - 1];
    if (variant.isEmpty()) return slideOf(step);
    if (!step.variants.contains(variant))
        return refuseDeck(DeckFile::tr("That step of \"%1\" has no variant \"%2\".").arg(id, variant));
    return slideOfVariant(step, variant);
}

Result<Slide> readSlide(const QJsonValue& value) {
    if (const auto fits = checkSceneLimits(value.toObject()); !fits) return fail(fits.error());
    Result<Slide> slide = value["lesson"].isString() ? borrowSlide(value) : Slide();
    if (!slide) return slide;
    slide->title = value["title"].toString(slide->title);
    slide->question = value["question"].toString(slide->question);
    slide->answer = value["answer"].toString(slide->answer);
    slide->notes = value["notes"].toString(slide->notes);
    slide->scene = value["scene"].toObject(slide->scene);
    slide->answerScene = value["answerScene"].toObject(slide->answerScene);
    slide->steps = std::clamp(value["steps"].toInt(), 0, mostSlideSteps);
    slide->view = std::max(0, value["view"].toInt());
    for (const QJsonObject& scene :
         {slide->scene, slide->answerScene.isEmpty() ? slide->scene : slide->answerScene}) {
        if (scene["page"].toString().isEmpty())
            return refuseDeck(DeckFile::tr("It needs a scene that names a \"page\"."));
        if (scene["format"].toInteger() > sceneFormat)
            return refuseDeck(DeckFile::tr("Its scene is of a newer format."),
                              DeckFile::tr("Open it with a newer Warpglass."));
    }
    return slide;
}

QByteArray bytesOf(std::string_view text) {
    return {text.data(), static_cast<qsizetype>(text.size())};
}

QJsonObject withTextsTranslated(QJsonObject object) {
    for (const char* key : {"title", "question", "answer", "notes"})
        if (object.contains(key))
            object[key] = QString::fromStdString(translated(object[key].toString().toStdString()));
    return object;
}

/// A built-in deck, in the user's language.
QJsonDocument translatedDeck(std::string_view text) {
    QJsonObject deck = withTextsTranslated(QJsonDocument::fromJson(bytesOf(text)).object());
    QJsonArray slides;
    for (const QJsonValue slide : deck["slides"].toArray()) slides << withTextsTranslated(slide.toObject());
    deck["slides"] = slides;
    return QJsonDocument(deck);
}

/// The others are the answers of slides.
bool isSlide(const course::Stop& stop) {
    return !stop.isRevealed || !stop.variant.isEmpty();
}

}  // namespace

std::vector<Screen> screensOf(const Deck& deck) {
    std::vector<Screen> screens;
    for (std::size_t slide = 0; slide < deck.slides.size(); ++slide) {
        screens.push_back({slide});
        if (deck.slides[slide].hasAnswer()) screens.push_back({slide, true});
    }
    return screens;
}

const QJsonObject& sceneAt(const Deck& deck, Screen screen) {
    const Slide& slide = deck.slides[screen.slide];
    return screen.isRevealed && !slide.answerScene.isEmpty() ? slide.answerScene : slide.scene;
}

bool isDeckFile(const QString& path) {
    return path.endsWith(QString('.') + deckSuffix, Qt::CaseInsensitive);
}

Result<Deck> parseDeck(const QByteArray& bytes, const QString& fileName) {
    const Result<QJsonObject> json = parseJsonObject(bytes, fileName);
    if (!json) return fail(json.error());
    const qint64 format = json->value("format").toInteger();
    if (format > deckFormat)
        return refuseDeck(DeckFile::tr("%1 has format %2, and this Warpglass reads format %3.")
                              .arg(fileName, QString::number(format), QString::number(deckFormat)),
                          DeckFile::tr("Open it with a newer Warpglass."));
    if (format < 1 || !json->value("slides").isArray())
        return refuseDeck(
            DeckFile::tr("%1 is not a deck: it needs \"format\": 1 and \"slides\".").arg(fileName));
    const QJsonArray slides = json->value("slides").toArray();
    if (slides.size() > mostSlides)
        return refuseDeck(
            DeckFile::tr("%1 has more than %2 slides.").arg(fileName, QString::number(mostSlides)));
    if (const auto fits = checkSceneLimits({{"title", json->value("title")}}); !fits)
        return fail(Error{.cause = fits.error().cause, .file = fileName.toStdString()});
    Deck deck{json->value("title").toString()};
    for (const QJsonValue value : slides) {
        const Result<Slide> slide = readSlide(value);
        if (!slide)
            return refuseDeck(DeckFile::tr("%1, slide %2: %3")
                                  .arg(fileName, QString::number(deck.slides.size() + 1),
                                       QString::fromStdString(slide.error().text())));
        deck.slides.push_back(*slide);
    }
    return deck;
}

Result<Deck> readDeck(const QString& pathOrName) {
    if (isDeckFile(pathOrName))
        return readFile(pathOrName.toStdString(), maxSceneBytes).and_then([&](const std::string& bytes) {
            return parseDeck(bytesOf(bytes), pathOrName);
        });
    if (const auto text = findEmbedded(deckFiles(), (pathOrName + '.' + deckSuffix).toStdString()))
        return parseDeck(translatedDeck(*text).toJson(), pathOrName);
    return refuseDeck(
        DeckFile::tr("There is no deck \"%1\".").arg(pathOrName),
        DeckFile::tr("Name a .%1 file, or one of %2.").arg(deckSuffix, builtInDecks().keys().join(", ")));
}

QJsonObject deckValue(const Deck& deck) {
    QJsonArray slides;
    for (const Slide& slide : deck.slides)
        slides << QJsonObject{{"title", slide.title},   {"question", slide.question},
                              {"answer", slide.answer}, {"notes", slide.notes},
                              {"scene", slide.scene},   {"answerScene", slide.answerScene},
                              {"steps", slide.steps},   {"view", slide.view}};
    return {{"format", deckFormat}, {"title", deck.title}, {"slides", slides}};
}

QMap<QString, QString> builtInDecks() {
    QMap<QString, QString> titles;
    for (const EmbeddedFile& file : deckFiles())
        titles[QString(bytesOf(file.name)).section('.', 0, 0)] =
            translatedDeck(file.contents)["title"].toString();
    return titles;
}

Deck deckOf(const course::Lesson& lesson) {
    Deck deck{lesson.title};
    for (const course::Stop& stop : course::stopsOf(lesson)) {
        const course::Step& step = lesson.steps[stop.step];
        if (!stop.variant.isEmpty())
            deck.slides.push_back(slideOfVariant(step, stop.variant));
        else if (!stop.isRevealed)
            deck.slides.push_back(slideOf(step));
    }
    return deck;
}

std::size_t slideOfStep(const course::Lesson& lesson, std::size_t step) {
    return std::ranges::count_if(course::stopsOf(lesson), [step](const course::Stop& stop) {
        return stop.step < step && isSlide(stop);
    });
}

course::Stop stopOfScreen(const course::Lesson& lesson, Screen screen) {
    std::vector<course::Stop> slides = course::stopsOf(lesson);
    std::erase_if(slides, std::not_fn(isSlide));
    course::Stop stop = screen.slide < slides.size() ? slides[screen.slide] : course::Stop{};
    stop.isRevealed |= screen.isRevealed;
    return stop;
}

}  // namespace warpglass::presenting
