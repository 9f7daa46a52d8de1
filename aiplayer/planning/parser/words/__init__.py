"""The words that orders are made of, in Chinese and English."""
