#include "app/pages/page_list.hpp"

namespace warpglass {

std::vector<PageEntry> allPages() {
    std::vector<PageEntry> pages;
    return pages;
}

}  // namespace warpglass
