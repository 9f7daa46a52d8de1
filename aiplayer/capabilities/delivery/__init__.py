"""Handing goods over, and taking what is thrown."""
