warpglass_test(app_course_test USES app_course)
