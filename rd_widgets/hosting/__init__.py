"""Ways to give a class the product with nothing to install."""
