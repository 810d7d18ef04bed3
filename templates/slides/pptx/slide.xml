{% from "slides/pptx/parts.xml" import NAMESPACES, TREE_START, text_shape %}
<p:sld {{ NAMESPACES }}>
<p:cSld><p:spTree>{{ TREE_START }}
{% for item in slide.items %}
{% set id = ids.__next__() %}
{% if item.kind == "text" %}
{% call text_shape(id, "cover " ~ item.role if slide.is_cover and item.role else item.role, ml.place(item.box)) %}{{ ml.text(item.paragraphs, item.size, link_id, item.role == "number") }}{% endcall %}
{% elif item.kind == "table" %}
<p:graphicFrame>
  <p:nvGraphicFramePr><p:cNvPr id="{{ id }}" name="Table {{ id }}"/><p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>
  <p:xfrm>{{ ml.place(item.box) }}</p:xfrm>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>
    <a:tblPr firstRow="{{ 1 if item.heading_rows else 0 }}"/>
    <a:tblGrid>{% for width in item.widths %}<a:gridCol w="{{ ml.emu(width) }}"/>{% endfor %}</a:tblGrid>
    {% for cells in item.rows %}
    {% set row = loop.index0 %}
    <a:tr h="{{ ml.emu(item.heights[row]) }}">{% for cell in cells %}{{ ml.table_cell(cell, item.size, link_id, borders(item, row, loop.index0)) }}{% endfor %}</a:tr>
    {% endfor %}
  </a:tbl></a:graphicData></a:graphic>
</p:graphicFrame>
{% elif item.kind == "picture" %}
<p:grpSp>
  <p:nvGrpSpPr><p:cNvPr id="{{ id }}" name="Picture {{ id }}" descr="{{ item.chart.description }}"/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
  <p:grpSpPr><a:xfrm>{{ ml.place(item.box) }}<a:chOff x="0" y="0"/><a:chExt cx="{{ ml.emu(item.box.width) }}" cy="{{ ml.emu(item.box.height) }}"/></a:xfrm></p:grpSpPr>
  {{ ml.shapes(item.picture, ids) }}
</p:grpSp>
{% else %}
{% set image = item.illustration.image %}
<p:pic>
  <p:nvPicPr><p:cNvPr id="{{ id }}" name="Image {{ id }}" descr="{{ item.illustration.description }}"/><p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>
  <p:blipFill>
    {% if image.media_type == "image/svg+xml" %}
    {# PowerPoint draws the extension. Programs that do not know it read the first id, and most of those can draw SVG. #}
    <a:blip r:embed="{{ image_id(image) }}"><a:extLst><a:ext uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}"><asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="{{ image_id(image) }}"/></a:ext></a:extLst></a:blip>
    {% else %}
    <a:blip r:embed="{{ image_id(image) }}"/>
    {% endif %}
    <a:stretch><a:fillRect/></a:stretch>
  </p:blipFill>
  <p:spPr><a:xfrm>{{ ml.place(item.box) }}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
</p:pic>
{% endif %}
{% endfor %}
</p:spTree></p:cSld>
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sld>
