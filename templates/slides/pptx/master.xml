{% from "slides/pptx/parts.xml" import COLOUR_MAP, NAMESPACES, TREE_START, text_shape %}
{% macro style(size, font, bold=0) %}
<a:lvl1pPr marL="0" indent="0" algn="l"><a:buNone/><a:defRPr sz="{{ size }}00" b="{{ bold }}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+{{ font }}-lt"/><a:ea typeface="+{{ font }}-ea"/><a:cs typeface="+{{ font }}-cs"/></a:defRPr></a:lvl1pPr>
{% endmacro %}
<p:sldMaster {{ NAMESPACES }}>
<p:cSld>
<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
<p:spTree>{{ TREE_START }}
{% for role, box in {"title": geometry.TITLE, "body": geometry.BODY, "footer": geometry.FOOTER, "number": geometry.NUMBER}.items() %}
{{ text_shape(loop.index + 1, role, ml.place(box)) }}
{% endfor %}
</p:spTree></p:cSld>
{{ COLOUR_MAP }}
<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/><p:sldLayoutId id="2147483650" r:id="rId2"/></p:sldLayoutIdLst>
<p:txStyles>
  <p:titleStyle>{{ style(26, "mj", 1) }}</p:titleStyle>
  <p:bodyStyle>{{ style(22, "mn") }}</p:bodyStyle>
  <p:otherStyle>{{ style(12, "mn") }}</p:otherStyle>
</p:txStyles>
</p:sldMaster>
