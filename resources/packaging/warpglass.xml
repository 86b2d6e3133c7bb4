<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpglass-scene">
    <comment>Warpglass scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="warpglass"/>
    <glob pattern="*.warpglass"/>
  </mime-type>
  <mime-type type="application/x-warpglass-deck">
    <comment>Warpglass deck</comment>
    <sub-class-of type="application/json"/>
    <icon name="warpglass"/>
    <glob pattern="*.warpdeck"/>
  </mime-type>
</mime-info>
