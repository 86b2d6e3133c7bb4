// One buffer, as the memory view draws it.
#pragma once

#include "widgets/drawing/board.hpp"
#include "widgets/program/program_selection.hpp"

namespace warpglass {

/// Its name and state, its first values, and a bar of the bytes that have been written.
void addBufferBox(drawing::Board& board, const QRectF& rect, const ProgramSelection& selection,
                  timeline::BufferId id);

/// A managed buffer across both sides, with each page on the side where it lives.
void addManagedBox(drawing::Board& board, const QRectF& host, const QRectF& device,
                   const ProgramSelection& selection, timeline::BufferId id);

}  // namespace warpglass
