<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="64" tileheight="64" tilecount="25" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="hero">
  <image width="16" height="20" source="things/hero.png"/>
 </tile>
 <tile id="1" type="elder">
  <image width="16" height="24" source="things/elder.png"/>
 </tile>
 <tile id="2" type="fisher">
  <image width="16" height="24" source="things/fisher.png"/>
 </tile>
 <tile id="3" type="slime">
  <image width="16" height="16" source="things/slime.png"/>
 </tile>
 <tile id="4" type="skeleton">
  <image width="16" height="24" source="things/skeleton.png"/>
 </tile>
 <tile id="5" type="crab_king">
  <image width="48" height="48" source="things/crab_king.png"/>
 </tile>
 <tile id="6" type="tree">
  <image width="32" height="40" source="things/tree.png"/>
 </tile>
 <tile id="7" type="apple_tree">
  <image width="32" height="40" source="things/apple_tree.png"/>
 </tile>
 <tile id="8" type="bush">
  <image width="16" height="16" source="things/bush.png"/>
 </tile>
 <tile id="9" type="rock">
  <image width="16" height="16" source="things/rock.png"/>
 </tile>
 <tile id="10" type="fence">
  <image width="16" height="16" source="things/fence.png"/>
 </tile>
 <tile id="11" type="sign">
  <properties>
   <property name="phrase" value=""/>
  </properties>
  <image width="16" height="16" source="things/sign.png"/>
 </tile>
 <tile id="12" type="house">
  <image width="64" height="64" source="things/house.png"/>
 </tile>
 <tile id="13" type="bell_frame">
  <image width="48" height="48" source="things/bell_frame.png"/>
 </tile>
 <tile id="14" type="bed">
  <image width="16" height="32" source="things/bed.png"/>
 </tile>
 <tile id="15" type="table">
  <image width="32" height="16" source="things/table.png"/>
 </tile>
 <tile id="16" type="pot">
  <image width="16" height="16" source="things/pot.png"/>
 </tile>
 <tile id="17" type="chest">
  <properties>
   <property name="count" type="int" value="1"/>
   <property name="item" value="coin"/>
   <property name="needs_torches" type="bool" value="false"/>
  </properties>
  <image width="16" height="16" source="things/chest.png"/>
 </tile>
 <tile id="18" type="pillar">
  <image width="16" height="32" source="things/pillar.png"/>
 </tile>
 <tile id="19" type="torch">
  <image width="16" height="24" source="things/torch.png"/>
 </tile>
 <tile id="20" type="cold_torch">
  <image width="16" height="24" source="things/cold_torch.png"/>
 </tile>
 <tile id="21" type="sunken_bell">
  <image width="32" height="32" source="things/sunken_bell.png"/>
 </tile>
 <tile id="22" type="cave_mouth">
  <properties>
   <property name="arrive_at" value="way_out"/>
   <property name="to" value=""/>
  </properties>
  <image width="48" height="32" source="things/cave_mouth.png"/>
 </tile>
 <tile id="23" type="arch">
  <properties>
   <property name="arrive_at" value="way_out"/>
   <property name="to" value=""/>
  </properties>
  <image width="32" height="32" source="things/arch.png"/>
 </tile>
 <tile id="24" type="locked_door">
  <properties>
   <property name="arrive_at" value="way_out"/>
   <property name="to" value=""/>
  </properties>
  <image width="32" height="32" source="things/locked_door.png"/>
 </tile>
</tileset>
