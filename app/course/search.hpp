#pragma once

#include "app/course/lesson.hpp"

namespace warpglass::course {

/// The Markdown of all its steps, questions and answers.
QString wholeText(const Lesson& lesson);

/// Whether `text` holds every word of `query`. Letter case and accents do not matter.
bool mentionsAll(const QString& text, const QString& query);

/// The lessons that mention every word, those that do so in their title or summary first.
std::vector<const Lesson*> searchLessons(const Course& course, const QString& query);

}  // namespace warpglass::course
