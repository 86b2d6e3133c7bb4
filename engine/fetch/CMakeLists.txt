# These are looked for here, so that a build without this folder needs neither.
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
warpglass_library(engine_fetch USES engine_compile)
target_link_libraries(engine_fetch PRIVATE CURL::libcurl OpenSSL::Crypto nlohmann_json::nlohmann_json ${ZIP_LIBRARY})
warpglass_embed_files(engine_fetch FUNCTION nvccReleaseFiles FILES releases.json)
