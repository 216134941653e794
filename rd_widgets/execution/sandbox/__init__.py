"""The sandbox: CPython in WebAssembly, for other people's code. A browser never imports this."""
