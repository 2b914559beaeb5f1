"""One package per SDK: its headers, its C parts and its Python models."""
