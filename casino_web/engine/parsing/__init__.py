"""Reading what people type: numbers, cards and names."""
