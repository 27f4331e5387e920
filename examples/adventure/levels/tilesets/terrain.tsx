<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="../../assets/tiles.png" width="256" height="192"/>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="600"/>
   <frame tileid="5" duration="600"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
  </animation>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="36" duration="260"/>
   <frame tileid="37" duration="260"/>
   <frame tileid="38" duration="260"/>
   <frame tileid="39" duration="260"/>
  </animation>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="40" duration="260"/>
   <frame tileid="41" duration="260"/>
   <frame tileid="42" duration="260"/>
   <frame tileid="43" duration="260"/>
  </animation>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="44" duration="260"/>
   <frame tileid="45" duration="260"/>
   <frame tileid="46" duration="260"/>
   <frame tileid="47" duration="260"/>
  </animation>
 </tile>
 <tile id="48">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="48" duration="260"/>
   <frame tileid="49" duration="260"/>
   <frame tileid="50" duration="260"/>
   <frame tileid="51" duration="260"/>
  </animation>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="52" duration="260"/>
   <frame tileid="53" duration="260"/>
   <frame tileid="54" duration="260"/>
   <frame tileid="55" duration="260"/>
  </animation>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="56" duration="260"/>
   <frame tileid="57" duration="260"/>
   <frame tileid="58" duration="260"/>
   <frame tileid="59" duration="260"/>
  </animation>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="60" duration="260"/>
   <frame tileid="61" duration="260"/>
   <frame tileid="62" duration="260"/>
   <frame tileid="63" duration="260"/>
  </animation>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="64" duration="260"/>
   <frame tileid="65" duration="260"/>
   <frame tileid="66" duration="260"/>
   <frame tileid="67" duration="260"/>
  </animation>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="68" duration="260"/>
   <frame tileid="69" duration="260"/>
   <frame tileid="70" duration="260"/>
   <frame tileid="71" duration="260"/>
  </animation>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="72" duration="260"/>
   <frame tileid="73" duration="260"/>
   <frame tileid="74" duration="260"/>
   <frame tileid="75" duration="260"/>
  </animation>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="76" duration="260"/>
   <frame tileid="77" duration="260"/>
   <frame tileid="78" duration="260"/>
   <frame tileid="79" duration="260"/>
  </animation>
 </tile>
 <tile id="80">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="80" duration="260"/>
   <frame tileid="81" duration="260"/>
   <frame tileid="82" duration="260"/>
   <frame tileid="83" duration="260"/>
  </animation>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="84" duration="260"/>
   <frame tileid="85" duration="260"/>
   <frame tileid="86" duration="260"/>
   <frame tileid="87" duration="260"/>
  </animation>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="88" duration="260"/>
   <frame tileid="89" duration="260"/>
   <frame tileid="90" duration="260"/>
   <frame tileid="91" duration="260"/>
  </animation>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="92" duration="260"/>
   <frame tileid="93" duration="260"/>
   <frame tileid="94" duration="260"/>
   <frame tileid="95" duration="260"/>
  </animation>
 </tile>
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="96" duration="260"/>
   <frame tileid="97" duration="260"/>
   <frame tileid="98" duration="260"/>
   <frame tileid="99" duration="260"/>
  </animation>
 </tile>
 <tile id="100">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="100" duration="260"/>
   <frame tileid="101" duration="260"/>
   <frame tileid="102" duration="260"/>
   <frame tileid="103" duration="260"/>
  </animation>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="104" duration="260"/>
   <frame tileid="105" duration="260"/>
   <frame tileid="106" duration="260"/>
   <frame tileid="107" duration="260"/>
  </animation>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="108" duration="260"/>
   <frame tileid="109" duration="260"/>
   <frame tileid="110" duration="260"/>
   <frame tileid="111" duration="260"/>
  </animation>
 </tile>
 <tile id="112">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="112" duration="260"/>
   <frame tileid="113" duration="260"/>
   <frame tileid="114" duration="260"/>
   <frame tileid="113" duration="260"/>
  </animation>
 </tile>
 <tile id="115">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="115" duration="260"/>
   <frame tileid="116" duration="260"/>
   <frame tileid="117" duration="260"/>
   <frame tileid="118" duration="260"/>
  </animation>
 </tile>
 <tile id="119">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="119" duration="260"/>
   <frame tileid="120" duration="260"/>
   <frame tileid="121" duration="260"/>
   <frame tileid="122" duration="260"/>
  </animation>
 </tile>
 <tile id="123">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="123" duration="260"/>
   <frame tileid="124" duration="260"/>
   <frame tileid="125" duration="260"/>
   <frame tileid="124" duration="260"/>
  </animation>
 </tile>
 <tile id="126">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="126" duration="260"/>
   <frame tileid="127" duration="260"/>
   <frame tileid="128" duration="260"/>
   <frame tileid="129" duration="260"/>
  </animation>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="130" duration="260"/>
   <frame tileid="131" duration="260"/>
   <frame tileid="132" duration="260"/>
   <frame tileid="133" duration="260"/>
  </animation>
 </tile>
 <tile id="134">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="134" duration="260"/>
   <frame tileid="135" duration="260"/>
   <frame tileid="136" duration="260"/>
   <frame tileid="137" duration="260"/>
  </animation>
 </tile>
 <tile id="138">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="138" duration="260"/>
   <frame tileid="139" duration="260"/>
   <frame tileid="140" duration="260"/>
   <frame tileid="141" duration="260"/>
  </animation>
 </tile>
 <tile id="146">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="168">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="170">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="176">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="177">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="178">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
