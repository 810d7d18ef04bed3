{% from "slides/pptx/parts.xml" import NAMESPACES %}
<p:presentation {{ NAMESPACES }}>
<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="{{ id_of('slideMaster', 'slideMasters/slideMaster1.xml') }}"/></p:sldMasterIdLst>
<p:notesMasterIdLst><p:notesMasterId r:id="{{ id_of('notesMaster', 'notesMasters/notesMaster1.xml') }}"/></p:notesMasterIdLst>
<p:sldIdLst>
{% for number in numbers %}
<p:sldId id="{{ 255 + number }}" r:id="{{ id_of('slide', 'slides/slide' ~ number ~ '.xml') }}"/>
{% endfor %}
</p:sldIdLst>
<p:sldSz cx="{{ ml.emu(geometry.WIDTH) }}" cy="{{ ml.emu(geometry.HEIGHT) }}"/>
<p:notesSz cx="{{ ml.emu(540) }}" cy="{{ ml.emu(720) }}"/>
<p:defaultTextStyle><a:lvl1pPr><a:defRPr sz="1800"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/><a:ea typeface="+mn-ea"/><a:cs typeface="+mn-cs"/></a:defRPr></a:lvl1pPr></p:defaultTextStyle>
</p:presentation>
