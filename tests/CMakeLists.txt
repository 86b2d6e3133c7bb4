include(GoogleTest)
warpglass_add_folders()
