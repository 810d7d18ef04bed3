{% from "slides/pptx/parts.xml" import NAMESPACES, TREE_START, text_shape %}
<p:sldLayout {{ NAMESPACES }} type="{{ 'title' if is_cover else 'tx' }}" preserve="1">
<p:cSld name="{{ 'Title Slide' if is_cover else 'Title and Text' }}"><p:spTree>{{ TREE_START }}
{% if is_cover %}
{{ text_shape(2, "cover title", ml.place(geometry.COVER_TITLE)) }}
{{ text_shape(3, "cover body", ml.place(geometry.COVER_BODY)) }}
{% else %}
{% for role in ["title", "body", "footer", "number"] %}{{ text_shape(loop.index + 1, role) }}{% endfor %}
{% endif %}
</p:spTree></p:cSld>
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>
