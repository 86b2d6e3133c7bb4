#include "tests/stress/damage.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QtEndian>

namespace warpglass::stress {
namespace {

const QStringList edgeNumbers =
    QString(
        "0 1 -1 2 3 7 31 32 33 255 1024 1025 65536 0.5 -0.5 1e-300 1e9 2147483647 2147483648 -2147483648 "
        "4294967295 4294967296 9007199254740992 9223372036854775807 -9223372036854775808 "
        "18446744073709551615 1e30 -1e30 1e308")
        .split(' ');
const QStringList edgeWords =
    QString::fromUtf8(
        "|0x0|1x1x64|65535x65535|nan|inf|end|%1|{}|<b>|&|\"|../x|é🙂|\u202e|\n# |\n## |\n### |```|"
        "[[warp]]|[a](show:b)|[a](lesson:b)|![a](b)|\n- |\n> |*|,|;|float[0]|int[4][0]=unset")
        .split('|');

/// One word or number replaced, or one line dropped or repeated.
QString damagedText(QString text, Dice& dice) {
    static const QRegularExpression word(R"([\w%$]+)"), number(R"(\d+)");
    const auto find = [&](const QRegularExpression& pattern) {
        const auto match = pattern.match(text, dice.below(text.size()));
        return match.hasMatch() ? match : pattern.match(text);
    };
    const int how = dice.below(8);
    if (const auto match = find(how < 3 ? number : word); how < 5 && match.hasMatch()) {
        const QString other = how < 3    ? dice.pick(edgeNumbers)
                              : how == 3 ? dice.pick(edgeWords)
                                         : find(word).captured();
        return text.replace(match.capturedStart(), match.capturedLength(), other);
    }
    if (how == 5)
        return text.insert(dice.below(text.size()), dice.pick(edgeWords).repeated(dice.oneIn(4) ? 300 : 1));
    QStringList lines = text.split('\n');
    const QString line = dice.pick(lines);
    const int place = dice.below(lines.size());
    dice.oneIn(2) ? lines.insert(place, line) : lines.insert(place, QString());
    if (dice.oneIn(2)) lines.removeAt(dice.below(lines.size()));
    return lines.join('\n');
}

QByteArray damagedBytes(const QByteArray& bytes, Dice& dice) {
    return damagedText(QString::fromLatin1(bytes), dice).toLatin1();
}

QJsonValue damagedValue(const QJsonValue& value, Dice& dice);

QByteArray damagedJson(const QByteArray& bytes, Dice& dice) {
    const QJsonDocument document = QJsonDocument::fromJson(bytes);
    if (!document.isObject()) return damagedBytes(bytes, dice);
    QJsonObject object = document.object();
    for (int count = dice.between(1, 6); count > 0; --count)
        object = damagedValue(object, dice).toObject(object);
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

/// A launch's data are a line of JSON and then bytes, and a plate is only bytes. Both are packed.
QString damagedString(const QString& text, Dice& dice) {
    const QByteArray packed = text.startsWith("AA") ? QByteArray::fromBase64(text.toLatin1()) : QByteArray();
    QByteArray bytes = packed.size() > 6 && packed[4] == 'x' ? qUncompress(packed) : QByteArray();
    if (bytes.isEmpty()) return damagedText(text, dice);
    if (const qsizetype end = bytes.indexOf('\n'); bytes.startsWith('{') && end > 0)
        bytes.replace(0, end, damagedJson(bytes.left(end), dice));
    else
        for (int count = 0; count < 8; ++count) bytes[dice.below(bytes.size())] = dice.pick("\x7f\xff\x80");
    return qCompress(bytes).toBase64();
}

QJsonValue edgeNumber(Dice& dice) {
    return QJsonDocument::fromJson('[' + dice.pick(edgeNumbers).toLatin1() + ']')[0];
}

QJsonValue anyValue(Dice& dice) {
    const QJsonValue values[] = {QJsonValue(),         dice.oneIn(2),
                                 edgeNumber(dice),     QJsonArray(),
                                 dice.pick(edgeWords), QJsonArray{edgeNumber(dice), edgeNumber(dice)},
                                 QJsonObject(),        dice.pick(edgeNumbers)};
    return dice.pick(values);
}

QJsonArray damagedArray(QJsonArray array, Dice& dice) {
    if (array.isEmpty()) return {anyValue(dice)};
    const int place = dice.below(array.size());
    const QJsonValue item = array[place];
    switch (dice.below(10)) {
        case 0: array.removeAt(place); break;
        case 1: array.insert(dice.below(array.size()), item); break;
        case 2: array.append(array.takeAt(place)); break;
        default: array[place] = damagedValue(item, dice);
    }
    return array;
}

QJsonObject damagedObject(QJsonObject object, Dice& dice) {
    QStringList keys;
    for (auto entry = object.constBegin(); entry != object.constEnd(); ++entry) {
        // The page and the format are the first thing refused, and most of a file lies in its inner parts.
        const bool isGate = entry.key() == "page" || entry.key() == "format";
        const int weight = isGate                                  ? 1
                           : entry.key() == "recording"            ? 300
                           : entry->isObject() || entry->isArray() ? 40
                                                                   : 10;
        keys += QStringList(weight, entry.key());
    }
    if (keys.isEmpty()) return object;
    const QString key = dice.pick(keys);
    if (dice.oneIn(16))
        object.remove(key);
    else
        object[key] = damagedValue(object[key], dice);
    return object;
}

QJsonValue damagedValue(const QJsonValue& value, Dice& dice) {
    if (dice.oneIn(value.isObject() || value.isArray() ? 30 : 8) || value.isNull()) return anyValue(dice);
    if (value.isObject()) return damagedObject(value.toObject(), dice);
    if (value.isArray()) return damagedArray(value.toArray(), dice);
    if (value.isString()) return damagedString(value.toString(), dice);
    if (value.isBool()) return !value.toBool();
    return dice.oneIn(4) ? QJsonValue(value.toDouble() + dice.between(-2, 2)) : edgeNumber(dice);
}

/// Another size, depth or kind of colour, with the checksum that makes a reader believe it.
QByteArray damagedPngHeader(QByteArray bytes, Dice& dice) {
    constexpr int name = 12, width = 16, height = 20, depth = 24, checksum = 29;
    if (dice.oneIn(3))
        bytes[depth + dice.below(5)] = static_cast<char>(dice.below(17));
    else
        qToBigEndian(dice.pick(edgeNumbers).toUInt(), bytes.data() + (dice.oneIn(2) ? width : height));
    std::uint32_t crc = ~0U;
    for (const char byte : bytes.mid(name, checksum - name)) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320U;
    }
    qToBigEndian(~crc, bytes.data() + checksum);
    return bytes;
}

}  // namespace

QByteArray damaged(FileKind kind, const QByteArray& bytes, Dice& dice) {
    if (dice.oneIn(40)) return bytes.left(dice.below(bytes.size()));
    if (kind == FileKind::Field)
        return bytes.startsWith("\x89PNG") && bytes.size() > 33 ? damagedPngHeader(bytes, dice)
                                                                : damagedBytes(bytes, dice);
    const qsizetype divider = kind == FileKind::Lesson ? bytes.indexOf(lessonDivider) : -1;
    if (divider < 0) return damagedJson(bytes, dice);
    const QByteArray plan = bytes.left(divider), text = bytes.mid(divider + qstrlen(lessonDivider));
    return dice.oneIn(2) ? damagedJson(plan, dice) + lessonDivider + text
                         : plan + lessonDivider + damagedText(QString::fromUtf8(text), dice).toUtf8();
}

QByteArray crossed(const QByteArray& bytes, const QByteArray& donor, Dice& dice) {
    QJsonObject object = QJsonDocument::fromJson(bytes).object();
    const QJsonObject other = QJsonDocument::fromJson(donor).object();
    if (object.isEmpty())
        return QByteArray(bytes).insert(dice.below(bytes.size()), donor.mid(dice.below(donor.size()), 64));
    for (const QString& key : other.keys())
        if (key != "page" && dice.oneIn(2)) object[key] = other[key];
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

}  // namespace warpglass::stress
