#pragma once

#include "app/course/lesson.hpp"
#include "app/course/lesson_files.hpp"

namespace warpglass::course {

/// Joins ID.md with ID.json, and the code and scenes that this names. Errors name the file.
Result<Lesson> readLesson(const LessonFiles& files, const QString& id);

}  // namespace warpglass::course
