{# What the parts of a PowerPoint file share. #}
{% set NAMESPACES = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"'|safe %}
{% set TREE_START = '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'|safe %}
{% set COLOUR_MAP = '<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>'|safe %}
{% set PLACEHOLDERS = {
  "title": 'type="title"', "body": 'type="body" idx="1"', "footer": 'type="ftr" idx="11"', "number": 'type="sldNum" idx="12"',
  "cover title": 'type="ctrTitle"', "cover body": 'type="subTitle" idx="1"', "slide image": 'type="sldImg" idx="2"',
} %}

{# A box for text. With a role it fills that placeholder, and without a place it inherits the placeholder's. #}
{% macro text_shape(id, role, place="") %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ (role or 'text')|capitalize }} {{ id }}"/>
    {% if role %}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {{ PLACEHOLDERS[role]|safe }}/></p:nvPr>
    {% else %}<p:cNvSpPr txBox="1"/><p:nvPr/>{% endif %}
  </p:nvSpPr>
  <p:spPr>{% if place %}<a:xfrm>{{ place }}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{% endif %}</p:spPr>
  {% if role != "slide image" %}
  {% set anchor = {"title": "ctr", "cover title": "b"}.get(role, "t") %}
  <p:txBody><a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ anchor }}"><a:noAutofit/></a:bodyPr><a:lstStyle/>{{ caller() if caller is defined else "<a:p/>"|safe }}</p:txBody>
  {% endif %}
</p:sp>
{% endmacro %}
