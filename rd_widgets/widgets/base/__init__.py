"""What every widget stands on: its panel, its controls, the event loop and the browser."""
