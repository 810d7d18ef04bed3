{% set colours = {"dk1": "ink", "lt1": "surface", "dk2": "muted", "lt2": "page", "accent1": "cluster-0", "accent2": "cluster-1", "accent3": "cluster-2", "accent4": "cluster-3", "accent5": "cluster-4", "accent6": "accent", "hlink": "link", "folHlink": "link"} %}
{% set fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'|safe %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="clusterwalk">
<a:themeElements>
  <a:clrScheme name="clusterwalk">
    {% for role, name in colours.items() %}
    <a:{{ role }}><a:srgbClr val="{{ colour(name)|upper }}"/></a:{{ role }}>
    {% endfor %}
  </a:clrScheme>
  <a:fontScheme name="Arial">
    {% for font in ["majorFont", "minorFont"] %}
    <a:{{ font }}><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/><a:font script="Hans" typeface="Microsoft YaHei"/></a:{{ font }}>
    {% endfor %}
  </a:fontScheme>
  {# The format asks for three of each. #}
  <a:fmtScheme name="Plain">
    <a:fillStyleLst>{{ fill * 3 }}</a:fillStyleLst>
    <a:lnStyleLst>{% for points in [0.5, 1, 1.5] %}<a:ln w="{{ ml.emu(points) }}">{{ fill }}</a:ln>{% endfor %}</a:lnStyleLst>
    <a:effectStyleLst>{{ "<a:effectStyle><a:effectLst/></a:effectStyle>"|safe * 3 }}</a:effectStyleLst>
    <a:bgFillStyleLst>{{ fill * 3 }}</a:bgFillStyleLst>
  </a:fmtScheme>
</a:themeElements>
</a:theme>
