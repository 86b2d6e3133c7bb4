#include "app/pages/page_list.hpp"

#include "app/pages/launch/launch_page.hpp"

namespace warpglass {

std::vector<PageEntry> allPages() {
    std::vector<PageEntry> pages;
    pages.push_back({"launch", Page::tr("Launch"), [] { return new LaunchPage; }});
    return pages;
}

}  // namespace warpglass
