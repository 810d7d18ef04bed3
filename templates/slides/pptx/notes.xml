{% from "slides/pptx/parts.xml" import NAMESPACES, TREE_START, text_shape %}
<p:notes {{ NAMESPACES }}>
<p:cSld><p:spTree>{{ TREE_START }}
{{ text_shape(2, "slide image") }}
{% call text_shape(3, "body") %}{{ ml.text(notes, 12, none) }}{% endcall %}
</p:spTree></p:cSld>
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:notes>
