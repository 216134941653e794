"""The widgets. Nothing outside this package imports ipywidgets, ipycanvas or anywidget."""
