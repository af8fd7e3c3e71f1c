"""Sets of wild cards: from what people type to a mask with a bit for each code, and back."""
