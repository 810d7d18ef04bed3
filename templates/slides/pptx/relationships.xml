<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
{% for entry, id in ids.items() %}
<Relationship Id="{{ id }}" Type="{{ entry.type }}" Target="{{ entry.target }}"{% if entry.type.endswith("/hyperlink") %} TargetMode="External"{% endif %}/>
{% endfor %}
</Relationships>
