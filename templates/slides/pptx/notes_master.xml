{% from "slides/pptx/parts.xml" import COLOUR_MAP, NAMESPACES, TREE_START, text_shape %}
<p:notesMaster {{ NAMESPACES }}>
<p:cSld><p:spTree>{{ TREE_START }}
{{ text_shape(2, "slide image", ml.place(geometry.Box(54, 54, 486, 297))) }}
{{ text_shape(3, "body", ml.place(geometry.Box(54, 324, 486, 666))) }}
</p:spTree></p:cSld>
{{ COLOUR_MAP }}
</p:notesMaster>
