"""Pictures of positions: one scene of plain shapes, for the canvas and for SVG alike."""
