{% macro part(name, kind) %}<Override PartName="/ppt/{{ name }}.xml" ContentType="application/vnd.openxmlformats-officedocument.{{ kind }}+xml"/>{% endmacro %}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
{% for extension, media_type in media.items() %}<Default Extension="{{ extension }}" ContentType="{{ media_type }}"/>{% endfor %}
<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>
{{ part("presentation", "presentationml.presentation.main") }}
{% for name in ["presProps", "viewProps", "tableStyles"] %}{{ part(name, "presentationml." ~ name) }}{% endfor %}
{{ part("slideMasters/slideMaster1", "presentationml.slideMaster") }}
{{ part("notesMasters/notesMaster1", "presentationml.notesMaster") }}
{% for number in [1, 2] %}{{ part("theme/theme" ~ number, "theme") }}{{ part("slideLayouts/slideLayout" ~ number, "presentationml.slideLayout") }}{% endfor %}
{% for number in numbers %}{{ part("slides/slide" ~ number, "presentationml.slide") }}{% endfor %}
{% for number in with_notes %}{{ part("notesSlides/notesSlide" ~ number, "presentationml.notesSlide") }}{% endfor %}
</Types>
