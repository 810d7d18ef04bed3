{% from "slides/pptx/parts.xml" import NAMESPACES %}
<p:{{ element }} {{ NAMESPACES }}/>
