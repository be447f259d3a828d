"""Reading what people type: numbers, and cards."""
