"""The whole product as a static JupyterLite site."""
