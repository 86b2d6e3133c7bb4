#pragma once

#include <string>

#include "app/presenting/deck.hpp"

namespace warpglass {

class MainWindow;

namespace presenting {

/// The bytes of a PDF, drawn by `window`. Notes may give answers away, so they come only with those.
Result<std::string> handoutOf(MainWindow& window, const Deck& deck, bool withAnswers);

}  // namespace presenting
}  // namespace warpglass
