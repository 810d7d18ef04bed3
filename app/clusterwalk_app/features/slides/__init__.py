"""A run or a lesson as 16:9 slides, for PowerPoint and for printing.

Frames and passages become `Topic`s (content.py), which layout.py places on `Slide`s (slide.py).
The PowerPoint file and the page that prints are both written from those.
"""
