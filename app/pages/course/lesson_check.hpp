#pragma once

#include <functional>

#include "app/course/lesson.hpp"

namespace warpglass {

class MainWindow;

namespace course {

class CoursePage;

struct LessonReport {
    int claims = 0;  ///< With the answers to predictions.
    QStringList problems;
};

/// "2", "2-revealed" or "2-stride-8": its step, and which of that step's pictures it is.
QString nameOf(const Stop& stop);

/// Goes through every picture of a lesson in the window, and compares what it claims with each run.
/// `visit` is called while each is on show.
LessonReport checkLesson(MainWindow& window, CoursePage& page, const Lesson& lesson,
                         const std::function<void(const Stop&)>& visit = {});

}  // namespace course
}  // namespace warpglass
